// The diagnostics of the language's core.
import { error, warning } from "../base/diagnostics.js";

const quoted = (name: string): string => `'${name}'`;
const endWithoutReturn = (name: string): string => `'${name}' can reach its end without returning a value`;

export const messages = {
  // Names.
  unknownName: error("unknown-name", (name: string) => `unknown name '${name}'`),
  unknownType: error("unknown-type", (name: string) => `unknown type '${name}'`),
  unknownFunction: error("unknown-function", (name: string) => `unknown function '${name}'`),
  unknownMember: error("unknown-member", (owner: string, name: string) => `'${owner}' has no member '${name}'`),
  misusedName: error(
    "misused-name",
    (name: string, is: string, wanted: string) => `'${name}' is ${is}, but ${wanted} is needed here`,
  ),
  redefinition: error("redefinition", (name: string) => `'${name}' is already defined`),
  needsObject: error("needs-object", (name: string) => `'${name}' can only be used on an object of its struct`),

  // Conversions.
  noConversion: error("no-conversion", (from: string, to: string) => `cannot convert '${from}' to '${to}'`),
  noCast: error("no-cast", (from: string, to: string) => `cannot cast '${from}' to '${to}'`),
  truncation: warning("conversion", (from: string, to: string) => `implicit truncation of '${from}' to '${to}'`),
  componentCount: error(
    "component-count",
    (type: string, wanted: number, given: number) => `'${type}' needs ${wanted} components, not ${given}`,
  ),
  shortInitializer: warning(
    "short-initializer",
    (type: string, wanted: number, given: number) =>
      `'${type}' has ${wanted} components but is given ${given}; the rest are zero`,
  ),
  misplacedList: error("misplaced-list", () => "a list in braces can only initialise a variable of a known type"),

  // Operators.
  badOperands: error(
    "bad-operands",
    (op: string, ...types: string[]) => `operator '${op}' cannot take ${types.map(quoted).join(" and ")}`,
  ),
  notAssignable: error("not-assignable", (what: string) => `cannot write to ${what}`),
  badCondition: error("bad-condition", (type: string) => `a condition must be a scalar, not '${type}'`),
  badSwizzle: error("bad-swizzle", (text: string, type: string) => `'${text}' is not a swizzle of '${type}'`),
  notIndexable: error("not-indexable", (type: string) => `'${type}' cannot be indexed`),
  badIndex: error("bad-index", (type: string) => `an index must be a scalar, not '${type}'`),
  indexOutOfRange: error(
    "index-out-of-range",
    (index: string, type: string) => `index ${index} is out of range for '${type}'`,
  ),
  divisionByZero: warning("division-by-zero", () => "integer division by zero"),
  notConstant: error("not-constant", (what: string) => `${what} must be known at compile time`),
  noSize: error("no-size", (type: string) => `'${type}' has no size`),

  // Calls.
  noOverload: error("no-overload", (name: string, args: string) => `cannot call '${name}' with (${args})`),
  ambiguousCall: error(
    "ambiguous-call",
    (name: string, args: string) => `the call of '${name}' with (${args}) is ambiguous`,
  ),
  notCallable: error("not-callable", (type: string) => `a value of type '${type}' cannot be called`),
  recursion: error("recursion", (name: string) => `'${name}' calls itself, and HLSL has no recursion`),
  undefinedFunction: error("undefined-function", (name: string) => `'${name}' is called but never defined`),

  // Declarations.
  badType: error("bad-type", (what: string, type: string) => `${what} cannot have the type '${type}'`),
  incompleteType: error("incomplete-type", (type: string) => `'${type}' is not fully defined here`),
  badArraySize: error("bad-array-size", (size: string) => `an array's size must be a positive integer, not ${size}`),
  missingArraySize: error("missing-array-size", (name: string) => `'${name}' needs an array size`),
  badModifier: error("bad-modifier", (modifier: string, what: string) => `${what} cannot be '${modifier}'`),
  ignoredInitializer: warning(
    "ignored-initializer",
    (what: string, name: string) => `the initialiser of the ${what} '${name}' is ignored`,
  ),
  missingInitializer: error("missing-initializer", (name: string) => `'${name}' needs an initialiser`),
  missingDefault: error("missing-default", (name: string) => `'${name}' follows a default argument, so it needs one`),
  conflictingResult: error(
    "conflicting-result",
    (name: string, type: string) => `'${name}' was declared with the result '${type}'`,
  ),
  undeclaredMember: error("undeclared-member", (name: string) => `no declaration matches this definition of '${name}'`),
  badBitField: error(
    "bad-bit-field",
    (width: number, type: string) => `a bit-field of type '${type}' cannot be ${width} bits wide`,
  ),
  misplacedDeclaration: error("misplaced-declaration", (what: string) => `${what} cannot be declared here`),
  staticAssertion: error("static-assertion", (text: string) => `static assertion failed${text && `: ${text}`}`),
  badAttribute: error("bad-attribute", (name: string, wants: string) => `attribute '${name}' takes ${wants}`),
  unknownAttribute: warning("unknown-attribute", (name: string) => `unknown attribute '${name}' is ignored`),
  unsupportedFeature: error("unsupported-feature", (what: string) => `${what} not supported`),

  // Templates.
  notTemplate: error("not-template", (name: string) => `'${name}' is not a template`),
  templateArguments: error("template-arguments", (name: string, wants: string) => `'${name}' takes ${wants}`),

  // Statements.
  misplacedJump: error("misplaced-jump", (keyword: string, place: string) => `'${keyword}' is not inside ${place}`),
  duplicateCase: error("duplicate-case", (label: string) => `this switch already has '${label}'`),
  badSelector: error("bad-selector", (type: string) => `a switch needs an integer, not '${type}'`),
  returnNeedsValue: error(
    "return-needs-value",
    (name: string, type: string) => `'${name}' must return a value of type '${type}'`,
  ),
  returnHasValue: error("return-has-value", (name: string) => `'${name}' is void, so it cannot return a value`),
  missingReturn: error("missing-return", endWithoutReturn),
  mayNotReturn: warning("return-type", endWithoutReturn),
};
