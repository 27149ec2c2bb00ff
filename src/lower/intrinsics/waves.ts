// Wave and quad functions that take more than one instruction.

import { NONE } from "../../base/lists.js";
import { Operator } from "../../base/operator.js";
import { bitsOf, isFloat, Scalar } from "../../base/scalar.js";
import { SpirvVersion } from "../../base/settings.js";
import type { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import { assign, EMPTY, Kind, makeNode, type Node, sequence } from "../../tree/nodes.js";
import { BOOL, UINT, VOID, vectorType } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";

/** SPIR-V gives one answer for a whole vector, and HLSL one for each component. */
export function lowerAllEqual(_: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  return build.construct(
    node.type,
    ...build.components(node.operands[0]).map((part) => build.call(node.data.name, BOOL, part)),
  );
}

/** The instruction for it comes from an extension that few drivers have, so it is used only if that is named. */
export function lowerMatch(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const { target, emit } = lowering.session.settings;
  if (emit === "spirv" && !target.extensions?.includes("SPV_NV_shader_subgroup_partitioned"))
    return matchByVotes(lowering, build, node);
  return build.chain(
    Operator.BitAnd,
    build.rows(node.operands[0]).map((row) => build.call(node.data.name, node.type, row)),
  );
}

/** Each round, the lanes that have the first remaining lane's value take their ballot and leave. */
function matchByVotes(
  lowering: Lowering,
  build: FormulaBuilder,
  { type, operands: [value], pos }: IntrinsicCall,
): Node {
  // Bits are compared, since a NaN equals nothing and its lane would never leave.
  const words = build
    .components(value)
    .flatMap((component) => wordsOf(build, component))
    .map((word) => build.hold(word));
  const agrees = build.chain(
    Operator.LogicalAnd,
    words.map((word) => build.operate(word, Operator.Equal, build.apply("WaveReadLaneFirst", word))),
  );
  const matches = lowering.temporary("@matches", BOOL, pos);
  const lanes = lowering.temporary("@lanes", type, pos);
  const round = sequence(
    [assign(matches, agrees, pos), assign(lanes, build.call("WaveActiveBallot", type, matches), pos)],
    pos,
  );
  build.steps.push(
    makeNode(Kind.Loop, VOID, pos, [build.not(matches), round, EMPTY], { testFirst: false, attributes: NONE }),
  );
  return lanes;
}

/** The bits of a scalar, as uints. */
function wordsOf(build: FormulaBuilder, value: Node): Node[] {
  const { scalar } = value.type;
  if (scalar === Scalar.Double) return build.components(build.call("@splitWords", vectorType(Scalar.Uint, 2), value));
  if (isFloat(scalar)) return [build.call("asuint", UINT, build.convert(value, Scalar.Float))];
  const low = build.convert(value, Scalar.Uint);
  return bitsOf(scalar) === 64
    ? [low, build.convert(build.operate(value, Operator.ShiftRight, 32), Scalar.Uint)]
    : [low];
}

export function lowerVoteCount(_: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const [vote, ...masks] = node.operands;
  const ballot = build.chain(Operator.BitAnd, [
    build.call("WaveActiveBallot", vectorType(Scalar.Uint, 4), vote),
    ...masks,
  ]);
  return build.call(node.data.operationAs(IntrinsicForm.VoteCount).counter, UINT, ballot);
}

export function lowerQuad(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const { dialect, target, emit } = lowering.session.settings;
  if (dialect.intrinsics.quadsArrangeThreads) lowering.uses.derivatives = true;
  const name = node.data.name;
  if (name === "QuadAny" || name === "QuadAll") {
    const allowed = target.extensions?.some((each) => each === "KHR" || each === "SPV_KHR_quad_control") ?? true;
    return allowed && emit === "spirv"
      ? node
      : voteBySwaps(build, node.operands[0], name === "QuadAny" ? Operator.LogicalOr : Operator.LogicalAnd);
  }
  const needsConstantLane = target.spirv < SpirvVersion.V1_5 || emit === "wgsl";
  const hasVariableLane = name === "QuadReadLaneAt" && node.operands[1].kind !== Kind.Constant;
  return needsConstantLane && hasVariableLane ? readAnyLane(build, node) : node;
}

function voteBySwaps(build: FormulaBuilder, vote: Node, join: Operator): Node {
  const own = build.once(vote);
  const pair = build.once(build.operate(own, join, build.apply("QuadReadAcrossX", own)));
  return build.operate(pair, join, build.apply("QuadReadAcrossY", pair));
}

function readAnyLane(build: FormulaBuilder, node: IntrinsicCall): Node {
  const [value, lane] = node.operands.map((operand) => build.once(operand));
  const read = (index: number): Node => build.apply(node.data.name, value, build.constant(Scalar.Uint, index));
  return [1, 2, 3].reduce(
    (other, index) => build.select(build.operate(lane, Operator.Equal, index), read(index), other),
    read(0),
  );
}
