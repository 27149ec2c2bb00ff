// Writes functions, turning structured control flow into labels, merges, branches and phis. It writes as few branches
// and phis as SPIR-V's rules of structure allow.

import { scalarWords } from "../base/bits.js";
import { Capability, Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import { type Block, Flow, type Inst, InstFlag, NO_ARGS } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { isConstruct } from "../ir/opcodes.js";
import type { DebugWriter } from "./debug.js";
import { type Declarations, WHOLE } from "./declarations.js";
import type { Instructions } from "./instructions.js";
import { BranchTarget, Construct } from "./joins.js";
import { SPIRV_LIMITS } from "./limits.js";
import type { ModuleOutput } from "./output.js";
import type { Section } from "./section.js";

const EXPORT_LINKAGE = 0;
const LOOP_PHI_WORDS = 7;

export class FunctionWriter {
  private readonly code: Section;
  /** The constructs around the current block. */
  private readonly constructs = new Map<Inst | null, Construct>();
  /** The loop whose header is the current block. Its LoopMerge is written only when that block ends. */
  private openHeader: Construct | null = null;
  private inMergeBlock = false;

  constructor(
    protected readonly output: ModuleOutput,
    private readonly declarations: Declarations,
    private readonly instructions: Instructions,
    private readonly debug: DebugWriter | null,
  ) {
    this.code = output.code;
  }

  write(func: IrFunction): void {
    const { code, declarations, output } = this;
    const id = this.instructions.functionId(func);
    if (func.pos >= 0) output.features.pos = func.pos;
    output.name(id, func.name);
    declarations.decorate(id, WHOLE, func.decorations);
    if (func.exported && output.features.target.linkage) {
      output.features.need(Capability.Linkage);
      const name = declarations.string(func.name.replace(/\(.*/, ""));
      output.decorations.op(Op.Decorate, [id, Decoration.LinkageAttributes, ...name, EXPORT_LINKAGE]);
    }
    code.op(Op.Function, [declarations.type(func.type.element), id, func.control, declarations.type(func.type)]);
    for (const param of func.params) {
      param.outputId = output.id(param.id);
      code.op2(Op.FunctionParameter, declarations.type(param.type), param.outputId);
      declarations.describeVariable(param);
    }
    this.startBlock(output.id(func.body.id));
    output.check(SPIRV_LIMITS.locals, func.variables.length);
    for (const variable of func.variables) this.variable(variable);
    this.debug?.enterFunction(func, id);
    this.block(func.body, null);
    code.begin(Op.FunctionEnd, 0);
  }

  private variable(variable: Inst): void {
    const { code, declarations } = this;
    variable.outputId = this.output.id(variable.id);
    code.begin(Op.Variable, 3 + variable.args.length);
    code.put(declarations.type(variable.type));
    code.put(variable.outputId);
    code.put(StorageClass.Function);
    if (variable.args.length > 0) code.put(declarations.value(variable.args[0]));
    declarations.describeVariable(variable);
  }

  /**
   * Writes a block's instructions. If they end in an Exit from the If `owner`, or a Continue of the Loop `owner`, that
   * jump is returned unwritten and the current block stays open.
   */
  protected block(block: Block, owner: Inst | null): Inst | null {
    const { insts } = block;
    const { features } = this.output;
    const last = insts.length - 1;
    for (let i = 0; i <= last; i++) {
      const inst = insts[i];
      const op = inst.op;
      if (inst.pos >= 0) features.pos = inst.pos;
      this.debug?.before(inst);
      if (inst.target === null && inst.blocks.length === 0) {
        if (i === last) this.leaveHeader();
        this.debug?.locate(inst.pos);
        this.instructions.write(inst);
      } else if (op === Flow.ExitUnless) {
        if (!this.loopTest(inst, insts[i + 1])) break;
      } else if (isConstruct(op)) {
        if (!this.construct(inst, insts[i + 1])) break;
      } else if (owner !== null && inst.target === owner && op === (owner.op === Flow.If ? Flow.Exit : Flow.Continue)) {
        return inst;
      } else this.branch(this.follow(inst));
    }
    return null;
  }

  /** Returns whether a block is open after it. */
  private construct(inst: Inst, next: Inst): boolean {
    this.debug?.locate(inst.pos);
    if (inst.op === Flow.Region) throw new Error("a region was left in the module");
    if (inst.op === Flow.If && this.isConditionalJump(inst)) return this.conditionalJump(inst, next);
    this.leaveHeader();
    this.debug?.locate(inst.pos);
    const construct = new Construct(inst, new BranchTarget(this.output.id(inst.id), inst.results));
    this.output.check(SPIRV_LIMITS.nesting, this.constructs.set(inst, construct).size);
    if (inst.op === Flow.If) this.selection(construct);
    else if (inst.op === Flow.Loop) this.loop(construct);
    else this.switch(construct);
    this.constructs.delete(inst);
    this.arrive(construct.merge);
    this.inMergeBlock = true;
    return this.continuesAfter(construct.merge);
  }

  /** Ends a merge block that nothing branches to. Returns whether it is still open. */
  protected continuesAfter(merge: BranchTarget): boolean {
    if (merge.edges.length > 0) return true;
    this.code.begin(Op.Unreachable, 0);
    return false;
  }

  protected isConditionalJump(inst: Inst): boolean {
    return isLoneJump(inst.blocks[0], inst) || isLoneJump(inst.blocks[1], inst);
  }

  /** An If with an arm that only breaks or continues needs no merge block. The other arm carries on after it. */
  private conditionalJump(inst: Inst, next: Inst): boolean {
    const jumpsIfTrue = isLoneJump(inst.blocks[0], inst);
    const other = inst.blocks[jumpsIfTrue ? 1 : 0];
    const away = this.follow(inst.blocks[jumpsIfTrue ? 0 : 1].insts[0]);
    // In a continuing block, SPIR-V wants this conditional branch to be the back edge itself.
    const repeats = next.op === Flow.Repeat && this.isSkipped(other, inst);
    if (repeats) this.alias(inst.results, other.insts[0].args);
    const onward = repeats ? this.follow(next) : this.output.id(0);
    this.branchIf(inst.args[0], jumpsIfTrue ? away : onward, jumpsIfTrue ? onward : away);
    if (repeats) return false;
    this.startBlock(onward);
    const exit = this.block(other, inst);
    if (exit) this.alias(inst.results, exit.args);
    return exit !== null;
  }

  private selection({ inst, merge }: Construct): void {
    const first = inst.blocks[0];
    const second = inst.blocks[1];
    const skipsSecond = this.isSkipped(second, inst);
    const skipsFirst = !skipsSecond && this.isSkipped(first, inst);
    const whenTrue = skipsFirst ? this.follow(first.insts[0]) : this.output.id(first.id);
    const whenFalse = skipsSecond ? this.follow(second.insts[0]) : this.output.id(second.id);
    this.code.op2(Op.SelectionMerge, merge.label, inst.literals[0]);
    this.branchIf(inst.args[0], whenTrue, whenFalse);
    if (!skipsFirst) this.labelled(whenTrue, first);
    if (!skipsSecond) this.labelled(whenFalse, second);
  }

  /** Whether the construct's header may branch straight to its merge block in place of this block. */
  protected isSkipped(block: Block, owner: Inst): boolean {
    const only = block.insts[0];
    return only.op === Flow.Exit && only.target === owner;
  }

  private labelled(label: number, block: Block): void {
    this.startBlock(label);
    this.block(block, null);
  }

  private switch(construct: Construct): void {
    const { inst, merge } = construct;
    const { args, blocks } = inst;
    const operands = [this.declarations.value(args[0]), merge.label];
    const joins: BranchTarget[] = [];
    let skipped: Inst | undefined;
    let cases = 0;
    let nextValue = 1;
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i];
      const exit = block.insts[0];
      const skips = this.isSkipped(block, inst) && !fallsThrough(blocks[i - 1]) && passesSame(skipped ?? exit, exit);
      const join = skips ? merge : new BranchTarget(this.output.id(block.id), block.params);
      if (!skips) this.addEdge(join, args.slice(nextValue, nextValue + block.params.length));
      else if (!skipped) this.addEdge(merge, exit.args);
      if (skips) skipped = exit;
      nextValue += block.params.length;
      joins.push(join);
      if (block.isDefault) operands[1] = join.label;
      for (const value of block.cases) operands.push(...scalarWords(value, args[0].type.scalar), join.label);
      cases += block.cases.length;
    }
    this.output.check(SPIRV_LIMITS.cases, cases);
    this.code.op2(Op.SelectionMerge, merge.label, inst.literals[0]);
    this.code.op(Op.Switch, operands);
    for (const i of this.caseOrder(blocks)) {
      if (joins[i] === merge) continue;
      construct.next = joins[i + 1];
      this.arrive(joins[i]);
      this.block(blocks[i], null);
    }
  }

  /** The indices of a switch's blocks, in the order that they are written. */
  protected caseOrder(blocks: readonly Block[]): Iterable<number> {
    return blocks.keys();
  }

  private loop(loop: Construct): void {
    const body = loop.inst.blocks[0];
    const continuing = loop.inst.blocks[1];
    loop.next = new BranchTarget(0, continuing.params);
    this.startHeader(loop, body);
    const end = this.loopBody(loop, body);
    if (end && loop.next.edges.length === 0 && !this.inMergeBlock) {
      loop.fused = true;
      if (this.openHeader !== loop) loop.next.label = this.instructions.label;
      this.alias(continuing.params, end.args);
      this.block(continuing, null);
    } else {
      if (end) this.branch(this.follow(end));
      loop.next.label ||= this.output.id(0);
      this.arrive(loop.next);
      if (loop.next.edges.length > 0) this.block(continuing, null);
      else this.branch(this.repeat(loop, body.params));
    }
    this.code.words[loop.continueAt] = loop.next.label || loop.header;
  }

  /** The body starts in the header block. If it ends in a Continue, that is returned unwritten. */
  protected loopBody(loop: Construct, body: Block): Inst | null {
    return this.block(body, loop.inst);
  }

  /** The phis' second halves are filled in by `repeat`. */
  private startHeader(loop: Construct, body: Block): void {
    const { code, declarations } = this;
    const from = this.instructions.label;
    loop.header = this.output.id(body.headerId);
    this.branch(loop.header);
    this.startBlock(loop.header);
    loop.phisAt = code.words.length;
    for (let i = 0; i < body.params.length; i++) {
      const param = body.params[i];
      param.outputId = this.output.id(param.id);
      code.op(Op.Phi, [
        declarations.type(param.type),
        param.outputId,
        declarations.value(loop.inst.args[i]),
        from,
        0,
        0,
      ]);
      if (param.flags !== InstFlag.None) this.instructions.describe(param);
    }
    this.openHeader = loop;
  }

  /** Returns whether a block is open after it. */
  private loopTest(test: Inst, next: Inst): boolean {
    const loop = this.constructOf(test);
    this.debug?.locate(test.pos);
    const away = this.addEdge(loop.merge, test.args.length > 1 ? test.args.slice(1) : NO_ARGS);
    const repeats = next.op === Flow.Repeat;
    const onward = repeats ? this.repeat(loop, next.args) : this.output.id(test.id);
    this.branchIf(test.args[0], onward, away);
    if (!repeats) this.startBlock(onward);
    return !repeats;
  }

  private constructOf({ target }: Inst): Construct {
    const construct = this.constructs.get(target);
    if (!construct) throw new Error("a jump stands outside its construct");
    return construct;
  }

  /** Records that the current block takes the jump, and returns the label to branch to. */
  private follow(jump: Inst): number {
    const construct = this.constructOf(jump);
    if (jump.op === Flow.Repeat) return this.repeat(construct, jump.args);
    return this.addEdge(jump.op === Flow.Exit ? construct.merge : construct.next, jump.args);
  }

  private addEdge(join: BranchTarget, values: readonly Inst[]): number {
    for (let i = 0; i < values.length; i++) join.edges.push(this.declarations.value(values[i]));
    join.edges.push(this.instructions.label);
    join.label ||= this.output.id(0);
    return join.label;
  }

  private repeat(loop: Construct, values: readonly Inst[]): number {
    for (let i = 0; i < values.length; i++) {
      const end = loop.phisAt + (i + 1) * LOOP_PHI_WORDS;
      this.code.words[end - 2] = this.declarations.value(values[i]);
      this.code.words[end - 1] = this.instructions.label;
    }
    return loop.header;
  }

  /** Starts the block. A parameter that gets the same value on every edge is that value, and needs no phi. */
  private arrive({ label, params, edges }: BranchTarget): void {
    const { code } = this;
    const step = params.length + 1;
    this.startBlock(label);
    for (let i = 0; i < params.length && edges.length > 0; i++) {
      const param = params[i];
      let varies = false;
      for (let at = i + step; at < edges.length; at += step) varies ||= edges[at] !== edges[i];
      param.outputId = varies ? this.output.id(param.id) : edges[i];
      if (!varies) continue;
      this.output.check(SPIRV_LIMITS.operands, (edges.length / step) * 2);
      code.begin(Op.Phi, 2 + (edges.length / step) * 2);
      code.put(this.declarations.type(param.type));
      code.put(param.outputId);
      for (let at = 0; at < edges.length; at += step) {
        code.put(edges[at + i]);
        code.put(edges[at + step - 1]);
      }
      if (param.flags !== InstFlag.None) this.instructions.describe(param);
    }
  }

  private alias(params: readonly Inst[], values: readonly Inst[]): void {
    for (let i = 0; i < params.length; i++) params[i].outputId = this.declarations.value(values[i]);
  }

  private startBlock(label: number): void {
    this.code.op1(Op.Label, label);
    this.instructions.label = label;
    this.inMergeBlock = false;
    this.debug?.enterBlock();
  }

  private branch(label: number): void {
    this.debug?.leaveBlock();
    this.writeLoopMerge();
    this.code.op1(Op.Branch, label);
  }

  private branchIf(condition: Inst, whenTrue: number, whenFalse: number): void {
    this.writeLoopMerge();
    this.code.op3(Op.BranchConditional, this.declarations.value(condition), whenTrue, whenFalse);
  }

  /** Ends the current block if it is a loop's header, which can only end in a plain or conditional branch. */
  protected leaveHeader(own = 0): void {
    const loop = this.openHeader;
    if (!loop) return;
    const label = this.output.id(own);
    if (loop.fused) loop.next.label = label;
    this.branch(label);
    this.startBlock(label);
  }

  private writeLoopMerge(): void {
    const loop = this.openHeader;
    if (!loop) return;
    const { literals } = loop.inst;
    this.openHeader = null;
    loop.continueAt = this.code.words.length + 2;
    this.code.op(Op.LoopMerge, [loop.merge.label, 0].concat(literals));
  }
}

/** Whether the arm of an If only breaks or continues. */
function isLoneJump({ insts }: Block, owner: Inst): boolean {
  return insts[0].op === Flow.Continue || (insts[0].op === Flow.Exit && insts[0].target !== owner);
}

export function fallsThrough(block: Block | undefined): boolean {
  return block?.insts[block.insts.length - 1].op === Flow.Fallthrough;
}

function passesSame(a: Inst, b: Inst): boolean {
  return a.args.every((arg, i) => arg === b.args[i]);
}
