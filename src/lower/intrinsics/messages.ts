// The diagnostics of lowering built-in functions.
import { error } from "../../base/diagnostics.js";

export const misplacedAttributeAtVertex = error(
  "not-per-vertex",
  () => "'GetAttributeAtVertex' needs a 'nointerpolation' input of the pixel shader, passed on unchanged",
);
export const interpolatedWidth = error(
  "interpolated-width",
  (name: string, type: string) => `'${name}' cannot take a '${type}': Vulkan interpolates 32-bit floats only`,
);
export const secondPayload = error("second-payload", (what: string) => `a shader can hand on only one ${what}`);
