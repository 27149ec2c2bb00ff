// The capabilities that types, variables and their decorations need.

import { bitsOf, Scalar } from "../base/scalar.js";
import { Capability, Decoration, Dim, ImageFormat, Op, StorageClass } from "../grammar/enums.generated.js";
import { isUniformBuffer, withoutArrays } from "../ir/buffers.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { ImageShape, IrType } from "../ir/types.js";
import type { Features } from "./features.js";

const BASIC_FORMATS: readonly ImageFormat[] = [
  ImageFormat.Unknown,
  ImageFormat.Rgba32f,
  ImageFormat.Rgba16f,
  ImageFormat.R32f,
  ImageFormat.Rgba8,
  ImageFormat.Rgba8Snorm,
  ImageFormat.Rgba32i,
  ImageFormat.Rgba16i,
  ImageFormat.Rgba8i,
  ImageFormat.R32i,
  ImageFormat.Rgba32ui,
  ImageFormat.Rgba16ui,
  ImageFormat.Rgba8ui,
  ImageFormat.R32ui,
];

export function needScalar(features: Features, scalar: Scalar): void {
  features.hasNarrowTypes ||= bitsOf(scalar) === 16;
  if (scalar === Scalar.Float16) features.need(Capability.Float16);
  else if (scalar === Scalar.Double) features.need(Capability.Float64);
  else if (bitsOf(scalar) === 16) features.need(Capability.Int16);
  else if (bitsOf(scalar) === 64) features.need(Capability.Int64);
}

export function needImage(features: Features, texel: Scalar, shape: ImageShape): void {
  const { dim, arrayed, format } = shape;
  const storage = shape.sampled === 2;
  if (dim === Dim.SubpassData) features.need(Capability.InputAttachment);
  else if (dim === Dim.Dim1D) features.need(storage ? Capability.Image1D : Capability.Sampled1D);
  else if (dim === Dim.Buffer) features.need(storage ? Capability.ImageBuffer : Capability.SampledBuffer);
  else if (dim === Dim.Cube && arrayed)
    features.need(storage ? Capability.ImageCubeArray : Capability.SampledCubeArray);
  else if (shape.multisampled && storage) {
    features.need(Capability.StorageImageMultisample);
    if (arrayed) features.need(Capability.ImageMSArray);
  }
  const wideFormat = format === ImageFormat.R64i || format === ImageFormat.R64ui;
  if (wideFormat || texel === Scalar.Int64 || texel === Scalar.Uint64) features.need(Capability.Int64ImageEXT);
  if (!wideFormat && !BASIC_FORMATS.includes(format)) features.need(Capability.StorageImageExtendedFormats);
}

/** `pointer` is the type of a global variable, or of an address. */
export function needStorage(features: Features, pointer: IrType): void {
  const { storage, element } = pointer;
  if (storage === StorageClass.StorageBuffer) features.needExtension("KHR_storage_buffer_storage_class");
  if (storage === StorageClass.PhysicalStorageBuffer) features.need(Capability.PhysicalStorageBufferAddresses);
  else if (element.op === Op.TypeRuntimeArray && element.length === null)
    features.need(Capability.RuntimeDescriptorArray);
  const capability = features.hasNarrowTypes ? narrowAccess(pointer) : undefined;
  if (capability === undefined || features.has(capability)) return;
  if (holds16Bits(element, new Set())) features.need(capability);
}

function narrowAccess(pointer: IrType): Capability | undefined {
  if (isUniformBuffer(pointer)) return Capability.UniformAndStorageBuffer16BitAccess;
  switch (pointer.storage) {
    case StorageClass.Input:
    case StorageClass.Output:
      return Capability.StorageInputOutput16;
    case StorageClass.PushConstant:
      return Capability.StoragePushConstant16;
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PhysicalStorageBuffer:
    case StorageClass.ShaderRecordBufferKHR:
      return Capability.StorageBuffer16BitAccess;
    default:
      return undefined;
  }
}

function holds16Bits(type: IrType, seen: Set<IrType>): boolean {
  const inner = withoutArrays(type);
  if (inner.op !== Op.TypeStruct)
    return (isScalarOrVector(inner) || inner.op === Op.TypeMatrix) && bitsOf(inner.scalar) === 16;
  if (seen.has(inner)) return false;
  seen.add(inner);
  return inner.members.some((member) => holds16Bits(member.type, seen));
}

/** What a built-in needs depends on the stage, so the entry point asks for it. */
export function needDecoration(features: Features, decoration: Decoration): void {
  switch (decoration) {
    case Decoration.Sample:
      features.need(Capability.SampleRateShading);
      break;
    case Decoration.Stream:
      features.need(Capability.GeometryStreams);
      break;
    case Decoration.InputAttachmentIndex:
      features.need(Capability.InputAttachment);
      break;
    case Decoration.PerPrimitiveEXT:
      features.need(Capability.MeshShadingEXT);
      break;
    case Decoration.PerVertexKHR:
      features.need(Capability.FragmentBarycentricKHR);
      break;
    case Decoration.CounterBuffer:
    case Decoration.UserSemantic:
      features.needExtension("GOOGLE_hlsl_functionality1");
      break;
    case Decoration.UserTypeGOOGLE:
      features.needExtension("GOOGLE_hlsl_functionality1");
      features.needExtension("GOOGLE_user_type");
      break;
    default:
  }
}
