// What the user can decide about WGSL that the HLSL source does not say.

/** WebGPU's names for the formats of storage textures. Typed buffers use them too. */
// biome-ignore format: a table
export type TexelFormatName =
  | "r8unorm" | "r8snorm" | "r8uint" | "r8sint"
  | "rg8unorm" | "rg8snorm" | "rg8uint" | "rg8sint"
  | "rgba8unorm" | "rgba8snorm" | "rgba8uint" | "rgba8sint" | "bgra8unorm"
  | "r16unorm" | "r16snorm" | "r16uint" | "r16sint" | "r16float"
  | "rg16unorm" | "rg16snorm" | "rg16uint" | "rg16sint" | "rg16float"
  | "rgba16unorm" | "rgba16snorm" | "rgba16uint" | "rgba16sint" | "rgba16float"
  | "r32uint" | "r32sint" | "r32float"
  | "rg32uint" | "rg32sint" | "rg32float"
  | "rgba32uint" | "rgba32sint" | "rgba32float"
  | "rgb10a2unorm" | "rgb10a2uint" | "rg11b10ufloat";

export type SampleType = "float" | "unfilterable-float" | "depth" | "sint" | "uint";

export interface ResourceOptions {
  /** Of a storage texture or a typed buffer. It overrides `[[vk::image_format]]`. */
  readonly format?: TexelFormatName;
  /** Of a texture that is not a storage texture. */
  readonly sampleType?: SampleType;
  /** Of a sampler: whether it may filter. Default: true, unless it samples a texture that cannot be filtered. */
  readonly filtering?: boolean;
  /** Of a buffer: whether `setBindGroup` gives it an offset. */
  readonly dynamicOffset?: boolean;
  /** Of a writable buffer that the shader only reads: whether it is bound as `read-only-storage`. */
  readonly readOnly?: boolean;
  /** Of an array of resources: how many elements are bound. */
  readonly count?: number;
}

export interface WebGpuOptions {
  /** Whether an access out of range reads 0 and writes nothing. Default: true. */
  readonly boundsChecks?: boolean;
  /** By the names that the reflection gives. */
  readonly resources?: Readonly<Record<string, ResourceOptions>>;
}

const WORDS: ReadonlyMap<string, boolean> = new Map([
  ["true", true],
  ["false", false],
]);

/**
 * Adds one resource's options as a flag or a query spells them: `shadow:sampleType=depth` or
 * `lights:dynamicOffset,count=4`. Undefined if the text has no such form. The compile checks the names and values.
 */
export function withResourceOptions(options: WebGpuOptions | undefined, text: string): WebGpuOptions | undefined {
  const colon = text.lastIndexOf(":");
  const name = text.slice(0, colon);
  const settings = text.slice(colon + 1).split(",");
  if (colon < 1 || !settings.every((setting) => /^\w+(=[\w-]+)?$/.test(setting))) return undefined;
  const entries = settings.map((setting) => {
    const [key, value = "true"] = setting.split("=");
    return [key, WORDS.get(value) ?? (/^\d+$/.test(value) ? Number(value) : value)];
  });
  const resource = { ...options?.resources?.[name], ...Object.fromEntries(entries) };
  return { ...options, resources: { ...options?.resources, [name]: resource } };
}
