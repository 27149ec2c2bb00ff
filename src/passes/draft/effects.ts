// How freely each instruction may be shared, moved and dropped.
import { Glsl, Op } from "../../grammar/enums.generated.js";
import { Flow, type Opcode } from "../../ir/instruction.js";

export const enum Effect {
  /** Depends on its operands alone, and may run where the source did not run it. */
  Pure,
  /** An earlier result may be reused, but it stays under its conditions: it may fault, or it reads other lanes. */
  Pinned,
  /** May give another result each time, but can go if nothing uses it. */
  Reads,
  /** Writes no memory, but stays even if unused, as in the peers: wave operations and the getters of a ray query. */
  Kept,
  Writes,
}

const within = (op: Opcode, first: Opcode, last: Opcode): boolean => op >= first && op <= last;

export const isInterpolation = (op: Opcode): boolean =>
  within(op, Glsl.InterpolateAtCentroid, Glsl.InterpolateAtOffset);

export const isGather = (op: Opcode): boolean =>
  within(op, Op.ImageGather, Op.ImageDrefGather) || within(op, Op.ImageSparseGather, Op.ImageSparseDrefGather);

/** Whether it samples, fetches or gathers from a read-only image. */
export const isImageLookup = (op: Opcode): boolean =>
  within(op, Op.ImageSampleImplicitLod, Op.ImageDrefGather) ||
  within(op, Op.ImageSparseSampleImplicitLod, Op.ImageSparseDrefGather);

/** A swizzle, constructor, extraction or insertion. */
export const movesLanes = (op: Opcode): boolean => op >= Op.VectorShuffle && op <= Op.CompositeInsert;

export const isConstruct = (op: Opcode): boolean => within(op, Flow.If, Flow.Region);

export const isIntegerDivision = (op: Opcode): boolean =>
  op === Op.UDiv || op === Op.SDiv || within(op, Op.UMod, Op.SMod);

// Beside its effect, an opcode's entry in the table has these bits.
const LANEWISE = 8;
const COMMUTATIVE = 16;
const EFFECT_BITS = 7;

/** A later run of opcodes overrides an earlier one. All others write. */
function tabulate(): Uint8Array {
  const table = new Uint8Array(Flow.DebugBreak + 1).fill(Effect.Writes);
  const runs = (entry: number, ...ends: Opcode[]): void => {
    for (let i = 0; i < ends.length; i += 2) table.fill(entry, ends[i], ends[i + 1] + 1);
  };
  const each = (entry: number, ...ops: Opcode[]): void => {
    for (const op of ops) table[op] = entry;
  };
  runs(Effect.Pure, Op.VectorExtractDynamic, Op.Transpose, Op.ConvertFToU, Op.BitCount, Op.SDot, Op.SUDotAccSat);
  runs(Effect.Pure, Glsl.Round, Glsl.NClamp);
  each(Effect.Pure, Op.AccessChain, Op.CopyLogical, Op.ImageSparseTexelsResident);
  runs(LANEWISE, Op.ConvertFToU, Op.QuantizeToF16, Op.SNegate, Op.VectorTimesScalar, Op.IsNan, Op.Not);
  runs(LANEWISE, Glsl.Round, Glsl.InverseSqrt, Glsl.FMin, Glsl.Fma, Glsl.NMin, Glsl.NClamp);
  runs(LANEWISE | COMMUTATIVE, Op.IAdd, Op.FAdd, Op.IMul, Op.FMul, Op.BitwiseOr, Op.BitwiseAnd);
  runs(LANEWISE | COMMUTATIVE, Op.IEqual, Op.INotEqual, Op.LogicalEqual, Op.LogicalNotEqual);
  each(COMMUTATIVE, Op.Dot);
  runs(Effect.Pinned, Op.UDiv, Op.SDiv, Op.UMod, Op.SMod, Op.DPdx, Op.FwidthCoarse);
  runs(Effect.Pinned, Op.SampledImage, Op.ImageDrefGather, Op.Image, Op.ImageQuerySamples);
  runs(Effect.Pinned, Op.ImageSparseSampleImplicitLod, Op.ImageSparseDrefGather);
  runs(Effect.Pinned, Glsl.InterpolateAtCentroid, Glsl.InterpolateAtOffset);
  each(Effect.Pinned, Op.ArrayLength, Op.ImageTexelPointer, Op.ConvertUToAccelerationStructureKHR, Flow.CounterOf);
  each(Effect.Reads, Op.Load, Op.ImageRead, Op.ImageSparseRead, Op.IsHelperInvocationEXT);
  runs(Effect.Kept, Op.GroupNonUniformElect, Op.GroupNonUniformQuadSwap);
  runs(Effect.Kept, Op.RayQueryGetRayTMinKHR, Op.RayQueryGetIntersectionWorldToObjectKHR);
  each(Effect.Kept, Op.ReadClockKHR, Op.RayQueryGetIntersectionTypeKHR, Op.GroupNonUniformPartitionEXT);
  each(Effect.Kept, Op.GroupNonUniformQuadAllKHR, Op.GroupNonUniformQuadAnyKHR);
  each(Effect.Writes, Glsl.Modf, Glsl.Frexp);
  return table;
}

const TABLE = tabulate();

export const effectOf = (op: Opcode): Effect => TABLE[op] & EFFECT_BITS;

/** Whether each lane of the result depends on that lane alone of its vector operands, and any value is safe there. */
export const isLanewise = (op: Opcode): boolean => (TABLE[op] & LANEWISE) !== 0;

export const isCommutative = (op: Opcode): boolean => (TABLE[op] & COMMUTATIVE) !== 0;
