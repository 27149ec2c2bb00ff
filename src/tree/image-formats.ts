// SPIR-V's image formats, as attributes spell them.
import { ImageFormat } from "../grammar/enums.generated.js";

export interface ImageFormatRow {
  readonly name: string;
  readonly components: number;
  /** What a shader reads from it. Normalized integers are read as floats, and narrow integers in 32 bits. */
  readonly readAs: "any" | "float" | "int" | "int64";
}

function row(name: string, components: number, readAs: ImageFormatRow["readAs"]): ImageFormatRow {
  return { name, components, readAs };
}

export const IMAGE_FORMATS: Readonly<Record<ImageFormat, ImageFormatRow>> = {
  [ImageFormat.Unknown]: row("unknown", 0, "any"),
  [ImageFormat.Rgba32f]: row("rgba32f", 4, "float"),
  [ImageFormat.Rgba16f]: row("rgba16f", 4, "float"),
  [ImageFormat.R32f]: row("r32f", 1, "float"),
  [ImageFormat.Rgba8]: row("rgba8", 4, "float"),
  [ImageFormat.Rgba8Snorm]: row("rgba8snorm", 4, "float"),
  [ImageFormat.Rg32f]: row("rg32f", 2, "float"),
  [ImageFormat.Rg16f]: row("rg16f", 2, "float"),
  [ImageFormat.R11fG11fB10f]: row("r11g11b10f", 3, "float"),
  [ImageFormat.R16f]: row("r16f", 1, "float"),
  [ImageFormat.Rgba16]: row("rgba16", 4, "float"),
  [ImageFormat.Rgb10A2]: row("rgb10a2", 4, "float"),
  [ImageFormat.Rg16]: row("rg16", 2, "float"),
  [ImageFormat.Rg8]: row("rg8", 2, "float"),
  [ImageFormat.R16]: row("r16", 1, "float"),
  [ImageFormat.R8]: row("r8", 1, "float"),
  [ImageFormat.Rgba16Snorm]: row("rgba16snorm", 4, "float"),
  [ImageFormat.Rg16Snorm]: row("rg16snorm", 2, "float"),
  [ImageFormat.Rg8Snorm]: row("rg8snorm", 2, "float"),
  [ImageFormat.R16Snorm]: row("r16snorm", 1, "float"),
  [ImageFormat.R8Snorm]: row("r8snorm", 1, "float"),
  [ImageFormat.Rgba32i]: row("rgba32i", 4, "int"),
  [ImageFormat.Rgba16i]: row("rgba16i", 4, "int"),
  [ImageFormat.Rgba8i]: row("rgba8i", 4, "int"),
  [ImageFormat.R32i]: row("r32i", 1, "int"),
  [ImageFormat.Rg32i]: row("rg32i", 2, "int"),
  [ImageFormat.Rg16i]: row("rg16i", 2, "int"),
  [ImageFormat.Rg8i]: row("rg8i", 2, "int"),
  [ImageFormat.R16i]: row("r16i", 1, "int"),
  [ImageFormat.R8i]: row("r8i", 1, "int"),
  [ImageFormat.Rgba32ui]: row("rgba32ui", 4, "int"),
  [ImageFormat.Rgba16ui]: row("rgba16ui", 4, "int"),
  [ImageFormat.Rgba8ui]: row("rgba8ui", 4, "int"),
  [ImageFormat.R32ui]: row("r32ui", 1, "int"),
  [ImageFormat.Rgb10a2ui]: row("rgb10a2ui", 4, "int"),
  [ImageFormat.Rg32ui]: row("rg32ui", 2, "int"),
  [ImageFormat.Rg16ui]: row("rg16ui", 2, "int"),
  [ImageFormat.Rg8ui]: row("rg8ui", 2, "int"),
  [ImageFormat.R16ui]: row("r16ui", 1, "int"),
  [ImageFormat.R8ui]: row("r8ui", 1, "int"),
  [ImageFormat.R64ui]: row("r64ui", 1, "int64"),
  [ImageFormat.R64i]: row("r64i", 1, "int64"),
};

export const formatNames = (): string[] => Object.values(IMAGE_FORMATS).map(({ name }) => name);

/** Takes either case, and the marks of SPIR-V's and GLSL's spellings, as in `r11f_g11f_b10f` and `rgba8_snorm`. */
export function formatNamed(spelling: string): ImageFormat | undefined {
  const wanted = spelling.toLowerCase().replace(/f(?=[gb_])|_/g, "");
  for (const format in IMAGE_FORMATS)
    if (IMAGE_FORMATS[Number(format) as ImageFormat].name === wanted) return Number(format);
  return undefined;
}
