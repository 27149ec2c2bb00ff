// The operators that tokens stand for, in `#if` and in the language alike.
import { Operator } from "../base/operator.js";
import { Token } from "./token.js";

/** From `+` to `>=`, in the order of `Token`. */
const PRECEDENCE: readonly number[] = [9, 9, 10, 10, 10, 8, 8, 5, 3, 4, 2, 1, 6, 6, 7, 7, 7, 7];

/** From 1 for `||` to 10 for `*`; 0 if the token is no binary operator. */
export function precedenceOf(kind: Token): number {
  return kind >= Token.Plus && kind <= Token.GreaterEqual ? PRECEDENCE[kind - Token.Plus] : 0;
}

export const binaryOperator = (kind: Token): Operator => kind - Token.Plus + Operator.Add;

export const isAssignment = (kind: Token): boolean => kind >= Token.Assign && kind <= Token.CaretAssign;

export const assignmentOperator = (kind: Token): Operator => kind - Token.Assign + Operator.None;

/** From `!` to `-`, in the order of `Token`. */
const PREFIXES = [Operator.LogicalNot, Operator.PreIncrement, Operator.PreDecrement, Operator.Plus, Operator.Negate];

/** None if the token is no prefix operator. */
export function prefixOperator(kind: Token): Operator {
  if (kind >= Token.Bang && kind <= Token.Minus) return PREFIXES[kind - Token.Bang];
  return kind === Token.Tilde ? Operator.BitNot : Operator.None;
}
