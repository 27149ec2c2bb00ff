// Checks the invariants of instruction.ts, for tests. Types of ordinary operands are left to spirv-val.

import { type Block, Flow, type Inst } from "./instruction.js";
import type { IrFunction, Module } from "./module.js";
import { hasRow, isTerminator } from "./opcodes.js";
import { opcodeName } from "./text.js";

/** Every fault found. A legalized module must be legal too. */
export function verify(module: Module): string[] {
  return module.functions.flatMap((func) => new Verifier(module, func).faults);
}

class Verifier {
  readonly faults: string[] = [];
  private readonly visible: Set<unknown>;
  /** The constructs around the current instruction, outermost first, and which block of each it is in. */
  private readonly around: { readonly construct: Inst; readonly index: number }[] = [];

  constructor(
    private readonly module: Module,
    private readonly func: IrFunction,
  ) {
    this.visible = new Set([...module.declarations, ...func.params, ...func.variables]);
    this.block(func.body);
  }

  private require(holds: boolean, inst: Inst, fault: string): void {
    if (!holds) this.faults.push(`${this.func.name}: ${opcodeName(inst.op)} %${inst.id} ${fault}`);
  }

  private block(block: Block): void {
    for (const [i, inst] of block.insts.entries()) {
      const isLast = i === block.insts.length - 1;
      this.require(isTerminator(inst.op) === isLast, inst, isLast ? "cannot end a block" : "must end its block");
      this.require(hasRow(inst.op), inst, "has no row in the table of opcodes");
      for (const arg of inst.args) this.require(this.visible.has(arg), inst, `cannot see %${arg.id}`);
      if (inst.target !== null) this.jump(inst, inst.target, block.insts.at(i + 1));
      if (inst.blocks.length > 0) this.construct(inst);
      for (const value of [inst, ...inst.results]) this.visible.add(value);
    }
    for (const inst of block.insts) for (const value of [inst, ...inst.results]) this.visible.delete(value);
  }

  private construct(construct: Inst): void {
    const { op, args, blocks } = construct;
    const carried = op === Flow.Loop ? blocks[0].params : [];
    if (op === Flow.Loop) this.passes(construct, args, carried);
    if (op === Flow.Switch) {
      const params = blocks.flatMap((block) => block.params);
      this.passes(construct, args.slice(1), params);
      this.require(blocks.filter((block) => block.isDefault).length === 1, construct, "needs one default");
    }
    if (this.module.isLegalized) {
      this.require(op !== Flow.Region, construct, "is not legal");
      const phis = construct.results.concat(blocks.flatMap((block) => block.params));
      this.require(!phis.some((phi) => phi.type.opaque), construct, "has a phi of a resource");
    }
    for (const [index, block] of blocks.entries()) {
      this.require(block.insts.length > 0, construct, "has a block that is empty");
      const params = carried.concat(block.params);
      for (const param of params) this.visible.add(param);
      this.around.push({ construct, index });
      this.block(block);
      this.around.pop();
      for (const param of params) this.visible.delete(param);
    }
  }

  private jump(jump: Inst, target: Inst, next: Inst | undefined): void {
    const level = this.around.findLastIndex(({ construct }) => construct === target);
    this.require(level >= 0, jump, "is outside its target");
    if (level < 0) return;
    const { index } = this.around[level];
    const crossed = this.around.slice(level + 1).map(({ construct }) => construct.op);
    if (jump.op === Flow.Exit) {
      this.passes(jump, jump.args, target.results);
      const isBreak = !this.module.isLegalized || crossed.every((op) => op === Flow.If);
      this.require(target.op === Flow.If ? crossed.length === 0 : isBreak, jump, "leaves too many constructs");
    } else if (jump.op === Flow.Continue) {
      this.passes(jump, jump.args, target.blocks[1].params);
      this.require(index === 0 && !crossed.includes(Flow.Loop), jump, "is not in its loop's body");
    } else {
      this.require(crossed.length === 0, jump, "is not directly in its target");
      if (jump.op === Flow.ExitUnless) {
        this.passes(jump, jump.args.slice(1), target.results);
        this.require(index === 0 || next?.op === Flow.Repeat, jump, "is not just before the Repeat");
      } else this.passes(jump, jump.args, target.blocks[jump.op === Flow.Repeat ? 0 : index + 1].params);
    }
  }

  private passes(inst: Inst, values: readonly Inst[], params: readonly Inst[]): void {
    const fits =
      values.length === params.length && values.every(({ type }, i) => type.opaque || type === params[i].type);
    this.require(fits, inst, "passes the wrong values");
  }
}
