// One look at each function before it is rebuilt, for what the forward walk must know in advance.
// It leaves on each local variable, as `target`, the store that begins its life, if all its uses follow that store
// within the same block. Such a variable needs no phis outside that block.
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { type Block, BlockState, Flow, type Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { rootOf } from "../../ir/visit.js";

/** A loop or function, as runs of `Survey.writes` and `Survey.calls`. */
interface Span {
  readonly firstWrite: number;
  readonly endOfWrites: number;
  readonly firstCall: number;
  readonly endOfCalls: number;
}

/** A function's `mark`. */
export const enum Inlining {
  /** It returns only at its end. */
  Straight,
  InRegion,
  Never,
}

/** The `value` of a variable that may be written a part at a time. */
export const WRITTEN_IN_PARTS = 1;

export const isLocalPointer = (value: Inst): boolean =>
  value.type.op === Op.TypePointer &&
  (value.type.storage === StorageClass.Function || value.type.storage === StorageClass.Private);

export const isPrivate = (root: Inst): boolean => root.op === Op.Variable && root.type.storage === StorageClass.Private;

export class Survey {
  /** The variable or parameter of each write to a local, in order. A store's `mark` is its place here. */
  readonly writes: Inst[] = [];
  readonly calls: IrFunction[] = [];
  private readonly spans = new Map<Inst | IrFunction, Span>();

  constructor(functions: readonly IrFunction[]) {
    for (let i = 0; i < functions.length; i++) {
      const func = functions[i];
      func.mark = Inlining.Straight;
      for (let j = 0; j < func.variables.length; j++) {
        const variable = func.variables[j];
        variable.target = null;
        variable.uses = variable.args.length;
      }
      this.visitSpan(func, [func.body], func);
    }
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
        const beginsInside = root.target !== null && root.target.mark >= span.firstWrite;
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
    block.state = BlockState.Open;
    const { insts } = block;
    for (let i = 0; i < insts.length; i++) {
      const inst = insts[i];
      const { args, op } = inst;
      for (let j = 0; j < args.length; j++) if (isLocalPointer(args[j])) this.noteUse(inst, args[j], block);
      if (op === Flow.Loop) this.visitSpan(inst, inst.blocks, func);
      else if (inst.blocks.length > 0) for (let j = 0; j < inst.blocks.length; j++) this.visit(inst.blocks[j], func);
      else if (inst.callee !== null) this.calls.push(inst.callee);
      else if ((op === Op.Return || op === Op.ReturnValue) && block !== func.body) func.mark = Inlining.InRegion;
    }
    block.state = BlockState.Closed;
  }

  private noteUse(user: Inst, pointer: Inst, block: Block): void {
    const root = rootOf(pointer);
    if (root.op === Op.Variable && root.type.storage === StorageClass.Function) {
      if (root.uses++ === 0 && user.op === Op.Store && pointer === root) {
        root.target = user;
        user.home = block;
        user.mark = this.writes.length;
      } else if (root.target?.home?.state === BlockState.Closed) root.target = null;
    }
    if (user.op === Op.Load || user.op === Op.AccessChain) return;
    this.writes.push(root);
    if (root.op === Op.Variable && (pointer !== root || user.callee !== null)) root.value = WRITTEN_IN_PARTS;
  }
}
