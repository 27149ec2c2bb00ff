export interface IntrinsicRules {
  /** `min`, `max` and `clamp` return the operand that is not NaN (`--nan-clamp`, and not `-ffinite-math-only`). */
  readonly nanAwareMinMax: boolean;
  /** They do so without being asked, as in Direct3D. */
  readonly nanAwareByDefault: boolean;
  /** A built-in function takes a `float1` as a `float`, and returns one. */
  readonly singleLanesAsScalars: boolean;
  /** `countbits`, `firstbithigh` and `firstbitlow` of an `int` give an `int`, not a `uint`. */
  readonly signedBitCounts: boolean;
  /** Quad operations arrange a compute shader's threads into quads, as derivatives do. */
  readonly quadsArrangeThreads: boolean;
}

export const DXC_INTRINSICS: IntrinsicRules = {
  nanAwareMinMax: true,
  nanAwareByDefault: false,
  singleLanesAsScalars: false,
  signedBitCounts: false,
  quadsArrangeThreads: true,
};

export const GLSLANG_INTRINSICS: IntrinsicRules = {
  nanAwareMinMax: false,
  nanAwareByDefault: true,
  singleLanesAsScalars: true,
  signedBitCounts: true,
  quadsArrangeThreads: false,
};
