// The forward walk, which does inlining, SSA construction, constant propagation and unrolling at once. It runs through
// a function as an interpreter would, and drafts all that cannot be known before run time. The function's instructions
// are called old, and the `replacement` of each is the draft's value for it.
//
// Needs: a function that verifies, and the survey of its module.
// Guarantees: the old instructions are unchanged but for `replacement`, so that they can be walked again. The draft
// means the same as the function, unless `plan.changed` is set, and then it must be thrown away.

import type { Diagnostics } from "../../base/diagnostics.js";
import { LIMITS, type Limit, limitExceeded } from "../../base/limits.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst, InstFlag, NO_ARGS } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { isInterpolation } from "../../ir/opcodes.js";
import { type DebugRound, Recorder } from "../debug/recorder.js";
import type { Draft } from "../draft/draft.js";
import { isHandle } from "../draft/values.js";
import type { Keeping } from "../keep.js";
import { compute } from "../simplify/compute.js";
import { walkExitUnless, walkIf, walkRegion, walkSwitch } from "./branches.js";
import { enterFunction, walkCall } from "./calls.js";
import { requireCoherence } from "./coherence.js";
import { Join } from "./join.js";
import { Locals } from "./locals.js";
import { walkLoop } from "./loops.js";
import type { Plan } from "./plan.js";
import { legalize } from "./resources.js";
import { Inlining, isLocalPointer, type Survey } from "./survey.js";

/** What every function of one round shares. */
export interface Round {
  readonly survey: Survey;
  readonly plan: Plan;
  readonly diagnostics: Diagnostics;
  /** If there are functions besides the entry points, the Private variables that must stay in memory. */
  readonly shared: ReadonlySet<Inst> | null;
  readonly isFirst: boolean;
  readonly keeping: Keeping;
  readonly debug: DebugRound | null;
}

/** Where to go on when an inlined call ends. */
interface Resumption {
  readonly insts: readonly Inst[];
  readonly next: number;
}

/** Most old instructions are loads, stores and calls that leave nothing behind. */
const STEPS_PER_INSTRUCTION = 4;
/** A write to one element of an array drafts the whole array anew. */
const OPERANDS_PER_INSTRUCTION = 32;

const SHORT_VOID_STEPS = 4000;

export const newValue = (old: Inst): Inst => old.replacement ?? old;

export function newValues(old: readonly Inst[]): Inst[] {
  if (old.length === 0) return NO_ARGS;
  if (old.length === 1) return [newValue(old[0])];
  if (old.length === 2) return [newValue(old[0]), newValue(old[1])];
  const values = old.slice();
  for (let i = 0; i < values.length; i++) values[i] = newValue(values[i]);
  return values;
}

export class Walker {
  readonly locals: Locals;
  /** For each old construct that is being walked, the join that its exits go to. */
  readonly exits = new Map<Inst, Join>();
  /** Where a return goes; null if it really returns. */
  returns: Join | null = null;
  /** The old loops around this point that stay loops. */
  readonly loops: Inst[] = [];
  /** Values to keep though unused, when the code is only being made legal. */
  readonly unused: Inst[] | null;
  /** Whether loops that ask for it are unrolled. */
  readonly unrolls: boolean;
  readonly recorder: Recorder | null;
  private readonly resumptions: Resumption[] = [];
  private depth = 0;
  private steps = 0;
  private voidSince = 0;

  constructor(
    readonly draft: Draft,
    readonly round: Round,
    func: IrFunction,
  ) {
    this.locals = new Locals(draft, round.survey, round.plan, round.shared, round.keeping.keepsVariables(func));
    this.unrolls = round.keeping.unrolls(func);
    this.recorder = round.debug && new Recorder(round.debug, draft, this.locals);
    this.unused = draft.settings.optimization === "legal" ? [] : null;
  }

  /** What counts towards the limit on instructions. */
  get work(): number {
    const { insts, phiCount, operandCount } = this.draft;
    const steps = (this.steps + this.locals.splitMembers) / STEPS_PER_INSTRUCTION;
    return Math.max(insts.length + phiCount, steps, operandCount / OPERANDS_PER_INSTRUCTION) | 0;
  }

  /**
   * Whether the rest is skipped. The first void attempt goes on only a little, in the hope that there is no more to
   * learn. Later ones go to the end, to learn all that they can at once.
   */
  givesUp(): boolean {
    const { plan } = this.round;
    if (!plan.changed || !plan.prunes || plan.failures > 0) return false;
    this.voidSince ||= this.steps;
    return this.steps > this.voidSince + SHORT_VOID_STEPS;
  }

  /** Walks a block up to its terminator, and gives that. Gives null if control never gets there. */
  run(block: Block): Inst | null {
    const { resumptions } = this;
    const base = resumptions.length;
    let insts: readonly Inst[] = block.insts;
    let next = 0;
    this.enter(block, 1);
    for (;;) {
      const inst = insts[next++];
      this.locate(inst);
      this.recorder?.step(inst);
      this.draft.flags = inst.flags;
      if (next === insts.length) {
        const caller = resumptions.length > base && isReturn(inst) ? resumptions.pop() : undefined;
        if (caller === undefined) return this.leave(base, inst);
        insts = caller.insts;
        next = caller.next;
        if (inst.op === Op.ReturnValue) insts[next - 1].replacement = newValue(inst.args[0]);
      } else if (inst.callee !== null && this.round.survey.inliningOf(inst.callee) === Inlining.Straight) {
        // Chains of such calls can be long, so they are followed without recursion.
        resumptions.push({ insts, next });
        enterFunction(this, inst.callee, inst.args);
        this.enter(inst.callee.body, 0);
        insts = inst.callee.body.insts;
        next = 0;
      } else if (inst.blocks.length > 0 || inst.op === Flow.ExitUnless || inst.callee !== null) {
        if (!this.branch(inst) || this.givesUp()) return this.leave(base, null);
      } else this.step(inst);
    }
  }

  /** What is drafted from here on stands where the old instruction does. */
  locate(old: Inst): void {
    this.draft.pos = this.recorder === null ? old.pos : this.recorder.locate(old);
  }

  /** Ends the current block as the old terminator says. */
  finish(terminator: Inst | null): void {
    if (terminator === null) return;
    const { op, target } = terminator;
    const args = newValues(terminator.args);
    if (target !== null) {
      const exit = this.exitOf(target);
      (op === Flow.Exit ? exit : exit.next)?.addEdge(args);
    } else if (this.returns !== null && isReturn(terminator)) this.returns.addEdge(args);
    else this.terminate(op, args);
  }

  terminate(op: Inst["op"], args: Inst[]): void {
    const inst = this.draft.add(op, this.draft.types.void, args);
    if (op !== Op.Unreachable) this.draft.roots.push(inst);
  }

  /** Begins a new construct, which is not placed yet. */
  open(op: Flow, args: Inst[], literals: readonly number[]): Join {
    const construct = this.draft.create(op, this.draft.types.void, args, literals);
    construct.flags = InstFlag.None;
    return new Join(this.draft, this.locals.log, construct, null);
  }

  exitOf(old: Inst): Join {
    const join = this.exits.get(old);
    if (join === undefined) throw new Error("a jump stands outside its construct");
    return join;
  }

  /** Places a construct whose blocks are done. Tells whether control goes on after it. */
  close(join: Join, results: readonly Inst[]): boolean {
    join.merge(results, null);
    join.addJumps(Flow.Exit, null);
    this.draft.place(join.construct);
    join.placeAggregates();
    if (join.edges.length === 0) this.terminate(Op.Unreachable, NO_ARGS);
    return join.edges.length > 0;
  }

  private enter(block: Block, nesting: number): void {
    this.steps += block.insts.length;
    this.depth += nesting;
    if (this.depth > LIMITS.inlinedNesting.max) this.refuse(LIMITS.inlinedNesting);
    if (this.work > LIMITS.instructions.max) this.refuse(LIMITS.instructions);
    if (this.resumptions.length > LIMITS.callDepth.max) this.refuse(LIMITS.callDepth);
  }

  private leave(base: number, terminator: Inst | null): Inst | null {
    this.depth--;
    if (this.resumptions.length > base) this.resumptions.length = base;
    return terminator;
  }

  private refuse(limit: Limit): never {
    const { diagnostics } = this.round;
    return diagnostics.abort(limitExceeded, this.draft.pos < 0 ? diagnostics.current : this.draft.pos, limit);
  }

  /** Tells whether control goes on after the instruction. */
  private branch(inst: Inst): boolean {
    if (inst.callee !== null) return walkCall(this, inst, inst.callee);
    switch (inst.op) {
      case Flow.If:
        return walkIf(this, inst);
      case Flow.Loop:
        return walkLoop(this, inst);
      case Flow.Switch:
        return walkSwitch(this, inst);
      case Flow.Region:
        return walkRegion(this, inst);
      default:
        return walkExitUnless(this, inst);
    }
  }

  private step(inst: Inst): void {
    const { op, args } = inst;
    const { locals } = this;
    if (op === Op.Load || op === Op.Store || op === Op.AccessChain) {
      const pointer = newValue(args[0]);
      if (isLocalPointer(pointer)) {
        if (op === Op.Load) inst.replacement = locals.load(pointer);
        else if (op === Op.AccessChain) inst.replacement = locals.chain(inst);
        else if (this.round.survey.beginsLifetime(inst)) locals.declare(pointer, newValue(args[1]));
        else locals.store(pointer, newValue(args[1]));
        return;
      }
    }
    const values = newValues(args);
    if (op === Flow.Coherent) return requireCoherence(this, values[0]);
    let usesResource = op === Op.Load || op === Op.Store || op === Op.AccessChain;
    for (let i = 0; i < values.length; i++) usesResource ||= isHandle(values[i].type);
    const result =
      usesResource || isInterpolation(op)
        ? legalize(this, inst, values)
        : compute(this.draft, op, inst.type, values, inst.literals);
    inst.replacement = result;
    if (result.home === null) return;
    if (inst.details !== null) result.details ??= inst.details;
    this.unused?.push(result);
  }
}

const isReturn = (inst: Inst): boolean => inst.op === Op.Return || inst.op === Op.ReturnValue;
