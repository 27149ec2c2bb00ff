// The passes before this one build composites that the optimizer never sees, often only to have them taken apart.
// Needs: legal IR.
// Guarantees: no CompositeExtract takes a part that a constructor or a constant was given as an operand. Where
// only one lane of a read with a bounds check is used, only that lane is checked.

import { Op } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import type { Inst, Opcode } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import { partType } from "../../ir/types.js";
import { rewrite } from "../../ir/visit.js";
import { equals, zeroOf } from "../../passes/draft/values.js";
import { hasInstruction } from "./queries.js";
import { countUses } from "./usage.js";

const FOLDABLE: readonly Opcode[] = [Op.Select, Op.CompositeConstruct, Op.ConstantComposite, Op.ConstantNull];

export function foldExtracts(module: Module): void {
  if (!hasInstruction(module, ({ op, args }) => op === Op.CompositeExtract && FOLDABLE.includes(args[0].op))) return;
  for (const func of module.functions) countUses(func);
  rewrite(module, (inst, builder) => {
    if (inst.op !== Op.CompositeExtract) return inst;
    const [whole] = inst.args;
    if (whole.op === Op.Select && whole.uses === 1 && isCheckedRead(whole)) {
      const [inRange, read] = whole.args;
      return builder.select(inRange, builder.extract(read, inst.literals[0]), zeroOf(builder.constants, inst.type));
    }
    for (let part = knownPart(builder, inst); part; part = knownPart(builder, inst)) {
      if (inst.literals.length === 1) return part;
      inst.args = [part];
      inst.literals = inst.literals.slice(1);
    }
    return inst;
  });
}

const isCheckedRead = ({ type, args: [inRange, , otherwise] }: Inst): boolean =>
  type.op === Op.TypeVector &&
  inRange.type.count === 1 &&
  equals(otherwise, 0) &&
  !Object.is(otherwise.args[0].value, -0);

/** The part that the extraction's first index names. */
function knownPart(builder: Builder, { args: [whole], literals: [index] }: Inst): Inst | undefined {
  if (whole.op === Op.ConstantNull) return zeroOf(builder.constants, partType(whole.type, index));
  if (whole.op !== Op.CompositeConstruct && whole.op !== Op.ConstantComposite) return undefined;
  if (whole.type.op !== Op.TypeVector) return whole.args[index];
  // A vector may be built from shorter ones.
  let lane = index;
  for (const piece of whole.args) {
    if (lane < piece.type.count) return builder.extract(piece, lane);
    lane -= piece.type.count;
  }
  return undefined;
}
