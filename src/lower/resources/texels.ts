// Writes to `image[coordinate]`, which is a place in HLSL and an instruction in SPIR-V.

import { mapList } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { isPostfix, Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { convertScalar } from "../../tree/build.js";
import { isPathStep, isScalarOrVectorType } from "../../tree/categories.js";
import { imageMethod, invoke, isTexel, MethodOp, OptionalOperand } from "../../tree/methods.js";
import { assign, construct, Kind, makeNode, type Node, type NodeOf, sequence, withOperands } from "../../tree/nodes.js";
import { texelScalar } from "../../tree/texels.js";
import { scalarOrVector, TypeKind, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { partOf } from "./flatten.js";

/** The texel that a lowered place is, or is a part of. */
export function texelOf(place: Node): Node | null {
  let node = place;
  while (isPathStep(node)) node = node.operands[0];
  return isTexel(node) ? node : null;
}

/** `target = value`, both lowered, where the target may be a texel or a part of one. */
export function storeToPlace(lowering: Lowering, target: Node, value: Node, pos: Position): Node {
  const texel = texelOf(target);
  const assignment = assign(target, value, pos);
  return texel ? updateTexel(lowering, assignment, texel) : assignment;
}

/** An assignment, increment or decrement of `texel` or of a part of it, made on a copy that is then written back. */
export function updateTexel(lowering: Lowering, update: Node, texel: Node): Node {
  const { pos } = update;
  const [target, value] = update.operands;
  const replaces = update.kind === Kind.Assign && update.data === Operator.None && coversTexel(target, texel);
  if (replaces && target === texel && value.kind === Kind.Variable) {
    return sequence([write(texel, value, pos), value], pos, update.type);
  }

  const steps: Node[] = [];
  const givesOld = update.kind === Kind.Unary && isPostfix(update.data);
  const pinned = replaces ? texel : pin(lowering, texel, steps);
  const first = lowering.temporary(givesOld ? "storeTempPre" : "storeTemp", texel.type, pos);
  if (!replaces) steps.push(assign(first, pinned, pos));
  const result = lowering.stablePlace(onCopy(target, first), steps);
  const copy = givesOld ? lowering.hold(first, steps, "storeTempPost") : first;
  const part = onCopy(result, copy);
  steps.push(withOperands(update, value ? [part, value] : [part]), write(pinned, copy, pos), result);
  return sequence(steps, pos, update.type);
}

/** Passes a temporary for each `out` argument that is a texel. */
export function callWithTexels(lowering: Lowering, call: NodeOf<Kind.Call>): Node {
  const { pos } = call;
  const steps: Node[] = [];
  const stores: Node[] = [];
  const operands = mapList(call.operands, (operand, i) => {
    const { modifiers } = call.data.parameters[i].traits;
    if (!(modifiers & Modifier.Out) || !texelOf(operand)) return operand;
    const place = lowering.stablePlace(operand, steps);
    const copy = lowering.temporary("tempArg", operand.type, pos);
    if (modifiers & Modifier.In) steps.push(assign(copy, place, pos));
    stores.push(storeToPlace(lowering, place, copy, pos));
    return copy;
  });
  if (stores.length === 0) return call;
  if (call.type === VOID) steps.push(withOperands(call, operands));
  else stores.push(lowering.hold(withOperands(call, operands), steps, "tempReturn"));
  return makeNode(Kind.Comma, call.type, pos, [...steps, ...stores], null);
}

function coversTexel(target: Node, texel: Node): boolean {
  return (
    target === texel ||
    (target.kind === Kind.Swizzle && target.operands[0] === texel && target.data.length === texel.type.components)
  );
}

/** The same texel, with its image and coordinate evaluated ahead in `steps`. */
function pin(lowering: Lowering, texel: Node, steps: Node[]): Node {
  const operands = mapList(texel.operands, (operand, i) =>
    i === 0 ? lowering.stablePlace(operand, steps) : lowering.hold(operand, steps, "coordTemp"),
  );
  return withOperands(texel, operands);
}

/** The same path, starting from `copy`. */
function onCopy(path: Node, copy: Node): Node {
  return isPathStep(path) ? withOperands(path, path.operands.with(0, onCopy(path.operands[0], copy))) : copy;
}

/** `value` is a variable. */
function write(texel: Node, value: Node, pos: Position): Node {
  const method = imageMethod(MethodOp.Write, texel.operands.length > 2 ? OptionalOperand.Sample : OptionalOperand.None);
  return invoke(method, VOID, [...texel.operands, packTexel(value)], pos);
}

function packTexel(value: Node): Node {
  const scalar = texelScalar(value.type);
  if (isScalarOrVectorType(value.type)) return convertScalar(value, scalar);
  const scalars = scalarsOf(value).map((each) => convertScalar(each, scalar));
  return construct(scalarOrVector(scalar, scalars.length), scalars, value.pos);
}

function scalarsOf(value: Node): Node[] {
  const { type } = value;
  if (type.kind === TypeKind.Scalar) return [value];
  const lanesOrRows = type.kind === TypeKind.Matrix ? type.rows : type.columns;
  const count = type.fields.length || type.length || lanesOrRows;
  return Array.from({ length: count }, (_, i) => scalarsOf(partOf(value, i, value.pos))).flat();
}
