// Makes every record name a value that dominates it. Where code motion has put a value after its record, the variable
// is unknown until the value is computed, and is recorded again there.
import { NONE } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import type { ModuleDebugInfo, SourceVariable, ValueRecord } from "../../ir/debug.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";

/** Walks a function in order, knowing which values dominate each point. */
export class Visibility {
  private readonly visible: Set<Inst>;
  /** The variables that some record has given a value. Outside loops, any other is unknown without saying so. */
  private readonly known = new Set<SourceVariable>();
  /** The records that wait for their values, by variable and by value. One that is overridden leaves the first map. */
  private readonly waiting = new Map<SourceVariable, Set<ValueRecord>>();
  private readonly waitingFor = new Map<Inst, ValueRecord[]>();
  private loopDepth = 0;

  constructor(
    private readonly debug: ModuleDebugInfo,
    { params, variables }: IrFunction,
  ) {
    this.visible = new Set([...params, ...variables]);
  }

  /** `outer` are further values that the block sees. */
  check({ insts, params }: Block, outer: readonly Inst[] = NONE): void {
    const own = [...outer, ...params];
    const delayed: ValueRecord[] = [];
    for (const param of own) this.visible.add(param);
    let ready: ValueRecord[] = [];
    for (const inst of insts) {
      this.checkRecords(inst, ready, delayed);
      if (inst.op === Flow.Loop) this.checkLoop(inst.blocks[0], inst.blocks[1]);
      else for (const block of inst.blocks) this.check(block);
      ready = [];
      for (const value of [inst, ...inst.results]) {
        this.visible.add(value);
        own.push(value);
        for (const record of this.waitingFor.get(value) ?? NONE) if (this.stopWaiting(record)) ready.push(record);
      }
    }
    for (const value of own) this.visible.delete(value);
    // What comes after this block may be reached without running it.
    for (const record of delayed) this.stopWaiting(record);
  }

  private checkLoop(body: Block, continuing: Block): void {
    this.loopDepth++;
    this.check(body);
    this.check(continuing, body.params);
    this.loopDepth--;
  }

  /** `ready` come before the instruction's own records. Those that must wait are added to `delayed`. */
  private checkRecords(inst: Inst, ready: readonly ValueRecord[], delayed: ValueRecord[]): void {
    const records = ready.concat(this.debug.records.get(inst) ?? NONE);
    this.debug.records.delete(inst);
    for (const { variable, path, value: given } of records) {
      for (const other of this.waiting.get(variable) ?? NONE) if (overlap(path, other.path)) this.stopWaiting(other);
      const value = given && this.current(given);
      const isVisible = value !== null && (this.visible.has(value) || isDeclaration(value));
      if (isVisible) this.known.add(variable);
      else if (value) delayed.push(this.wait({ variable, path, value }, value));
      if (!this.known.has(variable) && this.loopDepth === 0) continue;
      this.debug.addRecords(inst, [{ variable, path, value: isVisible ? value : null }]);
    }
  }

  private wait(record: ValueRecord, value: Inst): ValueRecord {
    this.waiting.set(record.variable, (this.waiting.get(record.variable) ?? new Set<ValueRecord>()).add(record));
    if (!this.waitingFor.get(value)?.push(record)) this.waitingFor.set(value, [record]);
    return record;
  }

  /** Tells whether it was still waiting. */
  private stopWaiting(record: ValueRecord): boolean {
    return this.waiting.get(record.variable)?.delete(record) ?? false;
  }

  private current(value: Inst): Inst {
    const replacement = this.debug.replaced.get(value);
    return replacement ? this.current(replacement) : value;
  }
}

/** Whether one of two parts holds the other. */
const overlap = (a: readonly number[], b: readonly number[]): boolean =>
  a.every((index, i) => i >= b.length || index === b[i]);

const DECLARATIONS: readonly Inst["op"][] = [
  Op.Constant,
  Op.ConstantComposite,
  Op.ConstantNull,
  Op.SpecConstant,
  Op.SpecConstantOp,
];

const isDeclaration = ({ op, home }: Inst): boolean =>
  DECLARATIONS.includes(op) || (op === Op.Variable && home === null);
