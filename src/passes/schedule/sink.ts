// Moves each computation into the branch that uses it, and past the early exits that skip its uses, so that the
// invocations that do not need it do not run it. Drivers do that for loads and comparisons, but not for arithmetic.
//
// Needs: a swept draft.
// Guarantees: nothing moves into a loop, and nothing that takes derivatives moves to where its quad may have parted.

import { remember } from "../../base/maps.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Block, Inst } from "../../ir/instruction.js";
import { Trait } from "../../ir/opcode-table.js";
import { hasTrait, isTerminator } from "../../ir/opcodes.js";
import { isPlainlyUniform } from "../analysis/uniformity.js";
import { type Draft, resolve, resolveBlock } from "../draft/draft.js";
import { DraftTable, isMovable, isOfLoop, needsWholeQuad, parentOf, shunsVaryingBranch } from "./places.js";
import { findTooCostlyToSink } from "./pressure.js";

/** `invariants` stay where they are: a driver that unrolls their loop then computes each only once. */
export function sink(draft: Draft, invariants: ReadonlySet<Inst> | null): void {
  let sinking = new Sinking(draft, invariants);
  if (!sinking.plan()) return;
  const costly = findTooCostlyToSink(sinking);
  if (costly.length > 0) {
    sinking = new Sinking(draft, new Set([...costly, ...(invariants ?? [])]));
    sinking.plan();
  }
  sinking.apply();
}

/** Whether it may skip the rest of the block around the construct that it is in. */
function isEarlyExit({ op, target, home }: Inst): boolean {
  if (op === Op.DemoteToHelperInvocation) return true;
  return isTerminator(op) && home !== null && resolveBlock(home).owner !== target;
}

class Sinking {
  /** The innermost block around all uses of each value. Once one that moves is visited, the block that it goes to. */
  private readonly useBlocks: DraftTable<Block | null>;
  /** The place in the draft's list that each value must come before. Once it is visited, the place that it goes to. */
  readonly places: DraftTable<number>;
  /** The instructions that move, in their present order. */
  readonly moving: Inst[] = [];
  /** The place of each value's last use by an instruction that stays. */
  readonly lastUses: DraftTable<number>;
  /**
   * Whether a derivative or wave operation depends on the value. Authors compute a coordinate before a varying branch so
   * that the pixels which skip the branch have it too.
   */
  private readonly feedsOtherLanes: DraftTable<boolean>;
  private readonly depths = new Map<Block, number>();
  /** For each place in the list, how many early exits before it may skip it. */
  private readonly exitsBefore: number[];

  constructor(
    private readonly draft: Draft,
    private readonly staying: ReadonlySet<Inst> | null,
  ) {
    this.useBlocks = new DraftTable<Block | null>(draft, null);
    this.places = new DraftTable(draft, draft.insts.length);
    this.feedsOtherLanes = new DraftTable(draft, false);
    this.lastUses = new DraftTable(draft, 0);
    this.exitsBefore = new Array<number>(draft.insts.length + 1).fill(0);
  }

  /** Tells whether anything would move. */
  plan(): boolean {
    const { draft, places, lastUses } = this;
    const { insts } = draft;
    this.countExits();
    this.notePhiUses();
    for (let i = insts.length - 1; i >= 0; i--) {
      const inst = insts[i];
      if (inst.home === null) continue;
      const target = isMovable(inst) ? this.targetOf(inst, inst.home, i) : null;
      if (target === null) places.set(inst, i);
      else {
        this.moving.push(inst);
        this.useBlocks.set(inst, target);
      }
      const place = places.get(inst);
      const isShared = this.feedsOtherLanes.get(inst) || needsWholeQuad(inst) || hasTrait(inst.op, Trait.Subgroup);
      for (let j = 0; j < inst.args.length; j++) {
        const arg = inst.args[j];
        const value = resolve(arg);
        if (value.home === null) continue;
        this.noteUse(value, target ?? inst.home, place);
        if (isShared && arg.home !== null) this.feedsOtherLanes.set(arg, true);
        if (target === null && lastUses.get(value) === 0) lastUses.set(value, i);
      }
    }
    this.moving.reverse();
    return this.moving.length > 0;
  }

  apply(): void {
    const { draft, places, moving } = this;
    for (let i = 0; i < moving.length; i++) moving[i].home = this.useBlocks.get(moving[i]);
    // The sort is stable, so an operand that goes to the place of its user stays before it.
    moving.sort((a, b) => places.get(a) - places.get(b));
    const old = draft.insts;
    const insts = old.slice();
    for (let i = 0, next = 0, count = 0; i <= old.length; i++) {
      while (next < moving.length && places.get(moving[next]) === i) insts[count++] = moving[next++];
      if (i < old.length && places.get(old[i]) === i) insts[count++] = old[i];
    }
    draft.insts = insts;
  }

  private countExits(): void {
    const { insts } = this.draft;
    const { exitsBefore } = this;
    for (let i = 0; i < insts.length; i++) if (!isMovable(insts[i])) this.places.set(insts[i], i);
    for (let i = 0; i < insts.length; i++) {
      const inst = insts[i];
      if (!isEarlyExit(inst)) continue;
      exitsBefore[this.placeOfJump(inst) + 1]++;
      if (inst.target !== null) exitsBefore[this.places.get(inst.target) + 1]--;
    }
    for (let i = 1; i < exitsBefore.length; i++) exitsBefore[i] += exitsBefore[i - 1];
  }

  /** A jump enters the list only when its target ends, which may be long after the construct that it stands in. */
  private placeOfJump(jump: Inst): number {
    const owner = jump.home && resolveBlock(jump.home).owner;
    return Math.min(this.places.get(jump), this.places.get(owner ?? jump));
  }

  /** A phi's value is used by the jump that passes it. */
  private notePhiUses(): void {
    for (const { entered, jumps, phis } of this.draft.phiGroups) {
      const first = entered ? 1 : 0;
      for (const { args } of phis) {
        if (entered) this.pin(args[0]);
        for (let i = 0; i < jumps.length; i++) {
          const { home } = jumps[i];
          if (home === null) this.pin(args[first + i]);
          else this.noteUse(args[first + i], resolveBlock(home), this.placeOfJump(jumps[i]));
        }
      }
    }
  }

  private pin(operand: Inst): void {
    const { home } = resolve(operand);
    if (home !== null) this.noteUse(operand, resolveBlock(home), 0);
  }

  private noteUse(operand: Inst, block: Block, place: number): void {
    const value = resolve(operand);
    if (value.home === null || value.op === Op.Phi || value.op === Op.Variable) return;
    const known = this.useBlocks.get(value);
    this.useBlocks.set(value, known === null || known === block ? block : this.commonBlock(known, block));
    if (place < this.places.get(value)) this.places.set(value, place);
  }

  /** Null if it stays where it is. */
  private targetOf(inst: Inst, home: Block, at: number): Block | null {
    const place = this.places.get(inst);
    const useBlock = this.useBlocks.get(inst);
    if (useBlock === null || place <= at || this.staying?.has(inst)) return null;
    const passesExit = this.exitsBefore[place] > this.exitsBefore[at];
    const needsQuad = needsWholeQuad(inst) || this.feedsOtherLanes.get(inst);
    if (needsQuad && passesExit) return null;
    const needsUniformBranch = needsQuad || shunsVaryingBranch(inst);
    let target = useBlock;
    for (let block: Block | null = useBlock; block !== home; block = parentOf(block)) {
      if (block === null) return null;
      if (isOfLoop(block) || (needsUniformBranch && !isUniformBranch(block))) target = parentOf(block) ?? home;
    }
    return target === home && !passesExit ? null : target;
  }

  private commonBlock(first: Block, second: Block): Block {
    let a = first;
    let b = second;
    while (a !== b) {
      if (this.depthOf(a) < this.depthOf(b)) b = parentOf(b) ?? a;
      else a = parentOf(a) ?? b;
    }
    return a;
  }

  private depthOf(block: Block): number {
    const parent = parentOf(block);
    if (parent === null) return 0;
    return this.depths.get(block) ?? remember(this.depths, block, this.depthOf(parent) + 1);
  }
}

const isUniformBranch = ({ owner }: Block): boolean => owner !== null && isPlainlyUniform(owner.args[0]);
