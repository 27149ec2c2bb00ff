// The IR types of images, samplers and the other opaque handles.
import { Dim, Op } from "../../grammar/enums.generated.js";
import type { IrType } from "../../ir/types.js";
import { Family, type ObjectInfo, objectOf } from "../../tree/objects.js";
import { texelScalar } from "../../tree/texels.js";
import type { Type } from "../../tree/types.js";
import type { Generator } from "../generator.js";
import { handleName, hasDxcNames } from "../names.js";

const DEPTH_UNKNOWN = 2;

export function handleType(generator: Generator, type: Type): IrType {
  const info = objectOf(type);
  const handle = unnamedHandleType(generator, info);
  if (hasDxcNames(generator.settings)) handle.name = handleName(info);
  return handle;
}

function unnamedHandleType(generator: Generator, info: ObjectInfo): IrType {
  switch (info.family) {
    case Family.Sampler:
      return generator.types.handle(Op.TypeSampler);
    case Family.Image:
      return imageType(generator, info);
    case Family.CombinedImage:
      return generator.types.sampledImage(imageType(generator, info));
    case Family.AccelerationStructure:
      return generator.types.handle(Op.TypeAccelerationStructureKHR);
    case Family.RayQuery:
      return generator.types.handle(Op.TypeRayQueryKHR);
    default:
      throw new Error(`${info.name} is not a handle`);
  }
}

function imageType(generator: Generator, info: ObjectInfo): IrType {
  const { dim, arrayed, multisampled, format } = info;
  const depth = generator.settings.dialect.resources.shadowTextures ? Number(info.comparison) : DEPTH_UNKNOWN;
  const sampled = info.writable || dim === Dim.SubpassData ? 2 : 1;
  return generator.types.image(generator.types.scalar(texelScalar(info.element)), {
    dim,
    depth,
    arrayed,
    multisampled,
    sampled,
    format,
  });
}
