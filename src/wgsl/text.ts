// WGSL expressions as text, with just the parentheses that its grammar asks for.

/** How loosely an expression binds. WGSL will not mix the operators from Shift on without parentheses. */
export const enum Level {
  /** A literal, or a name with members and indices: as cheap to repeat as to name. */
  Path,
  Primary,
  Unary,
  Product,
  Sum,
  Shift,
  Comparison,
  Bitwise,
  Logical,
}

export interface Expression {
  readonly text: string;
  readonly level: Level;
  /** Of a condition, if it can be spelt without a `!`. */
  readonly opposite?: Expression | undefined;
  /** The matrix that it is the transpose of. A product can use that as it is, with the operands swapped. */
  readonly transposed?: Expression;
  /** Of a value that is read a part at a time. */
  readonly parts?: readonly Expression[];
}

export const LANES = "xyzw";

export const path = (text: string): Expression => ({ text, level: Level.Path });

const atMost = (operand: Expression, level: Level): string =>
  operand.level <= level ? operand.text : `(${operand.text})`;

export function call(callee: string, ...args: Expression[]): Expression {
  return callWith(callee, args);
}

export function callWith(callee: string, args: readonly Expression[]): Expression {
  // `f(a < b, c > d)` would be read as a template list.
  const texts = args.map((arg, i) =>
    i + 1 < args.length && arg.level >= Level.Comparison && arg.text.includes(" < ") ? `(${arg.text})` : arg.text,
  );
  return { text: `${callee}(${texts.join(", ")})`, level: Level.Primary };
}

export function unary(operator: string, operand: Expression): Expression {
  return { text: operator + atMost(operand, Level.Primary), level: Level.Unary };
}

export function binary(left: Expression, operator: string, right: Expression): Expression {
  const level = levelOf(operator);
  let loosest = Level.Unary;
  if (level === Level.Sum) loosest = Level.Product;
  // `a < b >> c` would be read as a template list.
  else if (level === Level.Comparison) loosest = Level.Sum;
  else if (level === Level.Logical) loosest = Level.Comparison;
  return { text: `${atMost(left, level <= Level.Sum ? level : loosest)} ${operator} ${atMost(right, loosest)}`, level };
}

function levelOf(operator: string): Level {
  if ("*/%".includes(operator)) return Level.Product;
  if ("+-".includes(operator)) return Level.Sum;
  if ("&|^".includes(operator)) return Level.Bitwise;
  if (operator === "<<" || operator === ">>") return Level.Shift;
  return operator === "&&" || operator === "||" ? Level.Logical : Level.Comparison;
}

export function member(base: Expression, name: string): Expression {
  return { text: `${atMost(base, Level.Primary)}.${name}`, level: Math.min(base.level, Level.Primary) };
}

export function subscript(base: Expression, at: Expression | number): Expression {
  const index = typeof at === "number" ? path(`${at}`) : at;
  const level = Math.min(Math.max(base.level, index.level), Level.Primary);
  return { text: `${atMost(base, Level.Primary)}[${index.text}]`, level };
}

export function transpose(matrix: Expression): Expression {
  return (
    matrix.transposed ?? {
      text: `transpose(${matrix.text})`,
      level: Math.min(matrix.level, Level.Primary),
      transposed: matrix,
    }
  );
}

const OPPOSITES: Readonly<Record<string, string>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

/** An operation on integers. A comparison of them has an exact opposite, since there is no NaN. */
export function integerBinary(left: Expression, operator: string, right: Expression): Expression {
  const { text, level } = binary(left, operator, right);
  const opposite = OPPOSITES[operator];
  return { text, level, opposite: opposite ? binary(left, opposite, right) : undefined };
}

export const negate = (condition: Expression): Expression =>
  condition.opposite ?? { text: unary("!", condition).text, level: Level.Unary, opposite: condition };
