// What glslang calls each operation.

import { Operator } from "../../base/operator.js";
import type { Attribute } from "../../tree/declarations.js";
import { innermost, isNumeric, type Type, TypeKind } from "../../tree/types.js";
import { scalarPrefix } from "./mangle.js";
import { scalarName } from "./types.js";

const OPERATOR_LABELS: Readonly<Record<Operator, string>> = {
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

const CONTROL_LABELS: ReadonlyMap<string, string> = new Map([
  ["unroll", "Unroll"],
  ["loop", "DontUnroll"],
  ["flatten", "Flatten"],
  ["branch", "DontFlatten"],
]);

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
  const isByLane = left.components > 1 && isNumeric(left);
  if (isByLane && op === Operator.Equal) return "Equal";
  return isByLane && op === Operator.NotEqual ? "NotEqual" : OPERATOR_LABELS[op];
}

export function assignmentLabel(op: Operator, target: Type, value: Type): string {
  if (op === Operator.None) return "move second child to first child";
  const scaled = scaledShape(op, target, value);
  return `${scaled ? `${scaled} scale` : (ASSIGNMENT_LABELS[op] ?? OPERATOR_LABELS[op])} second child into first child`;
}

export function constructorLabel(whole: Type): string {
  const type = innermost(whole);
  if (!isNumeric(type)) return "Construct structure";
  const scalar = scalarName(type.scalar).replace("64_t", "64");
  const prefix = scalarPrefix(type.scalar);
  if (type.components === 1 && type.kind !== TypeKind.Matrix) return `Construct ${scalar}`;
  if (type.kind === TypeKind.Vector) return `Construct ${prefix}vec${type.columns}`;
  return `Construct ${prefix}mat${type.rows === type.columns ? type.rows : `${type.rows}x${type.columns}`}`;
}

/** `: Unroll` for `[unroll]`, and so on. */
export function controlSuffix(attributes: readonly Attribute[]): string {
  return attributes.map(({ name }) => (CONTROL_LABELS.has(name) ? `: ${CONTROL_LABELS.get(name)}` : "")).join("");
}
