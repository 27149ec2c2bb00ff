/** The least multiple of `alignment` that is at least `size`. */
export const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;
