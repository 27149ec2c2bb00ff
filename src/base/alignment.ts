/** The least multiple of `alignment` that is at least `size`. */
export const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

/** The size of a Direct3D constant register, which is also the alignment of an array in std140. */
export const REGISTER_BYTES = 16;

export const isPowerOfTwo = (value: number): boolean => value >= 1 && 2 ** Math.round(Math.log2(value)) === value;
