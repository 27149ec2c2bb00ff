import { error } from "../../base/diagnostics.js";

export const variableLiteral = error(
  "variable-literal",
  (index: number, name: string) => `argument ${index} of '${name}' is a 'vk::ext_literal', so it must be a constant`,
);
export const notReference = error(
  "not-a-reference",
  (index: number, name: string) =>
    `argument ${index} of '${name}' is a 'vk::ext_reference', so it must be a variable, or a member or element of one, of the parameter's type`,
);
export const undefinedSpirvType = error(
  "undefined-spirv-type",
  (name: string, reason: string) => `'${name}' is no SPIR-V type: ${reason}`,
);
export const inlineSpirvInWgsl = error(
  "inline-spirv-in-wgsl",
  (name: string) => `'${name}' is inline SPIR-V, which WGSL cannot express`,
);
export const specializedLengthInWgsl = error(
  "specialized-length-in-wgsl",
  (type: string) => `a specialization constant sizes '${type}', which is not supported for WGSL`,
);
