// The IR's constants for the tree's, whose components are one flat list.

import { fit } from "../base/arithmetic.js";
import { blankList } from "../base/lists.js";
import type { Scalar, Value } from "../base/scalar.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import { isConstant } from "../ir/constants.js";
import { Details, type Inst, NO_ARGS } from "../ir/instruction.js";
import { type IrType, partType } from "../ir/types.js";
import type { Kind, NodeOf } from "../tree/nodes.js";
import { isNumeric, type Type } from "../tree/types.js";
import type { Generator } from "./generator.js";

export class ConstantValues {
  /** Strings by their text, tables by their constant, and aggregates by their list of values, which each use shares. */
  private readonly made = new Map<string | Inst | readonly Value[], Inst>();
  /** The next component to read. */
  private at = 0;

  constructor(protected readonly generator: Generator) {}

  of({ type, data }: NodeOf<Kind.Constant>): Inst {
    const { generator } = this;
    const irType = generator.type(type);
    this.at = 0;
    if (isNumeric(type)) return this.read(irType, data);
    let constant = this.made.get(data);
    if (constant?.type !== irType) {
      constant = this.isNull(type, data) ? generator.constants.null(irType) : this.read(irType, data);
      this.made.set(data, constant);
    }
    return constant;
  }

  /** Whether a struct or array is written as one null constant. */
  protected isNull(type: Type, values: readonly Value[]): boolean {
    return !type.hasObjects && values.every((value) => Object.is(value, 0) || value === 0n);
  }

  /** What a value of this scalar or vector type is compared with to make a bool of it. */
  zero(type: IrType): Inst {
    return this.generator.constants.splat(type, fit(0, type.scalar));
  }

  /** What an increment of this kind of scalar adds. */
  step(scalar: Scalar): Inst {
    const { constants, types } = this.generator;
    return constants.scalar(types.scalar(scalar), fit(1, scalar));
  }

  /** What `false` and `true` become in this scalar or vector type. */
  fromBools(type: IrType): readonly [whenFalse: Inst, whenTrue: Inst] {
    const { constants } = this.generator;
    return [constants.splat(type, fit(0, type.scalar)), constants.splat(type, fit(1, type.scalar))];
  }

  undefined(type: IrType): Inst {
    return this.generator.constants.undef(type);
  }

  /** A vector with the scalar in each lane, which is a constant if the scalar is. */
  widen(scalar: Inst, count: number): Inst {
    const { generator } = this;
    if (scalar.op !== Op.Constant) return generator.splat(scalar, count);
    return generator.constants.splat(generator.types.vector(scalar.type, count), scalar.value);
  }

  text(text: string): Inst {
    let inst = this.made.get(text);
    if (!inst) {
      inst = this.generator.module.declare(Op.String, this.generator.types.void, NO_ARGS);
      inst.details = new Details(text);
      this.made.set(text, inst);
    }
    return inst;
  }

  /** A pointer to a copy of the value. A constant has one copy for the whole module, which nothing writes. */
  inMemory(value: Inst): Inst {
    const { generator } = this;
    if (!isConstant(value)) return this.inLocal(value);
    let table = this.made.get(value);
    if (!table) {
      table = generator.module.declare(Op.Variable, generator.types.pointer(value.type, StorageClass.Private), [value]);
      table.details = new Details("table");
      table.pos = generator.pos;
      this.made.set(value, table);
    }
    return table;
  }

  protected inLocal(value: Inst): Inst {
    const local = this.generator.variable(value.type, "indexable");
    this.generator.write(local, value);
    return local;
  }

  private read(type: IrType, values: readonly Value[]): Inst {
    const { constants } = this.generator;
    if (isScalar(type)) return constants.scalar(type, values[this.at++]);
    if (
      type.op !== Op.TypeVector &&
      type.op !== Op.TypeMatrix &&
      type.op !== Op.TypeArray &&
      type.op !== Op.TypeStruct
    ) {
      // An object in a struct that is filled with a scalar stays unset.
      this.at++;
      return constants.undef(type);
    }
    const parts = blankList<Inst>(type.count);
    for (let i = 0; i < parts.length; i++) parts[i] = this.read(partType(type, i), values);
    return constants.composite(type, parts);
  }
}
