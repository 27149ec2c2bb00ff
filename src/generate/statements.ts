// Statements and control flow. What follows a jump is left out.

import { Modifier } from "../base/modifier.js";
import type { Value } from "../base/scalar.js";
import { hasDemotion, SpirvVersion } from "../base/settings.js";
import { LoopControl, Op, SelectionControl } from "../grammar/enums.generated.js";
import { Block, Flow, type Inst, NO_ARGS } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import { isAggregate, isPlace } from "../tree/categories.js";
import type { Attribute } from "../tree/declarations.js";
import { Kind, type Node, type NodeOf } from "../tree/nodes.js";
import { TypeKind } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { placeOf } from "./places.js";

const SELECTION_CONTROLS = new Map([
  ["flatten", SelectionControl.Flatten],
  ["branch", SelectionControl.DontFlatten],
]);

const LOOP_CONTROLS = new Map([
  ["unroll", LoopControl.Unroll],
  ["loop", LoopControl.DontUnroll],
  ["dont_unroll", LoopControl.DontUnroll],
  ["fastopt", LoopControl.DontUnroll],
]);

/** An If, Loop or Switch that is being generated, and which jumps to it can be reached. */
export class JumpTarget {
  isExited = false;
  isContinued = false;

  constructor(readonly construct: Inst) {}
}

/** Any node, for its effects alone. */
export function generateStatement(generator: Generator, node: Node): void {
  if (generator.skipsCode) return;
  const outer = generator.pos;
  if (node.pos >= 0) generator.pos = generator.session.diagnostics.current = node.pos;
  switch (node.kind) {
    case Kind.Sequence:
    case Kind.Comma:
      for (let i = 0; i < node.operands.length; i++) generateStatement(generator, node.operands[i]);
      break;
    case Kind.If:
      generateIf(generator, node);
      break;
    case Kind.Loop:
      generateLoop(generator, node);
      break;
    case Kind.Switch:
      generateSwitch(generator, node);
      break;
    case Kind.Return:
      generateReturn(generator, node.operands.length > 0 ? node.operands[0] : undefined);
      break;
    case Kind.Break:
      generateJump(generator, Flow.Exit, generator.breakTarget);
      break;
    case Kind.Continue:
      generateJump(generator, Flow.Continue, generator.continueTarget);
      break;
    case Kind.Discard:
      generateDiscard(generator);
      break;
    case Kind.Empty:
    case Kind.Text:
      break;
    default:
      generateEffects(generator, node);
  }
  generator.pos = outer;
}

function generateEffects(generator: Generator, node: Node): void {
  const { type, operands } = node;
  if (isPlace(node)) placeOf(generator, node);
  else if (node.kind === Kind.Assign && isAggregate(type)) {
    generator.memory.copy(placeOf(generator, operands[0], true), placeOf(generator, operands[1]));
  } else generator.value(node);
}

/** A function that runs off its end gives an undefined result. */
export function endFunction(generator: Generator, result: IrType): void {
  if (generator.skipsCode) return;
  if (result.op === Op.TypeVoid) generator.effect(Op.Return, NO_ARGS);
  else generator.effect(Op.ReturnValue, [generator.values.undefined(result)]);
}

function controlOf(attributes: readonly Attribute[], controls: ReadonlyMap<string, number>): number[] {
  for (const attribute of attributes) {
    const control = controls.get(attribute.name);
    if (control !== undefined) return [control];
  }
  return [0];
}

function jumpTo(generator: Generator, op: Flow, target: JumpTarget, args: Inst[] = NO_ARGS): Inst {
  if (generator.reachable && op === Flow.Continue) target.isContinued = true;
  else if (generator.reachable && (op === Flow.Exit || op === Flow.ExitUnless)) target.isExited = true;
  return generator.jump(op, target.construct, args);
}

function enterBlock(generator: Generator, block: Block, reachable: boolean): void {
  generator.block = block;
  generator.reachable = reachable;
}

/** Goes on after a construct, which is the last instruction of `outer`. */
function resumeAfter(generator: Generator, target: JumpTarget, outer: Block): void {
  enterBlock(generator, outer, true);
  if (target.isExited) return;
  generator.effect(Op.Unreachable, NO_ARGS);
  generator.leaveBlock();
}

function generateIf(generator: Generator, node: NodeOf<Kind.If>): void {
  const { module } = generator;
  const { operands } = node;
  const construct = generator.effect(Flow.If, [generator.value(operands[0])], controlOf(node.data, SELECTION_CONTROLS));
  const { block, reachable } = generator;
  construct.blocks = [new Block(module.newId()), new Block(0)];
  construct.id = module.newId();
  const target = new JumpTarget(construct);
  for (let side = 0; side < 2; side++) {
    const statement = operands[side + 1];
    if (side === 1 && statement.kind !== Kind.Empty) construct.blocks[1].id = module.newId();
    enterBlock(generator, construct.blocks[side], reachable);
    generateStatement(generator, statement);
    jumpTo(generator, Flow.Exit, target);
  }
  resumeAfter(generator, target, block);
}

function generateLoop(generator: Generator, node: NodeOf<Kind.Loop>): void {
  const { module, block, reachable, breakTarget, continueTarget } = generator;
  const { operands } = node;
  const loop = generator.effect(Flow.Loop, NO_ARGS, controlOf(node.data.attributes, LOOP_CONTROLS));
  const headerId = module.newId();
  const body = new Block(module.newId());
  body.headerId = headerId;
  loop.id = module.newId();
  const continuing = new Block(module.newId());
  loop.blocks = [body, continuing];
  const target = new JumpTarget(loop);
  const hasTest = operands[0].kind !== Kind.Empty;

  enterBlock(generator, body, reachable);
  if (hasTest && node.data.testFirst) {
    const afterTest = body.id;
    body.id = module.newId();
    jumpTo(generator, Flow.ExitUnless, target, [generator.value(operands[0])]).id = afterTest;
  }
  generator.breakTarget = generator.continueTarget = target;
  generateStatement(generator, operands[1]);
  generator.breakTarget = breakTarget;
  generator.continueTarget = continueTarget;
  jumpTo(generator, Flow.Continue, target);

  if (target.isContinued) enterBlock(generator, continuing, true);
  else generator.leaveBlock();
  generateStatement(generator, operands[2]);
  if (hasTest && !node.data.testFirst) jumpTo(generator, Flow.ExitUnless, target, [generator.value(operands[0])]);
  generator.block = continuing;
  generator.jump(Flow.Repeat, loop);
  resumeAfter(generator, target, block);
}

function generateSwitch(generator: Generator, node: NodeOf<Kind.Switch>): void {
  const selector = generator.value(node.operands[0]);
  const { module, block, reachable, breakTarget } = generator;
  const parts = node.operands[1].operands;
  if (parts.length === 0) return;
  const construct = generator.effect(Flow.Switch, [selector], controlOf(node.data, SELECTION_CONTROLS));
  const blocks = labelBlocks(generator, parts);
  construct.id = module.newId();
  const target = new JumpTarget(construct);
  construct.blocks = blocks;
  generator.breakTarget = target;
  let next = 0;
  for (let i = 0; i < parts.length; i++) {
    if (parts[i].kind !== Kind.Case) generateStatement(generator, parts[i]);
    else if (startsRun(parts, i)) {
      if (next > 0) jumpTo(generator, Flow.Fallthrough, target);
      enterBlock(generator, blocks[next++], reachable);
    }
  }
  generateJump(generator, Flow.Exit, target);
  generator.breakTarget = breakTarget;
  if (!blocks.some((each) => each.isDefault)) {
    const missing = new Block(0);
    missing.isDefault = true;
    blocks.push(missing);
    enterBlock(generator, missing, reachable);
    jumpTo(generator, Flow.Exit, target);
  }
  resumeAfter(generator, target, block);
}

const startsRun = (parts: readonly Node[], i: number): boolean => i === 0 || parts[i - 1].kind !== Kind.Case;

/** One block for each run of labels. */
function labelBlocks(generator: Generator, parts: readonly Node[]): Block[] {
  const blocks: Block[] = [];
  let cases: Value[] = [];
  for (let i = 0; i < parts.length; i++) {
    if (parts[i].kind !== Kind.Case) continue;
    if (startsRun(parts, i)) {
      cases = [];
      blocks.push(new Block(generator.module.newId()));
    }
    const block = blocks[blocks.length - 1];
    const label: Node | undefined = parts[i].operands[0];
    block.cases = cases;
    if (label?.kind === Kind.Constant) cases.push(label.data[0]);
    else block.isDefault = true;
  }
  return blocks;
}

function generateJump(generator: Generator, op: Flow, target: JumpTarget | null): void {
  if (!target) throw new Error("a jump has no construct to leave");
  jumpTo(generator, op, target);
  generator.endWithJump();
}

function generateReturn(generator: Generator, operand: Node | undefined): void {
  if (operand && operand.type.kind !== TypeKind.Void) {
    const value = generator.value(operand);
    if ((generator.source?.traits.modifiers ?? 0) & Modifier.Precise) generator.preciseValues.push(value);
    generator.effect(Op.ReturnValue, [value]);
  } else {
    if (operand) generateStatement(generator, operand);
    generator.effect(Op.Return, NO_ARGS);
  }
  generator.endWithJump();
}

function generateDiscard(generator: Generator): void {
  const { target, dialect } = generator.settings;
  const keepsHelper = hasDemotion(target) || dialect.code.discardKeepsHelpers || generator.asksIfHelper();
  if (keepsHelper && !dialect.code.discardTerminates) generator.effect(Op.DemoteToHelperInvocation, NO_ARGS);
  else {
    generator.effect(target.spirv >= SpirvVersion.V1_6 ? Op.TerminateInvocation : Op.Kill, NO_ARGS);
    generator.endWithJump();
  }
}
