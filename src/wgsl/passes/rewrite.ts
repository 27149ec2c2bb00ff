// The rewriting walk that the WGSL passes share, and their questions about instructions.
import { Op } from "../../grammar/enums.generated.js";
import { Builder } from "../../ir/builder.js";
import type { Block, Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";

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
  }
}

/** What a pointer or handle was derived from: a variable, unless legalization failed. */
export function rootOf(value: Inst): Inst {
  let root = value;
  while (root.type.opaque && root.op !== Op.Variable && root.args.length > 0) root = root.args[0];
  return root;
}

/** The indices from a pointer's variable down to it. */
export function indicesOf(pointer: Inst): Inst[] {
  if (pointer.op === Op.CopyObject) return indicesOf(pointer.args[0]);
  return pointer.op === Op.AccessChain ? indicesOf(pointer.args[0]).concat(pointer.args.slice(1)) : [];
}

export const isAtomic = ({ op }: Inst): boolean =>
  (op >= Op.AtomicLoad && op <= Op.AtomicXor) ||
  op === Op.AtomicFAddEXT ||
  op === Op.AtomicFMinEXT ||
  op === Op.AtomicFMaxEXT;

export const isSubgroupOperation = ({ op }: Inst): boolean =>
  op >= Op.GroupNonUniformElect && op <= Op.GroupNonUniformQuadSwap;
