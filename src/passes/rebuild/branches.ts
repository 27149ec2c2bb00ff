// If, Switch and Region: pruned where the condition is known, and made into selections where both sides are cheap.
import { toBits } from "../../base/bits.js";
import { appended } from "../../base/lists.js";
import { Op, SelectionControl } from "../../grammar/enums.generated.js";
import { type Block, BlockState, Flow, type Inst, InstFlag, NO_ARGS, NO_LITERALS } from "../../ir/instruction.js";
import { type Draft, resolveBlock } from "../draft/draft.js";
import { Join } from "./join.js";
import { isWorthFlattening } from "./speculation.js";
import { newValue, newValues, type Walker } from "./walker.js";

const NO_CONTROL: readonly number[] = [SelectionControl.None];

/** Begins the next block of a new construct. */
export function beginBlock(draft: Draft, construct: Inst): Block {
  const block = draft.child(construct);
  construct.blocks = appended(construct.blocks, block);
  draft.moveTo(block);
  return block;
}

export function endBlock(draft: Draft, block: Block): void {
  block.state = BlockState.Closed;
  draft.moveTo(block.parent ?? block);
}

export function walkIf(walker: Walker, old: Inst): boolean {
  const { draft } = walker;
  const test = newValue(old.args[0]);
  if (test.op === Op.Constant && walker.round.plan.prunes)
    return walkChosen(walker, old, old.blocks[test.value ? 0 : 1]);
  const swapped = test.op === Op.LogicalNot ? 1 : 0;
  const condition = swapped ? test.args[0] : test;
  const start = draft.insts.length;
  const join = walker.open(Flow.If, [condition], old.literals);
  walker.exits.set(old, join);
  for (let i = 0; i < 2; i++) {
    const block = beginBlock(draft, join.construct);
    walker.finish(walker.run(old.blocks[i ^ swapped]));
    endBlock(draft, block);
    join.rewind();
  }
  walker.locate(old);
  if (join.edges.length < 2 || walker.unused !== null || !isWorthFlattening(draft, join, start)) {
    return walker.close(join, old.results);
  }
  walker.recorder?.forgetArms(start);
  for (let i = 0; i < 2; i++) join.construct.blocks[i].state = BlockState.Dissolved;
  if (old.literals[0] & SelectionControl.Flatten) draft.flags |= InstFlag.Flattened;
  join.merge(old.results, condition);
  return true;
}

function walkChosen(walker: Walker, old: Inst, block: Block): boolean {
  const end = walker.run(block);
  if (end?.target !== old) {
    walker.finish(end);
    return false;
  }
  for (let i = 0; i < end.args.length; i++) old.results[i].replacement = newValue(end.args[i]);
  return true;
}

/** A loop's test becomes an If. A continuing block must end in its Repeat, so there even a constant test stays. */
export function walkExitUnless(walker: Walker, old: Inst): boolean {
  const { draft } = walker;
  const condition = newValue(old.args[0]);
  if (old.target === null || (condition.op === Op.Constant && condition.value)) return true;
  const exit = walker.exitOf(old.target);
  const results = newValues(old.args.slice(1));
  if (condition.op === Op.Constant && !exit.isContinuing) {
    exit.addEdge(results);
    return false;
  }
  exit.testsVary = true;
  const swapped = condition.op === Op.LogicalNot && !exit.isContinuing;
  const join = walker.open(Flow.If, [swapped ? condition.args[0] : condition], NO_CONTROL);
  for (let i = 0; i < 2; i++) {
    const block = beginBlock(draft, join.construct);
    if (swapped === (i === 0)) exit.addEdge(results);
    else join.addEdge(NO_ARGS);
    endBlock(draft, block);
  }
  return walker.close(join, NO_ARGS);
}

export function openRegion(walker: Walker): Join {
  const join = walker.open(Flow.Region, NO_ARGS, NO_LITERALS);
  beginBlock(walker.draft, join.construct);
  return join;
}

/** Tells whether control goes on after the region. One that is left only from its end is dissolved. */
export function closeRegion(walker: Walker, join: Join, results: readonly Inst[]): boolean {
  const { edges } = join;
  const block = join.construct.blocks[0];
  const last = edges.length === 1 ? edges[0].block : null;
  const isPlain = edges.length === 0 || (last !== null && resolveBlock(last) === block);
  endBlock(walker.draft, block);
  if (!isPlain) return walker.close(join, results);
  block.state = BlockState.Dissolved;
  join.merge(results, null);
  return edges.length > 0;
}

export function walkRegion(walker: Walker, old: Inst): boolean {
  const join = openRegion(walker);
  walker.exits.set(old, join);
  walker.finish(walker.run(old.blocks[0]));
  return closeRegion(walker, join, old.results);
}

export function walkSwitch(walker: Walker, old: Inst): boolean {
  const { draft } = walker;
  const selector = newValue(old.args[0]);
  // A constant switch with one block is what an earlier round made of a region, and can be no simpler.
  const mayPrune = walker.round.plan.prunes && (walker.round.isFirst || old.blocks.length > 1);
  if (selector.op === Op.Constant && mayPrune) return walkKnownSwitch(walker, old, selector);
  const join = walker.open(Flow.Switch, [selector], old.literals);
  walker.exits.set(old, join);
  let fall: Join | null = null;
  for (let i = 0, offset = 1; i < old.blocks.length; offset += old.blocks[i++].params.length) {
    const { params, cases, isDefault } = old.blocks[i];
    fall?.enterDirectly(newValues(old.args.slice(offset, offset + params.length)));
    fall?.merge(params, null);
    const block = beginBlock(draft, join.construct);
    block.cases = cases;
    block.isDefault = isDefault;
    if (fall === null) passDirectly(old, i, offset);
    fall?.addJumps(Flow.Fallthrough, block);
    fall?.placeAggregates();
    const end = walker.run(old.blocks[i]);
    fall = end?.op === Flow.Fallthrough ? new Join(draft, walker.locals.log, join.construct, join) : null;
    if (fall !== null && end !== null) fall.addEdge(newValues(end.args));
    else walker.finish(end);
    endBlock(draft, block);
    join.rewind();
  }
  return walker.close(join, old.results);
}

function passDirectly(old: Inst, index: number, offset: number): void {
  const { params } = old.blocks[index];
  for (let i = 0; i < params.length; i++) params[i].replacement = newValue(old.args[offset + i]);
}

function walkKnownSwitch(walker: Walker, old: Inst, selector: Inst): boolean {
  const { blocks } = old;
  const wanted = toBits(selector.value, selector.type.scalar);
  let index = blocks.findIndex((block) => block.cases.some((label) => toBits(label, selector.type.scalar) === wanted));
  if (index < 0) index = blocks.findIndex((block) => block.isDefault);
  let offset = 1;
  for (let i = 0; i < index; i++) offset += blocks[i].params.length;
  passDirectly(old, index, offset);
  const join = openRegion(walker);
  walker.exits.set(old, join);
  let end = walker.run(blocks[index]);
  for (; end?.op === Flow.Fallthrough; end = walker.run(blocks[index])) {
    const { params } = blocks[++index];
    for (let i = 0; i < params.length; i++) params[i].replacement = newValue(end.args[i]);
  }
  walker.finish(end);
  return closeRegion(walker, join, old.results);
}
