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

export const enum PackingRule {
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
  /** The last row of a 16-bit matrix takes the room of a 32-bit one, as it does in DXIL. */
  WideLastRows = 1 << 12,
  /** A matrix starts a row just if it has several columns, whatever its order, as it does inside DXIL's structs. */
  StartsAsColumnMajor = 1 << 13,
  /** StartsAsColumnMajor does not hold for the block's own members. */
  OrderedBlock = 1 << 14,
}

/** The rules that concern only the block's own members. */
export const BLOCK_RULES: PackingRule = PackingRule.StrictBlock | PackingRule.OffsetsFirst | PackingRule.OrderedBlock;

export const TIGHT: PackingRule =
  PackingRule.ScalarAligned | PackingRule.ThinMatricesAreVectors | PackingRule.FreeOffsets;
export const STD430: PackingRule = PackingRule.ThinMatricesAreVectors;
export const STD140: PackingRule = STD430 | PackingRule.Rows;
const DIRECT3D: PackingRule =
  PackingRule.Rows | PackingRule.Relaxed | PackingRule.ScalarAligned | PackingRule.FillsPadding;
const DXIL: PackingRule =
  DIRECT3D | PackingRule.WideLastRows | PackingRule.StartsAsColumnMajor | PackingRule.OrderedBlock;
const RELAXED: PackingRule = PackingRule.Relaxed | PackingRule.ThinMatricesAreVectors;
const GLSLANG: PackingRule =
  PackingRule.Relaxed | PackingRule.StrictSizes | PackingRule.RoundsOffsets | PackingRule.IgnoresAlign;

/** The rules for each class of buffer. */
interface Packing {
  readonly uniform: PackingRule;
  readonly texture: PackingRule;
  readonly storage: PackingRule;
}

const PACKINGS: Record<LayoutRules["packing"], Packing> = {
  relaxed: { uniform: RELAXED | PackingRule.Rows, texture: RELAXED, storage: RELAXED },
  gl: { uniform: STD140, texture: STD430, storage: STD430 },
  direct3d: { uniform: DXIL, texture: DXIL, storage: TIGHT },
  dx: { uniform: DIRECT3D | PackingRule.FreeOffsets, texture: DIRECT3D | PackingRule.FreeOffsets, storage: TIGHT },
  scalar: { uniform: TIGHT, texture: TIGHT, storage: TIGHT },
  glslang: { uniform: GLSLANG | PackingRule.Rows | PackingRule.FillsLastRow, texture: GLSLANG, storage: GLSLANG },
};

export function rulesFor(packing: LayoutRules["packing"], kind: BufferKind): PackingRule {
  const rules = PACKINGS[packing];
  switch (kind) {
    case BufferKind.Uniform:
      return rules.uniform;
    case BufferKind.Globals:
      return rules.uniform | (packing === "glslang" ? PackingRule.StrictBlock : PackingRule.OffsetsFirst);
    case BufferKind.Texture:
      return rules.texture;
    case BufferKind.Storage:
      return rules.storage;
    case BufferKind.PushConstant:
      return rules.storage | (packing === "glslang" ? PackingRule.StrictBlock : PackingRule.None);
  }
}
