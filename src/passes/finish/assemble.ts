// Turns a draft into blocks.
//
// Needs: a swept draft, which is of no use afterwards.
// Guarantees: a function that verifies once its regions are removed and `restoreLoopTests` has seen each of its loops.
import { appended, mapList } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst, NO_ARGS } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { type Draft, type PhiGroup, resolve, resolveBlock } from "../draft/draft.js";

/** Makes the draft the body of `func`, and returns its loops. */
export function assemble(draft: Draft, func: IrFunction): Inst[] {
  const { insts, phiGroups } = draft;
  let loops = NO_ARGS;
  for (let i = 0; i < insts.length; i++) {
    const inst = insts[i];
    const { op } = inst;
    if (inst.liveLanes === 0 || op === Op.Nop || inst.home === null) continue;
    if (op === Flow.Loop) loops = appended(loops, inst);
    const block = resolveBlock(inst.home);
    block.insts = appended(block.insts, inst);
  }
  for (let i = 0; i < phiGroups.length; i++) if (phiGroups[i].construct.liveLanes !== 0) passValues(phiGroups[i]);
  func.body = draft.body;
  func.params = draft.params;
  func.variables = [];
  for (const variable of draft.variables) if (variable.liveLanes !== 0) func.variables.push(variable);
  return loops;
}

function passValues(group: PhiGroup): void {
  const { construct, block, phis, jumps } = group;
  if (phis.length === 0) return;
  if (block === null) construct.results = phis;
  else block.params = phis;
  const first = group.entered ? 1 : 0;
  if (group.entered) for (const phi of phis) construct.args = appended(construct.args, resolve(phi.args[0]));
  for (let i = 0; i < jumps.length; i++) jumps[i].args = mapList(phis, (phi) => resolve(phi.args[first + i]));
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
      const staying = inst.blocks[0];
      const leaving = inst.blocks[1];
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
