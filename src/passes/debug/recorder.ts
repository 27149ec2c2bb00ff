// Follows the forward walk, and notes where each inlined call is and what value each variable takes.
//
// Needs: in the first round, the module as generated. In later ones, records that `FunctionRecords` has seen.
// Guarantees: it adds no instruction to the draft and changes none, so the code is the same without it.
import { NONE } from "../../base/lists.js";
import type { Position } from "../../base/position.js";
import type { Sources } from "../../base/sources.js";
import { Op } from "../../grammar/enums.generated.js";
import type { InlinedCall, ModuleDebugInfo, SourceVariable, ValueRecord } from "../../ir/debug.js";
import { type Block, BlockState, type Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { forEachInst } from "../../ir/visit.js";
import { type Draft, resolveBlock } from "../draft/draft.js";
import { hasParts } from "../draft/values.js";
import type { Locals } from "../rebuild/locals.js";
import type { Slot } from "../rebuild/slots.js";
import { isLocalPointer } from "../rebuild/survey.js";

/** A record that has no instruction to stand before yet. */
export interface DraftRecord extends ValueRecord {
  readonly block: Block;
  /** How many instructions the draft had when it was made. */
  readonly index: number;
}

/** A parameter that refers to its caller's variable. */
interface Reference {
  readonly parameter: SourceVariable;
  readonly slot: Slot;
  /** The indices that go on into the slot's value. */
  readonly rest: readonly Inst[];
}

/** One activation of a function during the walk. */
interface Frame {
  /** Null for the function that is being rebuilt. */
  readonly call: InlinedCall | null;
  /** The nearest caller that has references. */
  readonly outer: Frame | null;
  readonly references: Reference[];
  /** The alias of each position that has been met. */
  readonly positions: Map<Position, Position>;
}

/** What the recorders of one round share. */
export class DebugRound {
  readonly owners = new Map<Inst, IrFunction>();

  constructor(
    readonly debug: ModuleDebugInfo,
    readonly sources: Sources,
    functions: readonly IrFunction[],
    readonly isFirst: boolean,
  ) {
    for (const func of functions) forEachInst(func.body, (inst) => this.owners.set(inst, func));
  }
}

export class Recorder {
  readonly records: DraftRecord[] = [];
  /** HLSL has no recursion, so an instruction always belongs to the latest activation of its function. */
  private readonly frames = new Map<IrFunction | undefined, Frame>();
  private frame: Frame | null = null;
  private readonly changed = new Set<Slot>();

  constructor(
    private readonly round: DebugRound,
    private readonly draft: Draft,
    private readonly locals: Locals,
  ) {
    if (round.isFirst) locals.log.changed = this.changed;
  }

  /** The walk enters `func`, whose parameters have their replacements. */
  enter(func: IrFunction): void {
    const { debug, isFirst } = this.round;
    const callee = debug.functions.get(func);
    const caller = this.frame;
    const call = caller && callee ? { callee, pos: this.draft.pos } : null;
    const outer = caller?.references.length === 0 ? caller.outer : caller;
    this.frame = { call, outer, references: [], positions: new Map() };
    this.frames.set(func, this.frame);
    if (!isFirst) return;
    for (const [variable, value] of callee?.constants ?? NONE) this.record(variable, NONE, value);
    for (const param of func.params) {
      const parameter = debug.variables.get(param);
      const value = param.replacement;
      if (!parameter || !value) continue;
      if (isLocalPointer(value)) this.refer(this.frame, parameter, value);
      else this.record(parameter, NONE, value);
    }
  }

  /** The walk comes to an old instruction, or back to it. Gives the position for what it drafts there. */
  locate(old: Inst): Position {
    const { debug, sources, owners } = this.round;
    const frame = this.frames.get(owners.get(old)) ?? this.frame;
    this.frame = frame;
    if (!frame?.call) return old.pos;
    let pos = frame.positions.get(old.pos);
    if (pos === undefined) {
      pos = sources.alias(old.pos < 0 ? frame.call.callee.bodyPos : old.pos);
      frame.positions.set(old.pos, pos);
      debug.inlined.set(pos, frame.call);
    }
    return pos;
  }

  /** Records what has changed since the last old instruction. Any phis that the changes name are placed by now. */
  step(old: Inst): void {
    for (const slot of this.changed) this.recordChange(slot);
    this.changed.clear();
    if (this.round.isFirst) return;
    for (const { variable, path, value } of this.round.debug.records.get(old) ?? NONE) {
      this.record(variable, path, value && (isLocalPointer(value) ? value : (value.replacement ?? value)));
    }
  }

  /** Both arms of the If that began at `start` will run, so what they assigned is not true until it is selected. */
  forgetArms(start: number): void {
    const { records } = this;
    for (let last = records.at(-1); last && last.index >= start; last = records.at(-1)) {
      if (resolveBlock(last.block).state !== BlockState.Closed) return;
      records.pop();
    }
  }

  private refer(frame: Frame, parameter: SourceVariable, pointer: Inst): void {
    const rest = pointer.op === Op.AccessChain ? pointer.args.slice(1) : [];
    let slot = this.locals.peek(pointer);
    // A static that is not yet used has no slot, and making one now would change the order of the code.
    if (!slot) return;
    while (slot.members !== null && rest.length > 0) slot = slot.members[Number(rest.splice(0, 1)[0].value)];
    const reference = { parameter, slot, rest };
    frame.references.push(reference);
    this.recordReference(reference);
  }

  private recordReference({ parameter, slot, rest }: Reference): void {
    if (rest.length === 0) this.recordSlot(parameter, NONE, slot);
    else this.record(parameter, NONE, slot.memory === null ? partOf(slot.value, rest) : null);
  }

  private recordChange(slot: Slot): void {
    const variable = this.round.debug.variables.get(slot.variable);
    const isGlobal = slot.memory === slot.variable;
    if (variable && !isGlobal) this.recordSlot(variable, pathWithin(null, slot) ?? NONE, slot);
    for (let frame = this.frame; frame !== null; frame = frame.outer) {
      for (const reference of frame.references) {
        const path = pathWithin(reference.slot, slot);
        if (path && reference.rest.length > 0) this.recordReference(reference);
        else if (path) this.recordSlot(reference.parameter, path, slot);
      }
    }
  }

  private recordSlot(variable: SourceVariable, path: readonly number[], { members, memory, value }: Slot): void {
    if (members === null) this.record(variable, path, memory ?? value);
    else for (let i = 0; i < members.length; i++) this.recordSlot(variable, [...path, i], members[i]);
  }

  private record(variable: SourceVariable, path: readonly number[], value: Inst | null): void {
    const { block, insts } = this.draft;
    this.records.push({ variable, path, value, block, index: insts.length });
  }
}

/** The members that lead from `outer`, or from the whole variable, to `slot`. Null if it is not in there. */
function pathWithin(outer: Slot | null, slot: Slot): number[] | null {
  const path: number[] = [];
  let inner = slot;
  for (; inner !== outer && inner.parent !== null; inner = inner.parent) {
    path.unshift(inner.parent.members?.indexOf(inner) ?? 0);
  }
  return outer === null || inner === outer ? path : null;
}

/** A part of a value, if some instruction already holds it. */
function partOf(whole: Inst, indices: readonly Inst[]): Inst | null {
  let value = whole;
  for (const index of indices) {
    if (index.op !== Op.Constant) return null;
    const at = Number(index.value);
    if (value.op === Op.CompositeInsert && value.literals.length === 1 && value.literals[0] === at)
      value = value.args[0];
    else if (hasParts(value) && value.args.length === value.type.count && at in value.args) value = value.args[at];
    else return null;
  }
  return value;
}
