// The built-in functions on constants. The checker and the optimizer both fold through here, so they cannot disagree.
import { Glsl, Op } from "../grammar/enums.generated.js";
import { fit, foldBinary } from "./arithmetic.js";
import { halfFromBits, halfToBits, roundHalfToEven } from "./bits.js";
import { Operator } from "./operator.js";
import { bitsOf, isFloat, Scalar, type Value } from "./scalar.js";

type Operands = readonly (readonly Value[])[];
type RealFunction = (x: number, y: number, z: number) => number;
type BitFunction = (bits: number, x: bigint, y: bigint, z: bigint, w: bigint) => bigint | number;
type VectorFunction = (a: readonly number[], b: readonly number[], c: readonly number[]) => number[];

const lesser = (x: number, y: number): number => (y < x || Number.isNaN(x) ? y : x);
const greater = (x: number, y: number): number => (y > x || Number.isNaN(x) ? y : x);
const clamp: RealFunction = (x, low, high) => lesser(greater(x, low), high);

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
    case Glsl.FSign: return (x) => Number(x > 0) - Number(x < 0);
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

const signed = BigInt.asIntN;
const unsigned = BigInt.asUintN;
const least = (x: bigint, y: bigint): bigint => (y < x ? y : x);
const most = (x: bigint, y: bigint): bigint => (y > x ? y : x);
const highestBit = (x: bigint): number => (x === 0n ? -1 : x.toString(2).length - 1);
const digits = (bits: number, x: bigint): string[] => Array.from(unsigned(bits, x).toString(2).padStart(bits, "0"));

function insertBits(_bits: number, base: bigint, insert: bigint, offset: bigint, count: bigint): bigint {
  const mask = ((1n << (count & 127n)) - 1n) << (offset & 127n);
  return (base & ~mask) | ((insert << (offset & 127n)) & mask);
}

/** As in SPIR-V, the instruction says whether its operands are signed, whatever their type. */
function bitFunction(op: Op | Glsl): BitFunction | undefined {
  // biome-ignore format: a table
  switch (op) {
    case Glsl.SAbs: return (n, x) => most(signed(n, x), -signed(n, x));
    case Glsl.SSign: return (n, x) => most(-1n, least(signed(n, x), 1n));
    case Glsl.SMin: return (n, x, y) => least(signed(n, x), signed(n, y));
    case Glsl.UMin: return (n, x, y) => least(unsigned(n, x), unsigned(n, y));
    case Glsl.SMax: return (n, x, y) => most(signed(n, x), signed(n, y));
    case Glsl.UMax: return (n, x, y) => most(unsigned(n, x), unsigned(n, y));
    case Glsl.SClamp: return (n, x, y, z) => least(most(signed(n, x), signed(n, y)), signed(n, z));
    case Glsl.UClamp: return (n, x, y, z) => least(most(unsigned(n, x), unsigned(n, y)), unsigned(n, z));
    case Glsl.FindILsb: return (_, x) => highestBit(x & -x);
    case Glsl.FindSMsb: return (n, x) => highestBit(most(signed(n, x), ~signed(n, x)));
    case Glsl.FindUMsb: return (n, x) => highestBit(unsigned(n, x));
    case Op.BitCount: return (n, x) => digits(n, x).filter((digit) => digit === "1").length;
    case Op.BitReverse: return (n, x) => BigInt(`0b${digits(n, x).reverse().join("")}`);
    case Op.BitFieldUExtract: return (_, x, offset, count) => unsigned(Number(count & 127n), x >> (offset & 127n));
    case Op.BitFieldSExtract: return (_, x, offset, count) => signed(Number(count & 127n), x >> (offset & 127n));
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

/** Of a matrix that is stored as `runs` rows (or columns), one after another. */
export function transposeMatrix(cells: readonly Value[], runs: number): Value[] {
  return cells.map((_, i) => cells[(i % runs) * (cells.length / runs) + Math.floor(i / runs)]);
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
  const perLane = bitFunction(op);
  if (!perLane) return undefined;
  return eachLane(operands, (lane) => {
    const [x, y, z, w] = lane.map(BigInt);
    return fit(perLane(bitsOf(scalar), x, y, z, w), scalar);
  });
}

/**
 * Folds one instruction, or gives undefined if it is none of these. `scalar` is the first operand's. Each operand is
 * flat, a matrix being SPIR-V's columns one after another. A lone component stands for every lane.
 */
export function foldMath(op: Op | Glsl, scalar: Scalar, operands: Operands): Value[] | undefined {
  const [first, second] = operands;
  switch (op) {
    case Op.Dot:
      return multiplyMatrices(scalar, first, second, first.length);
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
