// Turns an Interlocked function into a primitive that gives the old value, and a store of that value.

import type { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import type { Node } from "../../tree/nodes.js";
import type { Lowering } from "../lowering.js";
import { storeToPlace, texelOf } from "../resources/texels.js";

export function lowerInterlocked(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const [place, ...values] = node.operands;
  const original = node.data.signature.parameters[values.length].isOut ? values.pop() : undefined;
  const { onMemory, onTexel } = node.data.operationAs(IntrinsicForm.Interlocked);
  const texel = texelOf(place);
  const old = texel
    ? build.call(onTexel, values[0].type, ...texel.operands, ...values)
    : build.call(onMemory, values[0].type, place, ...values);
  if (!original) return old;
  return storeToPlace(
    lowering,
    original,
    build.construct(original.type, build.convert(old, original.type.scalar)),
    build.pos,
  );
}
