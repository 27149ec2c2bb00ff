// Finds what the forward walk must know in advance: where each local's lifetime begins, which locals each loop may
// write, and which functions return early.
//
// Needs: functions that verify.
// Guarantees: it changes nothing but the `localIndex` of locals.
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { rootOf } from "../../ir/visit.js";

/** A loop or function, as runs of `Survey.writes` and `Survey.calls`. */
interface Span {
  readonly firstWrite: number;
  readonly endOfWrites: number;
  readonly firstCall: number;
  readonly endOfCalls: number;
}

export const enum Inlining {
  /** It returns only at its end. */
  Straight,
  /** It returns early, so its body becomes a Region. */
  InRegion,
  /** It stays a function. */
  Never,
}

/** What is known of a Function or Private variable, or of a parameter that points to one. */
export class Local {
  /** Whether it may be written a member or element at a time. */
  isWrittenInParts = false;
  isUsed = false;
  /** The store that begins its lifetime, if all its uses follow that store within the same block. */
  firstStore: Inst | null = null;
  /** The block of `firstStore`, and how deeply that is nested. It needs no phis outside that block. */
  block: Block | null = null;
  depth = 0;
  /** The place of `firstStore` in `Survey.writes`. */
  firstWrite = 0;

  constructor(
    readonly variable: Inst,
    readonly index: number,
  ) {}
}

export const isLocalPointer = (value: Inst): boolean =>
  value.type.op === Op.TypePointer &&
  (value.type.storage === StorageClass.Function || value.type.storage === StorageClass.Private);

export const isPrivate = (root: Inst): boolean => root.op === Op.Variable && root.type.storage === StorageClass.Private;

export class Survey {
  /** The variable or parameter of each write to a local, in order. */
  readonly writes: Inst[] = [];
  readonly calls: IrFunction[] = [];
  private readonly spans = new Map<Inst | IrFunction, Span>();
  private readonly inlining = new Map<IrFunction, Inlining>();
  private readonly locals: Local[] = [];
  /** The blocks around the instruction being visited, outermost first. */
  private readonly openBlocks: Block[] = [];

  constructor(functions: readonly IrFunction[]) {
    for (let i = 0; i < functions.length; i++) this.visitSpan(functions[i], [functions[i].body], functions[i]);
  }

  inliningOf(func: IrFunction): Inlining {
    return this.inlining.get(func) ?? Inlining.Straight;
  }

  neverInline(func: IrFunction): void {
    this.inlining.set(func, Inlining.Never);
  }

  localOf(variable: Inst): Local {
    const { locals } = this;
    // The index may be left from an earlier survey, so it counts only if the entry points back.
    if (variable.localIndex >= locals.length || locals[variable.localIndex].variable !== variable) {
      variable.localIndex = locals.length;
      locals.push(new Local(variable, locals.length));
    }
    return locals[variable.localIndex];
  }

  beginsLifetime(store: Inst): boolean {
    const pointer = store.args[0];
    return pointer.op === Op.Variable && this.localOf(pointer).firstStore === store;
  }

  /** The old variables and parameters that live across the iterations of a loop and may be written in it. */
  writtenIn(loop: Inst): Inst[] {
    const written: Inst[] = [];
    const reached = new Set<Inst | IrFunction>([loop]);
    for (const part of reached) {
      const span = this.spans.get(part);
      if (span === undefined) continue;
      for (let i = span.firstWrite; i < span.endOfWrites; i++) {
        const root = this.writes[i];
        const local = this.localOf(root);
        const beginsInside = local.firstStore !== null && local.firstWrite >= span.firstWrite;
        if (isPrivate(root) || (part === loop && !beginsInside)) written.push(root);
      }
      for (let i = span.firstCall; i < span.endOfCalls; i++) reached.add(this.calls[i]);
    }
    return written;
  }

  private visitSpan(owner: Inst | IrFunction, blocks: readonly Block[], func: IrFunction): void {
    const firstWrite = this.writes.length;
    const firstCall = this.calls.length;
    for (let i = 0; i < blocks.length; i++) this.visit(blocks[i], func);
    if (this.writes.length === firstWrite && this.calls.length === firstCall) return;
    this.spans.set(owner, { firstWrite, endOfWrites: this.writes.length, firstCall, endOfCalls: this.calls.length });
  }

  private visit(block: Block, func: IrFunction): void {
    this.openBlocks.push(block);
    const { insts } = block;
    for (let i = 0; i < insts.length; i++) {
      const inst = insts[i];
      const { args, op } = inst;
      for (let j = 0; j < args.length; j++) if (isLocalPointer(args[j])) this.noteUse(inst, args[j], block);
      if (op === Flow.Loop) this.visitSpan(inst, inst.blocks, func);
      else if (inst.blocks.length > 0) for (let j = 0; j < inst.blocks.length; j++) this.visit(inst.blocks[j], func);
      else if (inst.callee !== null) this.calls.push(inst.callee);
      else if ((op === Op.Return || op === Op.ReturnValue) && block !== func.body)
        this.inlining.set(func, Inlining.InRegion);
    }
    this.openBlocks.pop();
  }

  private noteUse(user: Inst, pointer: Inst, block: Block): void {
    const root = rootOf(pointer);
    const local = this.localOf(root);
    const { openBlocks } = this;
    if (root.op === Op.Variable && root.type.storage === StorageClass.Function) {
      if (!local.isUsed && root.args.length === 0 && user.op === Op.Store && pointer === root) {
        local.firstStore = user;
        local.block = block;
        local.depth = openBlocks.length - 1;
        local.firstWrite = this.writes.length;
      } else if (local.depth >= openBlocks.length || openBlocks[local.depth] !== local.block) local.firstStore = null;
      local.isUsed = true;
    }
    if (user.op === Op.Load || user.op === Op.AccessChain) return;
    this.writes.push(root);
    if (root.op === Op.Variable && (pointer !== root || user.callee !== null)) local.isWrittenInParts = true;
  }
}
