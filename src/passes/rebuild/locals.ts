// Promotes Function and Private variables to SSA values, and splits structs into their members (scalar replacement of
// aggregates). A pointer to such a variable is never an instruction of the draft. It is the old variable itself, or an
// access chain on it that is in no block. An array that is written at an index that varies is demoted to memory.
import { joined, mapList } from "../../base/lists.js";
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { Details, Inst, NO_ARGS } from "../../ir/instruction.js";
import { holdsSpecializedArray, type IrType } from "../../ir/types.js";
import { rootOf } from "../../ir/visit.js";
import { type Draft, dominatesHere } from "../draft/draft.js";
import { leafCount, zeroOf } from "../draft/values.js";
import { constructComposite, extract, insert } from "../simplify/composites.js";
import { readPath, writePath } from "../simplify/indexing.js";
import { accessChain, joinedPath, load, store, typeAlong } from "../simplify/memory.js";
import type { Demotion, Plan } from "./plan.js";
import { Slot, SlotLog } from "./slots.js";
import type { Survey } from "./survey.js";
import { newValues } from "./walker.js";

const pathOf = (pointer: Inst): Inst[] => (pointer.op === Op.AccessChain ? pointer.args : NO_ARGS);

/**
 * An array that goes to memory can make the index of another vary, and so on, at one attempt each. After this many,
 * any index that the source computes is taken to vary.
 */
const MAX_OPTIMISTIC_ATTEMPTS = 8;

/** Nesting lets a few lines declare millions of members. */
const MAX_SPLIT_LEAVES = 16_384;

const MAX_SMALL_LEAVES = 16;

const isWorthSplitting = (survey: Survey, variable: Inst, type: IrType): boolean =>
  survey.localOf(variable).isWrittenInParts && leafCount(type) <= MAX_SPLIT_LEAVES;

function mayNeedMemory(survey: Survey, old: Inst, chain: Inst): boolean {
  const root = rootOf(chain);
  if (!survey.localOf(root).isWrittenInParts || root.type.element.opaque) return false;
  return old.args.some((index, i) => i > 0 && index.op !== Op.Constant);
}

/** Whether it is one of the source's variables, and of a type that memory may hold. */
function isNamedData({ details, type }: Inst): boolean {
  return !type.element.opaque && !!details?.name && !details.name.startsWith("@");
}

export class Locals {
  readonly log = new SlotLog();
  /** How many slots have been made for members. Each counts towards the limit on instructions. */
  splitMembers = 0;
  /** The current slot of each local, indexed as in the survey. */
  private readonly slots: (Slot | null)[] = [];
  /** How much of its path the last `locate` used up. */
  private depth = 0;

  /** `shared` holds the Private variables that stay globals. With `keepsNamed`, the source's locals stay in memory. */
  constructor(
    private readonly draft: Draft,
    private readonly survey: Survey,
    private readonly plan: Plan,
    private readonly shared: ReadonlySet<Inst> | null,
    private readonly keepsNamed: boolean,
  ) {}

  /** Begins the lifetime of a Function variable, once for each time that the walk comes to it. */
  declare(variable: Inst, value: Inst | undefined): void {
    const initial = value ?? this.draft.constants.undef(variable.type.element);
    const isKept = this.keepsNamed && isNamedData(variable);
    const demotion = isKept ? this.plan.keep(variable) : this.demotionOf(variable);
    const slot = this.register(this.createSlot(variable, this.log.clock, initial, demotion));
    if (isKept && slot.memory !== null) this.draft.roots.push(slot.memory);
    if (value === undefined) return;
    if (demotion !== undefined) this.storeWhole(slot, value);
    else this.nameValue(variable, value);
  }

  /** A pointer that is real memory: a parameter of a function that is kept, or a shared variable. */
  adopt(pointer: Inst, memory: Inst): Slot {
    const slot = new Slot(pointer, 0, memory);
    slot.memory = memory;
    return this.register(slot);
  }

  slotOf(pointer: Inst): Slot {
    return this.peek(pointer) ?? this.declarePrivate(rootOf(pointer));
  }

  /** The slot of the pointer's variable, if it has one yet. */
  peek(pointer: Inst): Slot | null {
    const { index } = this.survey.localOf(rootOf(pointer));
    return index < this.slots.length ? this.slots[index] : null;
  }

  /** What stands for an old access chain. */
  chain(old: Inst): Inst {
    const path = newValues(old.args);
    if (path.length === 1) return path[0];
    const chain = new Inst(Op.AccessChain, old.type, joinedPath(path), 0);
    if (this.plan.failures > MAX_OPTIMISTIC_ATTEMPTS && mayNeedMemory(this.survey, old, chain)) this.address(chain);
    return chain;
  }

  load(pointer: Inst): Inst {
    const slot = this.locate(pointer);
    if (slot.memory !== null) return load(this.draft, this.chainInto(slot.memory, pointer));
    return slot.members === null ? readPath(this.draft, slot.value, pathOf(pointer), this.depth) : this.loadWhole(slot);
  }

  store(pointer: Inst, value: Inst): void {
    const slot = this.locate(pointer);
    if (pointer.op !== Op.AccessChain || this.depth === pointer.args.length) {
      this.storeWhole(slot, value);
      if (pointer === slot.variable) this.nameValue(pointer, value);
    } else if (slot.memory !== null) store(this.draft, this.chainInto(slot.memory, pointer), value);
    else {
      const whole = writePath(this.draft, slot.value, pointer.args, this.depth, value);
      this.log.write(slot, whole ?? this.demote(slot, pointer));
    }
  }

  /** The pointer as real memory, for an instruction that takes nothing else. */
  address(pointer: Inst): Inst {
    const slot = this.locate(pointer);
    if (slot.memory !== null) return this.chainInto(slot.memory, pointer);
    this.log.write(slot, this.demote(slot, pointer));
    return this.draft.variable(pointer.type.element, null);
  }

  demoteIfLarge(slot: Slot): void {
    const { variable, value } = slot;
    if (variable.type.element.opaque || leafCount(value.type) <= MAX_SMALL_LEAVES) return;
    this.plan.demote(variable, []);
    this.plan.changed = true;
    // This attempt is void, so the rest of it may as well be quick.
    slot.memory = this.draft.variable(value.type, null);
  }

  /** An array whose length is specialized cannot be built from its elements, so it is in memory from the start. */
  private demotionOf(variable: Inst): Demotion | undefined {
    const { element } = variable.type;
    if (this.draft.types.hasSpecializedArrays && !element.opaque && holdsSpecializedArray(element))
      this.plan.demote(variable, []);
    return this.plan.demotions?.get(variable);
  }

  private register(slot: Slot): Slot {
    const { index } = this.survey.localOf(slot.variable);
    while (this.slots.length <= index) this.slots.push(null);
    this.slots[index] = slot;
    this.log.changed?.add(slot);
    return slot;
  }

  /** Each entry point has its own copy of a Private variable, made when it is first needed. */
  private declarePrivate(variable: Inst): Slot {
    const { draft } = this;
    const initial = variable.args.length > 0 ? variable.args[0] : zeroOf(draft.constants, variable.type.element);
    if (this.shared?.has(variable)) {
      if (initial.op !== Op.Undef) variable.args = [initial];
      return this.adopt(variable, variable);
    }
    // If its initial value is indexed at run time, the variable itself is the table, and so keeps its name.
    if (variable.args.length > 0 && !this.shared && !draft.tables.has(initial)) draft.tables.set(initial, variable);
    return this.register(this.createSlot(variable, 0, initial, this.demotionOf(variable)));
  }

  private createSlot(variable: Inst, createdAt: number, value: Inst, demotion: Demotion | undefined): Slot {
    const slot = new Slot(variable, createdAt, value);
    const { type } = value;
    if (demotion?.whole) slot.memory = this.memoryFor(variable, value, demotion);
    else if (type.op === Op.TypeStruct && (demotion !== undefined || isWorthSplitting(this.survey, variable, type))) {
      this.splitMembers += type.count;
      slot.members = mapList(type.members, (_, i) =>
        this.createSlot(variable, createdAt, extract(this.draft, value, i), demotion?.members[i]),
      );
      for (let i = 0; i < slot.members.length; i++) slot.members[i].parent = slot;
      if (demotion === undefined) slot.whole = value;
    }
    return slot;
  }

  private memoryFor(variable: Inst, initial: Inst, demotion: Demotion): Inst {
    const { draft } = this;
    if (demotion.memory?.home === draft.body) return demotion.memory;
    const memory = draft.variable(initial.type, variable.details);
    if (variable.type.storage === StorageClass.Private && initial.op !== Op.Undef) memory.args = [initial];
    demotion.memory = memory;
    // A later rebuild would only find the same again.
    this.plan.demote(memory, []);
    return memory;
  }

  private locate(pointer: Inst): Slot {
    const path = pathOf(pointer);
    let slot = this.slotOf(pointer);
    let depth = 1;
    for (; slot.members !== null && depth < path.length; depth++) slot = slot.members[Number(path[depth].value)];
    this.depth = depth;
    return slot;
  }

  private chainInto(memory: Inst, pointer: Inst): Inst {
    return accessChain(
      this.draft,
      pointer.op === Op.AccessChain ? joined([memory], pointer.args, this.depth) : [memory],
    );
  }

  private loadWhole(slot: Slot): Inst {
    if (slot.memory !== null) return load(this.draft, slot.memory);
    if (slot.members === null) return slot.value;
    if (slot.whole !== null && dominatesHere(slot.whole)) return slot.whole;
    const parts = mapList(slot.members, (member) => this.loadWhole(member));
    const whole = constructComposite(this.draft, slot.value.type, parts);
    if (!this.plan.demotions?.has(slot.variable)) slot.whole = whole;
    return whole;
  }

  private storeWhole(slot: Slot, value: Inst): void {
    if (slot.memory !== null) {
      if (value.op !== Op.Undef) store(this.draft, slot.memory, value);
    } else if (slot.members === null) this.log.write(slot, value);
    else for (let i = 0; i < slot.members.length; i++) this.storeWhole(slot.members[i], extract(this.draft, value, i));
  }

  /** Asks for another attempt with the array or value at `pointer` in memory. Gives a stand-in for this attempt. */
  private demote(slot: Slot, pointer: Inst): Inst {
    const path = pathOf(pointer);
    const members: number[] = [];
    for (let i = 1; i < path.length && typeAlong(path, i).op === Op.TypeStruct; i++) {
      members.push(Number(path[i].value));
    }
    this.plan.demote(slot.variable, members);
    this.plan.changed = true;
    return this.forget(slot.value, members, this.depth - 1);
  }

  private forget(value: Inst, members: readonly number[], at: number): Inst {
    const { draft } = this;
    if (at >= members.length) return draft.unknown(value.type);
    const part = this.forget(extract(draft, value, members[at]), members, at + 1);
    return insert(draft, value, members[at], part);
  }

  /** WGSL is for reading, so there a value takes the name of the first variable that holds it. */
  private nameValue(variable: Inst, value: Inst): void {
    if (this.draft.settings.emit !== "wgsl" || value.home === null || value.details !== null) return;
    if (variable.details?.name) value.details = new Details(variable.details.name);
  }
}
