// The capabilities that instructions need.
import { bitsOf, isFloat } from "../base/scalar.js";
import {
  Capability,
  Dim,
  GroupOperation,
  ImageFormat,
  ImageOperands,
  Op,
  StorageClass,
} from "../grammar/enums.generated.js";
import { isUniformBuffer, withoutArrays } from "../ir/buffers.js";
import type { Inst } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import type { Features } from "./features.js";
import * as messages from "./messages.js";

/** Runs of opcodes that need one capability, in order. A ray-tracing stage already has that of its instructions. */
const RUNS: readonly (readonly [first: Op, last: Op, capability: Capability])[] = [
  [Op.ImageQuerySizeLod, Op.ImageQuerySamples, Capability.ImageQuery],
  [Op.DPdxFine, Op.FwidthCoarse, Capability.DerivativeControl],
  [Op.EmitStreamVertex, Op.EndStreamPrimitive, Capability.GeometryStreams],
  [Op.ImageSparseSampleImplicitLod, Op.ImageSparseTexelsResident, Capability.SparseResidency],
  [Op.ImageSparseRead, Op.ImageSparseRead, Capability.SparseResidency],
  [Op.GroupNonUniformElect, Op.GroupNonUniformQuadSwap, Capability.GroupNonUniform],
  [Op.GroupNonUniformAll, Op.GroupNonUniformAllEqual, Capability.GroupNonUniformVote],
  [Op.GroupNonUniformBroadcast, Op.GroupNonUniformBallotFindMSB, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformShuffle, Op.GroupNonUniformShuffleXor, Capability.GroupNonUniformShuffle],
  [Op.GroupNonUniformQuadBroadcast, Op.GroupNonUniformQuadSwap, Capability.GroupNonUniformQuad],
  [Op.SDot, Op.SUDotAccSat, Capability.DotProduct],
  [Op.ReadClockKHR, Op.ReadClockKHR, Capability.ShaderClockKHR],
  [Op.GroupNonUniformQuadAllKHR, Op.GroupNonUniformQuadAnyKHR, Capability.QuadControlKHR],
  [Op.GroupNonUniformPartitionEXT, Op.GroupNonUniformPartitionEXT, Capability.GroupNonUniformPartitionedEXT],
  [Op.DemoteToHelperInvocation, Op.IsHelperInvocationEXT, Capability.DemoteToHelperInvocation],
];

const ATOMIC_FORMATS: readonly (ImageFormat | undefined)[] = [
  ImageFormat.R32f,
  ImageFormat.R32i,
  ImageFormat.R32ui,
  ImageFormat.R64i,
  ImageFormat.R64ui,
];

export function needInstruction(features: Features, inst: Inst): void {
  const op = inst.op as Op;
  for (let i = 0; i < RUNS.length && RUNS[i][0] <= op; i++) if (op <= RUNS[i][1]) features.need(RUNS[i][2]);
  if (op >= Op.AtomicLoad && op <= Op.AtomicXor) needAtomic(features, inst.args[0].type.element);
  else if (op >= Op.GroupNonUniformIAdd && op <= Op.GroupNonUniformLogicalXor) {
    const isPartitioned = inst.literals[0] > GroupOperation.ExclusiveScan;
    features.need(isPartitioned ? Capability.GroupNonUniformPartitionedEXT : Capability.GroupNonUniformArithmetic);
  } else if (op >= Op.SDot && op <= Op.SUDotAccSat) {
    features.need(inst.literals.length > 0 ? Capability.DotProductInput4x8BitPacked : Capability.DotProductInputAll);
  } else needOther(features, inst);
}

function needOther(features: Features, inst: Inst): void {
  switch (inst.op) {
    case Op.ImageRead:
    case Op.ImageSparseRead:
      if (lacksFormat(inst.args[0].type)) features.need(Capability.StorageImageReadWithoutFormat);
      break;
    case Op.ImageWrite:
      if (lacksFormat(inst.args[0].type)) features.need(Capability.StorageImageWriteWithoutFormat);
      break;
    case Op.ImageTexelPointer:
      if (!ATOMIC_FORMATS.includes(withoutArrays(inst.args[0].type.element).image?.format)) {
        features.diagnostics.report(messages.atomicFormat, inst.pos);
      }
      break;
    case Op.AtomicFAddEXT:
      features.need(byWidth(inst.type, Capability.AtomicFloat16AddEXT, Capability.AtomicFloat32AddEXT));
      break;
    case Op.AtomicFMinEXT:
    case Op.AtomicFMaxEXT:
      features.need(byWidth(inst.type, Capability.AtomicFloat16MinMaxEXT, Capability.AtomicFloat32MinMaxEXT));
      break;
    case Op.TerminateInvocation:
      features.needExtension("KHR_terminate_invocation");
      break;
    default:
  }
}

export function needImageOperands(features: Features, mask: number): void {
  if (mask & (ImageOperands.Offset | ImageOperands.ConstOffsets)) features.need(Capability.ImageGatherExtended);
  if (mask & ImageOperands.MinLod) features.need(Capability.MinLod);
}

function needAtomic(features: Features, type: IrType): void {
  if (bitsOf(type.scalar) === 64 && !isFloat(type.scalar)) features.need(Capability.Int64Atomics);
}

/** The capability for 64 bits follows the one for 32. */
function byWidth(type: IrType, narrow: Capability, single: Capability): Capability {
  const bits = bitsOf(type.scalar);
  return bits === 16 ? narrow : bits === 32 ? single : single + 1;
}

function lacksFormat({ image }: IrType): boolean {
  return image?.format === ImageFormat.Unknown && image.dim !== Dim.SubpassData;
}

/** `base` is the pointer that an access chain starts from, with an index that differs between invocations. */
export function needNonUniformIndexing(features: Features, base: IrType): void {
  const descriptor = withoutArrays(base.element);
  if (descriptor === base.element) return;
  if (isUniformBuffer(base)) features.need(Capability.UniformBufferArrayNonUniformIndexing);
  else if (base.storage === StorageClass.Uniform || base.storage === StorageClass.StorageBuffer) {
    features.need(Capability.StorageBufferArrayNonUniformIndexing);
  } else if (base.storage === StorageClass.UniformConstant && descriptor.op !== Op.TypeAccelerationStructureKHR) {
    features.need(imageIndexing(descriptor));
  }
}

function imageIndexing({ image }: IrType): Capability {
  if (image?.dim === Dim.SubpassData) return Capability.InputAttachmentArrayNonUniformIndexing;
  const storage = image?.sampled === 2;
  if (image?.dim !== Dim.Buffer) {
    return storage ? Capability.StorageImageArrayNonUniformIndexing : Capability.SampledImageArrayNonUniformIndexing;
  }
  return storage
    ? Capability.StorageTexelBufferArrayNonUniformIndexing
    : Capability.UniformTexelBufferArrayNonUniformIndexing;
}
