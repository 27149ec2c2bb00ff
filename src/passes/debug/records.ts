// Keeps the records of variables' values true while the code changes around them. A record never keeps a value alive:
// one whose value is gone says that the variable is not known.

import { NONE } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import type { ModuleDebugInfo, SourceVariable, ValueRecord } from "../../ir/debug.js";
import type { Block, Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { isLanewise, movesParts } from "../../ir/opcodes.js";
import { forEachInst } from "../../ir/visit.js";
import { type Draft, resolve, resolveBlock } from "../draft/draft.js";
import { isVector } from "../draft/values.js";
import type { Plan } from "../rebuild/plan.js";
import type { DraftRecord } from "./recorder.js";
import { Visibility } from "./visibility.js";

/** How far a dead value is taken apart in search of live parts, which keeps the records in step with the code's size. */
const MAX_DEPTH = 4;
const MAX_PARTS = 16;

/** The records of one function, from the end of its walk until the code has stopped changing. */
export class FunctionRecords {
  /** The instructions in order: first the draft's, before the sweep, and then the assembled function's. */
  private order: Inst[];
  private readonly records: DraftRecord[];
  /** The lanes of each vector that nothing reads, and that may therefore hold anything. */
  private readonly unusedLanes = new Map<Inst, number>();

  /** `func` is still the old function. */
  constructor(
    private readonly debug: ModuleDebugInfo,
    private readonly func: IrFunction,
    draft: Draft,
    plan: Plan,
    records: readonly DraftRecord[],
  ) {
    this.order = draft.insts.slice();
    // A record from an earlier round names that round's memory.
    const current = (value: Inst): Inst =>
      value.home === draft.body
        ? value
        : (plan.demotions?.get(value)?.memory ?? draft.params[func.params.indexOf(value)] ?? value);
    this.records = records.map((record) => ({ ...record, value: record.value && current(record.value) }));
  }

  /** Call it straight after the sweep, since later steps reuse `liveLanes`. */
  noteUnusedLanes({ phiGroups }: Draft): void {
    for (const inst of [...this.order, ...phiGroups.flatMap(({ phis }) => phis)]) {
      const { op, type, liveLanes } = inst;
      const goesByLanes = op === Op.Phi || op === Op.Nop || isLanewise(op) || movesParts(op);
      if (isVector(type) && liveLanes !== 0 && goesByLanes) this.unusedLanes.set(inst, ~liveLanes);
    }
  }

  /** Once the draft is assembled, puts each record before all the instructions of its block that were drafted after it. */
  attach(): void {
    const { order: drafted, records, debug } = this;
    this.order = [];
    const ranks = new Map<Inst | undefined, number>();
    forEachInst(this.func.body, (inst) => ranks.set(inst, this.order.push(inst)));
    const first = new Map<Block, Inst>();
    const anchors: (Inst | undefined)[] = [];
    for (let i = records.length - 1, at = drafted.length; i >= 0; i--) {
      while (at > records[i].index) {
        const inst = drafted[--at];
        const rank = ranks.get(inst);
        if (rank === undefined || inst.home === null) continue;
        const block = resolveBlock(inst.home);
        if (rank < (ranks.get(first.get(block)) ?? Number.POSITIVE_INFINITY)) first.set(block, inst);
      }
      anchors.push(first.get(resolveBlock(records[i].block)));
    }
    for (const { variable, path, value } of records) {
      const anchor = anchors.pop();
      if (anchor) debug.addRecords(anchor, this.survivors(variable, path, value, MAX_DEPTH));
    }
  }

  /** After repairs or rewrites, moves records off the instructions that are gone, and forgets values out of reach. */
  repair(): void {
    const { debug, func } = this;
    const present = new Set<Inst>();
    forEachInst(func.body, (inst) => present.add(inst));
    let waiting: readonly ValueRecord[] = NONE;
    for (const inst of this.order) {
      waiting = waiting.concat(debug.records.get(inst) ?? NONE);
      debug.records.delete(inst);
      if (!present.has(inst)) continue;
      debug.addRecords(inst, waiting);
      waiting = NONE;
    }
    new Visibility(debug, func).check(func.body);
  }

  /** The records for as much of a value as has survived. Later ones override earlier ones. */
  private survivors(
    variable: SourceVariable,
    path: readonly number[],
    given: Inst | null,
    depth: number,
  ): ValueRecord[] {
    const unknown = { variable, path, value: null };
    if (given === null) return [unknown];
    const value = resolve(given);
    const records = survives(value)
      ? [{ variable, path, value }]
      : depth > 0
        ? this.parts(unknown, value, depth - 1)
        : [unknown];
    let unused = 0;
    for (let each: Inst | null = given; each !== null; each = each.replacement)
      unused |= this.unusedLanes.get(each) ?? 0;
    for (let lane = 0; unused !== 0 && lane < value.type.count; lane++) {
      if (unused & (1 << lane)) records.push({ variable, path: [...path, lane], value: null });
    }
    return records;
  }

  /** The records for the parts that a dead value was built from. */
  private parts(unknown: ValueRecord, { op, args, literals, type }: Inst, depth: number): ValueRecord[] {
    const part = (indices: readonly number[], of: Inst): ValueRecord[] =>
      this.survivors(unknown.variable, [...unknown.path, ...indices], of, depth);
    if (op === Op.CompositeInsert) return [...part(NONE, args[1]), ...part(literals, args[0])];
    if (op !== Op.CompositeConstruct || args.length !== type.count || args.length > MAX_PARTS) return [unknown];
    return [
      unknown,
      ...args
        .map((arg, i) => part([i], arg))
        .filter((each) => each.some(({ value }) => value !== null))
        .flat(),
    ];
  }
}

const isLive = (inst: Inst): boolean => inst.liveLanes !== 0 && inst.op !== Op.Nop;

/** Whether the module still computes the value, and can name it anywhere. */
function survives(value: Inst): boolean {
  return value.op !== Op.Undef && value.op !== Op.SampledImage && (value.home === null || isLive(value));
}
