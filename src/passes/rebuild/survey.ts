// One look at each function before it is rebuilt, for what the forward walk must know in advance.
// It leaves on each local variable, as `target`, the store that begins its life, if all its uses follow that store
// within the same block. Such a variable needs no phis outside that block.
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { type Block, BlockState, Flow, type Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";

export interface LoopSurvey {
  /** Its run of `Survey.writes`. */
  readonly start: number;
  end: number;
  calls: boolean;
  continuingCalls: boolean;
}

export const isLocalPointer = (value: Inst): boolean =>
  value.type.op === Op.TypePointer &&
  (value.type.storage === StorageClass.Function || value.type.storage === StorageClass.Private);

export class Survey {
  /** The variable or parameter of each write to a local, in order. A store's `mark` is its place here. */
  readonly writes: Inst[] = [];
  readonly loops = new Map<Inst, LoopSurvey>();
  /** The functions that return before the end of their body. */
  readonly returnsEarly = new Set<IrFunction>();
  readonly called = new Set<IrFunction>();
  /** The Private variables that are written by any function, and by those that are called. */
  readonly writtenPrivates = new Set<Inst>();
  readonly privatesOfCalls = new Set<Inst>();
  private callCount = 0;

  constructor(functions: readonly IrFunction[]) {
    const ends: number[] = [];
    for (const func of functions) {
      for (const variable of func.variables) {
        variable.target = null;
        variable.uses = variable.args.length;
      }
      this.visit(func.body, func);
      ends.push(this.writes.length);
    }
    for (let i = 0, at = 0; i < functions.length; i++) {
      for (; at < ends[i]; at++) {
        const root = this.writes[at];
        if (root.op !== Op.Variable || root.type.storage !== StorageClass.Private) continue;
        this.writtenPrivates.add(root);
        if (this.called.has(functions[i])) this.privatesOfCalls.add(root);
      }
    }
  }

  private visit(block: Block, func: IrFunction): void {
    block.state = BlockState.Open;
    const { insts } = block;
    for (let i = 0; i < insts.length; i++) {
      const inst = insts[i];
      const { args, op } = inst;
      for (let j = 0; j < args.length; j++) if (isLocalPointer(args[j])) this.noteUse(inst, args[j], block);
      if (op === Flow.Loop) this.visitLoop(inst, func);
      else if (op >= Flow.If) for (let j = 0; j < inst.blocks.length; j++) this.visit(inst.blocks[j], func);
      else if (inst.callee !== null) this.noteCall(inst.callee);
      else if ((op === Op.Return || op === Op.ReturnValue) && block !== func.body) this.returnsEarly.add(func);
    }
    block.state = BlockState.Closed;
  }

  private noteCall(callee: IrFunction): void {
    this.called.add(callee);
    this.callCount++;
  }

  private visitLoop(loop: Inst, func: IrFunction): void {
    const survey: LoopSurvey = { start: this.writes.length, end: 0, calls: false, continuingCalls: false };
    const before = this.callCount;
    this.visit(loop.blocks[0], func);
    const afterBody = this.callCount;
    this.visit(loop.blocks[1], func);
    survey.end = this.writes.length;
    survey.calls = this.callCount > before;
    survey.continuingCalls = this.callCount > afterBody;
    this.loops.set(loop, survey);
  }

  private noteUse(user: Inst, pointer: Inst, block: Block): void {
    let root = pointer;
    while (root.op === Op.AccessChain) root = root.args[0];
    if (root.op === Op.Variable && root.type.storage === StorageClass.Function) {
      if (root.uses++ === 0 && user.op === Op.Store && pointer === root) {
        root.target = user;
        user.home = block;
        user.mark = this.writes.length;
      } else if (root.target?.home?.state === BlockState.Closed) root.target = null;
    }
    if (user.op !== Op.Load && user.op !== Op.AccessChain) this.writes.push(root);
  }
}
