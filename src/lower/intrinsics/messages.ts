// The diagnostics of lowering built-in functions.
import { error } from "../../base/diagnostics.js";

export const messages = {
  notPerVertex: error(
    "not-per-vertex",
    () => "'GetAttributeAtVertex' needs a 'nointerpolation' input of the pixel shader, passed on unchanged",
  ),
};
