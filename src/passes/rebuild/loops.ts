// Loops. One that is unrolled is simply walked again and again. One that stays gets a phi for each part of each
// local that it may write, and loses those that turn out never to change.
import { LIMITS } from "../../base/limits.js";
import { mapList } from "../../base/lists.js";
import { LoopControl, Op } from "../../grammar/enums.generated.js";
import { type Block, BlockState, Flow, type Inst, NO_ARGS } from "../../ir/instruction.js";
import { type Draft, resolve } from "../draft/draft.js";
import { extract, isSplittable } from "../simplify/composites.js";
import { fence } from "../simplify/memory.js";
import { beginBlock, closeRegion, endBlock, openRegion } from "./branches.js";
import { addJump, createPhi, Join } from "./join.js";
import { Unrolling } from "./plan.js";
import type { Slot } from "./slots.js";
import { newValue, newValues, type Walker } from "./walker.js";

/** Unrolling stops at this share of the limit on instructions, and the loop stays a loop. */
const MAX_UNROLLED_WORK = LIMITS.instructions.max / 5;

/** Each loop has a phi for every element of an array that it writes. Past this much work, large arrays go to memory. */
const MAX_PROMOTED_WORK = 2 * MAX_UNROLLED_WORK;

export function walkLoop(walker: Walker, old: Inst): boolean {
  const isAsked = (old.literals[0] & LoopControl.Unroll) !== 0 && walker.unrolls;
  const isWanted = walker.round.isFirst && (isAsked || runsOnce(old));
  const unrolling = walker.round.plan.unrollingOf(old);
  const unrolls = unrolling === Unrolling.AsAsked ? isWanted : unrolling === Unrolling.Needed;
  return unrolls ? unroll(walker, old) : keepLoop(walker, old);
}

/** `do { ... } while (false)`. */
function runsOnce(old: Inst): boolean {
  const test = old.blocks[1].insts[0];
  return test.op === Flow.ExitUnless && test.args[0].op === Op.Constant && !test.args[0].value;
}

function unroll(walker: Walker, old: Inst): boolean {
  const { params } = old.blocks[0];
  const exit = openRegion(walker);
  walker.exits.set(old, exit);
  let values: Inst[] | undefined = newValues(old.args);
  for (let count = 0; values !== undefined; count++) {
    if (exit.testsVary || count > LIMITS.unrolledIterations.max || walker.work > MAX_UNROLLED_WORK) {
      walker.round.plan.forbidUnrolling(old);
      exit.addEdge(mapList(old.results, (result) => walker.draft.unknown(result.type)));
      break;
    }
    for (let i = 0; i < values.length; i++) params[i].replacement = values[i];
    values = walkWhole(walker, old, exit);
  }
  return closeRegion(walker, exit, old.results);
}

function keepLoop(walker: Walker, old: Inst): boolean {
  const { draft } = walker;
  const { log } = walker.locals;
  const exit = walker.open(Flow.Loop, NO_ARGS, old.literals);
  const header = new Header(draft, exit.construct);
  const { params } = old.blocks[0];
  for (let i = 0; i < params.length; i++) params[i].replacement = header.createPhis(newValue(old.args[i]));
  const slots = writtenSlots(walker, old);
  if (walker.work > MAX_PROMOTED_WORK) for (const slot of slots) walker.locals.demoteIfLarge(slot);
  const carried = mapList(slots, (slot) => header.createPhis(slot.value));
  fence(draft);
  draft.moveTo(header.block);
  walker.exits.set(old, exit);
  walker.loops.push(old);
  const body = beginBlock(draft, exit.construct);
  const next = new Join(draft, log, exit.construct, null);
  header.begin(body);
  for (let i = 0; i < slots.length; i++) log.write(slots[i], carried[i]);
  const values = walkIteration(walker, old, exit, next);
  if (values !== undefined) {
    for (let i = 0; i < params.length; i++) header.setBackEdgeValue(newValue(params[i]), newValue(values[i]));
    for (let i = 0; i < slots.length; i++) header.setBackEdgeValue(carried[i], slots[i].value);
  } else if (!walker.givesUp()) walker.round.plan.requireUnrolling(old);
  header.end();
  walker.loops.pop();
  walker.locate(old);
  return walker.close(exit, old.results);
}

/** Walks the body and the continuing block. Returns the old values for the next iteration, or undefined if it never repeats. */
function walkIteration(walker: Walker, old: Inst, exit: Join, next: Join): readonly Inst[] | undefined {
  const { draft } = walker;
  const body = old.blocks[0];
  const continuing = old.blocks[1];
  // What a call may do, such as discarding, is not allowed in a continuing block.
  const isMoved = hasCall(continuing);
  const receivers = isMoved
    ? mapList(body.params, ({ type }) => draft.create(Op.Phi, type, NO_ARGS))
    : continuing.params;
  if (isMoved) {
    const values = walkWhole(walker, old, exit);
    if (values !== undefined) next.addEdge(values);
  } else {
    exit.next = next;
    walker.finish(walker.run(body));
  }
  endBlock(draft, exit.construct.blocks[0]);
  next.merge(receivers, null);
  next.addJumps(Flow.Continue, beginBlock(draft, exit.construct));
  next.placeAggregates();
  exit.isContinuing = true;
  if (next.edges.length === 0) return undefined;
  return isMoved ? receivers : walker.run(continuing)?.args;
}

function hasCall(block: Block): boolean {
  return block.insts.some((inst) => inst.callee !== null || inst.blocks.some(hasCall));
}

/** Walks both blocks as plain code. Returns the new values for the next iteration, or undefined if it never repeats. */
function walkWhole(walker: Walker, old: Inst, exit: Join): Inst[] | undefined {
  const body = old.blocks[0];
  const continuing = old.blocks[1];
  exit.next = openRegion(walker);
  walker.finish(walker.run(body));
  const end = closeRegion(walker, exit.next, continuing.params) ? walker.run(continuing) : null;
  if (end?.op === Flow.Repeat) return newValues(end.args);
  walker.finish(end);
  return undefined;
}

function writtenSlots(walker: Walker, old: Inst): Slot[] {
  const slots = new Set<Slot>();
  const add = (slot: Slot): void => {
    if (slot.members !== null) slot.members.forEach(add);
    else if (slot.memory === null) slots.add(slot);
  };
  for (const root of walker.round.survey.writtenIn(old)) add(walker.locals.slotOf(newValue(root)));
  return [...slots];
}

/** The phis of a loop's header. */
class Header {
  readonly block: Block;
  private readonly phis: Inst[] = [];
  private readonly aggregates: Inst[] = [];
  private body: Block | null = null;

  constructor(
    private readonly draft: Draft,
    private readonly loop: Inst,
  ) {
    this.block = draft.child(loop);
    this.block.state = BlockState.Header;
  }

  /** The phi, or aggregate of phis, for a value that is `first` on entry. Call it before the loop. */
  createPhis(first: Inst): Inst {
    const { draft } = this;
    const { type } = first;
    if (!isSplittable(type)) {
      const phi = createPhi(draft, this.loop, [resolve(first)], first);
      phi.home = this.block;
      this.phis.push(phi);
      return phi;
    }
    const parts: Inst[] = [];
    for (let i = 0; i < type.count; i++) parts.push(this.createPhis(extract(draft, first, i)));
    const aggregate = draft.create(Op.CompositeConstruct, type, parts);
    this.aggregates.push(aggregate);
    return aggregate;
  }

  begin(body: Block): void {
    this.body = body;
    for (const aggregate of this.aggregates) this.draft.place(aggregate);
  }

  /** Sets the value that a result of `createPhis` has in the next iteration. */
  setBackEdgeValue(carried: Inst, next: Inst): void {
    if (carried.op === Op.Phi) carried.args = [carried.args[0], resolve(next)];
    else
      for (let i = 0; i < carried.args.length; i++)
        this.setBackEdgeValue(carried.args[i], extract(this.draft, next, i));
  }

  /** Ends the continuing block and the loop. */
  end(): void {
    const { draft, phis } = this;
    for (const phi of phis) {
      const first = phi.args[0];
      const next = phi.args.length > 1 ? phi.args[1] : phi;
      if (resolve(next) === phi || resolve(next) === first) phi.replacement = first;
      draft.hasRedundantPhis ||= phi.replacement !== null;
    }
    const jumps = [addJump(draft, Flow.Repeat, this.loop)];
    draft.phiGroups.push({ construct: this.loop, block: this.body, entered: true, jumps, phis });
    endBlock(draft, this.loop.blocks[1]);
    endBlock(draft, this.block);
  }
}
