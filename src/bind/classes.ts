// The kinds of descriptor, and the shift that each takes.
import type { BindingRules, RegisterClass, ResourceClass } from "../base/dialect/bindings.js";
import type { Stage } from "../base/stage.js";
import { Dim } from "../grammar/enums.generated.js";
import { Storage, type Variable } from "../tree/declarations.js";
import { Family, type ObjectInfo } from "../tree/objects.js";
import { innermost } from "../tree/types.js";

/** Vulkan's descriptor types. */
export type DescriptorKind =
  | "sampler"
  | "combinedImageSampler"
  | "sampledImage"
  | "storageImage"
  | "uniformTexelBuffer"
  | "storageTexelBuffer"
  | "uniformBuffer"
  | "storageBuffer"
  | "inputAttachment"
  | "accelerationStructure";

const RESOURCE_CLASSES: Record<DescriptorKind, ResourceClass> = {
  sampler: "sampler",
  combinedImageSampler: "combined",
  sampledImage: "texture",
  storageImage: "image",
  uniformTexelBuffer: "texture",
  storageTexelBuffer: "image",
  uniformBuffer: "ubo",
  storageBuffer: "ssbo",
  inputAttachment: "texture",
  accelerationStructure: "as",
};

/** Undefined for a variable that has no descriptor. */
export function descriptorKind(variable: Variable): DescriptorKind | undefined {
  switch (variable.storage) {
    case Storage.ConstantBlock:
    case Storage.GlobalBlock:
      return "uniformBuffer";
    case Storage.TextureBlock:
      return "storageBuffer";
    case Storage.Resource: {
      const info = innermost(variable.type).object;
      return info ? objectKind(info) : undefined;
    }
    default:
      return undefined;
  }
}

function objectKind(info: ObjectInfo): DescriptorKind | undefined {
  switch (info.family) {
    case Family.Sampler:
      return "sampler";
    case Family.CombinedImage:
      return "combinedImageSampler";
    case Family.Image:
      if (info.dim === Dim.SubpassData) return "inputAttachment";
      if (info.dim === Dim.Buffer) return info.writable ? "storageTexelBuffer" : "uniformTexelBuffer";
      return info.writable ? "storageImage" : "sampledImage";
    case Family.ConstantBuffer:
      return "uniformBuffer";
    case Family.TextureBuffer:
    case Family.StructuredBuffer:
    case Family.ByteAddressBuffer:
    case Family.Counter:
      return "storageBuffer";
    case Family.AccelerationStructure:
      return "accelerationStructure";
    default:
      return undefined;
  }
}

export function isWritable(variable: Variable): boolean {
  return variable.counterOf !== null || innermost(variable.type).object?.writable === true;
}

/** The letter of the register that Direct3D would give it. */
export function registerClass(variable: Variable, kind: DescriptorKind): RegisterClass {
  if (kind === "sampler") return "s";
  if (kind === "uniformBuffer") return "b";
  return isWritable(variable) ? "u" : "t";
}

/** Whether DXC's `-fvk-auto-shift-bindings` knows its class. */
export function hasAutomaticShift(variable: Variable): boolean {
  const { heap, type, partOf } = variable;
  if (heap || (partOf && innermost(partOf.whole.type).fields.length > 0)) return false;
  const kind = descriptorKind(variable);
  return (
    kind !== "accelerationStructure" &&
    kind !== "inputAttachment" &&
    innermost(type).object?.family !== Family.TextureBuffer
  );
}

export function resourceClass(variable: Variable, kind: DescriptorKind, rules: BindingRules): ResourceClass {
  const plain = RESOURCE_CLASSES[kind];
  if (!rules.hlslIoMap || (plain !== "image" && plain !== "ssbo")) return plain;
  return isWritable(variable) ? "uav" : "texture";
}

/** Undefined if no flag shifts the class in that set. */
export function shiftOf(rules: BindingRules, of: string, set: number, stage: Stage | undefined): number | undefined {
  let everywhere: number | undefined;
  let here: number | undefined;
  for (const shift of rules.shifts) {
    if (shift.of !== of || (shift.stage ?? stage) !== stage) continue;
    if (shift.set === undefined) everywhere = shift.by;
    else if (shift.set === set) here = shift.by;
  }
  return here ?? everywhere;
}
