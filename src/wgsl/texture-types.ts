// The WGSL type and the bind group layout of a texture, which follow from how it is used.
import type { Scalar } from "../base/scalar.js";
import { Dim, Op } from "../grammar/enums.generated.js";
import type { ImageShape, IrType } from "../ir/types.js";
import { formatName, sampleTypeOf, storageFeature } from "./formats.js";
import type { BindingLayout, ViewDimension } from "./output.js";
import type { Usage } from "./passes/usage.js";
import type { Expression } from "./text.js";
import type { Unit } from "./unit.js";

export interface Texture {
  readonly name: Expression;
  readonly shape: ImageShape;
  readonly scalar: Scalar;
  readonly isDepth: boolean;
  readonly isStorage: boolean;
  /** A 1D texture that stands as a 2D one, one texel high, because WebGPU's 1D textures can do so little. */
  readonly widened: boolean;
  readonly type: string;
  readonly layout: BindingLayout;
}

/** `held` is the type of an image, or of one that is combined with a sampler. */
export function describeTexture(unit: Unit, name: Expression, held: IrType, usage: Usage): Texture {
  const image = held.op === Op.TypeSampledImage ? held.element : held;
  const shape = image.image;
  if (!shape || shape.dim === Dim.Buffer) return unit.refuse("such use of a typed buffer");
  const { dim, arrayed, multisampled } = shape;
  const { scalar } = image.element;
  const { read, written, compared: isDepth } = usage;
  const isStorage = shape.sampled === 2 && dim !== Dim.SubpassData;
  if (multisampled && (arrayed || isStorage)) unit.refuse("multisampled arrays or storage textures");
  const widened = dim === Dim.Dim1D && (arrayed || usage.needsLevels || isDepth);
  const viewDimension = viewDimensionOf(shape, widened);
  const dimension = viewDimension.replace("-", "_");
  const component = unit.types.lanes(scalar, 1);
  let type: string;
  let layout: BindingLayout;
  if (isStorage) {
    const format = formatName(shape.format, scalar);
    const feature = storageFeature(format, read && written);
    if (feature) unit.features.add(feature);
    if (read) unit.directives.add("requires readonly_and_readwrite_storage_textures;");
    const access = !read ? "write-only" : written ? "read-write" : "read-only";
    type = `texture_storage_${dimension}<${format}, ${access.replace("-only", "").replace("-", "_")}>`;
    layout = { storageTexture: { access, format, viewDimension } };
  } else {
    const plain = sampleTypeOf(scalar);
    const sampleType = isDepth ? "depth" : plain === "float" && !usage.sampledPlainly ? "unfilterable-float" : plain;
    type = isDepth
      ? `texture_depth_${dimension}`
      : `texture_${multisampled ? "multisampled_" : ""}${dimension}<${component}>`;
    layout = { texture: { sampleType, viewDimension, multisampled } };
  }
  return { name, shape, scalar, isDepth, isStorage, widened, type, layout };
}

function viewDimensionOf({ dim, arrayed }: ImageShape, widened: boolean): ViewDimension {
  if (dim === Dim.Dim1D && !widened) return "1d";
  return dim === Dim.Dim3D ? "3d" : `${dim === Dim.Cube ? "cube" : "2d"}${arrayed ? "-array" : ""}`;
}
