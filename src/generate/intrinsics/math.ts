// The built-in functions that are one instruction, or one for each row of a matrix.

import { Scalar } from "../../base/scalar.js";
import { Glsl, Op } from "../../grammar/enums.generated.js";
import { isScalar } from "../../ir/builder.js";
import type { Inst, Opcode } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import {
  type IntrinsicForm,
  type OpcodesByKind,
  type OperationOf,
  requiredOpcode,
} from "../../tree/intrinsics/operations.js";
import { builtinField } from "../../tree/objects.js";
import { structType, withScalar } from "../../tree/types.js";
import type { Generator } from "../generator.js";

function opcodeOf(g: Generator, node: IntrinsicCall, opcodes: OpcodesByKind): Opcode {
  const op = requiredOpcode(opcodes, node.operands[0].type.scalar);
  const { nanAwareMinMax, nanAwareByDefault } = g.settings.dialect.intrinsics;
  if (!nanAwareMinMax && !nanAwareByDefault) return op;
  return op === Glsl.FMin ? Glsl.NMin : op === Glsl.FMax ? Glsl.NMax : op === Glsl.FClamp ? Glsl.NClamp : op;
}

export function lanes(g: Generator, node: IntrinsicCall, opcodes: OpcodesByKind): Inst {
  const op = opcodeOf(g, node, opcodes);
  const values = g.valuesOf(node.operands);
  if (node.type.rows === 1) return spreadAndEmit(g, op, g.type(node.type), values);
  return g.mapRows(node.type, values, (type, rows) => spreadAndEmit(g, op, type, rows.slice()));
}

function spreadAndEmit(g: Generator, op: Opcode, type: IrType, args: Inst[]): Inst {
  for (let i = 1; i < args.length; i++) args[i] = g.splat(args[i], type.count);
  return g.emit(op, type, args);
}

export function eachRow(g: Generator, node: IntrinsicCall, op: Opcode): Inst {
  return g.mapRows(node.type, g.valuesOf(node.operands), (type, rows) => g.emit(op, type, rows.slice()));
}

export function whole(g: Generator, node: IntrinsicCall, op: Opcode): Inst {
  const values = g.valuesOf(node.operands);
  if (op === Glsl.Determinant && isScalar(values[0].type)) return values[0];
  return g.emit(op, g.type(node.type), values);
}

export function reduce(
  g: Generator,
  node: IntrinsicCall,
  { opcode, joinRows }: OperationOf<IntrinsicForm.Reduce>,
): Inst {
  const value = g.value(node.operands[0]);
  if (isScalar(value.type)) return value;
  let joined = value;
  if (value.type.op !== Op.TypeVector) {
    joined = g.extract(value, 0);
    for (let i = 1; i < value.type.count; i++) joined = g.emit(joinRows, joined.type, [joined, g.extract(value, i)]);
  }
  return g.emit(opcode, joined.type.element, [joined]);
}

export function bitcast(g: Generator, value: Inst, type: IrType): Inst {
  return value.type === type ? value : g.emit(Op.Bitcast, type, [value]);
}

/** Vulkan takes derivatives of 32-bit floats only. */
export function derivative(g: Generator, node: IntrinsicCall, op: Opcode): Inst {
  if (node.type.scalar !== Scalar.Float16) return eachRow(g, node, op);
  return g.mapRows(node.type, g.valuesOf(node.operands), (type, rows) => {
    const wide = g.shaped(Scalar.Float, type);
    return g.emit(Op.FConvert, type, [g.emit(op, wide, [g.emit(Op.FConvert, wide, [rows[0]])])]);
  });
}

/** Of a scalar or vector, into a place of the same type. */
export function frexp(g: Generator, node: IntrinsicCall): Inst {
  const value = g.value(node.operands[0]);
  const fields = [builtinField("", node.type), builtinField("", withScalar(node.type, Scalar.Int))];
  const resultType = g.shader.types.intern(node.type, "frexp", () => structType("ResType", fields));
  const parts = g.emit(Glsl.FrexpStruct, g.type(resultType), [value]);
  g.store(node.operands[1], g.convert(g.extract(parts, 1), node.type));
  return g.extract(parts, 0);
}
