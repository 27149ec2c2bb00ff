/** Thrown by `hlslang/spirv` and `hlslang/wgsl` in place of a function that they leave out. */
export class MissingPart extends Error {
  constructor(readonly entry: string) {
    super(entry);
  }
}
