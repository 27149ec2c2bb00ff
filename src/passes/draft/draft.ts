// A function body under construction: one flat list of instructions, each of which names its block. Moving an
// instruction outwards is then one assignment. A construct enters the list after its contents, so whatever is moved
// out of it lands before it.

import { areSame } from "../../base/lists.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { isInteger } from "../../base/scalar.js";
import { type Settings, SpirvVersion } from "../../base/settings.js";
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

/**
 * The values that meet at one place. Until the body is assembled, a phi's `args` are its incoming values and its
 * `target` is the construct, and the construct's `args` end with all its jumps.
 */
export interface Meeting {
  readonly construct: Inst;
  /** The block that takes the phis as parameters, or null if they are the construct's results. */
  readonly block: Block | null;
  /** Whether each phi's first value comes from the construct itself, before those of the jumps. */
  readonly entered: boolean;
  readonly jumps: readonly Inst[];
  phis: Inst[];
}

export class Draft {
  readonly types: Types;
  readonly constants: Constants;
  insts: Inst[] = [];
  params: Inst[] = NO_ARGS;
  readonly variables: Inst[] = [];
  readonly meetings: Meeting[] = [];
  /** The instructions to keep though nothing uses them. */
  readonly roots: Inst[] = [];
  readonly body: Block;
  block: Block;
  /** Given to each new instruction. */
  pos: Position = NO_POSITION;
  flags: InstFlag = InstFlag.None;
  /** Once an index is called non-uniform, so is each integer made from it. */
  hasNonUniform = false;
  /** Whether the end of a loop has shown something about values that its body had already used. */
  hasHindsight = false;
  /** Whether Op.Select takes one condition for a whole vector. */
  readonly selectsWhole: boolean;
  /** The times of the last write that may have touched anything, and of the last to a buffer. */
  fencedAt: number;
  bufferWrittenAt = 0;
  /** The last store, while nothing can have seen it. */
  unseenStore: Inst | null = null;
  /** For an aggregate that is indexed at run time, the store that put it in memory. */
  spills: Map<Inst, Inst> | null = null;
  private readonly numbered = new Map<number, Inst>();

  constructor(
    readonly module: Module,
    readonly settings: Settings,
  ) {
    this.types = module.types;
    this.constants = module.constants;
    this.body = new Block(module.newId());
    this.block = this.body;
    this.fencedAt = module.newId();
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
    if (this.hasNonUniform && isInteger(type.scalar)) {
      for (let i = 0; i < args.length; i++) inst.flags |= args[i].flags & InstFlag.NonUniform;
    }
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

  /** Adds an instruction that may run anywhere, or reuses its like, moving that to where it serves both. */
  pure(op: Opcode, type: IrType, args: Inst[], literals: readonly number[] = NO_LITERALS): Inst {
    return this.share(this.create(op, type, args, literals), true);
  }

  /** Places `inst`, unless an equal one can serve. Loads are equal only if their `value`, a time, is too. */
  share(inst: Inst, movable: boolean): Inst {
    if (this.block.state !== BlockState.Open) return this.place(inst);
    const key = hash(inst);
    const known = this.numbered.get(key);
    if (known !== undefined && isSame(known, inst) && (isVisible(known) || (movable && hoist(known)))) {
      const relaxed = known.flags & inst.flags & InstFlag.RelaxedPrecision;
      known.flags = ((known.flags | inst.flags) & ~InstFlag.RelaxedPrecision) | relaxed;
      return known.op === Op.Load ? resolve(known) : known;
    }
    this.numbered.set(key, inst);
    return this.place(inst);
  }

  /** From here on, an instruction like `inst` is just `value`. */
  assume(inst: Inst, value: Inst): void {
    inst.home = this.block;
    inst.link = value;
    this.numbered.set(hash(inst), inst);
  }

  /** A local that stays in memory. Its `results` collect the stores to it, which matter only if it is read. */
  variable(type: IrType, details: Details | null): Inst {
    const variable = this.create(Op.Variable, this.types.pointer(type, StorageClass.Function), NO_ARGS);
    variable.flags = InstFlag.None;
    variable.details = details;
    variable.home = this.body;
    variable.results = [];
    this.variables.push(variable);
    return variable;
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
    this.unseenStore = null;
  }
}

/** The value that has replaced `value`, or itself. */
export function resolve(value: Inst): Inst {
  let current = value;
  while (current.link !== null) current = current.link;
  return current;
}

/** The block that holds what was put in `block`. */
export function settled(block: Block): Block {
  let current = block;
  while (current.state === BlockState.Dissolved && current.parent !== null) current = current.parent;
  return current;
}

export function isVisible(value: Inst): boolean {
  if (value.home === null) return true;
  value.home = settled(value.home);
  return value.home.state !== BlockState.Closed;
}

/** Its operands are visible both there and here, so they are in the innermost block that holds both. */
function hoist(inst: Inst): boolean {
  let block = inst.home;
  while (block !== null && (block.state === BlockState.Closed || block.state === BlockState.Dissolved))
    block = block.parent;
  if (block === null || block.state === BlockState.Header) return false;
  inst.home = block;
  return true;
}

function hash(inst: Inst): number {
  const { args, literals } = inst;
  let sum = (inst.op << 16) ^ inst.type.id;
  for (let i = 0; i < args.length; i++) sum = Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d) ^ args[i].id;
  for (let i = 0; i < literals.length; i++) sum = Math.imul(sum ^ (sum >>> 15), 0x297a2d39) ^ literals[i];
  return sum & 0x3fffffff;
}

function isSame(a: Inst, b: Inst): boolean {
  if (a.op !== b.op || a.type !== b.type || a.value !== b.value || !areSame(a.args, b.args)) return false;
  return a.literals === b.literals || areSame(a.literals, b.literals);
}
