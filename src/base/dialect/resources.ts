export interface ResourceRules {
  /** `sampler` is a Direct3D 9 combined sampler (`--hlsl-dx9-compatible`). */
  readonly dx9Samplers: boolean;
  /** `sampler2D` and its kin are plain samplers, unless `dx9Samplers` is on. */
  readonly plainTypedSamplers: boolean;
  /** Textures become combined image samplers, and samplers go (`--auto-sampled-textures`). */
  readonly combineSamplers: boolean;
  /** Each element of an array of resources is a variable of its own (`--fua`, `-fspv-flatten-resource-arrays`). */
  readonly flattenArrays: boolean;
  /** That goes for arrays of buffers too. */
  readonly flattenBufferArrays: boolean;
  /** Storage images get the format Unknown, not one from their element type (`--nsf`). */
  readonly unknownImageFormats: boolean;
  /** An element of three components gets the format with four, not Unknown. */
  readonly paddedImageFormats: boolean;
  /** An element of `half` or of a minimum precision gets a 16-bit format. */
  readonly narrowImageFormats: boolean;
  /** A texture that is sampled with a comparison has a depth image type. Otherwise no image type says. */
  readonly shadowTextures: boolean;
  /** A buffer's counter is an `int`, not a `uint`. */
  readonly signedCounters: boolean;
  /** Compute, mesh and amplification shaders sample with derivatives, not at level 0. */
  readonly computeDerivatives: boolean;
  /** A byte-address buffer's `Store` converts a scalar to `uint`, and does not write its bits. */
  readonly storesConvert: boolean;
  /** `Load<T>` and `Store<T>` read matrices row by row (`-fspv-use-legacy-buffer-matrix-order`). */
  readonly legacyBufferMatrixOrder: boolean;
}

export const DXC_RESOURCES: ResourceRules = {
  dx9Samplers: false,
  plainTypedSamplers: false,
  combineSamplers: false,
  flattenArrays: false,
  flattenBufferArrays: true,
  unknownImageFormats: false,
  paddedImageFormats: false,
  narrowImageFormats: true,
  shadowTextures: false,
  signedCounters: true,
  computeDerivatives: true,
  storesConvert: false,
  legacyBufferMatrixOrder: false,
};

export const GLSLANG_RESOURCES: ResourceRules = {
  ...DXC_RESOURCES,
  plainTypedSamplers: true,
  flattenBufferArrays: false,
  paddedImageFormats: true,
  narrowImageFormats: false,
  shadowTextures: true,
  signedCounters: false,
  computeDerivatives: false,
  storesConvert: true,
};
