// HLSL's operators. A remainder has the sign of the dividend, a shift uses only the low bits of its count, `!=` is
// true for NaN, and all work component by component, `*` on matrices too.

import { fit, foldBinary } from "../base/arithmetic.js";
import { mapList } from "../base/lists.js";
import { isComparison, isShift, Operator } from "../base/operator.js";
import { bitsOf, isFloat, SCALARS, Scalar, ScalarCategory } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { Inst } from "../ir/instruction.js";
import { type Type, TypeKind } from "../tree/types.js";
import { convertLanes } from "./conversions.js";
import type { Generator } from "./generator.js";
import { hasRows } from "./matrices.js";

type Opcodes = Readonly<Record<ScalarCategory, Op>>;

function row(bool: Op, signed: Op, unsigned: Op, float: Op): Opcodes {
  return {
    [ScalarCategory.Bool]: bool,
    [ScalarCategory.Signed]: signed,
    [ScalarCategory.Unsigned]: unsigned,
    [ScalarCategory.Float]: float,
  };
}

const NONE = Op.Nop;

const OPCODES: Readonly<Record<Operator, Opcodes>> = {
  [Operator.None]: row(NONE, NONE, NONE, NONE),
  [Operator.Add]: row(NONE, Op.IAdd, Op.IAdd, Op.FAdd),
  [Operator.Subtract]: row(NONE, Op.ISub, Op.ISub, Op.FSub),
  [Operator.Multiply]: row(NONE, Op.IMul, Op.IMul, Op.FMul),
  [Operator.Divide]: row(NONE, Op.SDiv, Op.UDiv, Op.FDiv),
  [Operator.Remainder]: row(NONE, Op.SRem, Op.UMod, Op.FRem),
  [Operator.ShiftLeft]: row(NONE, Op.ShiftLeftLogical, Op.ShiftLeftLogical, NONE),
  [Operator.ShiftRight]: row(NONE, Op.ShiftRightArithmetic, Op.ShiftRightLogical, NONE),
  [Operator.BitAnd]: row(Op.LogicalAnd, Op.BitwiseAnd, Op.BitwiseAnd, NONE),
  [Operator.BitOr]: row(Op.LogicalOr, Op.BitwiseOr, Op.BitwiseOr, NONE),
  [Operator.BitXor]: row(Op.LogicalNotEqual, Op.BitwiseXor, Op.BitwiseXor, NONE),
  [Operator.LogicalAnd]: row(Op.LogicalAnd, NONE, NONE, NONE),
  [Operator.LogicalOr]: row(Op.LogicalOr, NONE, NONE, NONE),
  [Operator.Equal]: row(Op.LogicalEqual, Op.IEqual, Op.IEqual, Op.FOrdEqual),
  [Operator.NotEqual]: row(Op.LogicalNotEqual, Op.INotEqual, Op.INotEqual, Op.FUnordNotEqual),
  [Operator.Less]: row(NONE, Op.SLessThan, Op.ULessThan, Op.FOrdLessThan),
  [Operator.Greater]: row(NONE, Op.SGreaterThan, Op.UGreaterThan, Op.FOrdGreaterThan),
  [Operator.LessEqual]: row(NONE, Op.SLessThanEqual, Op.ULessThanEqual, Op.FOrdLessThanEqual),
  [Operator.GreaterEqual]: row(NONE, Op.SGreaterThanEqual, Op.UGreaterThanEqual, Op.FOrdGreaterThanEqual),
  [Operator.Plus]: row(NONE, NONE, NONE, NONE),
  [Operator.Negate]: row(NONE, Op.SNegate, Op.SNegate, Op.FNegate),
  [Operator.LogicalNot]: row(Op.LogicalNot, NONE, NONE, NONE),
  [Operator.BitNot]: row(NONE, Op.Not, Op.Not, NONE),
  [Operator.PreIncrement]: row(NONE, NONE, NONE, NONE),
  [Operator.PreDecrement]: row(NONE, NONE, NONE, NONE),
  [Operator.PostIncrement]: row(NONE, NONE, NONE, NONE),
  [Operator.PostDecrement]: row(NONE, NONE, NONE, NONE),
};

function opcodeOf(op: Operator, operand: Inst): Op {
  return OPCODES[op][SCALARS[operand.type.scalar].category];
}

export function operateUnary(generator: Generator, op: Operator, type: Type, operand: Inst): Inst {
  if (op === Operator.Plus) return operand;
  const value = generator.convert(operand, type);
  const opcode = opcodeOf(op, value);
  // `-b` converted back to bool equals `b`, so it needs no instruction.
  if (opcode === NONE) return value;
  if (!hasRows(type)) return generator.emit(opcode, value.type, [value]);
  return generator.mapRows(type, [value], (rowType, rows) => generator.emit(opcode, rowType, rows));
}

/** Operands of any type. `type` is the result's. */
export function operateOn(generator: Generator, op: Operator, type: Type, left: Inst, right: Inst): Inst {
  if (isScalarOrVector(left.type) && isScalarOrVector(right.type)) return operate(generator, op, left, right);
  if (type.kind === TypeKind.Scalar) return compareWhole(generator, op, left, right);
  if (op === Operator.Multiply && isFloat(type.scalar)) {
    if (isScalar(right.type)) return generator.emit(Op.MatrixTimesScalar, left.type, [left, right]);
    if (isScalar(left.type)) return generator.emit(Op.MatrixTimesScalar, right.type, [right, left]);
  }
  const toRow = (value: Inst): Inst => (isScalar(value.type) ? generator.splat(value, type.columns) : value);
  return generator.mapRows(type, [toRow(left), toRow(right)], (_, rows) => operate(generator, op, rows[0], rows[1]));
}

/** Operands that are scalars or vectors. */
export function operate(generator: Generator, op: Operator, left: Inst, right: Inst): Inst {
  const opcode = opcodeOf(op, left);
  if (opcode === NONE) return operateOnBools(generator, op, left, right);
  const second = isShift(op) ? shiftCount(generator, right, bitsOf(left.type.scalar)) : right;
  if (left.type.count === second.type.count) return apply(generator, op, opcode, left, second);
  const isLeftScalar = left.type.count === 1;
  if (opcode === Op.FMul) {
    return generator.emit(
      Op.VectorTimesScalar,
      (isLeftScalar ? right : left).type,
      isLeftScalar ? [right, left] : [left, right],
    );
  }
  if (isLeftScalar) return apply(generator, op, opcode, generator.values.widen(left, second.type.count), second);
  return apply(generator, op, opcode, left, generator.values.widen(second, left.type.count));
}

function apply(generator: Generator, op: Operator, opcode: Op, left: Inst, right: Inst): Inst {
  const type = isComparison(op) ? generator.shaped(Scalar.Bool, left.type) : left.type;
  return generator.binary(opcode, type, left, right);
}

/** SPIR-V leaves a shift by the whole width or more undefined. */
function shiftCount(generator: Generator, count: Inst, bits: number): Inst {
  const { type } = count;
  const mask = fit(bits - 1, type.scalar);
  if (count.op === Op.Constant) {
    return generator.constants.scalar(type, foldBinary(Operator.BitAnd, type.scalar, count.value, mask) ?? mask);
  }
  if (count.op === Op.ConstantComposite) {
    const lanes = mapList(count.args, (lane) => shiftCount(generator, lane, bits));
    return generator.constants.composite(type, lanes);
  }
  return generator.emit(Op.BitwiseAnd, type, [count, generator.constants.splat(type, mask)]);
}

/** Arithmetic and ordering take bools as 0 and 1. */
function operateOnBools(generator: Generator, op: Operator, left: Inst, right: Inst): Inst {
  if (SCALARS[left.type.scalar].category !== ScalarCategory.Bool) throw new Error("an operator has the wrong operands");
  const result = operate(
    generator,
    op,
    convertLanes(generator, left, Scalar.Int),
    convertLanes(generator, right, Scalar.Int),
  );
  return convertLanes(generator, result, Scalar.Bool);
}

/** `==` or `!=` on structs, arrays or matrices as a whole. */
function compareWhole(generator: Generator, op: Operator, left: Inst, right: Inst): Inst {
  const isEqual = op === Operator.Equal;
  if (isScalarOrVector(left.type)) {
    const lanes = operate(generator, op, left, right);
    return isScalar(lanes.type) ? lanes : generator.emit(isEqual ? Op.All : Op.Any, lanes.type.element, [lanes]);
  }
  let result: Inst | null = null;
  for (let i = 0; i < left.type.count; i++) {
    const part = compareWhole(generator, op, generator.extract(left, i), generator.extract(right, i));
    result = result ? operate(generator, isEqual ? Operator.LogicalAnd : Operator.LogicalOr, result, part) : part;
  }
  return result ?? generator.constants.bool(isEqual);
}
