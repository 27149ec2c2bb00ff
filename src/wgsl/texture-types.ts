// The WGSL types and the bind group layouts of textures and samplers, which follow from how they are used and from
// the user's options.
import { Scalar } from "../base/scalar.js";
import type { SampleType } from "../base/webgpu.js";
import { Dim, Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { ImageShape, IrType } from "../ir/types.js";
import { sampleTypeOf, TEXEL_FORMATS, type TexelFormat, widestFormat } from "./formats.js";
import type { Origins } from "./origins.js";
import type { BindingLayout, ViewDimension } from "./output.js";
import { ModuleUsage } from "./passes/usage.js";
import type { TranslationUnit } from "./unit.js";

/** A variable's WGSL type, and the layout that goes with it. */
export interface HandleType {
  readonly type: string;
  readonly layout: BindingLayout;
}

export interface TextureType extends HandleType {
  readonly shape: ImageShape;
  readonly scalar: Scalar;
  readonly isDepth: boolean;
  readonly isStorage: boolean;
  /** A 1D texture that stands as a 2D one, one texel high, because WebGPU's 1D textures can do so little. */
  readonly widened: boolean;
}

/** How each view dimension is spelt in a type's name. */
const DIMENSIONS: Readonly<Record<ViewDimension, string>> = {
  "1d": "1d",
  "2d": "2d",
  "2d-array": "2d_array",
  "3d": "3d",
  cube: "cube",
  "cube-array": "cube_array",
};

const STORAGE_ACCESSES = {
  writeOnly: { wgsl: "write", layout: "write-only" },
  readOnly: { wgsl: "read", layout: "read-only" },
  readWrite: { wgsl: "read_write", layout: "read-write" },
} as const;

export function viewDimensionOf({ dim, arrayed }: ImageShape, widened: boolean): ViewDimension {
  if (dim === Dim.Dim1D && !widened && !arrayed) return "1d";
  if (dim === Dim.Dim3D) return "3d";
  if (dim === Dim.Cube) return arrayed ? "cube-array" : "cube";
  return arrayed ? "2d-array" : "2d";
}

function imageTypeOf({ type: { element } }: Inst): IrType {
  return element.op === Op.TypeSampledImage ? element.element : element;
}

export class HandleTypes {
  constructor(
    private readonly unit: TranslationUnit,
    private readonly origins: Origins,
    private readonly usages: ReadonlyMap<Inst, ModuleUsage>,
  ) {}

  texture(variable: Inst): TextureType {
    const image = imageTypeOf(variable);
    const shape = image.image ?? this.unit.refuse("such use of a typed buffer");
    const { dim, arrayed, multisampled } = shape;
    const { scalar } = image.element;
    const isStorage = shape.sampled === 2 && dim !== Dim.SubpassData;
    if (multisampled && (arrayed || isStorage)) this.unit.refuse("multisampled arrays or storage textures");
    const sampleType = isStorage ? undefined : this.sampleType(variable);
    const isDepth = sampleType === "depth";
    if (isDepth && dim === Dim.Dim3D) this.unit.refuse("3D depth textures");
    const widened = dim === Dim.Dim1D && (arrayed || this.usageOf(variable).needsLevels || isDepth);
    const viewDimension = viewDimensionOf(shape, widened);
    const component = this.unit.types.lanes(scalar, 1);
    const traits = { shape, scalar, isDepth, isStorage, widened };
    if (!sampleType) return { ...traits, ...this.storageTexture(variable, viewDimension) };
    const kind = (multisampled ? "multisampled_" : "") + DIMENSIONS[viewDimension];
    const type = isDepth ? `texture_depth_${kind}` : `texture_${kind}<${component}>`;
    return { ...traits, type, layout: { texture: { sampleType, viewDimension, multisampled } } };
  }

  /** WebGPU lets a filtering sampler be used only with textures of the sample type `float`. */
  sampler(variable: Inst): HandleType {
    const { compared, sampledWith } = this.usageOf(variable);
    if (compared && sampledWith.size > 0) this.unit.refuse("sampler that can both compare and filter");
    const { filtering } = this.origins.optionsOf(variable);
    if (compared) {
      if (filtering !== undefined) this.origins.refuseOption(variable, "filtering", "it is a comparison sampler");
      return { type: "sampler_comparison", layout: { sampler: { type: "comparison" } } };
    }
    const unfilterable = this.unfilterableTextureOf(variable);
    if (filtering && unfilterable) {
      const { name } = this.origins.resourceOf(unfilterable);
      this.origins.refuseOption(variable, "filtering", `it samples '${name}', which cannot be filtered`);
    }
    return { type: "sampler", layout: { sampler: { type: this.filters(variable) ? "filtering" : "non-filtering" } } };
  }

  private usageOf(variable: Inst): ModuleUsage {
    return this.usages.get(variable) ?? new ModuleUsage();
  }

  private filters(sampler: Inst): boolean {
    return this.origins.optionsOf(sampler).filtering !== false && !this.unfilterableTextureOf(sampler);
  }

  private unfilterableTextureOf(sampler: Inst): Inst | undefined {
    return [...this.usageOf(sampler).sampledWith].find((texture) => {
      const required = this.requiredSampleType(texture);
      return required !== undefined && required !== "float";
    });
  }

  /** A float texture that nothing filters is `unfilterable-float`, which takes every float and depth format. */
  private sampleType(texture: Inst): SampleType {
    const isFiltered = [...this.usageOf(texture).sampledWith].some((sampler) => this.filters(sampler));
    return this.requiredSampleType(texture) ?? (isFiltered ? "float" : "unfilterable-float");
  }

  /** The sample type that the user gave or that the code demands, if there is one. */
  private requiredSampleType(texture: Inst): SampleType | undefined {
    const { element, image } = imageTypeOf(texture);
    const given = this.origins.optionsOf(texture).sampleType;
    let demanded: SampleType | undefined;
    if (this.usageOf(texture).compared) demanded = "depth";
    else if (element.scalar !== Scalar.Float) demanded = sampleTypeOf(element.scalar);
    if (given === undefined || given === demanded) return demanded;
    if (demanded) this.origins.refuseOption(texture, "sampleType", `its use needs '${demanded}'`);
    if (given === "sint" || given === "uint") this.origins.refuseOption(texture, "sampleType", "it holds floats");
    if (given === "float" && image?.multisampled) {
      this.origins.refuseOption(texture, "sampleType", "a multisampled texture cannot be filtered");
    }
    return given;
  }

  private storageTexture(variable: Inst, viewDimension: ViewDimension): HandleType {
    const { unit, origins } = this;
    const { read, written } = this.usageOf(variable);
    const image = imageTypeOf(variable);
    const access = !read ? "writeOnly" : written ? "readWrite" : "readOnly";
    const { wgsl, layout } = STORAGE_ACCESSES[access];
    let format = origins.formatOf(variable, image);
    if (!format[access] && origins.optionsOf(variable).format) {
      origins.refuseOption(variable, "format", `WebGPU has no ${layout} storage textures of '${format.name}'`);
    }
    if (!format[access]) format = readWriteFormat(format, image.element.scalar);
    for (const feature of format[access] ?? []) unit.features.add(feature);
    if (read) unit.directives.add("requires readonly_and_readwrite_storage_textures;");
    return {
      type: `texture_storage_${DIMENSIONS[viewDimension]}<${format.name}, ${wgsl}>`,
      layout: { storageTexture: { access: layout, format: format.name, viewDimension } },
    };
  }
}

/** The nearest format that can be both read and written, and that holds every texel of `format`. */
function readWriteFormat({ bits, encoding }: TexelFormat, scalar: Scalar): TexelFormat {
  const wider = TEXEL_FORMATS.find(
    (format) => format.readWrite && format.channels === 4 && format.bits === bits && format.encoding === encoding,
  );
  return wider ?? widestFormat(scalar);
}
