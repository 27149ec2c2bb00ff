import { warning } from "../../base/diagnostics.js";

export const uninitialized = warning("uninitialized", (name: string) => `'${name}' is read before it is given a value`);
export const selfInitialization = warning(
  "self-initialization",
  (name: string) => `'${name}' is used in its own initializer, where it means the outer '${name}'; rename one of them`,
);
export const unwrittenOutput = warning(
  "unwritten-output",
  (name: string) => `the output '${name}' is never given a value`,
);
export const assignedCondition = warning(
  "assignment-as-condition",
  () => "this condition assigns; write '==' to compare, or put it in more parentheses",
);
export const unusedValue = warning("unused-value", () => "this value is computed and then not used");
export const droppedByComma = warning(
  "comma-drops-value",
  () => "the comma drops this value; a vector needs its type, as in 'float3(x, y, z)'",
);
export const emptyBody = warning(
  "empty-body",
  (keyword: string) => `this ';' is the whole body of the '${keyword}', which does not control what follows`,
);
export const comparisonFirst = warning(
  "comparison-precedence",
  (comparison: string, operator: string) => `'${comparison}' is evaluated before '${operator}'; add parentheses`,
);
export const changedLiteral = warning(
  "literal-conversion",
  (value: number, type: string) => `${value} becomes ${Math.trunc(value)} as '${type}'`,
);
export const integerDivision = warning(
  "integer-division",
  (dividend: number, divisor: number) =>
    `'${dividend} / ${divisor}' divides integers and gives ${Math.trunc(dividend / divisor)}; write '${dividend}.0' for a fraction`,
);
export const integerOverload = warning(
  "integer-overload",
  (taken: string, passed: string) =>
    `this calls '${taken}', which drops a fraction; cast the arguments for '${passed}'`,
);
export const divergentBarrier = warning(
  "barrier-in-divergent-flow",
  (name: string) => `'${name}' waits for the whole group, but only some threads may reach it`,
);
export const divergentDerivative = warning(
  "derivative-in-divergent-flow",
  (name: string) => `'${name}' compares neighbouring pixels, but some of them may not have computed this value`,
);
