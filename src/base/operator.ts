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

/** Indexed by `Operator`. */
export const OPERATOR_TEXT: readonly string[] =
  "= + - * / % << >> & | ^ && || == != < > <= >= + - ! ~ ++ -- ++ --".split(" ");

export const isComparison = (op: Operator): boolean => op >= Operator.Equal && op <= Operator.GreaterEqual;
export const isShift = (op: Operator): boolean => op === Operator.ShiftLeft || op === Operator.ShiftRight;
export const isStep = (op: Operator): boolean => op >= Operator.PreIncrement;
