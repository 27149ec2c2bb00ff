// Loops. One that is unrolled is simply walked again and again. One that stays gets a phi for each part of each
// local that it may write, and loses those that turn out never to change.
import { LIMITS } from "../../base/limits.js";
import { LoopControl, Op } from "../../grammar/enums.generated.js";
import { type Block, BlockState, Flow, type Inst, NO_ARGS } from "../../ir/instruction.js";
import { type Draft, type Meeting, resolve } from "../draft/draft.js";
import { extract, isSplittable } from "../simplify/composites.js";
import { fence } from "../simplify/memory.js";
import { beginBlock, closeRegion, endBlock, openRegion } from "./branches.js";
import { addJump, createPhi, Join } from "./join.js";
import type { Slot } from "./slots.js";
import { isLocalPointer, type LoopSurvey } from "./survey.js";
import { newValue, newValues, type Walker } from "./walker.js";

/** Unrolling stops at this share of the limit on instructions, and the loop stays a loop. */
const MOST_UNROLLED_LOAD = 0.5;

export function walkLoop(walker: Walker, old: Inst): boolean {
  const { plan, survey, isFirst } = walker.round;
  const isAsked = (old.literals[0] & LoopControl.Unroll) !== 0 && walker.draft.settings.optimization === "speed";
  const wanted = (isFirst && (isAsked || runsOnce(old))) || plan.unrolled.has(old);
  if (wanted && !plan.rolled.has(old)) return unroll(walker, old);
  const facts = survey.loops.get(old);
  if (facts === undefined) throw new Error("a loop was not surveyed");
  return keepLoop(walker, old, facts);
}

/** `do { ... } while (false)`. */
function runsOnce(old: Inst): boolean {
  const test = old.blocks[1].insts[0];
  return test.op === Flow.ExitUnless && test.args[0].op === Op.Constant && !test.args[0].value;
}

function unroll(walker: Walker, old: Inst): boolean {
  const [body, continuing] = old.blocks;
  const exit = openRegion(walker);
  walker.aim(old, exit);
  let values = newValues(old.args);
  for (let count = 0; ; count++) {
    for (let i = 0; i < values.length; i++) body.params[i].link = values[i];
    exit.next = openRegion(walker);
    walker.finish(walker.run(body));
    const end = closeRegion(walker, exit.next, continuing.params) ? walker.run(continuing) : null;
    if (end?.op !== Flow.Repeat) {
      walker.finish(end);
      break;
    }
    values = newValues(end.args);
    if (exit.testsVary || count >= LIMITS.unrolledIterations.most || walker.load > MOST_UNROLLED_LOAD) {
      walker.round.plan.rolled.add(old);
      walker.round.plan.changed = true;
      exit.arrive(old.results.map((result) => walker.draft.add(Op.Nop, result.type, NO_ARGS)));
      break;
    }
  }
  walker.joins.pop();
  return closeRegion(walker, exit, old.results);
}

function keepLoop(walker: Walker, old: Inst, facts: LoopSurvey): boolean {
  const { draft } = walker;
  const { log } = walker.locals;
  const slots = writtenSlots(walker, facts);
  const exit = walker.open(Flow.Loop, [], old.literals);
  const loop = exit.construct;
  const header = new Header(draft, loop);
  const params = old.blocks[0].params;
  for (let i = 0; i < params.length; i++) params[i].link = header.carry(newValue(old.args[i]));
  const carried = slots.map((slot) => header.carry(slot.value));
  fence(draft);
  draft.moveTo(header.block);
  walker.aim(old, exit);
  walker.loops.push(old);

  const body = beginBlock(draft, loop);
  const next = new Join(draft, log, loop, null);
  header.begin(body);
  for (let i = 0; i < slots.length; i++) log.write(slots[i], carried[i]);
  // What a call does, such as discarding, may not be allowed in a continuing block.
  if (facts.continuingCalls) walkBothAsBody(walker, old, exit, next);
  else walkBody(walker, old, exit, next);
  endBlock(draft, body);

  const receivers = facts.continuingCalls ? params.map((param) => draft.create(Op.Phi, param.type, NO_ARGS)) : old.blocks[1].params;
  next.merge(receivers, null);
  const continuing = beginBlock(draft, loop);
  next.seal(Flow.Continue, continuing);
  next.placeAggregates();
  exit.isContinuing = true;
  const repeats = next.edges.length > 0;
  const nextValues = (repeats && !facts.continuingCalls ? walker.run(old.blocks[1])?.args : undefined) ?? receivers;
  for (let i = 0; i < params.length && repeats; i++) header.feed(newValue(params[i]), newValue(nextValues[i]));
  for (let i = 0; i < slots.length && repeats; i++) header.feed(carried[i], slots[i].value);
  header.end();
  endBlock(draft, continuing);
  endBlock(draft, header.block);
  walker.joins.pop();
  walker.loops.pop();
  if (!repeats) walker.round.plan.unroll(old);
  draft.pos = old.pos;
  return walker.close(exit, old.results);
}

function walkBody(walker: Walker, old: Inst, exit: Join, next: Join): void {
  exit.next = next;
  walker.finish(walker.run(old.blocks[0]));
}

function walkBothAsBody(walker: Walker, old: Inst, exit: Join, next: Join): void {
  const region = openRegion(walker);
  walkBody(walker, old, exit, region);
  const end = closeRegion(walker, region, old.blocks[1].params) ? walker.run(old.blocks[1]) : null;
  if (end?.op === Flow.Repeat) next.arrive(newValues(end.args));
  else walker.finish(end);
}

function writtenSlots(walker: Walker, facts: LoopSurvey): Slot[] {
  const { survey } = walker.round;
  const slots = new Set<Slot>();
  const add = (slot: Slot): void => {
    if (slot.members !== null) slot.members.forEach(add);
    else if (slot.memory === null) slots.add(slot);
  };
  for (let i = facts.start; i < facts.end; i++) {
    const root = survey.writes[i];
    const beginsInLoop = root.op === Op.Variable && root.target !== null && root.target.mark >= facts.start;
    if (!beginsInLoop && isLocalPointer(newValue(root))) add(walker.locals.slotOf(newValue(root)));
  }
  if (facts.calls) for (const variable of survey.privatesOfCalls) add(walker.locals.slotOf(variable));
  return [...slots];
}

/** The values that go round a loop. */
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

  /** What stands for a value in the loop, given its value on entry. Call it before the loop. */
  carry(first: Inst): Inst {
    const { draft } = this;
    const { type } = first;
    if (!isSplittable(type)) {
      const phi = createPhi(draft, this.loop, [resolve(first)], first);
      phi.home = this.block;
      this.phis.push(phi);
      return phi;
    }
    const parts: Inst[] = [];
    for (let i = 0; i < type.count; i++) parts.push(this.carry(extract(draft, first, i)));
    const aggregate = draft.create(Op.CompositeConstruct, type, parts);
    this.aggregates.push(aggregate);
    return aggregate;
  }

  begin(body: Block): void {
    this.body = body;
    for (const aggregate of this.aggregates) this.draft.place(aggregate);
  }

  /** Gives what `carry` made its value for the next time round. */
  feed(carried: Inst, next: Inst): void {
    if (carried.op === Op.Phi) carried.args.push(resolve(next));
    else for (let i = 0; i < carried.args.length; i++) this.feed(carried.args[i], extract(this.draft, next, i));
  }

  end(): void {
    const { draft, phis } = this;
    for (const phi of phis) {
      const [first, next = phi] = phi.args;
      if (resolve(next) === phi || resolve(next) === first) phi.link = first;
    }
    const jumps = [addJump(draft, Flow.Repeat, this.loop)];
    const meeting: Meeting = { construct: this.loop, block: this.body, entered: true, jumps, phis };
    draft.meetings.push(meeting);
  }
}
