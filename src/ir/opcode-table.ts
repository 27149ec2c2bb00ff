// The one table of what each opcode does. Code asks it, through opcodes.ts, and never compares opcodes by order.
// To add an opcode, put it in the row that has its effect and traits, or start a row. The verifier refuses an
// instruction that has no row, and until it has one the optimizer assumes that it writes memory.
import { Glsl, Op } from "../grammar/enums.generated.js";
import { Flow, type Opcode } from "./instruction.js";

/** How freely an instruction may be shared, moved and dropped. */
export const enum Effect {
  /** It may read and write any memory, so it stays exactly where it is. */
  Writes,
  /** It writes no memory, but stays even if unused, as wave operations do in DXC and glslang. */
  Kept,
  /** It may give another result each time, but can go if nothing uses it. */
  Reads,
  /** An earlier result may be reused, but it stays under its conditions, since it may fault or read other lanes. */
  Pinned,
  /** It depends on its operands alone, and may run where the source did not run it. */
  Pure,
}

export const enum Trait {
  None = 0,
  /** It owns blocks. */
  Construct = 1 << 0,
  /** It ends a block. */
  Terminator = 1 << 1,
  /** Each lane of the result depends on that lane alone of the vector operands, and any value is safe there. */
  Lanewise = 1 << 2,
  /** Its two operands may be swapped. */
  Commutative = 1 << 3,
  /** A swizzle, constructor, extraction or insertion. */
  MovesParts = 1 << 4,
  /** It only renames registers, so it costs a GPU nothing. */
  Free = 1 << 5,
  /** It costs a GPU several simple operations. */
  Costly = 1 << 6,
  /** Float arithmetic that a driver may fuse with its neighbours, unless it is marked NoContraction. */
  Contractible = 1 << 7,
  /** Integer arithmetic whose operands and result may each be of a signed or an unsigned type. */
  AnySign = 1 << 8,
  Shift = 1 << 9,
  /** A quotient or remainder. */
  IntegerDivision = 1 << 10,
  IntegerDot = 1 << 11,
  IntegerComparison = 1 << 12,
  /** A comparison of floats that is false if either is a NaN. */
  OrderedComparison = 1 << 13,
  /** A comparison of floats that is true if either is a NaN. */
  UnorderedComparison = 1 << 14,
  /** It samples, fetches or gathers from a read-only image. */
  ImageLookup = 1 << 15,
  Gather = 1 << 16,
  Sparse = 1 << 17,
  ImageQuery = 1 << 18,
  /** An image operation that takes derivatives of its coordinate, so its whole quad must run it together. */
  ImplicitDerivatives = 1 << 19,
  /** A derivative of its operand, which also needs its whole quad. */
  Derivative = 1 << 20,
  Interpolation = 1 << 21,
  Atomic = 1 << 22,
  Subgroup = 1 << 23,
  /** A reduction or scan. */
  SubgroupArithmetic = 1 << 24,
}

export type OpcodeRow = readonly [Effect, Trait, readonly Opcode[]];

// biome-ignore format: the formatter would give each opcode a line of its own
export const OPCODE_ROWS: readonly OpcodeRow[] = [
  // Values that stand in no block. Nothing may make a second one of them, so they count as writing.
  [Effect.Writes, Trait.None, [
    Op.Nop, Op.Undef, Op.String, Op.Variable, Op.FunctionParameter, Op.Phi, Op.Constant, Op.ConstantComposite,
    Op.ConstantNull, Op.SpecConstant, Op.SpecConstantComposite, Op.SpecConstantOp,
  ]],

  // Control flow.
  [Effect.Writes, Trait.Construct, [Flow.If, Flow.Loop, Flow.Switch, Flow.Region]],
  [Effect.Writes, Trait.Terminator, [
    Flow.Exit, Flow.Continue, Flow.Repeat, Flow.Fallthrough, Op.Return, Op.ReturnValue, Op.Unreachable, Op.Kill,
    Op.TerminateInvocation, Op.IgnoreIntersectionKHR, Op.TerminateRayKHR, Op.EmitMeshTasksEXT,
  ]],
  [Effect.Writes, Trait.None, [Flow.ExitUnless, Op.FunctionCall, Op.DemoteToHelperInvocation]],

  // Inline SPIR-V.
  [Effect.Writes, Trait.None, [Flow.Inline]],
  [Effect.Pinned, Trait.None, [Flow.InlineValue]],

  // Memory.
  [Effect.Pure, Trait.Free, [Op.AccessChain]],
  [Effect.Pinned, Trait.None, [Op.ArrayLength, Op.ImageTexelPointer, Flow.CounterOf]],
  [Effect.Reads, Trait.None, [Op.Load]],
  [Effect.Kept, Trait.None, [Flow.Coherent]],
  [Effect.Writes, Trait.None, [
    Op.Store, Op.ControlBarrier, Op.MemoryBarrier, Op.BeginInvocationInterlockEXT, Op.EndInvocationInterlockEXT,
  ]],
  [Effect.Writes, Trait.Atomic, [
    Op.AtomicLoad, Op.AtomicStore, Op.AtomicExchange, Op.AtomicCompareExchange, Op.AtomicIAdd, Op.AtomicISub,
    Op.AtomicSMin, Op.AtomicUMin, Op.AtomicSMax, Op.AtomicUMax, Op.AtomicAnd, Op.AtomicOr, Op.AtomicXor,
    Op.AtomicFAddEXT, Op.AtomicFMinEXT, Op.AtomicFMaxEXT,
  ]],

  // Composites.
  [Effect.Pure, Trait.MovesParts | Trait.Free, [
    Op.VectorShuffle, Op.CompositeConstruct, Op.CompositeExtract, Op.CompositeInsert,
  ]],
  [Effect.Pure, Trait.Free, [Op.CopyObject, Op.Bitcast, Flow.NonUniform]],
  [Effect.Pure, Trait.None, [Op.VectorExtractDynamic, Op.VectorInsertDynamic, Op.Transpose, Op.CopyLogical]],

  // Conversions.
  [Effect.Pure, Trait.Lanewise, [
    Op.ConvertFToU, Op.ConvertFToS, Op.ConvertSToF, Op.ConvertUToF, Op.UConvert, Op.SConvert, Op.FConvert,
    Op.QuantizeToF16,
  ]],
  [Effect.Pure, Trait.None, [Op.ConvertPtrToU, Op.ConvertUToPtr]],

  // Integer arithmetic.
  [Effect.Pure, Trait.Lanewise | Trait.AnySign | Trait.Commutative, [
    Op.IAdd, Op.IMul, Op.BitwiseOr, Op.BitwiseXor, Op.BitwiseAnd,
  ]],
  [Effect.Pure, Trait.Lanewise | Trait.AnySign, [Op.ISub, Op.SNegate, Op.Not]],
  [Effect.Pure, Trait.Lanewise | Trait.AnySign | Trait.Shift, [
    Op.ShiftRightLogical, Op.ShiftRightArithmetic, Op.ShiftLeftLogical,
  ]],
  [Effect.Pinned, Trait.IntegerDivision, [Op.UDiv, Op.SDiv, Op.UMod, Op.SRem, Op.SMod]],
  [Effect.Pure, Trait.Lanewise, [
    Glsl.SAbs, Glsl.SSign, Glsl.UMin, Glsl.SMin, Glsl.UMax, Glsl.SMax, Glsl.UClamp, Glsl.SClamp, Glsl.IMix,
  ]],
  [Effect.Pure, Trait.None, [
    Op.BitFieldInsert, Op.BitFieldSExtract, Op.BitFieldUExtract, Op.BitReverse, Op.BitCount, Glsl.FindILsb,
    Glsl.FindSMsb, Glsl.FindUMsb,
  ]],
  [Effect.Pure, Trait.IntegerDot, [Op.SDot, Op.UDot, Op.SUDot, Op.SDotAccSat, Op.UDotAccSat, Op.SUDotAccSat]],

  // Float arithmetic.
  [Effect.Pure, Trait.Lanewise | Trait.Contractible | Trait.Commutative, [Op.FAdd, Op.FMul]],
  [Effect.Pure, Trait.Lanewise | Trait.Contractible, [
    Op.FNegate, Op.FSub, Op.FDiv, Op.FRem, Op.FMod, Op.VectorTimesScalar, Glsl.Fma,
  ]],
  [Effect.Pure, Trait.Contractible | Trait.Commutative, [Op.Dot]],
  [Effect.Pure, Trait.Contractible | Trait.Costly, [
    Op.MatrixTimesScalar, Op.VectorTimesMatrix, Op.MatrixTimesVector, Op.MatrixTimesMatrix, Op.OuterProduct,
  ]],
  [Effect.Pure, Trait.Lanewise, [
    Glsl.Round, Glsl.RoundEven, Glsl.Trunc, Glsl.FAbs, Glsl.FSign, Glsl.Floor, Glsl.Ceil, Glsl.Fract, Glsl.Radians,
    Glsl.Degrees, Glsl.FMin, Glsl.FMax, Glsl.FClamp, Glsl.NMin, Glsl.NMax, Glsl.NClamp, Glsl.FMix, Glsl.Step,
    Glsl.SmoothStep,
  ]],
  [Effect.Pure, Trait.Lanewise | Trait.Costly, [
    Glsl.Sin, Glsl.Cos, Glsl.Tan, Glsl.Asin, Glsl.Acos, Glsl.Atan, Glsl.Sinh, Glsl.Cosh, Glsl.Tanh, Glsl.Asinh,
    Glsl.Acosh, Glsl.Atanh, Glsl.Atan2, Glsl.Pow, Glsl.Exp, Glsl.Log, Glsl.Exp2, Glsl.Log2, Glsl.Sqrt, Glsl.InverseSqrt,
  ]],
  [Effect.Pure, Trait.Costly, [
    Glsl.Determinant, Glsl.MatrixInverse, Glsl.Length, Glsl.Distance, Glsl.Cross, Glsl.Normalize, Glsl.FaceForward,
    Glsl.Reflect, Glsl.Refract,
  ]],
  [Effect.Pure, Trait.None, [
    Glsl.ModfStruct, Glsl.FrexpStruct, Glsl.Ldexp, Glsl.PackSnorm4x8, Glsl.PackUnorm4x8, Glsl.PackSnorm2x16,
    Glsl.PackUnorm2x16, Glsl.PackHalf2x16, Glsl.PackDouble2x32, Glsl.UnpackSnorm2x16, Glsl.UnpackUnorm2x16,
    Glsl.UnpackHalf2x16, Glsl.UnpackSnorm4x8, Glsl.UnpackUnorm4x8, Glsl.UnpackDouble2x32,
  ]],

  // These two give their second result through a pointer.
  [Effect.Writes, Trait.None, [Glsl.Modf, Glsl.Frexp]],

  // Comparisons and logic.
  [Effect.Pure, Trait.Lanewise | Trait.IntegerComparison | Trait.Commutative, [Op.IEqual, Op.INotEqual]],
  [Effect.Pure, Trait.Lanewise | Trait.IntegerComparison, [
    Op.UGreaterThan, Op.SGreaterThan, Op.UGreaterThanEqual, Op.SGreaterThanEqual, Op.ULessThan, Op.SLessThan,
    Op.ULessThanEqual, Op.SLessThanEqual,
  ]],
  [Effect.Pure, Trait.Lanewise | Trait.OrderedComparison, [
    Op.FOrdEqual, Op.FOrdNotEqual, Op.FOrdLessThan, Op.FOrdGreaterThan, Op.FOrdLessThanEqual, Op.FOrdGreaterThanEqual,
  ]],
  [Effect.Pure, Trait.Lanewise | Trait.UnorderedComparison, [
    Op.FUnordEqual, Op.FUnordNotEqual, Op.FUnordLessThan, Op.FUnordGreaterThan, Op.FUnordLessThanEqual,
    Op.FUnordGreaterThanEqual,
  ]],
  [Effect.Pure, Trait.Lanewise | Trait.Commutative, [Op.LogicalEqual, Op.LogicalNotEqual]],
  [Effect.Pure, Trait.Lanewise, [Op.IsNan, Op.IsInf, Op.LogicalOr, Op.LogicalAnd, Op.LogicalNot, Op.Select]],
  [Effect.Pure, Trait.None, [Op.Any, Op.All]],

  // Images.
  [Effect.Pinned, Trait.None, [Op.SampledImage, Op.Image]],
  [Effect.Pinned, Trait.ImageLookup | Trait.ImplicitDerivatives, [
    Op.ImageSampleImplicitLod, Op.ImageSampleDrefImplicitLod,
  ]],
  [Effect.Pinned, Trait.ImageLookup, [Op.ImageSampleExplicitLod, Op.ImageSampleDrefExplicitLod, Op.ImageFetch]],
  [Effect.Pinned, Trait.ImageLookup | Trait.Gather, [Op.ImageGather, Op.ImageDrefGather]],
  [Effect.Pinned, Trait.ImageLookup | Trait.Sparse | Trait.ImplicitDerivatives, [
    Op.ImageSparseSampleImplicitLod, Op.ImageSparseSampleDrefImplicitLod,
  ]],
  [Effect.Pinned, Trait.ImageLookup | Trait.Sparse, [
    Op.ImageSparseSampleExplicitLod, Op.ImageSparseSampleDrefExplicitLod, Op.ImageSparseFetch,
  ]],
  [Effect.Pinned, Trait.ImageLookup | Trait.Sparse | Trait.Gather, [Op.ImageSparseGather, Op.ImageSparseDrefGather]],
  [Effect.Pinned, Trait.ImageQuery, [
    Op.ImageQuerySizeLod, Op.ImageQuerySize, Op.ImageQueryLevels, Op.ImageQuerySamples,
  ]],
  [Effect.Pinned, Trait.ImageQuery | Trait.ImplicitDerivatives, [Op.ImageQueryLod]],
  [Effect.Pure, Trait.Sparse, [Op.ImageSparseTexelsResident]],
  [Effect.Reads, Trait.None, [Op.ImageRead]],
  [Effect.Reads, Trait.Sparse, [Op.ImageSparseRead]],
  [Effect.Writes, Trait.None, [Op.ImageWrite]],

  // Pixel shaders.
  [Effect.Pinned, Trait.Derivative, [
    Op.DPdx, Op.DPdy, Op.Fwidth, Op.DPdxFine, Op.DPdyFine, Op.FwidthFine, Op.DPdxCoarse, Op.DPdyCoarse, Op.FwidthCoarse,
  ]],
  [Effect.Pinned, Trait.Interpolation, [
    Glsl.InterpolateAtCentroid, Glsl.InterpolateAtSample, Glsl.InterpolateAtOffset,
  ]],
  [Effect.Reads, Trait.None, [Op.IsHelperInvocationEXT]],

  // Subgroups.
  [Effect.Kept, Trait.Subgroup, [
    Op.GroupNonUniformElect, Op.GroupNonUniformAll, Op.GroupNonUniformAny, Op.GroupNonUniformAllEqual,
    Op.GroupNonUniformBroadcast, Op.GroupNonUniformBroadcastFirst, Op.GroupNonUniformBallot,
    Op.GroupNonUniformInverseBallot, Op.GroupNonUniformBallotBitExtract, Op.GroupNonUniformBallotBitCount,
    Op.GroupNonUniformBallotFindLSB, Op.GroupNonUniformBallotFindMSB, Op.GroupNonUniformShuffle,
    Op.GroupNonUniformShuffleXor, Op.GroupNonUniformShuffleUp, Op.GroupNonUniformShuffleDown,
    Op.GroupNonUniformQuadBroadcast, Op.GroupNonUniformQuadSwap, Op.GroupNonUniformQuadAllKHR,
    Op.GroupNonUniformQuadAnyKHR, Op.GroupNonUniformPartitionEXT,
  ]],
  [Effect.Kept, Trait.Subgroup | Trait.SubgroupArithmetic, [
    Op.GroupNonUniformIAdd, Op.GroupNonUniformFAdd, Op.GroupNonUniformIMul, Op.GroupNonUniformFMul,
    Op.GroupNonUniformSMin, Op.GroupNonUniformUMin, Op.GroupNonUniformFMin, Op.GroupNonUniformSMax,
    Op.GroupNonUniformUMax, Op.GroupNonUniformFMax, Op.GroupNonUniformBitwiseAnd, Op.GroupNonUniformBitwiseOr,
    Op.GroupNonUniformBitwiseXor, Op.GroupNonUniformLogicalAnd, Op.GroupNonUniformLogicalOr,
    Op.GroupNonUniformLogicalXor,
  ]],

  // Geometry and mesh shaders.
  [Effect.Writes, Trait.None, [
    Op.EmitVertex, Op.EndPrimitive, Op.EmitStreamVertex, Op.EndStreamPrimitive, Op.SetMeshOutputsEXT,
  ]],

  // Ray tracing.
  [Effect.Pinned, Trait.None, [Op.ConvertUToAccelerationStructureKHR]],
  [Effect.Writes, Trait.None, [
    Op.TraceRayKHR, Op.ExecuteCallableKHR, Op.ReportIntersectionKHR, Op.RayQueryInitializeKHR, Op.RayQueryTerminateKHR,
    Op.RayQueryGenerateIntersectionKHR, Op.RayQueryConfirmIntersectionKHR, Op.RayQueryProceedKHR,
  ]],
  [Effect.Kept, Trait.None, [
    Op.RayQueryGetRayTMinKHR, Op.RayQueryGetRayFlagsKHR, Op.RayQueryGetWorldRayDirectionKHR,
    Op.RayQueryGetWorldRayOriginKHR, Op.RayQueryGetIntersectionTypeKHR, Op.RayQueryGetIntersectionTKHR,
    Op.RayQueryGetIntersectionInstanceCustomIndexKHR, Op.RayQueryGetIntersectionInstanceIdKHR,
    Op.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, Op.RayQueryGetIntersectionGeometryIndexKHR,
    Op.RayQueryGetIntersectionPrimitiveIndexKHR, Op.RayQueryGetIntersectionBarycentricsKHR,
    Op.RayQueryGetIntersectionFrontFaceKHR, Op.RayQueryGetIntersectionCandidateAABBOpaqueKHR,
    Op.RayQueryGetIntersectionObjectRayDirectionKHR, Op.RayQueryGetIntersectionObjectRayOriginKHR,
    Op.RayQueryGetIntersectionObjectToWorldKHR, Op.RayQueryGetIntersectionWorldToObjectKHR,
  ]],

  // Debugging.
  [Effect.Kept, Trait.None, [Op.ReadClockKHR]],
  [Effect.Writes, Trait.None, [Flow.Printf, Flow.DebugBreak]],
];
