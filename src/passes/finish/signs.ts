// Most of SPIR-V's integer instructions take their sign from the opcode, and accept either type. That saves the casts
// between int and uint.

import { bitsOf, isInteger } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Inst, Opcode } from "../../ir/instruction.js";
import { Trait } from "../../ir/opcode-table.js";
import { hasTrait } from "../../ir/opcodes.js";
import { redefine, replaceIfSmaller } from "./uses.js";

/** `value` is a Bitcast. */
function isSignCast(value: Inst): boolean {
  const from = value.args[0].type;
  const to = value.type;
  return isInteger(from.scalar) && isInteger(to.scalar) && bitsOf(from.scalar) === bitsOf(to.scalar);
}

function takesEitherSign(op: Opcode, operand: number): boolean {
  switch (op) {
    case Op.ConvertSToF:
    case Op.ConvertUToF:
    case Op.AccessChain:
    case Op.ImageFetch:
    case Op.ImageQuerySizeLod:
      return true;
    case Op.ImageRead:
    case Op.ImageWrite:
    case Op.VectorExtractDynamic:
      return operand === 1;
    default:
      return hasTrait(op, Trait.AnySign | Trait.IntegerComparison);
  }
}

export function dropSignCasts(inst: Inst): void {
  for (let i = 0; i < inst.args.length; i++) {
    const arg = inst.args[i];
    if (arg.op === Op.Bitcast && isSignCast(arg) && takesEitherSign(inst.op, i))
      redefine(inst, inst.op, inst.args.with(i, arg.args[0]), inst.literals);
  }
  if (inst.op !== Op.Bitcast || !isSignCast(inst)) return;
  const operand = inst.args[0];
  if (operand.uses !== 1 || !hasTrait(operand.op, Trait.AnySign | Trait.ImageQuery)) return;
  operand.type = inst.type;
  replaceIfSmaller(inst, operand);
}
