// The sets of rules by which members are placed in a buffer.
import type { LayoutRules } from "../base/dialect/layout.js";

export const enum BufferKind {
  /** `cbuffer` and `ConstantBuffer`. */
  Uniform,
  /** The block of the loose uniforms. */
  Globals,
  /** `tbuffer` and `TextureBuffer`. */
  Texture,
  /** Structured buffers, shader records and what a buffer pointer or address points to. */
  Storage,
  PushConstant,
}

export const enum Rule {
  /** std430. */
  None = 0,
  /** Arrays, matrices and structs start on 16 bytes, and so does each of their rows: std140. */
  Rows = 1 << 0,
  /** A vector is aligned as its components are, unless it would then cross a multiple of 16 bytes. */
  Relaxed = 1 << 1,
  /** A vector's alignment is its components'. */
  ScalarAligned = 1 << 2,
  /** The next member may use the padding that ends an array, matrix or struct. */
  FillsPadding = 1 << 3,
  /** The same, but only in the last row of an array or matrix of numbers. */
  FillsLastRow = 1 << 4,
  /** A 1xN or Nx1 matrix is a vector, whatever its order. */
  ThinMatricesAreVectors = 1 << 5,
  /** A struct takes as much room as it would without Relaxed. */
  StrictSizes = 1 << 6,
  /** Relaxed and FillsLastRow hold only inside the block's structs, not for its own members. */
  StrictBlock = 1 << 7,
  /** The block's members without an offset follow all those that have one. */
  OffsetsFirst = 1 << 8,
  /** A given offset that the member cannot have is rounded up. */
  RoundsOffsets = 1 << 9,
  /** A `packoffset` may put a member across registers. */
  FreeOffsets = 1 << 10,
  /** `layout(align = N)` moves nothing, as in glslang. */
  IgnoresAlign = 1 << 11,
}

/** The rules that concern only the block's own members. */
export const BLOCK_RULES: Rule = Rule.StrictBlock | Rule.OffsetsFirst;

export const TIGHT: Rule = Rule.ScalarAligned | Rule.ThinMatricesAreVectors | Rule.FreeOffsets;
const DIRECT3D: Rule = Rule.Rows | Rule.Relaxed | Rule.ScalarAligned | Rule.FillsPadding;
const RELAXED: Rule = Rule.Relaxed | Rule.ThinMatricesAreVectors;
const GLSLANG: Rule = Rule.Relaxed | Rule.StrictSizes | Rule.RoundsOffsets | Rule.IgnoresAlign;

type Packing = readonly [uniform: Rule, texture: Rule, storage: Rule];

const PACKINGS: Record<LayoutRules["packing"], Packing> = {
  relaxed: [RELAXED | Rule.Rows, RELAXED, RELAXED],
  gl: [Rule.ThinMatricesAreVectors | Rule.Rows, Rule.ThinMatricesAreVectors, Rule.ThinMatricesAreVectors],
  direct3d: [DIRECT3D, DIRECT3D, TIGHT],
  dx: [DIRECT3D | Rule.FreeOffsets, DIRECT3D | Rule.FreeOffsets, TIGHT],
  scalar: [TIGHT, TIGHT, TIGHT],
  glslang: [GLSLANG | Rule.Rows | Rule.FillsLastRow, GLSLANG, GLSLANG],
};

export function rulesFor(packing: LayoutRules["packing"], kind: BufferKind): Rule {
  const rules = PACKINGS[packing];
  switch (kind) {
    case BufferKind.Uniform:
      return rules[0];
    case BufferKind.Globals:
      return rules[0] | (packing === "glslang" ? Rule.StrictBlock : Rule.OffsetsFirst);
    case BufferKind.Texture:
      return rules[1];
    case BufferKind.Storage:
      return rules[2];
    case BufferKind.PushConstant:
      return rules[2] | (packing === "glslang" ? Rule.StrictBlock : Rule.None);
  }
}
