// WGSL takes a barrier only where it can prove that the whole workgroup arrives. This makes the same proof, but also
// knows that all threads get one value when they read the same place in shared memory. It finds the conditions that
// are uniform only for that reason, which must be passed through `workgroupUniformLoad`, and refuses a barrier that
// some threads may miss.

import { Abort } from "../../base/diagnostics.js";
import { remember } from "../../base/maps.js";
import { BuiltIn, Decoration, Op, StorageClass } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import * as messages from "../messages.js";
import type { Resources } from "../resources.js";
import { decorationOf, type Unit } from "../unit.js";
import { receiversOf } from "./name-values.js";
import { isAtomic, isSubgroupOperation, rootOf } from "./queries.js";

const enum Spread {
  Uniform,
  /** Uniform, but WGSL cannot tell. */
  Shared,
  Varying,
}

/** A value, a variable's contents, or the set of threads that reach some point. */
class Fact {
  spread = Spread.Uniform;
  readonly dependents: Fact[] = [];
  /** Of a point: the points that lead to it, and the instruction whose condition chose it. */
  readonly earlier: Fact[] = [];
  branch: Inst | null = null;

  dependOn(other: Fact): Fact {
    other.dependents.push(this);
    return this;
  }

  follow(point: Fact): Fact {
    this.earlier.push(point);
    return this.dependOn(point);
  }
}

export const isBarrier = ({ op }: Inst): boolean => op === Op.ControlBarrier || op === Op.MemoryBarrier;

/** Gives the If, Switch and ExitUnless instructions whose conditions WGSL must be shown to be uniform. */
export function findSharedConditions(unit: Unit, func: IrFunction, resources: Resources): Set<Inst> {
  return new Analysis(unit, resources).run(func);
}

class Analysis {
  private readonly facts = new Map<Inst, Fact>();
  private readonly sources: Fact[] = [];
  /** The points that lead to a barrier, each with one such barrier. */
  private readonly barriers = new Map<Fact, Inst>();
  private readonly depths = new Map<Inst, number>();
  /** The depth of the outermost construct that a jump seen so far leaves. A return leaves depth 0. */
  private outermostLeft = Number.POSITIVE_INFINITY;

  constructor(
    private readonly unit: Unit,
    private readonly resources: Resources,
  ) {}

  run(func: IrFunction): Set<Inst> {
    this.block(func.body, new Fact(), 1, undefined);
    for (let fact = this.sources.pop(); fact !== undefined; fact = this.sources.pop()) {
      for (const dependent of fact.dependents) this.raise(dependent, fact.spread);
    }
    const shared = new Set<Inst>();
    const { barriers } = this;
    for (const [{ earlier, branch }, barrier] of barriers) {
      for (const point of earlier) if (!barriers.has(point)) barriers.set(point, barrier);
      if (!branch) continue;
      const { spread } = this.factOf(branch.args[0]);
      if (spread === Spread.Varying) this.refuse(barrier, branch);
      if (spread === Spread.Shared) shared.add(branch);
    }
    return shared;
  }

  private refuse(barrier: Inst, branch: Inst): never {
    const { diagnostics } = this.unit.session;
    diagnostics
      .report(messages.divergentBarrier, barrier.pos)
      .note(branch.pos, "threads can take different paths here");
    throw new Abort();
  }

  private raise(fact: Fact, spread: Spread): void {
    if (fact.spread >= spread) return;
    fact.spread = spread;
    this.sources.push(fact);
  }

  private factOf(value: Inst): Fact {
    let fact = this.facts.get(value);
    if (fact === undefined) {
      fact = remember(this.facts, value, new Fact());
      if (value.op === Op.Variable) this.raise(fact, this.spreadOfVariable(value));
    }
    return fact;
  }

  private spreadOfVariable(variable: Inst): Spread {
    if (variable.type.storage === StorageClass.Function) return Spread.Uniform;
    if (variable.type.storage !== StorageClass.Input)
      return this.resources.isWritable(variable) ? Spread.Shared : Spread.Uniform;
    const builtIn = decorationOf(variable.details, Decoration.BuiltIn);
    if (builtIn === BuiltIn.WorkgroupId || builtIn === BuiltIn.NumWorkgroups) return Spread.Uniform;
    return builtIn === BuiltIn.SubgroupSize ? Spread.Shared : Spread.Varying;
  }

  /** Gives the point at the block's end. `next` is the block that it may fall into. */
  private block(block: Block, start: Fact, depth: number, next: Block | undefined): Fact {
    let point = start;
    for (const inst of block.insts) {
      if (inst.blocks.length > 0) point = this.construct(inst, point, depth);
      else if (inst.target !== null) point = this.jump(inst, inst.target, point, next);
      else if (inst.op === Op.Return) this.outermostLeft = 0;
      else if (isBarrier(inst)) this.barriers.set(point, this.barriers.get(point) ?? inst);
      else this.operation(inst, point);
    }
    return point;
  }

  private operation(inst: Inst, point: Fact): void {
    const { storage } = inst.args[0]?.type ?? inst.type;
    if (inst.op === Op.Store && storage !== StorageClass.Function && storage !== StorageClass.Private) return;
    const fact = this.factOf(inst.op === Op.Store ? rootOf(inst.args[0]) : inst);
    fact.dependOn(point);
    if (inst.op !== Op.ArrayLength) for (const arg of inst.args) fact.dependOn(this.factOf(arg));
    if (isAtomic(inst) || isSubgroupOperation(inst)) this.raise(fact, Spread.Varying);
  }

  private pass(values: readonly Inst[], params: readonly Inst[], point: Fact): void {
    params.forEach((param, i) => {
      this.factOf(param).dependOn(this.factOf(values[i])).dependOn(point);
    });
  }

  private branch(inst: Inst, point: Fact): Fact {
    const chosen = new Fact().follow(point);
    chosen.branch = inst;
    return chosen.dependOn(this.factOf(inst.args[0]));
  }

  private jump(inst: Inst, target: Inst, point: Fact, next: Block | undefined): Fact {
    this.outermostLeft = Math.min(this.outermostLeft, this.depths.get(target) ?? 0);
    if (inst.op === Flow.ExitUnless) {
      const chosen = this.branch(inst, point);
      this.pass(inst.args.slice(1), target.results, chosen);
      return chosen;
    }
    this.pass(inst.args, receiversOf(inst, target, next), point);
    return point;
  }

  /** The threads come together again after a construct, unless one of them can jump out past its end. */
  private construct(inst: Inst, before: Fact, depth: number): Fact {
    const leftBefore = this.outermostLeft;
    this.outermostLeft = Number.POSITIVE_INFINITY;
    this.depths.set(inst, depth);
    const end = inst.op === Flow.Loop ? this.loop(inst, before, depth) : this.selection(inst, before, depth);
    const after = this.outermostLeft >= depth ? before : end;
    this.outermostLeft = Math.min(this.outermostLeft, leftBefore);
    return after;
  }

  private loop(inst: Inst, before: Fact, depth: number): Fact {
    const [body, continuing] = inst.blocks;
    const head = new Fact().follow(before);
    this.pass(inst.args, body.params, head);
    return head.follow(this.block(continuing, this.block(body, head, depth + 1, undefined), depth + 1, undefined));
  }

  private selection(inst: Inst, before: Fact, depth: number): Fact {
    let start = this.branch(inst, before);
    const end = new Fact();
    const falls = fallsThrough(inst);
    this.pass(
      inst.args.slice(1),
      inst.blocks.flatMap((block) => block.params),
      start,
    );
    inst.blocks.forEach((block, i) => {
      const last = this.block(block, start, depth + 1, inst.blocks[i + 1]);
      end.follow(last);
      if (falls) start = last;
    });
    return end;
  }
}

export function fallsThrough(selection: Inst): boolean {
  return selection.blocks.some((block) => block.insts.at(-1)?.op === Flow.Fallthrough);
}
