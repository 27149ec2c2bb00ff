// The typed tree. Expressions and statements share one object shape, and every conversion in it is explicit.
// Its depth is bounded (the checker breaks long operator chains up), so a walk may recurse.

import { blankList, NONE } from "../base/lists.js";
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { NO_POSITION } from "../base/position.js";
import type { Value } from "../base/scalar.js";
import type { Attribute, Func, Variable } from "./declarations.js";
import type { Intrinsic } from "./intrinsics/intrinsic.js";
import type { Method } from "./methods.js";
import { INT, type Type, VOID } from "./types.js";

export const enum Kind {
  Constant,
  Variable,
  Member,
  Index,
  Swizzle,
  MatrixSwizzle,
  BitField,
  Contents,
  Unary,
  Binary,
  Assign,
  Convert,
  Construct,
  Select,
  Comma,
  Call,
  Intrinsic,
  Method,
  Text,
  Sequence,
  If,
  Loop,
  Switch,
  Case,
  Return,
  Break,
  Continue,
  Discard,
  Empty,
}

/** What each kind of node holds in `data`. The comments give its operands. */
interface Data {
  /** Every component, flat: matrices row by row, structs and arrays in order. */
  [Kind.Constant]: readonly Value[];
  [Kind.Variable]: Variable;
  /** [struct]; the field's index. */
  [Kind.Member]: number;
  /** [array, vector, matrix (giving a row) or patch; integer index]. */
  [Kind.Index]: null;
  /** [scalar or vector]; the lanes. One lane gives a scalar. */
  [Kind.Swizzle]: readonly number[];
  /** [matrix]; each cell as row * columns + column. */
  [Kind.MatrixSwizzle]: readonly number[];
  /** [the integer that stores it]. Assignable. */
  [Kind.BitField]: { readonly offset: number; readonly width: number };
  /** [buffer object]: the block that it refers to, of type `object.block`. Assignable if the buffer is writable. */
  [Kind.Contents]: null;
  /** [operand], which an increment or decrement assigns. */
  [Kind.Unary]: Operator;
  /**
   * [left, right], component-wise. Both have the same kind of scalar (but for a shift), and the same shape unless one
   * is a scalar. `==` and `!=` also compare two structs or arrays as a whole. Both operands are always evaluated: a
   * short-circuit `&&` or `||` is a lazy Select.
   */
  [Kind.Binary]: Operator;
  /**
   * [target, value]; Operator.None, or the operator of a compound assignment, whose operands are as Binary's. If the
   * value has another kind of scalar, the target is converted to that for the operation, and the result back.
   */
  [Kind.Assign]: Operator;
  /** [numeric operand] to the same shape with another kind of scalar. */
  [Kind.Convert]: null;
  /**
   * A struct or array: one operand for each member, of its type. A numeric type: operands with its kind of scalar,
   * whose components fill it in order, any left over being dropped. One lone scalar fills it all, and one lone matrix
   * gives a matrix its upper left corner. `cast` marks an array that a cast made.
   */
  [Kind.Construct]: "cast" | null;
  /** [condition, then, else]. Lazy evaluates one side only; else the condition may be a vector or matrix. */
  [Kind.Select]: { readonly lazy: boolean };
  /** Any number of operands; the value is the last one's. */
  [Kind.Comma]: null;
  /** One operand for each parameter, of its exact type. That of an Out parameter is assignable. */
  [Kind.Call]: Func;
  /** A built-in function, with its arguments. */
  [Kind.Intrinsic]: Intrinsic;
  /** An operation on an object: a method or a subscript, with the object first. */
  [Kind.Method]: Method;
  /** A string literal. */
  [Kind.Text]: string;
  /** Statements. Unless its type is void, it has its last operand's value. A local needs no declaration node. */
  [Kind.Sequence]: null;
  /** [bool condition, then, else]; a missing part is Empty. */
  [Kind.If]: readonly Attribute[];
  /** [bool condition, body, step]; a missing part is Empty. */
  [Kind.Loop]: { readonly testFirst: boolean; readonly attributes: readonly Attribute[] };
  /** [integer selector, Sequence of Case labels, each run of them followed by one Sequence]. */
  [Kind.Switch]: readonly Attribute[];
  /** [Constant], or nothing for `default`. */
  [Kind.Case]: null;
  /** [value], or nothing. */
  [Kind.Return]: null;
  [Kind.Break]: null;
  [Kind.Continue]: null;
  [Kind.Discard]: null;
  [Kind.Empty]: null;
}

export interface NodeOf<K extends Kind> {
  readonly kind: K;
  readonly type: Type;
  /** The node's anchor token. */
  readonly pos: Position;
  readonly operands: readonly Node[];
  readonly data: Data[K];
}

export type Node = { [K in Kind]: NodeOf<K> }[Kind];

export const NO_OPERANDS: readonly Node[] = NONE;

/** Every node is made here, so that all have one hidden class. */
export function makeNode<K extends Kind>(
  kind: K,
  type: Type,
  pos: Position,
  operands: readonly Node[],
  data: Data[K],
): NodeOf<K> {
  return { kind, type, pos, operands, data };
}

export function withOperands(node: Node, operands: readonly Node[], type: Type = node.type): Node {
  return makeNode<Kind>(node.kind, type, node.pos, operands, node.data) as Node;
}

/** The same node with another anchor. */
export function movedTo(node: Node, pos: Position): Node {
  return makeNode<Kind>(node.kind, node.type, pos, node.operands, node.data) as Node;
}

export const EMPTY: Node = makeNode(Kind.Empty, VOID, NO_POSITION, NO_OPERANDS, null);

export function constant(type: Type, values: readonly Value[], pos: Position): Node {
  return makeNode(Kind.Constant, type, pos, NO_OPERANDS, values);
}

const SMALL_MASK = 15;
/** The value lists of the constants 0 to 15. These are the commonest, so they share their lists. */
const SMALL_VALUES = Array.from({ length: SMALL_MASK + 1 }, (_, value) => blankList<Value>(1).fill(value));

export function scalarConstant(type: Type, value: Value, pos: Position): Node {
  // Only a whole number in range is left as it is by the mask. `Object.is` keeps -0 out.
  if (typeof value === "number" && Object.is(value & SMALL_MASK, value))
    return constant(type, SMALL_VALUES[value & SMALL_MASK], pos);
  const values = blankList<Value>(1);
  values[0] = value;
  return constant(type, values, pos);
}

export const intConstant = (value: number, pos: Position): Node => scalarConstant(INT, value, pos);

export function reference(variable: Variable, pos: Position): Node {
  return makeNode(Kind.Variable, variable.type, pos, NO_OPERANDS, variable);
}

export function member(struct: Node, field: number, pos: Position): Node {
  return makeNode(Kind.Member, struct.type.fields[field].type, pos, [struct], field);
}

export function binary(op: Operator, type: Type, left: Node, right: Node, pos: Position): Node {
  return makeNode(Kind.Binary, type, pos, [left, right], op);
}

export function assign(target: Node, value: Node, pos: Position): Node {
  return makeNode(Kind.Assign, target.type, pos, [target, value], Operator.None);
}

export function construct(type: Type, operands: readonly Node[], pos: Position): Node {
  return makeNode(Kind.Construct, type, pos, operands, null);
}

export function sequence(operands: readonly Node[], pos: Position, type: Type = VOID): Node {
  return makeNode(Kind.Sequence, type, pos, operands, null);
}
