// Identities of integer and float arithmetic. Each function gives undefined where it knows none. An operation whose
// operands may be swapped arrives with any constant on the right.
import { fit } from "../../base/arithmetic.js";
import { bitsOf, Scalar } from "../../base/scalar.js";
import { Glsl, Op } from "../../grammar/enums.generated.js";
import { isConstant } from "../../ir/constants.js";
import { type Inst, InstFlag, type Opcode } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";
import type { Draft } from "../draft/draft.js";
import { equals, isVector, splatOf, splatted, uniformValue, zeroOf } from "../draft/values.js";
import { compute } from "./compute.js";
import { foldInst } from "./fold.js";
import { splat } from "./vectors.js";

export function simplifyInteger(draft: Draft, op: Opcode, type: IrType, left: Inst, right: Inst): Inst | undefined {
  if (left.type !== type) return undefined;
  if (left === right) {
    if (op === Op.ISub || op === Op.BitwiseXor) return zeroOf(draft.constants, type);
    return op === Op.BitwiseAnd || op === Op.BitwiseOr ? left : undefined;
  }
  if (isConstant(right)) return withConstant(draft, op, type, left, right);
  if (op === Op.ISub && left.op === Op.IAdd && left.args[0].type === type && left.args[1].type === type) {
    if (left.args[0] === right) return left.args[1];
    if (left.args[1] === right) return left.args[0];
  }
  if (right.op === Op.SNegate && (op === Op.IAdd || op === Op.ISub)) {
    return compute(draft, op === Op.IAdd ? Op.ISub : Op.IAdd, type, [left, right.args[0]]);
  }
  return undefined;
}

function withConstant(draft: Draft, op: Opcode, type: IrType, left: Inst, right: Inst): Inst | undefined {
  const isDivision = op === Op.UDiv || op === Op.SDiv;
  const isRemainder = op === Op.UMod || op === Op.SRem || op === Op.SMod;
  if (equals(right, 0) && !isDivision && !isRemainder) {
    return op === Op.IMul || op === Op.BitwiseAnd ? zeroOf(draft.constants, type) : left;
  }
  if (equals(right, 1) && (isDivision || op === Op.IMul)) return left;
  if (equals(right, 1) && isRemainder) return zeroOf(draft.constants, type);
  if (op === Op.BitwiseAnd && keepsEveryBit(left, right)) return left;
  if (left.args.length !== 2 || !isConstant(left.args[1])) return undefined;
  const inner = left.args[1];
  const isSum = (op === Op.IAdd || op === Op.ISub) && (left.op === Op.IAdd || left.op === Op.ISub);
  const associates = op === Op.IMul || op === Op.BitwiseAnd || op === Op.BitwiseOr || op === Op.BitwiseXor;
  if (!isSum && !(associates && left.op === op)) return undefined;
  const joining = isSum ? (op === left.op ? Op.IAdd : Op.ISub) : op;
  const joined = foldInst(draft.constants, joining, type, [inner, right]);
  return joined && compute(draft, left.op, type, [left.args[0], joined]);
}

function keepsEveryBit(value: Inst, mask: Inst): boolean {
  const bits = uniformValue(mask);
  const { scalar } = mask.type;
  if (bits === fit(-1, scalar)) return true;
  if (bits === undefined || value.op !== Op.ShiftRightLogical || bitsOf(scalar) !== 32) return false;
  const shift = uniformValue(value.args[1]);
  return shift !== undefined && ((-1 >>> Number(shift)) & ~Number(bits)) === 0;
}

/** Keeps NaNs and infinities. Only where rounding need not be exact may a zero lose its sign, or a product regroup. */
export function simplifyFloat(draft: Draft, op: Opcode, type: IrType, left: Inst, right: Inst): Inst | undefined {
  switch (op) {
    case Op.FAdd:
    case Op.FSub:
      if (equals(right, 0) && !draft.exact) return left;
      if (right.op === Op.FNegate)
        return compute(draft, op === Op.FAdd ? Op.FSub : Op.FAdd, type, [left, right.args[0]]);
      return op === Op.FAdd && left.op === Op.FNegate
        ? compute(draft, Op.FSub, type, [right, left.args[0]])
        : undefined;
    case Op.FMul:
      return simplifyProduct(draft, type, left, right);
    case Op.FDiv:
      return simplifyQuotient(draft, type, left, right);
    default:
      return isConstant(right) ? compute(draft, Op.FMul, type, [left, splat(draft, right, type.count)]) : undefined;
  }
}

function simplifyProduct(draft: Draft, type: IrType, left: Inst, right: Inst): Inst | undefined {
  if (!isConstant(right)) {
    if (!isVector(type)) return undefined;
    const second = splatted(right);
    if (second) return draft.pure(Op.VectorTimesScalar, type, [left, second]);
    const first = splatted(left);
    return first && draft.pure(Op.VectorTimesScalar, type, [right, first]);
  }
  if (equals(right, 1)) return left;
  if (equals(right, -1)) return compute(draft, Op.FNegate, type, [left]);
  if (left.op === Op.FNegate) {
    return compute(draft, Op.FMul, type, [left.args[0], compute(draft, Op.FNegate, type, [right])]);
  }
  const factor = splatted(left);
  if (factor) return draft.pure(Op.VectorTimesScalar, type, [right, factor]);
  if (left.op !== Op.FMul || !isConstant(left.args[1]) || draft.exact || left.flags & InstFlag.Precise)
    return undefined;
  const product = foldInst(draft.constants, Op.FMul, type, [left.args[1], right]);
  const isSafe = product && isModerate(product) && isModerate(right) && isModerate(left.args[1]);
  return isSafe ? compute(draft, Op.FMul, type, [left.args[0], product]) : undefined;
}

function simplifyQuotient(draft: Draft, type: IrType, left: Inst, right: Inst): Inst | undefined {
  if (right.op === Glsl.Sqrt && equals(left, 1) && !draft.exact && type.scalar !== Scalar.Double) {
    return draft.pure(Glsl.InverseSqrt, type, [right.args[0]]);
  }
  // Dividing by a reciprocal is multiplying. A driver misses that when a negation stands in between.
  const divisor = right.op === Op.FNegate ? right.args[0] : right;
  if (divisor.op === Op.FDiv && equals(divisor.args[0], 1) && !draft.exact && !(divisor.flags & InstFlag.Precise)) {
    const product = compute(draft, Op.FMul, type, [left, divisor.args[1]]);
    return divisor === right ? product : compute(draft, Op.FNegate, type, [product]);
  }
  // Only a power of two has an exact reciprocal.
  const isExact = everyLane(right, (lane) => 2 ** Math.round(Math.log2(Math.abs(lane))) === Math.abs(lane));
  if (!isExact || !isModerate(right)) return undefined;
  const reciprocal = foldInst(draft.constants, Op.FDiv, type, [splatOf(draft.constants, type, 1), right]);
  return reciprocal && compute(draft, Op.FMul, type, [left, reciprocal]);
}

function everyLane(constant: Inst, holds: (lane: number) => boolean): boolean {
  if (constant.op === Op.Constant) return holds(Number(constant.value));
  return constant.op === Op.ConstantComposite && constant.args.every((lane) => everyLane(lane, holds));
}

/** So far from overflow and from the subnormals that regrouping around it changes only the rounding. */
function isModerate(constant: Inst): boolean {
  const most = constant.type.scalar === Scalar.Float16 ? 2 ** 6 : 2 ** 32;
  return everyLane(constant, (lane) => Math.abs(lane) <= most && Math.abs(lane) >= 1 / most);
}

export function simplifyUnary(draft: Draft, op: Opcode, type: IrType, operand: Inst): Inst | undefined {
  switch (op) {
    case Op.FNegate:
    case Op.SNegate:
    case Op.Not:
    case Op.Transpose:
      return operand.op === op && operand.args[0].type === type ? operand.args[0] : undefined;
    case Op.Bitcast:
      if (operand.type === type) return operand;
      return operand.op === op && type.op !== Op.TypePointer && operand.args[0].type.op !== Op.TypePointer
        ? compute(draft, op, type, [operand.args[0]])
        : undefined;
    case Glsl.FAbs:
      if (operand.op === Op.FNegate) return compute(draft, op, type, [operand.args[0]]);
      return operand.op === op ? operand : undefined;
    case Glsl.Floor:
    case Glsl.Ceil:
    case Glsl.Trunc:
    case Glsl.RoundEven:
      return operand.op === op || operand.op === Op.ConvertSToF || operand.op === Op.ConvertUToF ? operand : undefined;
    case Op.ConvertFToS:
    case Op.ConvertFToU:
      return operand.op === Glsl.Trunc ? compute(draft, op, type, [operand.args[0]]) : undefined;
    default:
      return undefined;
  }
}

/** Multiplying by a transposed matrix is multiplying from the other side. */
export function simplifyMatrixProduct(draft: Draft, op: Opcode, type: IrType, args: Inst[]): Inst | undefined {
  if (op === Op.MatrixTimesVector && args[0].op === Op.Transpose) {
    return draft.pure(Op.VectorTimesMatrix, type, [args[1], args[0].args[0]]);
  }
  if (op === Op.VectorTimesMatrix && args[1].op === Op.Transpose) {
    return draft.pure(Op.MatrixTimesVector, type, [args[1].args[0], args[0]]);
  }
  return undefined;
}

/** A logarithm, a product and an exponential cost more than this many products. */
const MAX_POWER_PRODUCTS = 6;

/** A small whole exponent is done by squaring. `Pow` is undefined for a negative base, so any result will do there. */
export function simplifyPower(draft: Draft, type: IrType, base: Inst, exponent: Inst): Inst | undefined {
  const power = Number(uniformValue(exponent));
  if (!Number.isInteger(power) || power < 1 || draft.exact || draft.settings.optimization !== "speed") return undefined;
  const bits = [...power.toString(2).slice(1)];
  if (bits.length + bits.filter((bit) => bit === "1").length > MAX_POWER_PRODUCTS) return undefined;
  let result = base;
  for (const bit of bits) {
    result = compute(draft, Op.FMul, type, [result, result]);
    if (bit === "1") result = compute(draft, Op.FMul, type, [result, base]);
  }
  return result;
}
