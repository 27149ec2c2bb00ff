// Evaluates an instruction whose operands are all constants.

import { convertValue, fit, foldBinary, foldUnary } from "../../base/arithmetic.js";
import { fromBits, toBits } from "../../base/bits.js";
import { foldMath, multiplyMatrices, transposeMatrix } from "../../base/math.js";
import { Operator } from "../../base/operator.js";
import { bitsOf, Scalar, type Value } from "../../base/scalar.js";
import { type Glsl, Op } from "../../grammar/enums.generated.js";
import { isScalar } from "../../ir/builder.js";
import type { Constants } from "../../ir/constants.js";
import { isScalarOrVector } from "../../ir/copy.js";
import type { Inst, Opcode } from "../../ir/instruction.js";
import { Trait } from "../../ir/opcode-table.js";
import { hasTrait } from "../../ir/opcodes.js";
import type { IrType } from "../../ir/types.js";

const isNumeric = (type: IrType): boolean => isScalarOrVector(type) || type.op === Op.TypeMatrix;

export function foldInst(constants: Constants, op: Opcode, type: IrType, args: readonly Inst[]): Inst | undefined {
  if (!isNumeric(type)) return undefined;
  const operands: Value[][] = [];
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    if (!isNumeric(arg.type)) return undefined;
    operands.push(arg.op === Op.Constant ? [arg.value] : flatten(arg, []));
  }
  const values = evaluate(op, type, args[0].type, operands);
  return values && constantOf(constants, type, values, 0);
}

function flatten(constant: Inst, values: Value[]): Value[] {
  const { type } = constant;
  if (constant.op === Op.Constant) values.push(constant.value);
  else if (constant.op === Op.ConstantComposite) for (const part of constant.args) flatten(part, values);
  else for (let i = type.count * type.element.count; i > 0; i--) values.push(fit(0, type.scalar));
  return values;
}

function constantOf(constants: Constants, type: IrType, values: readonly Value[], start: number): Inst {
  if (isScalar(type)) return constants.scalar(type, fit(values[start], type.scalar));
  const parts: Inst[] = [];
  for (let i = 0; i < type.count; i++) {
    parts.push(constantOf(constants, type.element, values, start + i * type.element.count));
  }
  return constants.composite(type, parts);
}

function evaluate(op: Opcode, type: IrType, firstType: IrType, operands: Value[][]): Value[] | undefined {
  const scalar = readAs(op, firstType.scalar);
  const first = operands[0];
  if (op === Op.Transpose) return transposeMatrix(first, firstType.count);
  if (op === Op.MatrixTimesMatrix) return multiplyMatrices(scalar, operands[1], first, firstType.count);
  if (op === Op.Bitcast && bitsOf(scalar) !== bitsOf(type.scalar)) return undefined;
  const operator = operatorOf(op);
  if (operator === undefined) return foldMath(op as Op | Glsl, scalar, operands);
  const results: Value[] = [];
  for (let i = 0; i < first.length; i++) {
    const left = fit(first[i], scalar);
    const result =
      operands.length === 1
        ? evaluateUnary(op, operator, scalar, type.scalar, left)
        : evaluateBinary(op, operator, scalar, left, fit(operands[1][i % operands[1].length], scalar));
    if (result === undefined) return undefined;
    results.push(result);
  }
  return results;
}

function evaluateUnary(op: Opcode, operator: Operator, from: Scalar, to: Scalar, value: Value): Value | undefined {
  if (op === Op.Bitcast) return fromBits(toBits(value, from), to);
  return operator === Operator.None ? convertValue(value, from, to) : foldUnary(operator, from, value);
}

function evaluateBinary(op: Opcode, operator: Operator, scalar: Scalar, left: Value, right: Value): Value | undefined {
  if (Number.isNaN(left) || Number.isNaN(right)) {
    if (hasTrait(op, Trait.OrderedComparison)) return 0;
    if (hasTrait(op, Trait.UnorderedComparison)) return 1;
  }
  return foldBinary(operator, scalar, left, right);
}

/** The opcode, not the operand's type, says whether an integer has a sign. */
function readAs(op: Opcode, scalar: Scalar): Scalar {
  const bits = bitsOf(scalar);
  switch (op) {
    case Op.SDiv:
    case Op.SRem:
    case Op.SConvert:
    case Op.ConvertSToF:
    case Op.ShiftRightArithmetic:
    case Op.SLessThan:
    case Op.SLessThanEqual:
    case Op.SGreaterThan:
    case Op.SGreaterThanEqual:
      return bits === 32 ? Scalar.Int : bits === 16 ? Scalar.Int16 : Scalar.Int64;
    case Op.UDiv:
    case Op.UMod:
    case Op.UConvert:
    case Op.ConvertUToF:
    case Op.ShiftRightLogical:
    case Op.ULessThan:
    case Op.ULessThanEqual:
    case Op.UGreaterThan:
    case Op.UGreaterThanEqual:
      return bits === 32 ? Scalar.Uint : bits === 16 ? Scalar.Uint16 : Scalar.Uint64;
    default:
      return scalar;
  }
}

const OPCODES: readonly (readonly [Operator, ...Op[]])[] = [
  [Operator.None, Op.ConvertFToU, Op.ConvertFToS, Op.ConvertSToF, Op.ConvertUToF],
  [Operator.None, Op.UConvert, Op.SConvert, Op.FConvert, Op.Bitcast],
  [Operator.Negate, Op.SNegate, Op.FNegate],
  [Operator.BitNot, Op.Not],
  [Operator.LogicalNot, Op.LogicalNot],
  [Operator.Add, Op.IAdd, Op.FAdd],
  [Operator.Subtract, Op.ISub, Op.FSub],
  [Operator.Multiply, Op.IMul, Op.FMul, Op.VectorTimesScalar, Op.MatrixTimesScalar],
  [Operator.Divide, Op.UDiv, Op.SDiv, Op.FDiv],
  [Operator.Remainder, Op.UMod, Op.SRem],
  [Operator.ShiftLeft, Op.ShiftLeftLogical],
  [Operator.ShiftRight, Op.ShiftRightLogical, Op.ShiftRightArithmetic],
  [Operator.BitAnd, Op.BitwiseAnd, Op.LogicalAnd],
  [Operator.BitOr, Op.BitwiseOr, Op.LogicalOr],
  [Operator.BitXor, Op.BitwiseXor],
  [Operator.Equal, Op.IEqual, Op.LogicalEqual, Op.FOrdEqual, Op.FUnordEqual],
  [Operator.NotEqual, Op.INotEqual, Op.LogicalNotEqual, Op.FOrdNotEqual, Op.FUnordNotEqual],
  [Operator.Less, Op.ULessThan, Op.SLessThan, Op.FOrdLessThan, Op.FUnordLessThan],
  [Operator.Greater, Op.UGreaterThan, Op.SGreaterThan, Op.FOrdGreaterThan, Op.FUnordGreaterThan],
  [Operator.LessEqual, Op.ULessThanEqual, Op.SLessThanEqual, Op.FOrdLessThanEqual, Op.FUnordLessThanEqual],
  [Operator.GreaterEqual, Op.UGreaterThanEqual, Op.SGreaterThanEqual],
  [Operator.GreaterEqual, Op.FOrdGreaterThanEqual, Op.FUnordGreaterThanEqual],
];

let operators: Map<Opcode, Operator> | undefined;

/** Operator.None stands for a conversion. */
function operatorOf(op: Opcode): Operator | undefined {
  operators ??= new Map(OPCODES.flatMap(([operator, ...ops]) => ops.map((each) => [each, operator] as const)));
  return operators.get(op);
}
