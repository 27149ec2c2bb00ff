// The built-in functions on constants. The checker and the optimizer both fold through here, so they cannot disagree.
import { Glsl, Op } from "../grammar/enums.generated.js";
import { fit, foldBinary } from "./arithmetic.js";
import { halfFromBits, halfToBits, roundHalfToEven } from "./bits.js";
import { Operator } from "./operator.js";
import { bitsOf, isFloat, Scalar, type Value } from "./scalar.js";

type Operands = readonly (readonly Value[])[];
type RealFunction = (x: number, y: number, z: number) => number;
type BitFunction = (x: bigint, y: bigint, z: bigint, w: bigint) => bigint | number;
type VectorFunction = (a: readonly number[], b: readonly number[], c: readonly number[]) => number[];

// As on a GPU, the operand that is not NaN wins.
const lesser = <T extends Value>(x: T, y: T): T => (y < x || Number.isNaN(x) ? y : x);
const greater = <T extends Value>(x: T, y: T): T => (y > x || Number.isNaN(x) ? y : x);
const clamp = <T extends Value>(x: T, low: T, high: T): T => lesser(greater(x, low), high);
const sign = (x: Value): number => Number(x > 0) - Number(x < 0);

function smoothStep(low: number, high: number, x: number): number {
  const t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

function realFunction(op: Op | Glsl): RealFunction | undefined {
  // biome-ignore format: a table
  switch (op) {
    case Glsl.RoundEven: return roundHalfToEven;
    case Glsl.Trunc: return Math.trunc;
    case Glsl.FAbs: return Math.abs;
    case Glsl.FSign: return sign;
    case Glsl.Floor: return Math.floor;
    case Glsl.Ceil: return Math.ceil;
    case Glsl.Fract: return (x) => x - Math.floor(x);
    case Glsl.Radians: return (x) => x * (Math.PI / 180);
    case Glsl.Degrees: return (x) => x * (180 / Math.PI);
    case Glsl.Sin: return Math.sin;
    case Glsl.Cos: return Math.cos;
    case Glsl.Tan: return Math.tan;
    case Glsl.Asin: return Math.asin;
    case Glsl.Acos: return Math.acos;
    case Glsl.Atan: return Math.atan;
    case Glsl.Sinh: return Math.sinh;
    case Glsl.Cosh: return Math.cosh;
    case Glsl.Tanh: return Math.tanh;
    case Glsl.Atan2: return Math.atan2;
    case Glsl.Pow: return Math.pow;
    case Glsl.Exp: return Math.exp;
    case Glsl.Log: return Math.log;
    case Glsl.Exp2: return (x) => 2 ** x;
    case Glsl.Log2: return Math.log2;
    case Glsl.Sqrt: return Math.sqrt;
    case Glsl.InverseSqrt: return (x) => 1 / Math.sqrt(x);
    case Glsl.FMin: case Glsl.NMin: return lesser;
    case Glsl.FMax: case Glsl.NMax: return greater;
    case Glsl.FClamp: case Glsl.NClamp: return clamp;
    case Glsl.FMix: return (x, y, s) => x * (1 - s) + y * s;
    case Glsl.Step: return (edge, x) => (x < edge ? 0 : 1);
    case Glsl.SmoothStep: return smoothStep;
    case Glsl.Fma: return (x, y, z) => x * y + z;
    case Op.FRem: return (x, y) => x % y;
    case Op.IsNan: return (x) => Number(Number.isNaN(x));
    case Op.IsInf: return (x) => Number(Math.abs(x) === Number.POSITIVE_INFINITY);
    default: return undefined;
  }
}

const highestBit = (x: bigint): number => (x === 0n ? -1 : x.toString(2).length - 1);

/** An offset or count past the width gives an undefined result. Cutting it short keeps a bigint shift from being huge. */
const boundedShift = (amount: bigint): bigint => amount & 127n;

function insertBits(base: bigint, insert: bigint, offset: bigint, count: bigint): bigint {
  const mask = ((1n << boundedShift(count)) - 1n) << boundedShift(offset);
  return (base & ~mask) | ((insert << boundedShift(offset)) & mask);
}

function reverseBits(value: bigint, bits: number): bigint {
  const digits = [...value.toString(2).padStart(bits, "0")];
  return BigInt(`0b${digits.reverse().join("")}`);
}

/** As in SPIR-V, the instruction says whether its operands are signed, whatever their type. */
const SIGNED: readonly (Op | Glsl)[] = [
  Glsl.SAbs,
  Glsl.SSign,
  Glsl.SMin,
  Glsl.SMax,
  Glsl.SClamp,
  Glsl.FindSMsb,
  Op.BitFieldSExtract,
];

/** `cut` keeps the low bits of a number, signed or not as the operands are. */
function bitFunction(op: Op | Glsl, bits: number, cut: typeof BigInt.asIntN): BitFunction | undefined {
  // biome-ignore format: a table
  switch (op) {
    case Glsl.SAbs: return (x) => greater(x, -x);
    case Glsl.SSign: return sign;
    case Glsl.SMin: case Glsl.UMin: return lesser;
    case Glsl.SMax: case Glsl.UMax: return greater;
    case Glsl.SClamp: case Glsl.UClamp: return clamp;
    case Glsl.FindILsb: return (x) => highestBit(x & -x);
    case Glsl.FindSMsb: case Glsl.FindUMsb: return (x) => highestBit(greater(x, ~x));
    case Op.BitCount: return (x) => x.toString(2).replaceAll("0", "").length;
    case Op.BitReverse: return (x) => reverseBits(x, bits);
    case Op.BitFieldUExtract: case Op.BitFieldSExtract: return (x, offset, count) => cut(Number(boundedShift(count)), x >> boundedShift(offset));
    case Op.BitFieldInsert: return insertBits;
    default: return undefined;
  }
}

const dot = (a: readonly number[], b: readonly number[]): number => a.reduce((sum, x, i) => sum + x * b[i], 0);
const length = (a: readonly number[]): number => Math.sqrt(dot(a, a));

const cross: VectorFunction = (a, b) =>
  a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

function refract(incident: readonly number[], normal: readonly number[], ratio: readonly number[]): number[] {
  const cosine = dot(normal, incident);
  const k = 1 - ratio[0] ** 2 * (1 - cosine ** 2);
  return incident.map((x, i) => (k < 0 ? 0 : ratio[0] * x - (ratio[0] * cosine + Math.sqrt(k)) * normal[i]));
}

function determinant(cells: readonly number[]): number {
  const size = Math.sqrt(cells.length);
  if (size === 1) return cells[0];
  let sum = 0;
  for (let column = 0; column < size; column++) {
    const minor = cells.filter((_, i) => i >= size && i % size !== column);
    sum += (column % 2 ? -1 : 1) * cells[column] * determinant(minor);
  }
  return sum;
}

function vectorFunction(op: Op | Glsl): VectorFunction | undefined {
  // biome-ignore format: a table
  switch (op) {
    case Op.Any: return (a) => [Number(a.some(Boolean))];
    case Op.All: return (a) => [Number(a.every(Boolean))];
    case Glsl.Length: return (a) => [length(a)];
    case Glsl.Distance: return (a, b) => [length(a.map((x, i) => x - b[i]))];
    case Glsl.Normalize: return (a) => a.map((x) => x / length(a));
    case Glsl.Cross: return cross;
    case Glsl.FaceForward: return (n, incident, reference) => n.map((x) => (dot(reference, incident) < 0 ? x : -x));
    case Glsl.Reflect: return (incident, n) => incident.map((x, i) => x - 2 * dot(n, incident) * n[i]);
    case Glsl.Refract: return refract;
    case Glsl.Determinant: return (a) => [determinant(a)];
    default: return undefined;
  }
}

/** The product of two matrices that are stored row by row. `inner` is the left one's width. */
export function multiplyMatrices(
  scalar: Scalar,
  left: readonly Value[],
  right: readonly Value[],
  inner: number,
): Value[] {
  const columns = right.length / inner;
  const product: Value[] = [];
  for (let row = 0; row < left.length; row += inner) {
    for (let column = 0; column < columns; column++) {
      let sum: Value = 0;
      for (let i = 0; i < inner; i++) {
        const term = foldBinary(Operator.Multiply, scalar, left[row + i], right[i * columns + column]) ?? 0;
        sum = i === 0 ? term : (foldBinary(Operator.Add, scalar, sum, term) ?? 0);
      }
      product.push(sum);
    }
  }
  return product;
}

/** Transposes a matrix that is stored row by row. */
export function transposeMatrix(cells: readonly Value[], rows: number): Value[] {
  const columns = cells.length / rows;
  return cells.map((_, i) => cells[(i % rows) * columns + Math.floor(i / rows)]);
}

function eachLane(operands: Operands, fold: (lane: Value[]) => Value): Value[] {
  const count = Math.max(...operands.map((operand) => operand.length));
  return Array.from({ length: count }, (_, i) => fold(operands.map((operand) => operand[operand.length > 1 ? i : 0])));
}

function foldReal(op: Op | Glsl, scalar: Scalar, operands: Operands): Value[] | undefined {
  const perLane = realFunction(op);
  if (perLane) return eachLane(operands, ([x, y, z]) => fit(perLane(Number(x), Number(y), Number(z)), scalar));
  const [a, b, c] = operands.map((operand) => operand.map(Number));
  return vectorFunction(op)?.(a, b, c).map((value) => fit(value, scalar));
}

function foldBits(op: Op | Glsl, scalar: Scalar, operands: Operands): Value[] | undefined {
  const bits = bitsOf(scalar);
  const cut = SIGNED.includes(op) ? BigInt.asIntN : BigInt.asUintN;
  const perLane = bitFunction(op, bits, cut);
  return (
    perLane &&
    eachLane(operands, (lane) => {
      const [x, y, z, w] = lane.map((value) => cut(bits, BigInt(value)));
      return fit(perLane(x, y, z, w), scalar);
    })
  );
}

/**
 * Folds one instruction, or gives undefined if it is none of these. `scalar` is the first operand's. Each operand is
 * flat, a matrix being SPIR-V's columns one after another. A lone component stands for every lane.
 */
export function foldMath(op: Op | Glsl, scalar: Scalar, operands: Operands): Value[] | undefined {
  const [first, second] = operands;
  switch (op) {
    case Op.Dot:
    case Op.VectorTimesMatrix:
      return multiplyMatrices(scalar, second, first, first.length);
    case Op.MatrixTimesVector:
      return multiplyMatrices(scalar, second, first, second.length);
    case Glsl.PackHalf2x16:
      return [(halfToBits(Number(first[0])) | (halfToBits(Number(first[1])) << 16)) >>> 0];
    case Glsl.UnpackHalf2x16:
      return [halfFromBits(Number(first[0]) & 0xffff), halfFromBits(Number(first[0]) >>> 16)];
    default:
      return isFloat(scalar) || scalar === Scalar.Bool
        ? foldReal(op, scalar, operands)
        : foldBits(op, scalar, operands);
  }
}
