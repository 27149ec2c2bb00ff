// The built-in functions that work across the threads of a wave or a quad.
import { WORKGROUP_STAGES } from "../../base/stage.js";
import { BuiltIn, GroupOperation, Op } from "../../grammar/enums.generated.js";
import type { IntrinsicRow } from "./intrinsic.js";
import { forIntegers, IntrinsicForm, type IntrinsicOperation, type OpcodesByKind } from "./operations.js";
import { systemValue } from "./pipeline-rows.js";
import { Domain } from "./signature.js";

const SUM = { float: Op.GroupNonUniformFAdd, signed: Op.GroupNonUniformIAdd, unsigned: Op.GroupNonUniformIAdd };
const PRODUCT = { float: Op.GroupNonUniformFMul, signed: Op.GroupNonUniformIMul, unsigned: Op.GroupNonUniformIMul };
const MIN = { float: Op.GroupNonUniformFMin, signed: Op.GroupNonUniformSMin, unsigned: Op.GroupNonUniformUMin };
const MAX = { float: Op.GroupNonUniformFMax, signed: Op.GroupNonUniformSMax, unsigned: Op.GroupNonUniformUMax };
const AND = forIntegers(Op.GroupNonUniformBitwiseAnd);
const OR = forIntegers(Op.GroupNonUniformBitwiseOr);
const XOR = forIntegers(Op.GroupNonUniformBitwiseXor);
const VOTES = forIntegers(Op.GroupNonUniformBallotBitCount);

function across(group: GroupOperation): (opcodes: OpcodesByKind) => IntrinsicOperation {
  return (opcodes) => ({ form: IntrinsicForm.WaveArithmetic, opcodes, group });
}

const reduction = across(GroupOperation.Reduce);
const scan = across(GroupOperation.ExclusiveScan);
const maskedScan = across(GroupOperation.PartitionedExclusiveScanEXT);
const wave = (opcode: Op): IntrinsicOperation => ({ form: IntrinsicForm.Wave, opcode });
const quad = (opcode: Op): IntrinsicOperation => ({ form: IntrinsicForm.Quad, opcode });
const voteCount = (counter: string): IntrinsicOperation => ({ form: IntrinsicForm.VoteCount, counter });

function quadSwap(direction: number): IntrinsicOperation {
  return { form: IntrinsicForm.Quad, opcode: Op.GroupNonUniformQuadSwap, direction };
}

export const waveRows = (): IntrinsicRow[] => [
  ["WaveActiveSum", "TN(TN)", Domain.Number, reduction(SUM)],
  ["WaveActiveProduct", "TN(TN)", Domain.Number, reduction(PRODUCT)],
  ["WaveActiveMin", "TN(TN)", Domain.Number, reduction(MIN)],
  ["WaveActiveMax", "TN(TN)", Domain.Number, reduction(MAX)],
  ["WaveActiveBitAnd", "TN(TN)", Domain.Integer, reduction(AND)],
  ["WaveActiveBitOr", "TN(TN)", Domain.Integer, reduction(OR)],
  ["WaveActiveBitXor", "TN(TN)", Domain.Integer, reduction(XOR)],
  ["WavePrefixSum", "TN(TN)", Domain.Number, scan(SUM)],
  ["WavePrefixProduct", "TN(TN)", Domain.Number, scan(PRODUCT)],
  ["WaveMultiPrefixSum", "TN(TN, uint4)", Domain.Number, maskedScan(SUM)],
  ["WaveMultiPrefixProduct", "TN(TN, uint4)", Domain.Number, maskedScan(PRODUCT)],
  ["WaveMultiPrefixBitAnd", "TN(TN, uint4)", Domain.Integer, maskedScan(AND)],
  ["WaveMultiPrefixBitOr", "TN(TN, uint4)", Domain.Integer, maskedScan(OR)],
  ["WaveMultiPrefixBitXor", "TN(TN, uint4)", Domain.Integer, maskedScan(XOR)],

  ["WaveIsFirstLane", "bool()", Domain.Any, wave(Op.GroupNonUniformElect)],
  ["WaveActiveAllTrue", "bool(bool)", Domain.Any, wave(Op.GroupNonUniformAll)],
  ["WaveActiveAnyTrue", "bool(bool)", Domain.Any, wave(Op.GroupNonUniformAny)],
  ["WaveActiveAllEqual", "boolN(TN)", Domain.Any, wave(Op.GroupNonUniformAllEqual)],
  ["WaveActiveAllEqualBool", "bool(bool)", Domain.Any, wave(Op.GroupNonUniformAllEqual)],
  ["WaveActiveBallot", "uint4(bool)", Domain.Any, wave(Op.GroupNonUniformBallot)],
  ["WaveReadLaneAt", "TN(TN, uint)", Domain.Any, wave(Op.GroupNonUniformShuffle)],
  ["WaveReadLaneFirst", "TN(TN)", Domain.Any, wave(Op.GroupNonUniformBroadcastFirst)],
  ["WaveMatch", "uint4(TN)", Domain.Any, wave(Op.GroupNonUniformPartitionEXT)],

  ["QuadReadLaneAt", "TN(TN, uint)", Domain.Any, quad(Op.GroupNonUniformQuadBroadcast)],
  ["QuadReadAcrossX", "TN(TN)", Domain.Any, quadSwap(0)],
  ["QuadReadAcrossY", "TN(TN)", Domain.Any, quadSwap(1)],
  ["QuadReadAcrossDiagonal", "TN(TN)", Domain.Any, quadSwap(2)],
  ["QuadAll", "bool(bool)", Domain.Any, quad(Op.GroupNonUniformQuadAllKHR)],
  ["QuadAny", "bool(bool)", Domain.Any, quad(Op.GroupNonUniformQuadAnyKHR)],

  ["WaveActiveCountBits", "uint(bool)", Domain.Any, voteCount("@countVotes")],
  ["WavePrefixCountBits", "uint(bool)", Domain.Any, voteCount("@countEarlierVotes")],
  ["WaveMultiPrefixCountBits", "uint(bool, uint4)", Domain.Any, voteCount("@countEarlierVotes")],
  ["@countVotes", "uint(uint4)", Domain.Any, reduction(VOTES)],
  ["@countEarlierVotes", "uint(uint4)", Domain.Any, scan(VOTES)],

  ["WaveGetLaneCount", "uint()", Domain.Any, systemValue(BuiltIn.SubgroupSize, "@gl_SubgroupSize")],
  [
    "WaveGetLaneIndex",
    "uint()",
    Domain.Any,
    systemValue(BuiltIn.SubgroupLocalInvocationId, "@gl_SubgroupInvocationID"),
  ],
  ["GetGroupWaveCount", "uint()", Domain.Any, systemValue(BuiltIn.NumSubgroups), WORKGROUP_STAGES],
  ["GetGroupWaveIndex", "uint()", Domain.Any, systemValue(BuiltIn.SubgroupId), WORKGROUP_STAGES],
];
