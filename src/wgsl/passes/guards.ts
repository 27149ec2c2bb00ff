// Builds the code that runs an instruction only where a condition holds.

import { Op } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import { type Block, Flow, Inst, NO_ARGS } from "../../ir/instruction.js";
import { zeroOf } from "../../passes/draft/values.js";
import { hasSideEffect } from "./queries.js";

/** How many instructions back a guard is looked for, to share it. */
const LOOKBACK = 32;

const touchesMemory = (inst: Inst): boolean =>
  hasSideEffect(inst) || inst.op === Op.ImageRead || (inst.op === Op.Load && !inst.type.opaque);

export class Guards {
  private readonly shareable = new Set<Inst>();

  constructor(private readonly builder: Builder) {}

  /** Appends `inst` under the condition. Gives its value, which is zero where it did not run, or null if it has none. */
  run(condition: Inst, inst: Inst): Inst | null {
    const { builder } = this;
    const { insts } = builder.block;
    const append = (): Inst => {
      builder.block.insts.push(inst);
      return inst;
    };
    if (inst.type.op !== Op.TypeVoid)
      return builder.branch(condition, append, () => zeroOf(builder.constants, inst.type));
    const at = this.lastGuard(builder.block, condition);
    if (at >= 0) {
      const [guard] = insts.splice(at, 1);
      guard.blocks[0].insts.splice(-1, 0, inst);
      insts.push(guard);
      return null;
    }
    const inner = (): null => {
      append();
      return null;
    };
    builder.branch(condition, inner, () => null);
    this.shareable.add(insts[insts.length - 1]);
    return null;
  }

  /** Appends a construct under the condition. Gives what stands for its results, which are zero where it did not run. */
  runConstruct(condition: Inst, construct: Inst): Inst[] {
    const { builder } = this;
    const { results } = construct;
    this.run(condition, construct);
    const guard = builder.block.insts[builder.block.insts.length - 1];
    if (results.length === 0) return results;
    this.shareable.delete(guard);
    const [ran, skipped] = guard.blocks.map(({ insts }) => insts[insts.length - 1]);
    ran.args = results.slice();
    skipped.args = results.map(({ type }) => zeroOf(builder.constants, type));
    guard.results = results.map(({ type }) => new Inst(Op.Phi, type, NO_ARGS, builder.module.newId()));
    return guard.results;
  }

  /** The index of a guard of the same condition that can move to the block's end, or -1. */
  private lastGuard({ insts }: Block, condition: Inst): number {
    for (let at = insts.length - 1; at >= Math.max(insts.length - LOOKBACK, 0); at--) {
      const inst = insts[at];
      if (inst.op === Flow.If && inst.args[0] === condition && this.shareable.has(inst)) return at;
      if (touchesMemory(inst)) break;
    }
    return -1;
  }
}
