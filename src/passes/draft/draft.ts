// A function body under construction. It is one flat list of instructions, each of which names its block as its `home`,
// so that hoisting one is a single assignment. These invariants hold until finish/assemble.ts turns it into blocks:
//
// - An operand comes before its users in the list. A construct comes after its contents, so that whatever is hoisted
// out of it lands before it.
// - Phis are not in the list, but in `phiGroups`.
// - Whatever has an effect is in `roots`, or is a dependent of a variable or construct.
// - An operand may have a `replacement`. `resolve` gives the value that counts.

import { appended, areSame } from "../../base/lists.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { keepsStructure, type Settings, SpirvVersion } from "../../base/settings.js";
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import type { Constants } from "../../ir/constants.js";
import {
  Block,
  BlockState,
  type Details,
  Inst,
  InstFlag,
  NO_ARGS,
  NO_LITERALS,
  type Opcode,
} from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType, Types } from "../../ir/types.js";
import { NonUniformMarks } from "../non-uniform.js";
import { ValueTable } from "./value-table.js";

/** The phis of one join. Until the draft is assembled, jumps have no arguments: each phi holds its incoming values. */
export interface PhiGroup {
  readonly construct: Inst;
  /** The block that takes the phis as parameters, or null if they are the construct's results. */
  readonly block: Block | null;
  /** Whether each phi's first value comes from the construct itself, before those of the jumps. */
  readonly entered: boolean;
  readonly jumps: readonly Inst[];
  phis: Inst[];
}

/**
 * How many instructions back an equal one may lie, in a block that has ended, and still be hoisted to serve both. That
 * keeps a register all the way.
 */
const FARTHEST_HOISTED = 30;

export class Draft {
  readonly types: Types;
  readonly constants: Constants;
  insts: Inst[] = [];
  params: Inst[] = NO_ARGS;
  readonly variables: Inst[] = [];
  readonly phiGroups: PhiGroup[] = [];
  /** The instructions to keep though nothing uses them. */
  readonly roots: Inst[] = [];
  readonly body: Block;
  block: Block;
  /** Given to each new instruction. */
  pos: Position = NO_POSITION;
  flags: InstFlag = InstFlag.None;
  nonUniformMarks: NonUniformMarks = NonUniformMarks.None;
  /** Whether a loop's phi turned out to be redundant after its body had used it, so that another round may fold more. */
  hasRedundantPhis = false;
  /** How many phis and operands have been made. They are not in `insts`, but take time and memory too. */
  phiCount = 0;
  operandCount = 0;
  /** Whether Op.Select takes one condition for a whole vector. */
  readonly selectsWhole: boolean;
  /** Whether each statement keeps its stores, and its code stays under its conditions, for a debugger to step through. */
  readonly keepsStructure: boolean;
  /** The memory version of the last write that may have touched anything. */
  fencedAt: number;
  /** The memory version of the last write to any buffer. */
  bufferWrittenAt = 0;
  /** The memory version of the last write to each variable that is no buffer. */
  readonly variableWrittenAt = new Map<Inst, number>();
  /** The last store, as long as nothing can have read what it wrote. */
  unreadStore: Inst | null = null;
  /** For an aggregate that is indexed at run time, the store that put it in memory. */
  spills: Map<Inst, Inst> | null = null;
  private readonly dependents = new Map<Inst, Inst[]>();
  private readonly valueNumbers: ValueTable;

  /** `tables` has the global that holds each constant that is indexed at run time. All drafts of a module share it. */
  constructor(
    readonly module: Module,
    readonly settings: Settings,
    readonly tables: Map<Inst, Inst>,
  ) {
    this.types = module.types;
    this.constants = module.constants;
    this.valueNumbers = new ValueTable(module.nextId);
    this.body = new Block(module.newId());
    this.block = this.body;
    this.fencedAt = module.newId();
    this.keepsStructure = keepsStructure(settings);
    this.selectsWhole = settings.target.spirv >= SpirvVersion.V1_4;
  }

  /** Whether the instruction being made must round exactly as written. */
  get exact(): boolean {
    return (this.flags & InstFlag.Precise) !== 0 || this.settings.strictFloats;
  }

  /** An instruction that is not placed yet. */
  create(op: Opcode, type: IrType, args: Inst[], literals: readonly number[] = NO_LITERALS): Inst {
    const inst = new Inst(op, type, args, this.module.nextId++);
    inst.literals = literals;
    inst.pos = this.pos;
    inst.flags = this.flags;
    this.operandCount += args.length;
    return inst;
  }

  place(inst: Inst): Inst {
    inst.home = this.block;
    this.insts.push(inst);
    return inst;
  }

  add(op: Opcode, type: IrType, args: Inst[], literals: readonly number[] = NO_LITERALS): Inst {
    return this.place(this.create(op, type, args, literals));
  }

  /** A stand-in for a value, in an attempt that will be thrown away. */
  unknown(type: IrType): Inst {
    return this.add(Op.Nop, type, NO_ARGS);
  }

  /** Adds an instruction that may run anywhere, or reuses an equal one. */
  pure(op: Opcode, type: IrType, args: Inst[], literals: readonly number[] = NO_LITERALS): Inst {
    return this.reuseOrPlace(this.create(op, type, args, literals), true);
  }

  /** Value numbering: places `inst`, unless an equal one dominates this point or, if `movable`, can be hoisted to. */
  reuseOrPlace(inst: Inst, movable: boolean): Inst {
    if (this.block.state !== BlockState.Open) return this.place(inst);
    const key = hash(inst);
    const slot = this.valueNumbers.slotOf(key);
    const known = this.valueNumbers.at(slot);
    if (
      known !== undefined &&
      isSame(known, inst) &&
      (dominatesHere(known) || (movable && !this.keepsStructure && this.hoist(known)))
    ) {
      const relaxed = known.flags & inst.flags & InstFlag.RelaxedPrecision;
      known.flags = ((known.flags | inst.flags) & ~InstFlag.RelaxedPrecision) | relaxed;
      return known.op === Op.Load ? resolve(known) : known;
    }
    this.valueNumbers.put(slot, key, inst);
    return this.place(inst);
  }

  /** From here on, value numbering finds `value` for an instruction that equals `inst`. */
  assume(inst: Inst, value: Inst): void {
    inst.home = this.block;
    inst.replacement = value;
    const key = hash(inst);
    this.valueNumbers.put(this.valueNumbers.slotOf(key), key, inst);
  }

  /** A local that stays in memory. */
  variable(type: IrType, details: Details | null): Inst {
    const variable = this.create(Op.Variable, this.types.pointer(type, StorageClass.Function), NO_ARGS);
    variable.flags = InstFlag.None;
    variable.details = details;
    variable.home = this.body;
    this.variables.push(variable);
    return variable;
  }

  /** The instructions that are live if `owner` is: the jumps to a construct, or the stores to a local variable. */
  dependentsOf(owner: Inst): readonly Inst[] {
    return this.dependents.get(owner) ?? NO_ARGS;
  }

  addDependent(owner: Inst, inst: Inst): void {
    this.dependents.set(owner, appended(this.dependents.get(owner) ?? NO_ARGS, inst));
  }

  /** A block of `owner` inside the current one. */
  child(owner: Inst): Block {
    const block = new Block(this.module.nextId++);
    block.parent = this.block;
    block.owner = owner;
    return block;
  }

  moveTo(block: Block): void {
    this.block = block;
    this.unreadStore = null;
  }

  /**
   * Moves it out to the innermost open block, and tells whether it did. Its operands dominate both its old place and the
   * current one, so they dominate that block too.
   */
  private hoist(inst: Inst): boolean {
    let block = inst.home;
    while (block !== null && (block.state === BlockState.Closed || block.state === BlockState.Dissolved)) {
      block = block.parent;
    }
    if (block === null || block.state === BlockState.Header) return false;
    if (this.settings.optimization === "speed" && this.module.nextId - inst.id > FARTHEST_HOISTED) return false;
    inst.home = block;
    return true;
  }
}

/** The value that has replaced `value`, or itself. */
export function resolve(value: Inst): Inst {
  let current = value;
  while (current.replacement !== null) current = current.replacement;
  return current;
}

/** The block that holds what was put in `block`, which may since have been dissolved into its parent. */
export function resolveBlock(block: Block): Block {
  let current = block;
  while (current.state === BlockState.Dissolved && current.parent !== null) current = current.parent;
  return current;
}

/** Whether its definition dominates the current block. */
export function dominatesHere(value: Inst): boolean {
  if (value.home === null) return true;
  value.home = resolveBlock(value.home);
  return value.home.state !== BlockState.Closed;
}

function hash(inst: Inst): number {
  const { args, literals } = inst;
  let sum = (inst.op << 16) ^ inst.type.id;
  for (let i = 0; i < args.length; i++) sum = Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d) ^ args[i].id;
  for (let i = 0; i < literals.length; i++) sum = Math.imul(sum ^ (sum >>> 15), 0x297a2d39) ^ literals[i];
  return sum & 0x3fffffff;
}

function isSame(a: Inst, b: Inst): boolean {
  if (a.op !== b.op || a.type !== b.type || a.memoryVersion !== b.memoryVersion || !areSame(a.args, b.args))
    return false;
  return a.literals === b.literals || areSame(a.literals, b.literals);
}
