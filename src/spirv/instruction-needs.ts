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
import type { Inst, Opcode } from "../ir/instruction.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";
import type { IrType } from "../ir/types.js";
import type { Features } from "./features.js";
import * as messages from "./messages.js";

/** Besides those that follow from a trait. A ray-tracing stage already has the capability of its instructions. */
const CAPABILITIES: ReadonlyMap<Opcode, Capability> = new Map([
  [Op.ImageQuerySizeLod, Capability.ImageQuery],
  [Op.ImageQuerySize, Capability.ImageQuery],
  [Op.ImageQueryLod, Capability.ImageQuery],
  [Op.ImageQueryLevels, Capability.ImageQuery],
  [Op.ImageQuerySamples, Capability.ImageQuery],
  [Op.DPdxFine, Capability.DerivativeControl],
  [Op.DPdyFine, Capability.DerivativeControl],
  [Op.FwidthFine, Capability.DerivativeControl],
  [Op.DPdxCoarse, Capability.DerivativeControl],
  [Op.DPdyCoarse, Capability.DerivativeControl],
  [Op.FwidthCoarse, Capability.DerivativeControl],
  [Op.EmitStreamVertex, Capability.GeometryStreams],
  [Op.EndStreamPrimitive, Capability.GeometryStreams],
  [Op.GroupNonUniformElect, Capability.GroupNonUniform],
  [Op.GroupNonUniformAll, Capability.GroupNonUniformVote],
  [Op.GroupNonUniformAny, Capability.GroupNonUniformVote],
  [Op.GroupNonUniformAllEqual, Capability.GroupNonUniformVote],
  [Op.GroupNonUniformBroadcast, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformBroadcastFirst, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformBallot, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformInverseBallot, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformBallotBitExtract, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformBallotBitCount, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformBallotFindLSB, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformBallotFindMSB, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformShuffle, Capability.GroupNonUniformShuffle],
  [Op.GroupNonUniformShuffleXor, Capability.GroupNonUniformShuffle],
  [Op.GroupNonUniformQuadBroadcast, Capability.GroupNonUniformQuad],
  [Op.GroupNonUniformQuadSwap, Capability.GroupNonUniformQuad],
  [Op.ReadClockKHR, Capability.ShaderClockKHR],
  [Op.GroupNonUniformQuadAllKHR, Capability.QuadControlKHR],
  [Op.GroupNonUniformQuadAnyKHR, Capability.QuadControlKHR],
  [Op.GroupNonUniformPartitionEXT, Capability.GroupNonUniformPartitionedEXT],
  [Op.DemoteToHelperInvocation, Capability.DemoteToHelperInvocation],
  [Op.IsHelperInvocationEXT, Capability.DemoteToHelperInvocation],
]);

const WHOLE_GROUP_OPERATIONS: readonly GroupOperation[] = [
  GroupOperation.Reduce,
  GroupOperation.InclusiveScan,
  GroupOperation.ExclusiveScan,
];

const ATOMIC_FORMATS: readonly (ImageFormat | undefined)[] = [
  ImageFormat.R32f,
  ImageFormat.R32i,
  ImageFormat.R32ui,
  ImageFormat.R64i,
  ImageFormat.R64ui,
];

/** What the opcode needs whatever its operands are. */
export function needOpcode(features: Features, op: Opcode): void {
  // As in DXC, asking whether a lane is a helper allows the extension that answers, whatever the list of them says.
  if (op === Op.IsHelperInvocationEXT) features.insistOnExtension("EXT_demote_to_helper_invocation");
  const capability = CAPABILITIES.get(op);
  if (capability !== undefined) features.need(capability);
  if (hasTrait(op, Trait.Sparse)) features.need(Capability.SparseResidency);
  if (hasTrait(op, Trait.Subgroup)) features.need(Capability.GroupNonUniform);
}

export function needInstruction(features: Features, inst: Inst): void {
  const { op, literals } = inst;
  needOpcode(features, op);
  if (hasTrait(op, Trait.Atomic)) needAtomic(features, inst.type);
  if (hasTrait(op, Trait.SubgroupArithmetic)) {
    const isPartitioned = !WHOLE_GROUP_OPERATIONS.includes(literals[0]);
    features.need(isPartitioned ? Capability.GroupNonUniformPartitionedEXT : Capability.GroupNonUniformArithmetic);
  } else if (hasTrait(op, Trait.IntegerDot)) {
    features.need(Capability.DotProduct);
    features.need(literals.length > 0 ? Capability.DotProductInput4x8BitPacked : Capability.DotProductInputAll);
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
      features.need(
        byWidth(
          inst.type,
          Capability.AtomicFloat16AddEXT,
          Capability.AtomicFloat32AddEXT,
          Capability.AtomicFloat64AddEXT,
        ),
      );
      break;
    case Op.AtomicFMinEXT:
    case Op.AtomicFMaxEXT:
      features.need(
        byWidth(
          inst.type,
          Capability.AtomicFloat16MinMaxEXT,
          Capability.AtomicFloat32MinMaxEXT,
          Capability.AtomicFloat64MinMaxEXT,
        ),
      );
      break;
    case Op.TraceRayKHR:
    case Op.RayQueryInitializeKHR:
      needRayFlags(features, inst.args[inst.op === Op.TraceRayKHR ? 1 : 2]);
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

const SKIP_TRIANGLES_OR_BOXES = 0x300;
const FORCE_MICROMAP_2_STATE = 0x400;

function needRayFlags(features: Features, flags: Inst): void {
  const bits = flags.op === Op.Constant ? Number(flags.value) : 0;
  if (bits & SKIP_TRIANGLES_OR_BOXES) features.need(Capability.RayTraversalPrimitiveCullingKHR);
  if (bits & FORCE_MICROMAP_2_STATE) features.need(Capability.RayTracingOpacityMicromapKHR);
}

export function needAtomic(features: Features, type: IrType): void {
  if (bitsOf(type.scalar) === 64 && !isFloat(type.scalar)) features.need(Capability.Int64Atomics);
}

function byWidth(type: IrType, narrow: Capability, single: Capability, wide: Capability): Capability {
  const bits = bitsOf(type.scalar);
  return bits === 16 ? narrow : bits === 32 ? single : wide;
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
