// WGSL expressions as text, with just the parentheses that its grammar asks for.

/** The kind of an expression's outermost operation. */
export const enum Precedence {
  /** A literal, or a name with members and indices: as cheap to repeat as to name. */
  Path,
  /** A call, or a member or element of one. */
  Primary,
  Unary,
  Product,
  Sum,
  Shift,
  Comparison,
  Bitwise,
  Logical,
}

export interface ExpressionText {
  readonly text: string;
  readonly precedence: Precedence;
  /** Of a condition, if it can be spelt without a `!`. */
  readonly opposite?: ExpressionText | undefined;
  /** The matrix that it is the transpose of. A product can use that as it is, with the operands swapped. */
  readonly transposed?: ExpressionText;
  /** Of a composite that is put together from these, so that taking a part needs no constructor. */
  readonly parts?: readonly ExpressionText[];
  /** Of a column of a transpose, or its first lanes: the matrix that is transposed, and the column's number. */
  readonly column?: { readonly of: ExpressionText; readonly index: number };
}

type Operands = readonly Precedence[];

const PRIMARY: Operands = [Precedence.Path, Precedence.Primary];
const UNARY: Operands = [...PRIMARY, Precedence.Unary];
const PRODUCT: Operands = [...UNARY, Precedence.Product];
const SUM: Operands = [...PRODUCT, Precedence.Sum];
const SHIFT: Operands = [...SUM, Precedence.Shift];
const COMPARISON: Operands = [...SHIFT, Precedence.Comparison];

/** A binary operator, and what may stand on each side of it without parentheses. */
interface OperatorRow {
  readonly precedence: Precedence;
  readonly left: Operands;
  readonly right: Operands;
  /** The comparison that is true exactly when this one is false, for integers. */
  readonly opposite?: string;
}

const multiplicative: OperatorRow = { precedence: Precedence.Product, left: PRODUCT, right: UNARY };
const additive: OperatorRow = { precedence: Precedence.Sum, left: SUM, right: PRODUCT };
const shift: OperatorRow = { precedence: Precedence.Shift, left: UNARY, right: UNARY };
const bitwise: OperatorRow = { precedence: Precedence.Bitwise, left: UNARY, right: UNARY };
const logical: OperatorRow = { precedence: Precedence.Logical, left: COMPARISON, right: COMPARISON };
// A shift gets parentheses here, since `a < b >> c` would be read as a template list.
const comparison: OperatorRow = { precedence: Precedence.Comparison, left: SUM, right: SUM };

const OPERATORS: Readonly<Record<string, OperatorRow>> = {
  "*": multiplicative,
  "/": multiplicative,
  "%": multiplicative,
  "+": additive,
  "-": additive,
  "<<": shift,
  ">>": shift,
  "&": bitwise,
  "|": bitwise,
  "^": bitwise,
  "&&": logical,
  "||": logical,
  "==": { ...comparison, opposite: "!=" },
  "!=": { ...comparison, opposite: "==" },
  "<": { ...comparison, opposite: ">=" },
  ">=": { ...comparison, opposite: "<" },
  ">": { ...comparison, opposite: "<=" },
  "<=": { ...comparison, opposite: ">" },
};

export const LANES = "xyzw";

export const path = (text: string): ExpressionText => ({ text, precedence: Precedence.Path });

export const isPath = ({ precedence }: ExpressionText): boolean => precedence === Precedence.Path;

const operandText = ({ text, precedence }: ExpressionText, allowed: Operands): string =>
  allowed.includes(precedence) ? text : `(${text})`;

export function call(callee: string, ...args: ExpressionText[]): ExpressionText {
  return callWith(callee, args);
}

export function callWith(callee: string, args: readonly ExpressionText[]): ExpressionText {
  // `f(a < b, c > d)` would be read as a template list.
  const texts = args.map((arg, i) =>
    i + 1 < args.length && arg.text.includes(" < ") ? operandText(arg, SHIFT) : arg.text,
  );
  return { text: `${callee}(${texts.join(", ")})`, precedence: Precedence.Primary };
}

export function unary(operator: string, operand: ExpressionText): ExpressionText {
  return { text: operator + operandText(operand, PRIMARY), precedence: Precedence.Unary };
}

export function binaryText(left: ExpressionText, operator: string, right: ExpressionText): ExpressionText {
  const row = OPERATORS[operator];
  const text = `${operandText(left, row.left)} ${operator} ${operandText(right, row.right)}`;
  return { text, precedence: row.precedence };
}

/** An operation on integers. A comparison of them has an exact opposite, since there is no NaN. */
export function integerBinary(left: ExpressionText, operator: string, right: ExpressionText): ExpressionText {
  const { text, precedence } = binaryText(left, operator, right);
  const { opposite } = OPERATORS[operator];
  return { text, precedence, opposite: opposite ? binaryText(left, opposite, right) : undefined };
}

export const negate = (condition: ExpressionText): ExpressionText =>
  condition.opposite ?? { ...unary("!", condition), opposite: condition };

const pathIf = (holds: boolean): Precedence => (holds ? Precedence.Path : Precedence.Primary);

export function memberText(base: ExpressionText, name: string): ExpressionText {
  return { text: `${operandText(base, PRIMARY)}.${name}`, precedence: pathIf(isPath(base)) };
}

export function subscript(base: ExpressionText, at: ExpressionText | number): ExpressionText {
  const index = typeof at === "number" ? path(`${at}`) : at;
  return { text: `${operandText(base, PRIMARY)}[${index.text}]`, precedence: pathIf(isPath(base) && isPath(index)) };
}

/** The transpose of a path counts as one, so that it is not named and each product can do without it. */
export function transposeText(matrix: ExpressionText): ExpressionText {
  if (matrix.transposed) return matrix.transposed;
  return { text: `transpose(${matrix.text})`, precedence: pathIf(isPath(matrix)), transposed: matrix };
}
