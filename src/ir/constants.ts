// Constants are interned, so `===` compares them.

import { areSame, repeated } from "../base/lists.js";
import { Scalar, type Value } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { type Inst, NO_ARGS } from "./instruction.js";
import type { Module } from "./module.js";
import { type IrType, unboxed } from "./types.js";

export class Constants {
  constructor(private readonly module: Module) {}

  /** `value` must already fit the type (see `fit`). */
  scalar(type: IrType, value: Value): Inst {
    // A Map takes -0 for 0.
    const key = Object.is(value, -0) ? "-0" : value;
    const known = type.constants?.get(key);
    if (known) return known;
    const inst = this.declare(Op.Constant, type, NO_ARGS, key);
    inst.value = typeof value === "number" ? unboxed(value) : value;
    return inst;
  }

  int(value: number): Inst {
    return this.scalar(this.module.types.scalar(Scalar.Int), value);
  }

  uint(value: number): Inst {
    return this.scalar(this.module.types.scalar(Scalar.Uint), value);
  }

  float(value: number): Inst {
    return this.scalar(this.module.types.scalar(Scalar.Float), Math.fround(value));
  }

  bool(value: boolean): Inst {
    return this.scalar(this.module.types.scalar(Scalar.Bool), value ? 1 : 0);
  }

  composite(type: IrType, parts: Inst[]): Inst {
    let key = 0;
    for (let i = 0; i < parts.length; i++) key = (Math.imul(key, 8191) + parts[i].id) & 0xfffffff;
    // Where the key is taken by another, the next is tried.
    for (; ; key++) {
      const known = type.constants?.get(key);
      if (!known) return this.declare(Op.ConstantComposite, type, parts, key);
      if (areSame(known.args, parts)) return known;
    }
  }

  /** A scalar, or a vector with the value in every lane. */
  splat(type: IrType, value: Value): Inst {
    if (type.op !== Op.TypeVector) return this.scalar(type, value);
    return this.composite(type, repeated(this.scalar(type.element, value), type.count));
  }

  null(type: IrType): Inst {
    return type.constants?.get("null") ?? this.declare(Op.ConstantNull, type, NO_ARGS, "null");
  }

  undef(type: IrType): Inst {
    type.undef ??= this.module.declare(Op.Undef, type, NO_ARGS);
    return type.undef;
  }

  private declare(op: Op, type: IrType, args: Inst[], key: Value | string): Inst {
    const inst = this.module.declare(op, type, args);
    type.constants ??= new Map();
    type.constants.set(key, inst);
    return inst;
  }
}

export function isConstant(inst: Inst): boolean {
  return inst.op === Op.Constant || inst.op === Op.ConstantComposite || inst.op === Op.ConstantNull;
}
