// Appends instructions to a block, working out the types that follow from the operands.

import { repeated } from "../base/lists.js";
import { NO_POSITION, type Position } from "../base/position.js";
import { Scalar } from "../base/scalar.js";
import { LoopControl, Op, SelectionControl, StorageClass } from "../grammar/enums.generated.js";
import type { Constants } from "./constants.js";
import { Block, Details, Flow, Inst, InstFlag, NO_ARGS, NO_LITERALS, type Opcode } from "./instruction.js";
import type { Module } from "./module.js";
import { type IrType, partType, type Types } from "./types.js";

const FIRST_INDICES: readonly (readonly number[])[] = [[0], [1], [2], [3]];

/** The literals of an extraction or insertion. */
export const indexLiteral = (index: number): readonly number[] =>
  index >= 0 && index < FIRST_INDICES.length ? FIRST_INDICES[index] : [index];

export class Builder {
  readonly types: Types;
  readonly constants: Constants;
  /** Given to each new instruction. */
  pos: Position = NO_POSITION;
  /** Given to each new instruction that has a result. */
  flags: InstFlag = InstFlag.None;

  /** `variables` is the list of the function that `block` is in. */
  constructor(
    readonly module: Module,
    public block: Block,
    public variables: Inst[],
  ) {
    this.types = module.types;
    this.constants = module.constants;
  }

  /** An instruction with a result id. */
  emit(op: Opcode, type: IrType, args: Inst[], literals: readonly number[] = NO_LITERALS): Inst {
    const inst = new Inst(op, type, args, this.module.nextId++);
    inst.flags = this.flags;
    return this.append(inst, literals);
  }

  /** An instruction without a result id. */
  effect(op: Opcode, args: Inst[], literals: readonly number[] = NO_LITERALS): Inst {
    return this.append(new Inst(op, this.types.void, args, 0), literals);
  }

  /** A new local. The result is its pointer. */
  variable(type: IrType, name?: string): Inst {
    const inst = new Inst(Op.Variable, this.types.pointer(type, StorageClass.Function), NO_ARGS, this.module.newId());
    inst.pos = this.pos;
    inst.details = new Details(name);
    this.variables.push(inst);
    return inst;
  }

  load(pointer: Inst): Inst {
    return this.emit(Op.Load, pointer.type.element, [pointer]);
  }

  write(pointer: Inst, value: Inst): Inst {
    return this.effect(Op.Store, [pointer, value]);
  }

  /** `path` is a pointer followed by indices. It becomes the instruction's arguments. */
  accessChain(path: Inst[]): Inst {
    const base = path[0].type;
    let type = base.element;
    for (let i = 1; i < path.length; i++) type = partType(type, Number(path[i].value));
    const chain = this.emit(Op.AccessChain, this.types.pointer(type, base.storage), path);
    chain.flags = InstFlag.None;
    return chain;
  }

  /** One member, element, column or lane. Lane 0 of a scalar is the scalar. */
  extract(composite: Inst, index: number): Inst {
    if (isScalar(composite.type)) return composite;
    return this.emit(Op.CompositeExtract, partType(composite.type, index), [composite], indexLiteral(index));
  }

  /** Any lanes of a vector or scalar. */
  shuffle(vector: Inst, lanes: readonly number[]): Inst {
    if (lanes.length === 1) return this.extract(vector, lanes[0]);
    if (isScalar(vector.type)) return this.splat(vector, lanes.length);
    return this.emit(Op.VectorShuffle, this.types.vector(vector.type.element, lanes.length), [vector, vector], lanes);
  }

  /** For a scalar type, the one part itself. */
  construct(type: IrType, parts: Inst[]): Inst {
    return isScalar(type) ? parts[0] : this.emit(Op.CompositeConstruct, type, parts);
  }

  /** A vector with `scalar` in each of `count` lanes. A value that has so many lanes is left as it is. */
  splat(scalar: Inst, count: number): Inst {
    if (scalar.type.count === count) return scalar;
    return this.emit(Op.CompositeConstruct, this.types.vector(scalar.type, count), repeated(scalar, count));
  }

  /** The scalar or vector type with as many lanes as `shape`. */
  shaped(scalar: Scalar, shape: IrType): IrType {
    return this.types.vector(this.types.scalar(scalar), shape.count);
  }

  /** Chooses between scalars or vectors that are both evaluated. */
  select(condition: Inst, whenTrue: Inst, whenFalse: Inst): Inst {
    return this.emit(Op.Select, whenTrue.type, [this.splat(condition, whenTrue.type.count), whenTrue, whenFalse]);
  }

  /** Runs one side only. Each side gives the result, or null if there is none, and then so does this. */
  branch<Result extends Inst | null>(condition: Inst, whenTrue: () => Result, whenFalse: () => Result): Result {
    const outer = this.block;
    const construct = this.effect(Flow.If, [condition], [SelectionControl.None]);
    const first = new Block(this.module.newId());
    construct.id = this.module.newId();
    const value = this.fill(first, Flow.Exit, construct, whenTrue);
    const second = new Block(this.module.newId());
    this.fill(second, Flow.Exit, construct, whenFalse);
    construct.blocks = [first, second];
    this.block = outer;
    if (!value) return value;
    construct.results = [new Inst(Op.Phi, value.type, NO_ARGS, this.module.newId())];
    return construct.results[0] as Result;
  }

  /** A loop whose body is given each uint below `count`. */
  repeat(count: number, body: (index: Inst) => void): void {
    const { module, constants, types } = this;
    const outer = this.block;
    const loop = this.effect(Flow.Loop, [constants.uint(0)], [LoopControl.None]);
    const index = new Inst(Op.Phi, types.scalar(Scalar.Uint), NO_ARGS, module.newId());
    loop.id = module.newId();
    loop.blocks = [new Block(module.newId()), new Block(module.newId())];
    loop.blocks[0].headerId = module.newId();
    loop.blocks[0].params = [index];
    this.fill(loop.blocks[0], Flow.Continue, loop, () => {
      const more = this.emit(Op.ULessThan, types.scalar(Scalar.Bool), [index, constants.uint(count)]);
      this.jump(Flow.ExitUnless, loop, [more]).id = module.newId();
      body(index);
      return null;
    });
    this.fill(loop.blocks[1], Flow.Repeat, loop, () => this.emit(Op.IAdd, index.type, [index, constants.uint(1)]));
    this.block = outer;
  }

  jump(op: Flow, target: Inst, args: Inst[] = NO_ARGS): Inst {
    const inst = this.effect(op, args);
    inst.target = target;
    return inst;
  }

  private fill<Result extends Inst | null>(block: Block, end: Flow, target: Inst, contents: () => Result): Result {
    this.block = block;
    const result = contents();
    this.jump(end, target, result ? [result] : NO_ARGS);
    return result;
  }

  private append(inst: Inst, literals: readonly number[]): Inst {
    inst.literals = literals;
    inst.pos = this.pos;
    this.block.insts.push(inst);
    return inst;
  }
}

export function isScalar(type: IrType): boolean {
  return type.op === Op.TypeFloat || type.op === Op.TypeInt || type.op === Op.TypeBool;
}
