// The diagnostics of the language's core.
import { error, warning } from "../base/diagnostics.js";

const quoted = (name: string): string => `'${name}'`;
const endWithoutReturn = (name: string): string => `'${name}' can reach its end without returning a value`;

// Names.
export const unknownName = error("unknown-name", (name: string) => `unknown name '${name}'`);
export const unknownType = error("unknown-type", (name: string) => `unknown type '${name}'`);
export const unknownFunction = error("unknown-function", (name: string) => `unknown function '${name}'`);
export const unknownMember = error(
  "unknown-member",
  (owner: string, name: string) => `'${owner}' has no member '${name}'`,
);
export const misusedName = error(
  "misused-name",
  (name: string, is: string, wanted: string) => `'${name}' is ${is}, but ${wanted} is needed here`,
);
export const redefinition = error("redefinition", (name: string) => `'${name}' is already defined`);
export const needsObject = error(
  "needs-object",
  (name: string) => `'${name}' can only be used on an object of its struct`,
);

// Conversions.
export const noConversion = error("no-conversion", (from: string, to: string) => `cannot convert '${from}' to '${to}'`);
export const noCast = error("no-cast", (from: string, to: string) => `cannot cast '${from}' to '${to}'`);
export const truncation = warning(
  "conversion",
  (from: string, to: string) => `implicit truncation of '${from}' to '${to}'`,
);
export const componentCount = error(
  "component-count",
  (type: string, wanted: number, given: number) => `'${type}' needs ${wanted} components, not ${given}`,
);
export const shortInitializer = warning(
  "short-initializer",
  (type: string, wanted: number, given: number) =>
    `'${type}' has ${wanted} components but is given ${given}; the rest are zero`,
);
export const misplacedList = error(
  "misplaced-list",
  () => "a list in braces can only initialise a variable of a known type",
);

// Operators.
export const badOperands = error(
  "bad-operands",
  (op: string, ...types: string[]) => `operator '${op}' cannot take ${types.map(quoted).join(" and ")}`,
);
export const notAssignable = error("not-assignable", (what: string) => `cannot write to ${what}`);
export const badCondition = error("bad-condition", (type: string) => `a condition must be a scalar, not '${type}'`);
export const badSwizzle = error(
  "bad-swizzle",
  (text: string, type: string) => `'${text}' is not a swizzle of '${type}'`,
);
export const notIndexable = error("not-indexable", (type: string) => `'${type}' cannot be indexed`);
export const badIndex = error("bad-index", (type: string) => `an index must be a scalar, not '${type}'`);
export const indexOutOfRange = error(
  "index-out-of-range",
  (index: string, type: string) => `index ${index} is out of range for '${type}'`,
);
export const arrayBounds = warning(
  "array-bounds",
  (index: string, type: string) => `index ${index} is out of range for '${type}'`,
);
export const divisionByZero = warning("division-by-zero", () => "integer division by zero");
export const notConstant = error("not-constant", (what: string) => `${what} must be known at compile time`);
export const noSize = error("no-size", (type: string) => `'${type}' has no size`);

// Calls.
export const noOverload = error("no-overload", (name: string, args: string) => `cannot call '${name}' with (${args})`);
export const ambiguousCall = error(
  "ambiguous-call",
  (name: string, args: string) => `the call of '${name}' with (${args}) is ambiguous`,
);
export const constArgument = warning(
  "const-argument",
  (name: string) => `this argument is const, so what '${name}' writes to it is dropped`,
);
export const notCallable = error("not-callable", (type: string) => `a value of type '${type}' cannot be called`);
export const recursion = error("recursion", (name: string) => `'${name}' calls itself, and HLSL has no recursion`);
export const undefinedFunction = error("undefined-function", (name: string) => `'${name}' is called but never defined`);

// Declarations.
export const badType = error("bad-type", (what: string, type: string) => `${what} cannot have the type '${type}'`);
export const incompleteType = error("incomplete-type", (type: string) => `'${type}' is not fully defined here`);
export const badArraySize = error(
  "bad-array-size",
  (size: string) => `an array's size must be a positive integer, not ${size}`,
);
export const emptyArray = warning("zero-length-array", () => "an array of length 0 is given one element");
export const missingArraySize = error("missing-array-size", (name: string) => `'${name}' needs an array size`);
export const badModifier = error("bad-modifier", (modifier: string, what: string) => `${what} cannot be '${modifier}'`);
export const ignoredInitializer = warning(
  "ignored-initializer",
  (what: string, name: string) => `the initialiser of the ${what} '${name}' is ignored`,
);
export const missingInitializer = error("missing-initializer", (name: string) => `'${name}' needs an initialiser`);
export const missingDefault = error(
  "missing-default",
  (name: string) => `'${name}' follows a default argument, so it needs one`,
);
export const conflictingResult = error(
  "conflicting-result",
  (name: string, type: string) => `'${name}' was declared with the result '${type}'`,
);
export const undeclaredMember = error(
  "undeclared-member",
  (name: string) => `no declaration matches this definition of '${name}'`,
);
export const badBitField = error(
  "bad-bit-field",
  (width: number, type: string) => `a bit-field of type '${type}' cannot be ${width} bits wide`,
);
export const misplacedDeclaration = error("misplaced-declaration", (what: string) => `${what} cannot be declared here`);
export const staticAssertion = error(
  "static-assertion",
  (text: string) => `static assertion failed${text && `: ${text}`}`,
);
export const badAttribute = error(
  "bad-attribute",
  (name: string, wants: string) => `attribute '${name}' takes ${wants}`,
);
export const misplacedAttribute = warning(
  "misplaced-attribute",
  (name: string, subject: string) => `attribute '${name}' is ignored on ${subject}`,
);
export const unknownAttribute = warning(
  "unknown-attribute",
  (name: string) => `unknown attribute '${name}' is ignored`,
);
export const unsupportedFeature = error("unsupported-feature", (what: string) => `${what} not supported`);

// Templates.
export const notTemplate = error("not-template", (name: string) => `'${name}' is not a template`);
export const templateArguments = error(
  "template-arguments",
  (name: string, wants: string) => `'${name}' takes ${wants}`,
);

// Statements.
export const misplacedJump = error(
  "misplaced-jump",
  (keyword: string, place: string) => `'${keyword}' is not inside ${place}`,
);
export const duplicateCase = error("duplicate-case", (label: string) => `this switch already has '${label}'`);
export const badSelector = error("bad-selector", (type: string) => `a switch needs an integer, not '${type}'`);
export const returnNeedsValue = error(
  "return-needs-value",
  (name: string, type: string) => `'${name}' must return a value of type '${type}'`,
);
export const returnHasValue = error(
  "return-has-value",
  (name: string) => `'${name}' is void, so it cannot return a value`,
);
export const missingReturn = error("missing-return", endWithoutReturn);
export const mayNotReturn = warning("return-type", endWithoutReturn);
export const ignoredRegister = warning(
  "ignored-register",
  (name: string) => `the register of '${name}' is ignored inside a buffer; use packoffset`,
);
