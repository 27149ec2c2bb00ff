// Walks over instructions.
import { Op } from "../grammar/enums.generated.js";
import { Builder } from "./builder.js";
import type { Block, Inst } from "./instruction.js";
import type { IrFunction, Module } from "./module.js";

/** `visit` sees each instruction before those inside it. */
export function forEachInst({ insts }: Block, visit: (inst: Inst) => void): void {
  for (let i = 0; i < insts.length; i++) {
    const { blocks } = insts[i];
    visit(insts[i]);
    for (let j = 0; j < blocks.length; j++) forEachInst(blocks[j], visit);
  }
}

/** The same for the body of `root`, and once for that of every function that it reaches. */
export function forEachReached(root: IrFunction, visit: (inst: Inst) => void): void {
  const functions = new Set<IrFunction>().add(root);
  for (const { body } of functions) {
    forEachInst(body, (inst) => {
      visit(inst);
      if (inst.callee) functions.add(inst.callee);
    });
  }
}

/** Gives the instruction itself to keep it. Else it has built what replaces it, and gives its value, if it has one. */
export type Rewriter = (inst: Inst, builder: Builder) => Inst | null;

export function rewrite(module: Module, rewriter: Rewriter): void {
  for (const func of module.functions) {
    const builder = new Builder(module, func.body, func.variables);
    const replacements = new Map<Inst, Inst>();
    const rewriteBlock = (block: Block): void => {
      const insts = block.insts;
      block.insts = [];
      for (const inst of insts) {
        for (let i = 0; replacements.size > 0 && i < inst.args.length; i++) {
          inst.args[i] = replacements.get(inst.args[i]) ?? inst.args[i];
        }
        builder.block = block;
        builder.pos = inst.pos;
        const result = rewriter(inst, builder);
        if (result === inst) block.insts.push(inst);
        else if (result !== null) replacements.set(inst, result);
        inst.blocks.forEach(rewriteBlock);
      }
    };
    rewriteBlock(func.body);
    if (module.debug) for (const [old, value] of replacements) module.debug.replaced.set(old, value);
  }
}

/** The variable, parameter or address that a pointer is a part of. */
export function rootOf(pointer: Inst): Inst {
  let root = pointer;
  while (root.op === Op.AccessChain) root = root.args[0];
  return root;
}
