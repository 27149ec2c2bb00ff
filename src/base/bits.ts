// The bit patterns of scalar values.
import { bitsOf, Scalar, storedAs, type Value } from "./scalar.js";

const scratch = new DataView(new ArrayBuffer(8));

// A half has a sign bit, 5 bits of exponent and 10 of mantissa.
const HALF_SIGN = 0x8000;
const HALF_INFINITY = 0x7c00;
const HALF_NAN = 0x7e00;
const HALF_MANTISSA_BITS = 10;
const HALF_IMPLICIT_ONE = 1 << HALF_MANTISSA_BITS;
const HALF_BIAS = 15;
const HALF_MIN_EXPONENT = 1 - HALF_BIAS;
/** The least magnitude that rounds to infinity. */
const HALF_OVERFLOW = 65520;
const DOUBLE_BIAS = 1023;

export function roundHalfToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

export function halfToBits(value: number): number {
  if (Number.isNaN(value)) return HALF_NAN;
  const sign = value < 0 || Object.is(value, -0) ? HALF_SIGN : 0;
  const magnitude = Math.abs(value);
  if (magnitude >= HALF_OVERFLOW) return sign | HALF_INFINITY;
  // The exponent is read from the double's bits, since `Math.log2` may round.
  scratch.setFloat64(0, magnitude);
  const exponent = Math.max((scratch.getUint16(0) >> 4) - DOUBLE_BIAS, HALF_MIN_EXPONENT);
  const significand = roundHalfToEven(magnitude * 2 ** (HALF_MANTISSA_BITS - exponent));
  // The significand's leading one, which a denormal lacks, adds itself to the exponent. So does a carry from rounding.
  return sign | (((exponent - HALF_MIN_EXPONENT) << HALF_MANTISSA_BITS) + significand);
}

export function halfFromBits(bits: number): number {
  const sign = bits & HALF_SIGN ? -1 : 1;
  const exponentBits = bits & HALF_INFINITY;
  const mantissa = bits & (HALF_IMPLICIT_ONE - 1);
  if (exponentBits === HALF_INFINITY) return mantissa ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  if (exponentBits === 0) return sign * mantissa * 2 ** (HALF_MIN_EXPONENT - HALF_MANTISSA_BITS);
  const exponent = (exponentBits >> HALF_MANTISSA_BITS) - HALF_BIAS;
  return sign * (HALF_IMPLICIT_ONE + mantissa) * 2 ** (exponent - HALF_MANTISSA_BITS);
}

/** The unsigned pattern: a bigint for 64-bit types, else a number. */
export function toBits(value: Value, scalar: Scalar): Value {
  switch (storedAs(scalar)) {
    case Scalar.Float16:
      return halfToBits(Number(value));
    case Scalar.Float:
      // The sign and payload of a NaN vary by engine, and output must not.
      if (Number.isNaN(value)) return 0x7fc00000;
      scratch.setFloat32(0, Number(value));
      return scratch.getUint32(0);
    case Scalar.Double:
      if (Number.isNaN(value)) return 0x7ff8000000000000n;
      scratch.setFloat64(0, Number(value));
      return scratch.getBigUint64(0);
    default:
      if (typeof value === "bigint") return BigInt.asUintN(64, value);
      return bitsOf(scalar) === 16 ? value & 0xffff : value >>> 0;
  }
}

/** Undefined for a NaN whose pattern `toBits` would not give back: such a cast must be left to run time. */
export function fromBits(bits: Value, scalar: Scalar): Value | undefined {
  const value = decode(bits, storedAs(scalar));
  return Number.isNaN(value) && toBits(value, scalar) !== bits ? undefined : value;
}

function decode(bits: Value, scalar: Scalar): Value {
  switch (scalar) {
    case Scalar.Float16:
      return halfFromBits(Number(bits));
    case Scalar.Float:
      scratch.setUint32(0, Number(bits));
      return scratch.getFloat32(0);
    case Scalar.Double:
      scratch.setBigUint64(0, BigInt(bits));
      return scratch.getFloat64(0);
    case Scalar.Int16:
      return (Number(bits) << 16) >> 16;
    case Scalar.Int:
      return Number(bits) | 0;
    case Scalar.Int64:
      return BigInt.asIntN(64, BigInt(bits));
    default:
      return bits;
  }
}

/** The words of a SPIR-V constant. A narrow signed one fills its word with its sign, and a bool has none. */
export function scalarWords(value: Value, scalar: Scalar): number[] {
  if (scalar === Scalar.Bool) return [];
  if (scalar === Scalar.Int16) return [Number(value)];
  const bits = toBits(value, scalar);
  if (bitsOf(scalar) < 64) return [Number(bits) | 0];
  return [Number(BigInt(bits) & 0xffffffffn), Number(BigInt(bits) >> 32n)];
}
