// A rough model of a GPU. The unit is one simple operation on one lane of a vector.
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import { Trait } from "../../ir/opcode-table.js";
import { hasTrait } from "../../ir/opcodes.js";
import type { IrType } from "../../ir/types.js";
import { isAggregateIrType } from "../draft/values.js";

const TRANSCENDENTAL = 4;
const INTEGER_DIVISION = 8;
const IMAGE_LOOKUP = 16;

/** How many registers a scalar, vector or matrix takes. */
export const lanesOf = (type: IrType): number =>
  type.op === Op.TypeMatrix ? type.count * type.element.count : isAggregateIrType(type) ? 1 : type.count;

export function costOf({ op, type, args }: Inst): number {
  if (hasTrait(op, Trait.Free) || type.opaque) return 0;
  if (hasTrait(op, Trait.ImageLookup)) return IMAGE_LOOKUP;
  if (op === Op.Load) return 1;
  // A reduction or product has fewer lanes than it reads.
  const lanes = Math.max(lanesOf(type), args.length > 0 ? lanesOf(args[0].type) : 0);
  if (hasTrait(op, Trait.IntegerDivision)) return lanes * INTEGER_DIVISION;
  return hasTrait(op, Trait.Costly) || op === Op.FDiv ? lanes * TRANSCENDENTAL : lanes;
}
