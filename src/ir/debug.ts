// What a debugger must be told about a module. It is all kept beside the instructions, never among them, so that no
// pass can decide differently because of it. Only a compile with non-semantic debug information has any.
import type { Position } from "../base/position.js";
import type { Inst } from "./instruction.js";
import type { IrFunction } from "./module.js";
import type { IrType } from "./types.js";

export interface SourceVariable {
  readonly name: string;
  readonly type: IrType;
  readonly pos: Position;
  /** A parameter's function, a local's block, or null for a static. */
  readonly scope: SourceFunction | SourceBlock | null;
  /** From 1 for a parameter; else 0. */
  readonly argument: number;
}

export class SourceBlock {
  readonly variables: SourceVariable[] = [];
  readonly children: SourceBlock[] = [];

  /** `start` and `end` are its first and last tokens. */
  constructor(
    readonly parent: SourceFunction | SourceBlock,
    readonly start: Position,
    readonly end: Position,
  ) {}
}

export class SourceFunction {
  readonly parameters: SourceVariable[] = [];
  /** Null for a function that the compiler made, such as an entry point's wrapper. */
  body: SourceBlock | null = null;
  /** Its local constants, which have no instruction. */
  readonly constants = new Map<SourceVariable, Inst>();

  /** `pos` is that of its name. */
  constructor(
    readonly name: string,
    readonly result: IrType,
    readonly pos: Position,
    readonly bodyPos: Position,
  ) {}
}

/** One inlined copy of a function. */
export interface InlinedCall {
  readonly callee: SourceFunction;
  /** Of the call, which may itself be in an inlined copy. */
  readonly pos: Position;
}

/** From here on, a variable or a part of it is `value`. */
export interface ValueRecord {
  readonly variable: SourceVariable;
  /** The members, elements and lanes that lead to the part. */
  readonly path: readonly number[];
  /** The value, a pointer to the memory that holds it, or null if it is no longer known. */
  readonly value: Inst | null;
}

/** What the source says of a struct or handle, beyond its IR type. */
export interface SourceType {
  readonly name: string;
  readonly memberPositions: readonly Position[];
}

export class ModuleDebugInfo {
  readonly functions = new Map<IrFunction, SourceFunction>();
  /** For the locals, parameters and statics as they were generated. */
  readonly variables = new Map<Inst, SourceVariable>();
  readonly types = new Map<IrType, SourceType>();
  /**
   * Inlined code has positions of its own, which are aliases of the source's. Every pass passes positions on, so the
   * call stack of an instruction follows it without anyone's care.
   */
  readonly inlined = new Map<Position, InlinedCall>();
  /** The records that take effect just before each instruction. */
  readonly records = new Map<Inst, ValueRecord[]>();
  /** The values that `rewrite` has replaced, which records may still name. */
  readonly replaced = new Map<Inst, Inst>();

  addRecords(before: Inst, records: readonly ValueRecord[]): void {
    const known = this.records.get(before) ?? [];
    for (const record of records) known.push(record);
    if (known.length > 0) this.records.set(before, known);
  }
}
