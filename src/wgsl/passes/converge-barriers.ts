// Brings every thread of the group to every barrier, as WGSL demands. The branches around a barrier are predicated:
// all threads walk through both sides, each with a flag that says whether it is active, and only what has an effect
// stays under a condition. A thread that returns early or skips an iteration just becomes inactive.
// Needs: legal IR of a compute entry point, and its uniformity analysis.
// Guarantees: each barrier is under uniform conditions only. Active threads do what they did before, in that order.

import { remember } from "../../base/maps.js";
import { LoopControl, Op, Scope } from "../../grammar/enums.generated.js";
import { Builder } from "../../ir/builder.js";
import { Block, Details, Flow, Inst, NO_ARGS } from "../../ir/instruction.js";
import type { IrFunction, Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";
import { forEachInst } from "../../ir/visit.js";
import { zeroOf } from "../../passes/draft/values.js";
import { isWrittenAsLiteral } from "../literals.js";
import { Guards } from "./guards.js";
import { hasSideEffect, isBarrier, isSubgroupOperation } from "./queries.js";
import { type Summary, summarize } from "./summaries.js";
import type { UniformityAnalysis } from "./uniformity.js";

export function convergeBarriers(module: Module, func: IrFunction, analysis: UniformityAnalysis): void {
  new Predicator(module, func, analysis).run();
}

/** A jump that has been removed: the threads that took it, and the values that it passed. */
interface Edge {
  readonly active: Inst;
  readonly values: readonly Inst[];
}

const isOnlyForActiveThreads = (inst: Inst): boolean => hasSideEffect(inst) || isSubgroupOperation(inst);

class Predicator {
  private readonly builder: Builder;
  private readonly guards: Guards;
  private readonly summaries: ReadonlyMap<Inst, Summary>;
  private readonly replacements = new Map<Inst, Inst>();
  /** By their destination: a construct for its end, or a block for its start. */
  private readonly edges = new Map<Inst | Block, Edge[]>();
  /** All the values that each parameter of a loop can take, where that does not depend on which threads are active. */
  private readonly sources = new Map<Inst, readonly Inst[]>();
  /** The loop tests that all threads take together, and that therefore stay. */
  private readonly keptTests = new Set<Inst>();
  private readonly everyone: Inst;
  private readonly nobody: Inst;

  constructor(
    private readonly module: Module,
    private readonly func: IrFunction,
    private readonly analysis: UniformityAnalysis,
  ) {
    this.builder = new Builder(module, func.body, func.variables);
    this.guards = new Guards(this.builder);
    this.summaries = summarize(func.body, analysis.divergentBarriers);
    this.everyone = module.constants.bool(true);
    this.nobody = module.constants.bool(false);
  }

  /** What follows the last barrier keeps its form. */
  run(): void {
    const { builder, func } = this;
    const { insts } = func.body;
    const end = insts.findLastIndex((inst) => this.summaries.get(inst)?.hasBarrier) + 1;
    func.body.insts = [];
    const active = this.convert(insts.slice(0, end), this.everyone, undefined);
    for (const inst of insts.slice(end, -1)) this.keep(inst, isOnlyForActiveThreads(inst) ? active : this.everyone);
    builder.effect(Op.Return, NO_ARGS);
  }

  /** Appends the instructions to the current block. Gives the threads that are active after them. */
  private convert(insts: readonly Inst[], entering: Inst, next: Block | undefined): Inst {
    let active = entering;
    for (const inst of insts) {
      this.builder.pos = inst.pos;
      this.replaceOperands(inst);
      if (inst.blocks.length > 0) active = this.construct(inst, active);
      else if (this.keptTests.has(inst) || isBarrier(inst)) this.keep(inst, this.everyone);
      else if (inst.target) active = this.jump(inst, inst.target, active, next);
      else if (inst.op === Op.Return || inst.op === Op.Unreachable) active = this.nobody;
      else this.keep(inst, isOnlyForActiveThreads(inst) ? active : this.everyone);
    }
    return active;
  }

  private replaceOperands(inst: Inst): void {
    const { replacements } = this;
    if (inst.args.some((arg) => replacements.has(arg))) inst.args = inst.args.map((a) => replacements.get(a) ?? a);
  }

  /** Appends an instruction as it is, for the given threads to run. */
  private keep(inst: Inst, threads: Inst): void {
    this.replaceOperands(inst);
    for (const block of inst.blocks) forEachInst(block, (inner) => this.replaceOperands(inner));
    if (threads === this.everyone) this.builder.block.insts.push(inst);
    else if (inst.blocks.length > 0) this.replace(inst.results, this.guards.runConstruct(threads, inst));
    else {
      const value = this.guards.run(threads, inst);
      if (value) this.replacements.set(inst, value);
    }
  }

  private replace(params: readonly Inst[], values: readonly Inst[]): void {
    for (const [i, param] of params.entries()) this.replacements.set(param, values[i]);
  }

  private jump({ op, args }: Inst, target: Inst, active: Inst, next: Block | undefined): Inst {
    if (op === Flow.ExitUnless) {
      this.addEdge(target, this.and(active, this.not(args[0])), args.slice(1));
      return this.and(active, args[0]);
    }
    if (op === Flow.Continue) this.addEdge(target.blocks[1], active, args);
    else if (op === Flow.Repeat) this.addEdge(target.blocks[0], active, args);
    else this.addEdge(op === Flow.Fallthrough && next ? next : target, active, args);
    return this.nobody;
  }

  private addEdge(destination: Inst | Block, active: Inst, values: readonly Inst[]): void {
    (this.edges.get(destination) ?? remember(this.edges, destination, [])).push({ active, values });
  }

  /** Joins the edges to a destination that takes values like `params`, and forgets them. */
  private merge(destination: Inst | Block, params: readonly Inst[]): Edge {
    const nothing = { active: this.nobody, values: params.map(({ type }) => zeroOf(this.module.constants, type)) };
    const [first = nothing, ...rest] = this.edges.get(destination) ?? [];
    this.edges.delete(destination);
    return rest.reduce(
      (joined, { active, values }) => ({
        active: this.or(joined.active, active),
        values: values.map((value, i) => this.select(active, value, joined.values[i])),
      }),
      first,
    );
  }

  private construct(inst: Inst, active: Inst): Inst {
    const summary = this.summaries.get(inst);
    if (!summary) throw new Error("a construct has no summary");
    const { escapes, hasBarrier, hasDivergentBarrier, acts } = summary;
    if (!escapes && !(active === this.everyone ? hasDivergentBarrier : hasBarrier)) {
      this.keep(inst, acts ? active : this.everyone);
      return active;
    }
    if (inst.op === Flow.Loop) return this.loop(inst, active, summary);
    if (inst.op === Flow.If && !escapes && this.isUniform(inst.args[0])) {
      for (const arm of inst.blocks) this.convertInPlace(arm, active, Flow.Exit, inst, inst);
      this.builder.block.insts.push(inst);
      return active;
    }
    if (inst.op === Flow.If) this.flattenIf(inst, active);
    else this.flattenSwitch(inst, active);
    const after = this.merge(inst, inst.results);
    this.replace(inst.results, after.values);
    return escapes ? after.active : active;
  }

  /** Converts a block of a construct that stays, and ends it with one jump in place of those to `destination`. */
  private convertInPlace(block: Block, active: Inst, op: Flow, construct: Inst, destination: Inst | Block): void {
    const { builder } = this;
    const outer = builder.block;
    const { insts } = block;
    block.insts = [];
    builder.block = block;
    this.convert(insts, active, undefined);
    const params = destination instanceof Block ? destination.params : destination.results;
    builder.jump(op, construct, [...this.merge(destination, params).values]);
    builder.block = outer;
  }

  private flattenIf({ args: [condition], blocks }: Inst, active: Inst): void {
    this.convert(blocks[0].insts, this.and(active, condition), undefined);
    this.convert(blocks[1].insts, this.and(active, this.not(condition)), undefined);
  }

  private flattenSwitch({ args: [selector, ...entries], blocks }: Inst, active: Inst): void {
    const { builder, nobody } = this;
    const equals = (label: Inst["value"]): Inst =>
      builder.emit(Op.IEqual, nobody.type, [selector, builder.constants.scalar(selector.type, label)]);
    const matches = blocks.map(({ cases }) => cases.map(equals).reduce((a, b) => this.or(a, b), nobody));
    const noMatch = this.not(matches.reduce((a, b) => this.or(a, b)));
    blocks.forEach((block, i) => {
      const chosen = block.isDefault ? this.or(matches[i], noMatch) : matches[i];
      this.addEdge(block, this.and(active, chosen), entries.splice(0, block.params.length));
      const start = this.merge(block, block.params);
      this.replace(block.params, start.values);
      this.convert(block.insts, start.active, blocks[i + 1]);
    });
  }

  private loop(loop: Inst, active: Inst, summary: Summary): Inst {
    const [body, continuing] = loop.blocks;
    const { soleTest, continues } = summary;
    const repeat = continuing.insts.at(-1);
    if (repeat?.op === Flow.Repeat) {
      for (const [i, param] of body.params.entries()) this.sources.set(param, [loop.args[i], repeat.args[i]]);
    }
    if (continues.length === 1) {
      for (const [i, param] of continuing.params.entries()) this.sources.set(param, [continues[0].args[i]]);
    }
    if (!soleTest || !this.isUniform(soleTest.args[0])) return this.loopWhileAnyIsActive(loop, active, summary);
    this.keptTests.add(soleTest);
    this.convertInPlace(body, active, Flow.Continue, loop, continuing);
    this.convertInPlace(continuing, active, Flow.Repeat, loop, body);
    // If no thread would have entered the loop, nothing says that it ends.
    this.keep(loop, active === this.everyone ? active : this.vote(active));
    return active;
  }

  /** The new loop also carries who is still in the old one, who has left it at its end, and the results of those. */
  private loopWhileAnyIsActive(old: Inst, active: Inst, { hasBarrier, escapes }: Summary): Inst {
    const { builder, nobody } = this;
    const [oldBody, oldContinuing] = old.blocks;
    const outer = builder.block;
    const zeros = old.results.map(({ type }) => zeroOf(builder.constants, type));
    const loop = builder.effect(Flow.Loop, [...old.args, active, nobody, ...zeros], [LoopControl.None]);
    const [body, continuing] = [new Block(0), new Block(0)];
    const looping = this.phi(nobody.type, "looping");
    const outcome = [this.phi(nobody.type, "finished"), ...old.results.map(({ type }) => this.phi(type))];
    body.params = [...oldBody.params, looping, ...outcome];
    continuing.params = body.params.map(({ type }) => this.phi(type));
    loop.blocks = [body, continuing];
    loop.results = [this.phi(nobody.type), ...old.results];
    builder.block = body;
    builder.jump(Flow.ExitUnless, loop, [hasBarrier ? this.vote(looping) : looping, ...outcome]);
    this.addEdge(old, outcome[0], outcome.slice(1));
    this.convert(oldBody.insts, looping, undefined);
    const continued = this.merge(oldContinuing, oldContinuing.params);
    this.replace(oldContinuing.params, continued.values);
    this.convert(oldContinuing.insts, continued.active, undefined);
    const repeated = this.merge(oldBody, oldBody.params);
    const left = this.merge(old, old.results);
    builder.jump(Flow.Continue, loop, [...repeated.values, repeated.active, left.active, ...left.values]);
    builder.block = continuing;
    builder.jump(Flow.Repeat, loop, continuing.params.slice());
    builder.block = outer;
    return escapes ? loop.results[0] : active;
  }

  /** Whether all threads will have the same value, now that they all compute it. */
  private isUniform(root: Inst): boolean {
    const reached = new Set([root]);
    for (const original of reached) {
      const value = this.replacements.get(original) ?? original;
      if (isWrittenAsLiteral(value) || this.analysis.isUniform(value)) continue;
      const operands = this.sources.get(value) ?? value.args;
      if (value.op === Op.Variable || isOnlyForActiveThreads(value) || operands.length === 0) return false;
      for (const operand of operands) reached.add(operand);
    }
    return true;
  }

  /** Whether the flag is set in any thread of the group. */
  private vote(flag: Inst): Inst {
    return this.builder.emit(Op.GroupNonUniformAny, flag.type, [this.module.constants.uint(Scope.Workgroup), flag]);
  }

  private phi(type: IrType, name?: string): Inst {
    const phi = new Inst(Op.Phi, type, NO_ARGS, this.module.newId());
    if (name) phi.details = new Details(name);
    return phi;
  }

  private select(condition: Inst, whenTrue: Inst, whenFalse: Inst): Inst {
    if (whenTrue === whenFalse || whenFalse.op === Op.Undef || condition === this.everyone) return whenTrue;
    if (whenTrue.op === Op.Undef || condition === this.nobody) return whenFalse;
    return this.builder.emit(Op.Select, whenTrue.type, [condition, whenTrue, whenFalse]);
  }

  private not(flag: Inst): Inst {
    if (flag.op === Op.Constant) return flag === this.nobody ? this.everyone : this.nobody;
    return flag.op === Op.LogicalNot ? flag.args[0] : this.builder.emit(Op.LogicalNot, flag.type, [flag]);
  }

  private and(a: Inst, b: Inst): Inst {
    if (a === this.everyone || b === this.nobody) return b;
    return b === this.everyone || a === this.nobody ? a : this.builder.emit(Op.LogicalAnd, a.type, [a, b]);
  }

  private or(a: Inst, b: Inst): Inst {
    if (a === this.nobody || b === this.everyone) return b;
    return b === this.nobody || a === this.everyone ? a : this.builder.emit(Op.LogicalOr, a.type, [a, b]);
  }
}
