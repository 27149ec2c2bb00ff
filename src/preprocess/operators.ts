// The operators that tokens stand for, in `#if` and in the language alike.
import { Operator } from "../base/operator.js";
import { TOKEN_KINDS, Token } from "./token.js";

type BinaryRow = readonly [token: Token, operator: Operator, precedence: number, compoundAssignment?: Token];

const BINARY_OPERATORS: readonly BinaryRow[] = [
  [Token.OrOr, Operator.LogicalOr, 1],
  [Token.AndAnd, Operator.LogicalAnd, 2],
  [Token.Bar, Operator.BitOr, 3, Token.BarAssign],
  [Token.Caret, Operator.BitXor, 4, Token.CaretAssign],
  [Token.Ampersand, Operator.BitAnd, 5, Token.AmpersandAssign],
  [Token.EqualEqual, Operator.Equal, 6],
  [Token.NotEqual, Operator.NotEqual, 6],
  [Token.Less, Operator.Less, 7],
  [Token.Greater, Operator.Greater, 7],
  [Token.LessEqual, Operator.LessEqual, 7],
  [Token.GreaterEqual, Operator.GreaterEqual, 7],
  [Token.ShiftLeft, Operator.ShiftLeft, 8, Token.ShiftLeftAssign],
  [Token.ShiftRight, Operator.ShiftRight, 8, Token.ShiftRightAssign],
  [Token.Plus, Operator.Add, 9, Token.PlusAssign],
  [Token.Minus, Operator.Subtract, 9, Token.MinusAssign],
  [Token.Star, Operator.Multiply, 10, Token.StarAssign],
  [Token.Slash, Operator.Divide, 10, Token.SlashAssign],
  [Token.Percent, Operator.Remainder, 10, Token.PercentAssign],
];

// The rows again, by kind of token, since the parser asks after every operand.
const PRECEDENCES = new Uint8Array(TOKEN_KINDS);
const OPERATORS = new Uint8Array(TOKEN_KINDS).fill(Operator.None);
for (const [token, operator, precedence, compoundAssignment] of BINARY_OPERATORS) {
  PRECEDENCES[token] = precedence;
  OPERATORS[token] = operator;
  if (compoundAssignment !== undefined) OPERATORS[compoundAssignment] = operator;
}

/** From 1 for `||` to 10 for `*`; 0 if the token is no binary operator. */
export const precedenceOf = (kind: Token): number => PRECEDENCES[kind];

/** Of a binary operator or a compound assignment. None for any other token, such as `=`. */
export const binaryOperator = (kind: Token): Operator => OPERATORS[kind];

export function isAssignment(kind: Token): boolean {
  return kind === Token.Assign || (OPERATORS[kind] !== Operator.None && PRECEDENCES[kind] === 0);
}

/** None if the token is no prefix operator. */
export function prefixOperator(kind: Token): Operator {
  // biome-ignore format: a table
  switch (kind) {
    case Token.Plus: return Operator.Plus;
    case Token.Minus: return Operator.Negate;
    case Token.Bang: return Operator.LogicalNot;
    case Token.Tilde: return Operator.BitNot;
    case Token.PlusPlus: return Operator.PreIncrement;
    case Token.MinusMinus: return Operator.PreDecrement;
    default: return Operator.None;
  }
}
