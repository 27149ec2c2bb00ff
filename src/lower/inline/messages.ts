import { error } from "../../base/diagnostics.js";

export const mistypedBuiltIn = error(
  "built-in-type",
  (name: string, type: string) => `'${name}' is a built-in that is declared elsewhere with the type '${type}'`,
);
export const repeatedBuiltIn = error(
  "repeated-built-in",
  (name: string) => `'${name}' is a built-in that the entry point also has through a semantic`,
);
export const variableTypeOperand = error(
  "variable-type-operand",
  (name: string) => `the operand '${name}' of a 'vk::ext_type_def' must be a constant, or a 'vk::ext_reference'`,
);
