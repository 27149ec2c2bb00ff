// Builds the phis where paths meet. Each edge records the locals that have changed since the paths parted. When all
// edges are in, the locals that differ become phis, one for each part of an aggregate.
import { appended, blankList, mapList, repeated } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import { isScalarOrVector } from "../../ir/copy.js";
import { type Block, BlockState, type Flow, type Inst, InstFlag, NO_ARGS } from "../../ir/instruction.js";
import { type Draft, dominatesHere, resolve, resolveBlock } from "../draft/draft.js";
import { hasParts, isHandle } from "../draft/values.js";
import { extract, isSplittable } from "../simplify/composites.js";
import { select } from "../simplify/logic.js";
import type { Slot, SlotLog } from "./slots.js";

interface Edge {
  /** The block that it ends. Null for the direct way into a switch's block. */
  readonly block: Block | null;
  readonly args: readonly Inst[];
  readonly slots: readonly Slot[];
  readonly values: readonly Inst[];
}

const NO_SLOTS: Slot[] = blankList(0);
const NO_EDGES: Edge[] = blankList(0);

const isSimple = (value: Inst): boolean => isScalarOrVector(value.type) || isHandle(value.type);

export class Join {
  edges = NO_EDGES;
  // Of a loop's exit only.
  /** The join at the end of the body. */
  next: Join | null = null;
  isContinuing = false;
  /** Whether the loop's own test has been anything but a constant. */
  testsVary = false;

  private readonly logStart: number;
  private readonly time: number;
  private readonly outerFloor: number;
  private readonly outerTime: number;
  private phis: Inst[] = NO_ARGS;
  /** Aggregates of phis, to be placed once the phis exist. */
  private pending: Inst[] = NO_ARGS;
  /** Set if the two paths are both run, and their values chosen between. */
  private condition: Inst | null = null;

  /** The paths part here, unless they parted where those of `sibling` did. */
  constructor(
    private readonly draft: Draft,
    private readonly log: SlotLog,
    readonly construct: Inst,
    sibling: Join | null,
  ) {
    this.logStart = sibling === null ? log.slots.length : sibling.logStart;
    this.outerFloor = log.floor;
    this.outerTime = log.floorTime;
    this.time = sibling === null ? ++log.clock : sibling.time;
    log.floor = this.logStart;
    log.floorTime = this.time;
  }

  /** Ends the current block with a jump to here. */
  addEdge(args: readonly Inst[]): void {
    const logged = this.log.slots;
    let slots = NO_SLOTS;
    let values = NO_ARGS;
    for (let i = this.logStart; i < logged.length; i++) {
      const slot = logged[i];
      if (slot.createdAt >= this.time || slot.loggedAt !== i) continue;
      slots = appended(slots, slot);
      values = appended(values, slot.value);
    }
    this.edges = appended(this.edges, { block: this.draft.block, args, slots, values });
  }

  /** Adds a first path on which nothing has changed. */
  enterDirectly(args: readonly Inst[]): void {
    this.edges.unshift({ block: null, args, slots: NO_SLOTS, values: NO_ARGS });
  }

  /** Puts the locals back as they were when the paths parted. */
  rewind(): void {
    this.log.undo(this.logStart);
  }

  /** Whether one instruction can choose each value that arrives. */
  isSelectable(): boolean {
    return this.edges.every((edge) => edge.args.every(isSimple) && edge.values.every(isSimple));
  }

  /**
   * Gives each local its joined value, and each of `receivers` the joined argument as its `replacement`. Call it from the
   * block around the construct. With a condition, or with one path that is still visible, it makes no phis.
   */
  merge(receivers: readonly Inst[], condition: Inst | null): void {
    const { edges, log } = this;
    this.condition = condition;
    this.rewind();
    log.floor = this.outerFloor;
    log.floorTime = this.outerTime;
    if (edges.length === 0) return;
    for (let i = 0; i < receivers.length; i++)
      receivers[i].replacement = this.joined(mapList(edges, (edge) => edge.args[i]));
    let changed = NO_SLOTS;
    for (let i = 0; i < edges.length; i++) {
      const { slots, values } = edges[i];
      for (let j = 0; j < slots.length; j++) {
        const slot = slots[j];
        if (slot.incoming === null) {
          slot.incoming = repeated(slot.value, edges.length);
          changed = appended(changed, slot);
        }
        slot.incoming[i] = values[j];
      }
    }
    for (let i = 0; i < changed.length; i++) {
      const slot = changed[i];
      if (slot.incoming !== null) log.write(slot, this.joined(slot.incoming));
      slot.incoming = null;
    }
  }

  /** Ends each path with its jump. The phis are the parameters of `block`, or else the construct's results. */
  addJumps(op: Flow, block: Block | null): void {
    const { draft, construct, edges, phis } = this;
    const current = draft.block;
    const entered = edges.length > 0 && edges[0].block === null;
    let jumps = NO_ARGS;
    for (let i = 0; i < edges.length; i++) {
      const from = edges[i].block;
      if (from === null) continue;
      draft.block = from;
      jumps = appended(jumps, addJump(draft, op, construct));
    }
    draft.block = current;
    for (let i = 0; i < phis.length; i++) phis[i].home = block ?? current;
    if (phis.length > 0) draft.phiGroups.push({ construct, block, entered, jumps, phis });
  }

  /** Call it where the phis are first visible. */
  placeAggregates(): void {
    for (let i = 0; i < this.pending.length; i++) this.draft.place(this.pending[i]);
  }

  private joined(values: Inst[]): Inst {
    const { draft } = this;
    let only: Inst | undefined;
    let differs = false;
    for (let i = 0; i < values.length; i++) {
      const value = resolve(values[i]);
      values[i] = value;
      if (value.op === Op.Undef || value === only) continue;
      differs ||= only !== undefined;
      only ??= value;
    }
    if (only === undefined) return values[0];
    if (!differs && dominatesHere(only)) return only;
    if (this.condition !== null) return select(draft, this.condition, values[0], values[1]);
    const { type } = only;
    if (isSplittable(type) && (type.opaque || values.some(hasParts))) return this.joinedParts(values, only);
    const phi = createPhi(draft, this.construct, values, only);
    this.phis = appended(this.phis, phi);
    return phi;
  }

  private joinedParts(values: readonly Inst[], model: Inst): Inst {
    const parts: Inst[] = [];
    for (let i = 0; i < model.type.count; i++) {
      parts.push(
        commonPart(values, i) ??
          this.joined(mapList(values, (value, edge) => this.partOnEdge(value, i, this.edges[edge]))),
      );
    }
    const aggregate = this.draft.create(Op.CompositeConstruct, model.type, parts);
    this.pending = appended(this.pending, aggregate);
    return aggregate;
  }

  private partOnEdge(value: Inst, index: number, edge: Edge): Inst {
    if (hasParts(value)) return value.args[index];
    const { draft } = this;
    const current = draft.block;
    if (edge.block !== null && (!dominatesHere(value) || current.state === BlockState.Header)) {
      draft.block = resolveBlock(edge.block);
    }
    const part = extract(draft, value, index);
    draft.block = current;
    return part;
  }
}

/** Most parts of an aggregate are the same on every path. */
function commonPart(values: readonly Inst[], index: number): Inst | undefined {
  const part = values[0].args[index];
  for (let i = 0; i < values.length; i++) if (!hasParts(values[i]) || values[i].args[index] !== part) return undefined;
  return part.replacement === null && dominatesHere(part) ? part : undefined;
}

export function createPhi(draft: Draft, construct: Inst, values: Inst[], model: Inst): Inst {
  const phi = draft.create(Op.Phi, model.type, values);
  phi.target = construct;
  phi.flags = InstFlag.None;
  draft.phiCount++;
  return phi;
}

export function addJump(draft: Draft, op: Flow, construct: Inst): Inst {
  const jump = draft.add(op, draft.types.void, NO_ARGS);
  jump.target = construct;
  draft.addDependent(construct, jump);
  return jump;
}
