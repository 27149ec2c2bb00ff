// The last step: merges instructions with operands that nothing else uses. It needs the counts of a sweep.
import { Glsl, Op } from "../../grammar/enums.generated.js";
import { isConstant } from "../../ir/constants.js";
import { type Inst, InstFlag, NO_LITERALS, type Opcode } from "../../ir/instruction.js";
import type { Draft } from "../draft/draft.js";
import { Effect, effectOf } from "../draft/effects.js";
import { fold } from "../simplify/fold.js";

export function combine(draft: Draft): void {
  for (const inst of draft.insts) {
    switch (inst.op) {
      case Op.FAdd:
      case Op.FSub:
        if (!draft.settings.strictFloats && draft.settings.emit === "spirv") fuseMultiplyAdd(draft, inst);
        break;
      case Op.CompositeExtract:
        narrowExtraction(inst);
        break;
    }
  }
}

/** Gives an instruction a new meaning, and drops the operands that it was the last to use. */
export function rewrite(inst: Inst, op: Opcode, args: Inst[], literals: readonly number[] = NO_LITERALS): void {
  const old = inst.args;
  for (const arg of args) if (arg.home !== null) arg.uses++;
  inst.op = op;
  inst.args = args;
  inst.literals = literals;
  for (const arg of old) release(arg);
}

function release(value: Inst): void {
  if (value.home === null || --value.uses > 0 || value.op === Op.Phi || value.op === Op.Variable) return;
  if (value.op !== Op.Load && effectOf(value.op) !== Effect.Pure) return;
  value.op = Op.Nop;
  for (const arg of value.args) release(arg);
}

const isLooseProduct = (value: Inst): boolean =>
  value.op === Op.FMul && value.uses === 1 && !(value.flags & InstFlag.Precise);

function fuseMultiplyAdd(draft: Draft, sum: Inst): void {
  if (sum.flags & InstFlag.Precise) return;
  const left = sum.args[0];
  const right = sum.args[1];
  const negated = (constant: Inst): Inst | undefined =>
    isConstant(constant) ? fold(draft.constants, Op.FNegate, constant.type, [constant]) : undefined;
  const addend = isLooseProduct(left) ? (sum.op === Op.FAdd ? right : negated(right)) : undefined;
  if (addend) rewrite(sum, Glsl.Fma, [left.args[0], left.args[1], addend]);
  else if (isLooseProduct(right)) {
    const factor = sum.op === Op.FAdd ? right.args[1] : negated(right.args[1]);
    if (factor) rewrite(sum, Glsl.Fma, [right.args[0], factor, left]);
  }
}

function narrowExtraction(inst: Inst): void {
  const whole = inst.args[0];
  if (whole.op === Op.CompositeExtract) rewrite(inst, inst.op, [whole.args[0]], whole.literals.concat(inst.literals));
}
