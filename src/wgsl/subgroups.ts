// Wave and quad operations.

import { isInteger, Scalar } from "../base/scalar.js";
import { BuiltIn, GroupOperation, Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { FunctionBody } from "./body.js";
import { bitcastText } from "./conversions.js";
import { REDUCTIONS } from "./operation-table.js";
import { binaryText, call, type ExpressionText, path } from "./text.js";

const SWAPS = ["quadSwapX", "quadSwapY", "quadSwapDiagonal"];

const COUNT_BELOW = `(ballot: vec4u, lane: u32) -> u32 {
  var count = countOneBits(extractBits(ballot[lane / 32], 0, lane % 32));
  for (var i = 0u; i < lane / 32; i++) {
    count += countOneBits(ballot[i]);
  }
  return count;
}`;

export function writeSubgroupOperation(body: FunctionBody, inst: Inst): ExpressionText {
  const { unit } = body;
  const [, value, index] = inst.args;
  if (body.io.stage === "vertex") unit.refuse("wave operations in vertex shaders");
  unit.enable("subgroups");
  unit.directives.add("diagnostic(off, subgroup_uniformity);");
  body.isPinned = true;
  switch (inst.op) {
    case Op.GroupNonUniformElect:
      return call("subgroupElect");
    case Op.GroupNonUniformBallotBitCount:
      if (inst.literals[0] === GroupOperation.Reduce) {
        return call("dot", call("countOneBits", body.value(value)), path("vec4u(1u)"));
      }
      return call(
        unit.helper("count_lanes_below", COUNT_BELOW),
        body.value(value),
        body.io.builtIn(BuiltIn.SubgroupLocalInvocationId),
      );
    case Op.GroupNonUniformAllEqual:
      return call("subgroupAll", binaryText(body.stable(value), "==", move(body, value, "subgroupBroadcastFirst")));
    case Op.GroupNonUniformBroadcastFirst:
      return move(body, value, "subgroupBroadcastFirst");
    case Op.GroupNonUniformShuffle:
      return move(body, value, "subgroupShuffle", body.named(body.valueAs(index, Scalar.Uint)));
    case Op.GroupNonUniformQuadSwap:
      return move(body, value, SWAPS[Number(index.value)]);
    case Op.GroupNonUniformQuadBroadcast:
      // Lowering has made the lane a constant.
      return move(body, value, "quadBroadcast", path(`${Number(index.value) & 3}u`));
    default:
      return reduce(body, inst);
  }
}

/** Calls a function that takes a value from another lane. None of them takes a bool. */
function move(body: FunctionBody, value: Inst, name: string, ...rest: ExpressionText[]): ExpressionText {
  const { scalar, count } = value.type;
  const moved = scalar === Scalar.Bool ? Scalar.Uint : scalar;
  const result = call(name, bitcastText(body.unit, body.value(value), scalar, moved, count), ...rest);
  return bitcastText(body.unit, result, moved, scalar, count);
}

function reduce(body: FunctionBody, inst: Inst): ExpressionText {
  const { type, args, literals } = inst;
  const { name, prefix, scalar = type.scalar } = REDUCTIONS.get(inst.op) ?? body.unit.refuse("such wave operation");
  const operation = literals[0] ?? GroupOperation.Reduce;
  const scans = operation === GroupOperation.ExclusiveScan && prefix !== undefined;
  if (!scans && operation !== GroupOperation.Reduce) body.unit.refuse("multi-prefix wave operations");
  const value = isInteger(args[1].type.scalar) ? body.valueAs(args[1], scalar) : body.value(args[1]);
  const result = call(scans ? prefix : name, value);
  return bitcastText(body.unit, result, scalar, type.scalar, type.count);
}
