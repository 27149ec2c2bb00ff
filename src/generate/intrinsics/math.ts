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

function opcodeOf(generator: Generator, node: IntrinsicCall, opcodes: OpcodesByKind): Opcode {
  const op = requiredOpcode(opcodes, node.operands[0].type.scalar);
  const { nanAwareMinMax, nanAwareByDefault } = generator.settings.dialect.intrinsics;
  if (!nanAwareMinMax && !nanAwareByDefault) return op;
  return op === Glsl.FMin ? Glsl.NMin : op === Glsl.FMax ? Glsl.NMax : op === Glsl.FClamp ? Glsl.NClamp : op;
}

export function lanes(generator: Generator, node: IntrinsicCall, opcodes: OpcodesByKind): Inst {
  const op = opcodeOf(generator, node, opcodes);
  const values = generator.valuesOf(node.operands);
  if (node.type.rows === 1) return spreadAndEmit(generator, op, generator.type(node.type), values);
  return generator.mapRows(node.type, values, (type, rows) => spreadAndEmit(generator, op, type, rows.slice()));
}

function spreadAndEmit(generator: Generator, op: Opcode, type: IrType, args: Inst[]): Inst {
  for (let i = 1; i < args.length; i++) args[i] = generator.splat(args[i], type.count);
  return generator.emit(op, type, args);
}

export function eachRow(generator: Generator, node: IntrinsicCall, op: Opcode): Inst {
  return generator.mapRows(node.type, generator.valuesOf(node.operands), (type, rows) =>
    generator.emit(op, type, rows.slice()),
  );
}

export function whole(generator: Generator, node: IntrinsicCall, op: Opcode): Inst {
  const values = generator.valuesOf(node.operands);
  if (op === Glsl.Determinant && isScalar(values[0].type)) return values[0];
  return generator.emit(op, generator.type(node.type), values);
}

export function reduce(
  generator: Generator,
  node: IntrinsicCall,
  { opcode, joinRows }: OperationOf<IntrinsicForm.Reduce>,
): Inst {
  const value = generator.value(node.operands[0]);
  if (isScalar(value.type)) return value;
  let joined = value;
  if (value.type.op !== Op.TypeVector) {
    joined = generator.extract(value, 0);
    for (let i = 1; i < value.type.count; i++)
      joined = generator.emit(joinRows, joined.type, [joined, generator.extract(value, i)]);
  }
  return generator.emit(opcode, joined.type.element, [joined]);
}

export function bitcast(generator: Generator, value: Inst, type: IrType): Inst {
  return value.type === type ? value : generator.emit(Op.Bitcast, type, [value]);
}

/** Vulkan takes derivatives of 32-bit floats only. */
export function derivative(generator: Generator, node: IntrinsicCall, op: Opcode): Inst {
  if (node.type.scalar !== Scalar.Float16) return eachRow(generator, node, op);
  return generator.mapRows(node.type, generator.valuesOf(node.operands), (type, rows) => {
    const wide = generator.shaped(Scalar.Float, type);
    return generator.emit(Op.FConvert, type, [
      generator.emit(op, wide, [generator.emit(Op.FConvert, wide, [rows[0]])]),
    ]);
  });
}

/** Of a scalar or vector, into a place of the same type. */
export function frexp(generator: Generator, node: IntrinsicCall): Inst {
  const value = generator.value(node.operands[0]);
  const fields = [builtinField("", node.type), builtinField("", withScalar(node.type, Scalar.Int))];
  const resultType = generator.shader.types.intern(node.type, "frexp", () => structType("ResType", fields));
  const parts = generator.emit(Glsl.FrexpStruct, generator.type(resultType), [value]);
  generator.store(node.operands[1], generator.convert(generator.extract(parts, 1), node.type));
  return generator.extract(parts, 0);
}
