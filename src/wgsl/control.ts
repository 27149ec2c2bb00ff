// Writes constructs and jumps as WGSL statements. Their parameters and results become variables.

import { isUnsigned } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { sameForGroup } from "./barriers.js";
import type { FunctionBody } from "./body.js";
import { writeInstruction } from "./instructions.js";
import type { Line } from "./lines.js";
import { receiversOf } from "./passes/name-values.js";
import { hasFallThrough } from "./passes/queries.js";
import { type ExpressionText, negate } from "./text.js";

export class ControlWriter {
  /** The statements that do nothing but leave a loop, each with the condition for staying. */
  private readonly tests = new Map<Line, string>();
  /** The loops that have a `continuing` block. Without a `continue` inside, it is written at the end of the body. */
  private readonly separate = new Set<Inst>();
  /** The innermost `continuing` block being written. Nothing may leave one but its last statement. */
  private continuing: Block | undefined = undefined;

  /** `sharedConditions` is from the uniformity analysis. */
  constructor(
    private readonly body: FunctionBody,
    private readonly func: IrFunction,
    /** The jumps to each construct. */
    private readonly jumps: ReadonlyMap<Inst, Inst[]>,
    private readonly sharedConditions: ReadonlySet<Inst> | undefined,
  ) {}

  write(): void {
    const root = this.func.body;
    this.block(root, undefined);
    const end = root.insts.at(-1)?.op;
    const hasLeft = end === Op.Return || end === Op.ReturnValue || end === Op.Kill || end === Op.TerminateInvocation;
    if (!hasLeft && !this.endsInReturn()) this.leave();
    if (this.body.lines.at(-1) === "return;") this.body.lines.pop();
  }

  /** `next` is the block that this one may fall into. */
  private block(block: Block, next: Block | undefined): void {
    block.insts.forEach((inst, i) => {
      this.body.unit.moveTo(inst.pos);
      if (inst.op === Flow.Loop) this.loop(inst);
      else if (inst.blocks.length > 0) this.selection(inst, block.insts[i + 1]);
      else if (inst.target !== null) this.jump(inst, inst.target, block, next);
      else if (inst.op === Op.Return) this.leave();
      else if (inst.op === Op.ReturnValue) this.body.statement(`return ${this.body.value(inst.args[0]).text};`);
      else if (inst.op === Op.Kill || inst.op === Op.TerminateInvocation) {
        this.body.statement("discard;");
        if (!this.continuing) this.leave();
      } else if (inst.op !== Op.Unreachable) writeInstruction(this.body, inst);
    });
  }

  private nested(block: Block, next?: Block): Line[] {
    return this.body.nested(() => this.block(block, next));
  }

  private endsInReturn(): boolean {
    const last = this.body.lines.at(-1);
    return typeof last === "string" && (last === "return;" || last.startsWith("return "));
  }

  /** WGSL wants a value from a function even after a `discard`, or where it cannot see that a loop never ends. */
  private leave(): void {
    const { body } = this;
    const result = this.func.type.element;
    if (result.op !== Op.TypeVoid) {
      body.lines.push(`return ${body.unit.types.of(result)}();`);
      return;
    }
    body.lines.push(...body.io.epilogue, body.io.members.length > 0 ? `return ${body.io.result.text};` : "return;");
  }

  /** The first operand of a construct or test. Every pending value is named before it. */
  private condition(inst: Inst): ExpressionText {
    const { body } = this;
    const value = body.value(inst.args[0]);
    body.nameAllPending();
    if (!this.sharedConditions?.has(inst)) return value;
    return sameForGroup(body, value, body.unit.types.of(inst.args[0].type));
  }

  /** A result that is only passed on, out of an `if` around this construct, is assigned to that `if`'s variable. */
  private declareResults(construct: Inst, following: Inst | undefined): void {
    const { body } = this;
    const outer = following?.op === Flow.Exit && following.target?.op === Flow.If ? following.target : undefined;
    for (const result of construct.results) {
      const passedTo = result.uses === 1 ? outer?.results[following?.args.indexOf(result) ?? -1] : undefined;
      body.values.set(result, passedTo ? body.value(passedTo) : body.variable(result));
    }
  }

  private selection(inst: Inst, following: Inst | undefined): void {
    const condition = this.condition(inst);
    this.declareResults(inst, following);
    if (inst.op === Flow.If) this.if(inst, condition);
    else if (hasFallThrough(inst)) this.switchWithFallthrough(inst, condition);
    else this.switch(inst, condition);
  }

  private if(inst: Inst, condition: ExpressionText): void {
    const { body } = this;
    const first = this.nested(inst.blocks[0]);
    // What follows a side that jumps away needs no `else`, so a chain of early returns does not nest.
    if (first.length > 0 && jumpsAway(inst.blocks[0], inst)) {
      body.unit.moveTo(inst.pos);
      body.statement(body.compound(`if ${condition.text}`, first));
      this.block(inst.blocks[1], undefined);
      return;
    }
    const second = this.nested(inst.blocks[1]);
    body.unit.moveTo(inst.pos);
    body.statement(
      first.length > 0
        ? body.compound(`if ${condition.text}`, first, second)
        : body.compound(`if ${negate(condition).text}`, second),
    );
  }

  private switch(inst: Inst, selector: ExpressionText): void {
    const { body } = this;
    const cases = inst.blocks.map((block) => {
      const lines = this.nested(block);
      if (lines.at(-1) === "break;") lines.pop();
      return body.compound(labelsOf(block, inst), lines);
    });
    body.statement(body.compound(`switch ${selector.text}`, cases));
  }

  /** WGSL has no fallthrough. Each block runs if the selector chose it or an earlier one that has not yet left. */
  private switchWithFallthrough(inst: Inst, selector: ExpressionText): void {
    const { body } = this;
    const first = body.unit.names.local("first_case");
    const choices = inst.blocks.map((block, i) => body.compound(labelsOf(block, inst), [`${first} = ${i};`]));
    body.lines.push(`var ${first}: i32;`, body.compound(`switch ${selector.text}`, choices));
    this.declareParams(
      inst.blocks.flatMap((block) => block.params),
      inst.args.slice(1),
    );
    const blocks = inst.blocks.map((block, i) =>
      body.compound(`if ${first} <= ${i}`, this.nested(block, inst.blocks[i + 1])),
    );
    body.statement(body.compound("switch 0", [body.compound("default", blocks)]));
  }

  private declareParams(params: readonly Inst[], values: readonly Inst[]): void {
    const { body } = this;
    params.forEach((param, i) => {
      body.values.set(param, body.variable(param, i < values.length ? body.value(values[i]) : undefined));
    });
  }

  private loop(inst: Inst): void {
    const { body } = this;
    const [main, continuing] = inst.blocks;
    this.declareParams(main.params, inst.args);
    body.nameAllPending();
    const jumps = this.jumps.get(inst) ?? [];
    const exits = jumps.filter(({ op }) => op === Flow.Exit || op === Flow.ExitUnless);
    const continues = jumps.filter(({ op }) => op === Flow.Continue);
    const separate = continues.some((jump) => jump !== main.insts.at(-1));
    if (separate) this.separate.add(inst);
    const testsLast = separate && exits.some((exit) => continuing.insts.includes(exit));
    inst.results.forEach((result, i) => {
      // A result that is always one of the loop's variables needs none of its own.
      const passed = new Set(exits.map((exit) => exit.args[exit.op === Flow.Exit ? i : i + 1]));
      const [only] = passed;
      const isParam = !testsLast && passed.size === 1 && main.params.includes(only);
      body.values.set(result, isParam ? body.value(only) : body.variable(result));
    });
    if (separate) this.declareParams(continuing.params, []);
    const lines = this.nested(main);
    // WGSL rejects a loop that it cannot see an exit from.
    if (!exits.some((exit) => continues.length > 0 || !continuing.insts.includes(exit)))
      lines.unshift(body.compound("if false", ["break;"]));
    if (separate) {
      const outer = this.continuing;
      this.continuing = continuing;
      lines.push(body.compound("continuing", this.nested(continuing)));
      this.continuing = outer;
    }
    body.unit.moveTo(inst.pos);
    const test = separate ? undefined : this.tests.get(lines[0]);
    body.statement(test === undefined ? body.compound("loop", lines) : body.compound(`while ${test}`, lines.slice(1)));
  }

  private jump(inst: Inst, target: Inst, from: Block, next: Block | undefined): void {
    const { body } = this;
    const { op } = inst;
    if (op === Flow.ExitUnless) this.exitUnless(inst, target, from);
    else if (op === Flow.Continue && !this.separate.has(target)) this.inlineContinuing(inst, target.blocks[1]);
    else {
      this.assign(receiversOf(inst, target, next), inst.args);
      if (op === Flow.Continue && from !== target.blocks[0]) body.statement("continue;");
      if (op === Flow.Exit && target.op !== Flow.If)
        body.statement(from === this.continuing ? "break if true;" : "break;");
    }
  }

  /** Writes a loop's continuing block in place of its one Continue. */
  private inlineContinuing(inst: Inst, continuing: Block): void {
    const { body } = this;
    continuing.params.forEach((param, i) => {
      body.isPinned = false;
      if (param.uses === 1) param.details = null;
      const value = body.value(inst.args[i]);
      body.define(param, body.constants.has(inst.args[i]) ? body.named(value) : value);
    });
    this.block(continuing, undefined);
  }

  private exitUnless(inst: Inst, loop: Inst, from: Block): void {
    const { body } = this;
    const stays = this.condition(inst);
    const done = negate(stays);
    const passResults = (): void => this.assign(loop.results, inst.args.slice(1));
    if (from !== this.continuing) {
      const results = body.nested(passResults);
      const test = body.compound(`if ${done.text}`, [...results, "break;"]);
      if (results.length === 0) this.tests.set(test, stays.text);
      body.statement(test);
      return;
    }
    // `break if` must come last, after the Repeat has changed the variables that the test reads.
    const flag = body.named(done, "done");
    passResults();
    this.assign(loop.blocks[0].params, from.insts[from.insts.length - 1].args);
    from.insts.pop();
    body.statement(`break if ${flag.text};`);
  }

  /** All at once: a value that mentions a variable which is assigned before it is evaluated first. */
  private assign(targets: readonly Inst[], values: readonly Inst[]): void {
    const { body } = this;
    const assigned = new Set<string>();
    const lines: string[] = [];
    targets.forEach((target, i) => {
      const name = body.value(target).text;
      const value = body.value(values[i]);
      if (value.text === name) return;
      const isStale = assigned.size > 0 && value.text.split(/\P{XID_Continue}+/u).some((word) => assigned.has(word));
      lines.push(`${name} = ${(isStale ? body.named(value) : value).text};`);
      assigned.add(name);
    });
    for (const line of lines) body.statement(line);
  }
}

function jumpsAway({ insts }: Block, construct: Inst): boolean {
  const { op, target } = insts[insts.length - 1];
  return op === Op.Return || op === Op.ReturnValue || (target !== null && target !== construct);
}

function labelsOf({ cases, isDefault }: Block, construct: Inst): string {
  if (cases.length === 0) return "default";
  const suffix = isUnsigned(construct.args[0].type.scalar) ? "u" : "";
  return `case ${cases.map((value) => value + suffix).join(", ")}${isDefault ? ", default" : ""}`;
}
