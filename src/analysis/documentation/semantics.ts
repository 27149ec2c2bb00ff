// A line on each system value.
import { SYSTEM_VALUES } from "../../base/system-values.js";

/** They mean nothing to the compiler, but are what most shaders call their vertex data. */
export const USUAL_SEMANTICS = "POSITION NORMAL TANGENT BINORMAL TEXCOORD COLOR BLENDINDICES BLENDWEIGHT".split(" ");

/** `semantic` may be in any case, and have an index. */
export function semanticDocumentation(semantic: string): string | undefined {
  const wanted = semantic.toUpperCase().replace(/\d+$/, "");
  return Object.entries(SYSTEM_VALUES).find(([name]) => name.startsWith("SV_") && name.toUpperCase() === wanted)?.[1]
    .about;
}
