// What glslang calls each operation.
import { Operator } from "../../base/operator.js";
import { storedAs } from "../../base/scalar.js";
import type { Attribute } from "../../tree/declarations.js";
import { innermost, isNumeric, type Type, TypeKind } from "../../tree/types.js";

const OPERATOR_LABELS: Record<Operator, string> = {
  [Operator.None]: "move",
  [Operator.Add]: "add",
  [Operator.Subtract]: "subtract",
  [Operator.Multiply]: "component-wise multiply",
  [Operator.Divide]: "divide",
  [Operator.Remainder]: "mod",
  [Operator.ShiftLeft]: "left-shift",
  [Operator.ShiftRight]: "right-shift",
  [Operator.BitAnd]: "bitwise and",
  [Operator.BitOr]: "inclusive-or",
  [Operator.BitXor]: "exclusive-or",
  [Operator.LogicalAnd]: "logical-and",
  [Operator.LogicalOr]: "logical-or",
  [Operator.Equal]: "Compare Equal",
  [Operator.NotEqual]: "Compare Not Equal",
  [Operator.Less]: "Compare Less Than",
  [Operator.Greater]: "Compare Greater Than",
  [Operator.LessEqual]: "Compare Less Than or Equal",
  [Operator.GreaterEqual]: "Compare Greater Than or Equal",
  [Operator.Plus]: "Unary plus",
  [Operator.Negate]: "Negate value",
  [Operator.LogicalNot]: "Negate conditional",
  [Operator.BitNot]: "Bitwise not",
  [Operator.PreIncrement]: "Pre-Increment",
  [Operator.PreDecrement]: "Pre-Decrement",
  [Operator.PostIncrement]: "Post-Increment",
  [Operator.PostDecrement]: "Post-Decrement",
};

const ASSIGNMENT_LABELS: Partial<Record<Operator, string>> = {
  [Operator.Multiply]: "multiply",
  [Operator.ShiftLeft]: "left shift",
  [Operator.ShiftRight]: "right shift",
  [Operator.BitAnd]: "and",
  [Operator.BitOr]: "or",
  [Operator.BitXor]: "exclusive or",
};

const VECTOR_LABELS: Partial<Record<Operator, string>> = { [Operator.Equal]: "Equal", [Operator.NotEqual]: "NotEqual" };

const CONTROL_LABELS: ReadonlyMap<string, string> = new Map([
  ["unroll", "Unroll"],
  ["loop", "DontUnroll"],
  ["flatten", "Flatten"],
  ["branch", "DontFlatten"],
]);

/** Indexed by a stored `Scalar`: the scalar's own constructor, and the prefix of its vectors' and matrices'. */
const CONSTRUCTOR_NAMES: readonly (readonly [string, string])[] = [
  ["bool", "b"],
  ["int16_t", "i16"],
  ["uint16_t", "u16"],
  ["int", "i"],
  ["uint", "u"],
  ["int64", "i64"],
  ["uint64", "u64"],
  ["float16_t", "f16"],
  ["float", ""],
  ["double", "d"],
];

export const unaryLabel = (op: Operator): string => OPERATOR_LABELS[op];

/** "vector" or "matrix" when one of them is multiplied by a scalar. */
function scaledShape(op: Operator, left: Type, right: Type): string | undefined {
  if (op !== Operator.Multiply || (left.kind === TypeKind.Scalar) === (right.kind === TypeKind.Scalar))
    return undefined;
  if (left.kind === TypeKind.Matrix || right.kind === TypeKind.Matrix) return "matrix";
  return "vector";
}

export function binaryLabel(op: Operator, left: Type, right: Type): string {
  const scaled = scaledShape(op, left, right);
  if (scaled) return `${scaled}-scale`;
  return (left.components > 1 && isNumeric(left) ? VECTOR_LABELS[op] : undefined) ?? OPERATOR_LABELS[op];
}

export function assignmentLabel(op: Operator, target: Type, value: Type): string {
  if (op === Operator.None) return "move second child to first child";
  const scaled = scaledShape(op, target, value);
  return `${scaled ? `${scaled} scale` : (ASSIGNMENT_LABELS[op] ?? OPERATOR_LABELS[op])} second child into first child`;
}

export function constructorLabel(whole: Type): string {
  const type = innermost(whole);
  if (!isNumeric(type)) return "Construct structure";
  const [scalar, prefix] = CONSTRUCTOR_NAMES[storedAs(type.scalar)];
  if (type.components === 1 && type.kind !== TypeKind.Matrix) return `Construct ${scalar}`;
  if (type.kind === TypeKind.Vector) return `Construct ${prefix}vec${type.columns}`;
  return `Construct ${prefix}mat${type.rows === type.columns ? type.rows : `${type.rows}x${type.columns}`}`;
}

/** `: Unroll` for `[unroll]`, and so on. */
export function controlSuffix(attributes: readonly Attribute[]): string {
  return attributes.map(({ name }) => (CONTROL_LABELS.has(name) ? `: ${CONTROL_LABELS.get(name)}` : "")).join("");
}
