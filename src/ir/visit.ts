// Walks over instructions.
import type { Block, Inst } from "./instruction.js";
import type { IrFunction } from "./module.js";

/** `visit` sees each instruction before those inside it. */
export function forEachInst(block: Block, visit: (inst: Inst) => void): void {
  for (const inst of block.insts) {
    visit(inst);
    for (const inner of inst.blocks) forEachInst(inner, visit);
  }
}

/** The same for the body of `root`, and once for that of every function that it reaches. */
export function forEachReached(root: IrFunction, visit: (inst: Inst) => void): void {
  const functions = new Set([root]);
  for (const { body } of functions) {
    forEachInst(body, (inst) => {
      visit(inst);
      if (inst.callee) functions.add(inst.callee);
    });
  }
}
