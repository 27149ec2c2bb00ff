// Changes to a swept draft that keep its use counts right. A `liveLanes` of 0 means dead, so an instruction made for a
// replacement that is then turned down needs no cleaning up.
import { Op } from "../../grammar/enums.generated.js";
import { type Inst, NO_LITERALS, type Opcode } from "../../ir/instruction.js";
import { Effect } from "../../ir/opcode-table.js";
import { effectOf } from "../../ir/opcodes.js";
import { ALL_LANES } from "./liveness.js";

/** Counts a use. Gives the number of instructions that this brings to life. */
function retain(value: Inst): number {
  if (value.home === null || value.uses++ > 0 || value.liveLanes !== 0) return 0;
  value.liveLanes = ALL_LANES;
  return 1 + retainAll(value.args);
}

/** Takes a use back. Gives the number of instructions that die of it. */
function release(value: Inst): number {
  if (value.home === null || --value.uses > 0) return 0;
  if (value.op !== Op.Load && effectOf(value.op) !== Effect.Pure) return 0;
  value.liveLanes = 0;
  return 1 + releaseAll(value.args);
}

function retainAll(values: readonly Inst[]): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) count += retain(values[i]);
  return count;
}

function releaseAll(values: readonly Inst[]): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) count += release(values[i]);
  return count;
}

export function remove(inst: Inst): void {
  inst.liveLanes = 0;
  releaseAll(inst.args);
}

/** Changes an instruction in place, so that its users need not change. */
export function redefine(inst: Inst, op: Opcode, args: Inst[], literals: readonly number[] = NO_LITERALS): void {
  const old = inst.args;
  retainAll(args);
  inst.op = op;
  inst.args = args;
  inst.literals = literals;
  releaseAll(old);
}

/** Lets `next` stand for `inst` if that saves more than `margin` instructions. Tells whether it did. */
export function replaceIfSmaller(inst: Inst, next: Inst, margin = 0): boolean {
  if (next === inst) return false;
  const saved = 1 - retain(next) + releaseAll(inst.args);
  if (saved <= margin) {
    retainAll(inst.args);
    release(next);
    return false;
  }
  if (next.home !== null) next.uses += inst.uses - 1;
  inst.replacement = next;
  inst.liveLanes = 0;
  return true;
}
