// Scalar arithmetic as a GPU does it. The checker and the optimizer both fold through here, so they cannot disagree.
import { halfFromBits, halfToBits } from "./bits.js";
import { Operator } from "./operator.js";
import { bitsOf, isFloat, isSigned, Scalar, storedAs, type Value } from "./scalar.js";

/** Rounds or wraps a result to what `scalar` holds. */
export function fit(value: Value, scalar: Scalar): Value {
  const stored = storedAs(scalar);
  const number = typeof value === "number" ? value : Number(isFloat(stored) ? value : BigInt.asIntN(32, value));
  switch (stored) {
    case Scalar.Float:
      return Math.fround(number);
    case Scalar.Int:
      return number | 0;
    case Scalar.Uint:
      return number >>> 0;
    case Scalar.Bool:
      return value ? 1 : 0;
    case Scalar.Int16:
      return (number << 16) >> 16;
    case Scalar.Uint16:
      return number & 0xffff;
    case Scalar.Float16:
      return halfFromBits(halfToBits(number));
    case Scalar.Double:
      return number;
    case Scalar.Uint64:
      return BigInt.asUintN(64, BigInt(value));
    default: {
      // A signed 64-bit integer. A literal that an int can hold stays a number, which is much faster than a bigint.
      if (scalar === Scalar.LiteralInt && value === (number | 0)) return number | 0;
      const wide = BigInt.asIntN(64, BigInt(value));
      return scalar === Scalar.LiteralInt && wide === BigInt(number | 0) ? number | 0 : wide;
    }
  }
}

/** NaN is true. */
const isTrue = (value: Value): boolean => Number(value) !== 0;

/** Floats go to integers as in Direct3D: toward zero, clamped to the range, and NaN as 0. */
export function convertValue(value: Value, from: Scalar, to: Scalar): Value {
  if (to === Scalar.Bool) return Number(isTrue(value));
  if (!isFloat(from) || isFloat(to)) return fit(value, to);
  if (Number.isNaN(value)) return fit(0, to);
  const end = 2 ** (bitsOf(to) - (isSigned(to) ? 1 : 0));
  if (value >= end) return fit(BigInt(end) - 1n, to);
  return fit(Math.trunc(Math.max(Number(value), isSigned(to) ? -end : 0)), to);
}

export function foldUnary(op: Operator, scalar: Scalar, value: Value): Value {
  if (op === Operator.LogicalNot) return Number(!isTrue(value));
  if (op === Operator.BitNot) return fit(~value, scalar);
  return op === Operator.Negate ? fit(-value, scalar) : value;
}

/** `scalar` is the left operand's type. Undefined for an integer division by zero. */
export function foldBinary(op: Operator, scalar: Scalar, left: Value, right: Value): Value | undefined {
  switch (op) {
    case Operator.Equal:
      return Number(left === right);
    case Operator.NotEqual:
      return Number(left !== right);
    case Operator.Less:
      return Number(left < right);
    case Operator.Greater:
      return Number(left > right);
    case Operator.LessEqual:
      return Number(left <= right);
    case Operator.GreaterEqual:
      return Number(left >= right);
  }
  if ((op === Operator.Divide || op === Operator.Remainder) && !right && !isFloat(scalar)) return undefined;
  const count = op === Operator.ShiftLeft || op === Operator.ShiftRight ? shiftCount(right, scalar) : right;
  if (typeof left === "bigint" || scalar === Scalar.LiteralInt)
    return fit(foldWide(op, BigInt(left), BigInt(count)), scalar);
  return fit(foldNumbers(op, scalar, left, Number(count)), scalar);
}

/** HLSL uses only the low bits of a shift count. */
function shiftCount(count: Value, scalar: Scalar): number {
  return Number(fit(count, Scalar.Uint)) & (bitsOf(scalar) - 1);
}

function foldNumbers(op: Operator, scalar: Scalar, left: number, right: number): number {
  switch (op) {
    case Operator.Add:
      return left + right;
    case Operator.Subtract:
      return left - right;
    case Operator.Multiply:
      return isFloat(scalar) ? left * right : Math.imul(left, right);
    case Operator.Divide:
      return left / right;
    case Operator.Remainder:
      return left % right;
    case Operator.ShiftLeft:
      return left << right;
    case Operator.ShiftRight:
      return isSigned(scalar) ? left >> right : left >>> right;
    case Operator.BitAnd:
    case Operator.LogicalAnd:
      return left & right;
    case Operator.BitXor:
      return left ^ right;
    default:
      return left | right;
  }
}

function foldWide(op: Operator, left: bigint, right: bigint): bigint {
  switch (op) {
    case Operator.Add:
      return left + right;
    case Operator.Subtract:
      return left - right;
    case Operator.Multiply:
      return left * right;
    case Operator.Divide:
      return left / right;
    case Operator.Remainder:
      return left % right;
    case Operator.ShiftLeft:
      return left << right;
    case Operator.ShiftRight:
      return left >> right;
    case Operator.BitAnd:
      return left & right;
    case Operator.BitXor:
      return left ^ right;
    default:
      return left | right;
  }
}
