// Turns a swept draft into blocks.
import { Op } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst, NO_ARGS } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { type Draft, type Meeting, resolve, settled } from "../draft/draft.js";
import { isConstruct } from "../draft/effects.js";

export function assemble(draft: Draft, func: IrFunction): void {
  for (const inst of draft.insts) {
    if (inst.mark === 0 || inst.op === Op.Nop || inst.home === null) continue;
    if (isConstruct(inst.op)) inst.args = inst.op === Flow.If || inst.op === Flow.Switch ? [inst.args[0]] : [];
    settled(inst.home).insts.push(inst);
  }
  for (const meeting of draft.meetings) if (meeting.construct.mark !== 0) passValues(meeting);
  func.body = draft.body;
  func.params = draft.params;
  func.variables = draft.variables.filter((variable) => variable.mark !== 0);
  for (const variable of func.variables) variable.results = NO_ARGS;
}

function passValues(meeting: Meeting): void {
  const { construct, block, phis, jumps } = meeting;
  if (phis.length === 0) return;
  if (block === null) construct.results = phis;
  else block.params = phis;
  const first = meeting.entered ? 1 : 0;
  if (meeting.entered) for (const phi of phis) construct.args.push(resolve(phi.args[0]));
  for (let i = 0; i < jumps.length; i++) jumps[i].args = phis.map((phi) => resolve(phi.args[first + i]));
  for (const phi of phis) {
    phi.args = NO_ARGS;
    phi.target = null;
  }
}

/** Gives a loop its tests back: each If that does nothing but leave the loop unless its condition holds. */
export function restoreLoopTests(loop: Inst): void {
  for (const block of loop.blocks) {
    const { insts } = block;
    for (let i = 0; i < insts.length; i++) {
      const inst = insts[i];
      if (inst.op !== Flow.If || inst.results.length > 0) continue;
      const [staying, leaving] = inst.blocks;
      const exit = leaving.insts[leaving.insts.length - 1];
      if (staying.insts[0].target !== inst || exit.op !== Flow.Exit || exit.target !== loop) continue;
      if (block === loop.blocks[0] && leaving.insts.length > 1) continue;
      exit.op = Flow.ExitUnless;
      exit.args = inst.args.concat(exit.args);
      insts[i] = exit;
      if (block === loop.blocks[1]) moveTestToEnd(block, i, leaving);
    }
  }
}

/** All that comes after the test, or on its way out, only takes values apart, so it can come first. */
function moveTestToEnd(continuing: Block, at: number, leaving: Block): void {
  const { insts } = continuing;
  if (at === insts.length - 2 && leaving.insts.length === 1) return;
  insts.splice(at, 1);
  continuing.insts = insts.slice(0, -1).concat(leaving.insts, insts.slice(-1));
}
