export interface ResourceRules {
  /** `sampler` is a Direct3D 9 combined sampler (`--hlsl-dx9-compatible`). */
  readonly dx9Samplers: boolean;
  /** Textures become combined image samplers, and samplers go (`--auto-sampled-textures`). */
  readonly combineSamplers: boolean;
  /** Each element of an array of resources is a variable of its own (`--fua`, `-fspv-flatten-resource-arrays`). */
  readonly flattenArrays: boolean;
  /** Storage images get the format Unknown, not one from their element type (`--nsf`). */
  readonly unknownImageFormats: boolean;
  /** `Load<T>` and `Store<T>` read matrices row by row (`-fspv-use-legacy-buffer-matrix-order`). */
  readonly legacyBufferMatrixOrder: boolean;
}

export const DXC_RESOURCES: ResourceRules = {
  dx9Samplers: false,
  combineSamplers: false,
  flattenArrays: false,
  unknownImageFormats: false,
  legacyBufferMatrixOrder: false,
};

export const GLSLANG_RESOURCES: ResourceRules = { ...DXC_RESOURCES };
