// How freely each instruction may be shared, moved and dropped.
import { GLSL_BASE, Glsl, Op } from "../../grammar/enums.generated.js";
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
export const movesLanes = (op: Opcode): boolean => within(op, Op.VectorShuffle, Op.CompositeInsert);

export const isConstruct = (op: Opcode): boolean => within(op, Flow.If, Flow.Region);

export const isIntegerDivision = (op: Opcode): boolean =>
  op === Op.UDiv || op === Op.SDiv || within(op, Op.UMod, Op.SMod);

export function effectOf(op: Opcode): Effect {
  if (within(op, Op.ConvertFToU, Op.BitCount)) return isIntegerDivision(op) ? Effect.Pinned : Effect.Pure;
  if (within(op, Op.VectorExtractDynamic, Op.Transpose)) return Effect.Pure;
  if (within(op, Glsl.Round, Glsl.NClamp)) {
    if (op === Glsl.Modf || op === Glsl.Frexp) return Effect.Writes;
    return isInterpolation(op) ? Effect.Pinned : Effect.Pure;
  }
  if (isImageLookup(op) || within(op, Op.Image, Op.ImageQuerySamples) || within(op, Op.DPdx, Op.FwidthCoarse)) {
    return Effect.Pinned;
  }
  if (
    within(op, Op.GroupNonUniformElect, Op.GroupNonUniformQuadSwap) ||
    within(op, Op.RayQueryGetRayTMinKHR, Op.RayQueryGetIntersectionWorldToObjectKHR)
  ) {
    return Effect.Kept;
  }
  return within(op, Op.SDot, Op.SUDotAccSat) ? Effect.Pure : effectOfOther(op);
}

function effectOfOther(op: Opcode): Effect {
  switch (op) {
    case Op.AccessChain:
    case Op.CopyLogical:
    case Op.ImageSparseTexelsResident:
      return Effect.Pure;
    case Op.ArrayLength:
    case Op.SampledImage:
    case Op.ImageTexelPointer:
    case Op.ConvertUToAccelerationStructureKHR:
    case Flow.CounterOf:
      return Effect.Pinned;
    case Op.Load:
    case Op.ImageRead:
    case Op.ImageSparseRead:
    case Op.IsHelperInvocationEXT:
      return Effect.Reads;
    case Op.ReadClockKHR:
    case Op.RayQueryGetIntersectionTypeKHR:
    case Op.GroupNonUniformQuadAllKHR:
    case Op.GroupNonUniformQuadAnyKHR:
    case Op.GroupNonUniformPartitionEXT:
      return Effect.Kept;
    default:
      return Effect.Writes;
  }
}

/** Whether each lane of the result depends on that lane alone of its vector operands, and any value is safe there. */
export function isLanewise(op: Opcode): boolean {
  if (op < GLSL_BASE) {
    return (
      (within(op, Op.SNegate, Op.VectorTimesScalar) && !isIntegerDivision(op)) ||
      within(op, Op.ConvertFToU, Op.QuantizeToF16) ||
      within(op, Op.IsNan, Op.Not)
    );
  }
  return (
    within(op, Glsl.Round, Glsl.InverseSqrt) || within(op, Glsl.FMin, Glsl.Fma) || within(op, Glsl.NMin, Glsl.NClamp)
  );
}
