export interface IntrinsicRules {
  /** `min`, `max` and `clamp` return the operand that is not NaN (`--nan-clamp`, and not `-ffinite-math-only`). */
  readonly nanAwareMinMax: boolean;
}

export const DXC_INTRINSICS: IntrinsicRules = { nanAwareMinMax: true };
export const GLSLANG_INTRINSICS: IntrinsicRules = { nanAwareMinMax: false };
