export const enum Operator {
  /** Plain assignment. */
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  LogicalAnd,
  LogicalOr,
  Equal,
  NotEqual,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Plus,
  Negate,
  LogicalNot,
  BitNot,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,
}

export const OPERATOR_TEXT: Readonly<Record<Operator, string>> = {
  [Operator.None]: "=",
  [Operator.Add]: "+",
  [Operator.Subtract]: "-",
  [Operator.Multiply]: "*",
  [Operator.Divide]: "/",
  [Operator.Remainder]: "%",
  [Operator.ShiftLeft]: "<<",
  [Operator.ShiftRight]: ">>",
  [Operator.BitAnd]: "&",
  [Operator.BitOr]: "|",
  [Operator.BitXor]: "^",
  [Operator.LogicalAnd]: "&&",
  [Operator.LogicalOr]: "||",
  [Operator.Equal]: "==",
  [Operator.NotEqual]: "!=",
  [Operator.Less]: "<",
  [Operator.Greater]: ">",
  [Operator.LessEqual]: "<=",
  [Operator.GreaterEqual]: ">=",
  [Operator.Plus]: "+",
  [Operator.Negate]: "-",
  [Operator.LogicalNot]: "!",
  [Operator.BitNot]: "~",
  [Operator.PreIncrement]: "++",
  [Operator.PreDecrement]: "--",
  [Operator.PostIncrement]: "++",
  [Operator.PostDecrement]: "--",
};

const COMPARISONS: readonly Operator[] = [
  Operator.Equal,
  Operator.NotEqual,
  Operator.Less,
  Operator.Greater,
  Operator.LessEqual,
  Operator.GreaterEqual,
];
const ARITHMETIC: readonly Operator[] = [
  Operator.Add,
  Operator.Subtract,
  Operator.Multiply,
  Operator.Divide,
  Operator.Remainder,
];

export const isComparison = (op: Operator): boolean => COMPARISONS.includes(op);
export const isArithmetic = (op: Operator): boolean => ARITHMETIC.includes(op);
export const isBitwise = (op: Operator): boolean =>
  op === Operator.BitAnd || op === Operator.BitOr || op === Operator.BitXor;
export const isPostfix = (op: Operator): boolean => op === Operator.PostIncrement || op === Operator.PostDecrement;
export const isShift = (op: Operator): boolean => op === Operator.ShiftLeft || op === Operator.ShiftRight;
export const isIncrementOrDecrement = (op: Operator): boolean =>
  op === Operator.PreIncrement || op === Operator.PreDecrement || isPostfix(op);

export const isLogical = (op: Operator): boolean => op === Operator.LogicalAnd || op === Operator.LogicalOr;
