// The optional operands of an instruction that reads or writes a texture.

import { ImageOperands } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";

export interface OptionalOperands {
  readonly bias: Inst | undefined;
  readonly level: Inst | undefined;
  /** None, or those along x and y. */
  readonly gradients: readonly Inst[];
  /** One offset, or an array of four for a gather. */
  readonly offset: Inst | undefined;
  readonly sample: Inst | undefined;
  readonly minLevel: Inst | undefined;
}

export function imageOperandsOf({ args, literals: [mask] }: Inst): OptionalOperands {
  // They come last, in the order of their bits.
  const rest = args.slice();
  const take = (bits: ImageOperands): Inst | undefined => (mask & bits ? rest.pop() : undefined);
  const minLevel = take(ImageOperands.MinLod);
  const sample = take(ImageOperands.Sample);
  const offset = take(ImageOperands.ConstOffset | ImageOperands.Offset | ImageOperands.ConstOffsets);
  const gradients = mask & ImageOperands.Grad ? rest.splice(-2) : [];
  const level = take(ImageOperands.Lod);
  return { bias: take(ImageOperands.Bias), level, gradients, offset, sample, minLevel };
}
