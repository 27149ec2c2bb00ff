// The WGSL type and the bind group layout of a texture, which follow from how it is used.
import type { Scalar } from "../base/scalar.js";
import { Dim } from "../grammar/enums.generated.js";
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
}

export interface Declared {
  readonly type: string;
  readonly layout: BindingLayout;
}

export function describeTexture(name: Expression, image: IrType, shape: ImageShape, usage: Usage): Texture {
  return {
    name,
    shape,
    scalar: image.element.scalar,
    isDepth: usage.compared,
    isStorage: shape.sampled === 2 && shape.dim !== Dim.SubpassData,
    widened: shape.dim === Dim.Dim1D && (shape.arrayed || usage.needsLevels || usage.compared),
  };
}

export function declareTexture(unit: Unit, texture: Texture, usage: Usage): Declared {
  const { shape, scalar, isDepth } = texture;
  const viewDimension = viewDimensionOf(texture);
  const dimension = viewDimension.replace("-", "_");
  const component = unit.types.lanes(scalar, 1);
  if (shape.multisampled && (shape.arrayed || texture.isStorage))
    unit.refuse("multisampled arrays or storage textures");
  if (texture.isStorage) return declareStorage(unit, texture, viewDimension, usage);
  const plain = sampleTypeOf(scalar);
  const sampleType = isDepth ? "depth" : plain === "float" && !usage.sampledPlainly ? "unfilterable-float" : plain;
  const { multisampled } = shape;
  return {
    type: isDepth
      ? `texture_depth_${dimension}`
      : `texture_${multisampled ? "multisampled_" : ""}${dimension}<${component}>`,
    layout: { texture: { sampleType, viewDimension, multisampled } },
  };
}

function viewDimensionOf({ shape, widened }: Texture): ViewDimension {
  if (shape.dim === Dim.Dim1D && !widened) return "1d";
  if (shape.dim === Dim.Dim3D) return "3d";
  if (shape.dim === Dim.Cube) return shape.arrayed ? "cube-array" : "cube";
  return shape.arrayed ? "2d-array" : "2d";
}

function declareStorage(unit: Unit, texture: Texture, viewDimension: ViewDimension, usage: Usage): Declared {
  const format = formatName(texture.shape.format, texture.scalar);
  const both = usage.read && usage.written;
  const feature = storageFeature(format, both);
  if (feature !== undefined) unit.features.add(feature);
  if (usage.read) unit.directives.add("requires readonly_and_readwrite_storage_textures;");
  const access = both ? "read_write" : usage.read ? "read" : "write";
  return {
    type: `texture_storage_${viewDimension.replace("-", "_")}<${format}, ${access}>`,
    layout: {
      storageTexture: { access: both ? "read-write" : usage.read ? "read-only" : "write-only", format, viewDimension },
    },
  };
}
