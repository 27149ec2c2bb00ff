// The WGSL operator or function that each plain instruction is.
import { Glsl, Op } from "../grammar/enums.generated.js";
import type { Opcode } from "../ir/instruction.js";

/** How the operands that are integers must be seen. */
export const enum Ints {
  /** With the result's sign, or the first operand's if the result is no integer. */
  Alike,
  Signed,
  Unsigned,
}

export type Row = readonly [spelling: string, ints: Ints, ...ops: Opcode[]];

const Alike = Ints.Alike;
const Signed = Ints.Signed;
const Unsigned = Ints.Unsigned;

// biome-ignore format: a table
const ROWS: readonly Row[] = [
  ["+", Alike, Op.IAdd, Op.FAdd], ["-", Alike, Op.ISub, Op.FSub, Op.FNegate], ["-", Signed, Op.SNegate],
  ["*", Alike, Op.IMul, Op.FMul, Op.VectorTimesScalar, Op.MatrixTimesScalar],
  ["/", Alike, Op.FDiv], ["/", Signed, Op.SDiv], ["/", Unsigned, Op.UDiv],
  ["%", Alike, Op.FRem], ["%", Signed, Op.SRem], ["%", Unsigned, Op.UMod],
  ["&", Alike, Op.BitwiseAnd, Op.LogicalAnd], ["|", Alike, Op.BitwiseOr, Op.LogicalOr], ["^", Alike, Op.BitwiseXor],
  ["~", Alike, Op.Not], ["!", Alike, Op.LogicalNot],
  ["<<", Alike, Op.ShiftLeftLogical], [">>", Signed, Op.ShiftRightArithmetic], [">>", Unsigned, Op.ShiftRightLogical],
  ["==", Alike, Op.IEqual, Op.FOrdEqual, Op.LogicalEqual],
  ["!=", Alike, Op.INotEqual, Op.FUnordNotEqual, Op.LogicalNotEqual],
  ["<", Signed, Op.SLessThan, Op.FOrdLessThan], ["<", Unsigned, Op.ULessThan],
  [">", Signed, Op.SGreaterThan, Op.FOrdGreaterThan], [">", Unsigned, Op.UGreaterThan],
  ["<=", Signed, Op.SLessThanEqual, Op.FOrdLessThanEqual], ["<=", Unsigned, Op.ULessThanEqual],
  [">=", Signed, Op.SGreaterThanEqual, Op.FOrdGreaterThanEqual], [">=", Unsigned, Op.UGreaterThanEqual],
  ["abs", Signed, Glsl.FAbs, Glsl.SAbs], ["sign", Signed, Glsl.FSign, Glsl.SSign],
  ["min", Signed, Glsl.FMin, Glsl.NMin, Glsl.SMin], ["min", Unsigned, Glsl.UMin],
  ["max", Signed, Glsl.FMax, Glsl.NMax, Glsl.SMax], ["max", Unsigned, Glsl.UMax],
  ["clamp", Signed, Glsl.FClamp, Glsl.NClamp, Glsl.SClamp], ["clamp", Unsigned, Glsl.UClamp],
  ["round", Alike, Glsl.Round, Glsl.RoundEven], ["trunc", Alike, Glsl.Trunc], ["floor", Alike, Glsl.Floor],
  ["ceil", Alike, Glsl.Ceil], ["fract", Alike, Glsl.Fract], ["radians", Alike, Glsl.Radians],
  ["degrees", Alike, Glsl.Degrees], ["sin", Alike, Glsl.Sin], ["cos", Alike, Glsl.Cos], ["tan", Alike, Glsl.Tan],
  ["asin", Alike, Glsl.Asin], ["acos", Alike, Glsl.Acos], ["atan", Alike, Glsl.Atan], ["atan2", Alike, Glsl.Atan2],
  ["sinh", Alike, Glsl.Sinh], ["cosh", Alike, Glsl.Cosh], ["tanh", Alike, Glsl.Tanh], ["pow", Alike, Glsl.Pow],
  ["exp", Alike, Glsl.Exp], ["log", Alike, Glsl.Log], ["exp2", Alike, Glsl.Exp2], ["log2", Alike, Glsl.Log2],
  ["sqrt", Alike, Glsl.Sqrt], ["inverseSqrt", Alike, Glsl.InverseSqrt], ["determinant", Alike, Glsl.Determinant],
  ["mix", Alike, Glsl.FMix], ["step", Alike, Glsl.Step], ["smoothstep", Alike, Glsl.SmoothStep],
  ["fma", Alike, Glsl.Fma], ["length", Alike, Glsl.Length], ["distance", Alike, Glsl.Distance],
  ["cross", Alike, Glsl.Cross], ["normalize", Alike, Glsl.Normalize], ["faceForward", Alike, Glsl.FaceForward],
  ["reflect", Alike, Glsl.Reflect], ["refract", Alike, Glsl.Refract], ["dot", Alike, Op.Dot],
  ["all", Alike, Op.All], ["any", Alike, Op.Any], ["quantizeToF16", Alike, Op.QuantizeToF16],
  ["countOneBits", Alike, Op.BitCount], ["reverseBits", Alike, Op.BitReverse],
  ["firstTrailingBit", Alike, Glsl.FindILsb], ["firstLeadingBit", Signed, Glsl.FindSMsb],
  ["firstLeadingBit", Unsigned, Glsl.FindUMsb], ["insertBits", Alike, Op.BitFieldInsert],
  ["extractBits", Signed, Op.BitFieldSExtract], ["extractBits", Unsigned, Op.BitFieldUExtract],
  ["pack2x16float", Unsigned, Glsl.PackHalf2x16], ["unpack2x16float", Unsigned, Glsl.UnpackHalf2x16],
  ["pack2x16unorm", Unsigned, Glsl.PackUnorm2x16], ["unpack2x16unorm", Unsigned, Glsl.UnpackUnorm2x16],
  ["pack2x16snorm", Unsigned, Glsl.PackSnorm2x16], ["unpack2x16snorm", Unsigned, Glsl.UnpackSnorm2x16],
  ["pack4x8unorm", Unsigned, Glsl.PackUnorm4x8], ["unpack4x8unorm", Unsigned, Glsl.UnpackUnorm4x8],
  ["pack4x8snorm", Unsigned, Glsl.PackSnorm4x8], ["unpack4x8snorm", Unsigned, Glsl.UnpackSnorm4x8],
  ["dpdx", Alike, Op.DPdx], ["dpdxFine", Alike, Op.DPdxFine], ["dpdxCoarse", Alike, Op.DPdxCoarse],
  ["dpdy", Alike, Op.DPdy], ["dpdyFine", Alike, Op.DPdyFine], ["dpdyCoarse", Alike, Op.DPdyCoarse],
  ["fwidth", Alike, Op.Fwidth], ["fwidthFine", Alike, Op.FwidthFine], ["fwidthCoarse", Alike, Op.FwidthCoarse],
];

let rowsByOp: Map<Opcode, Row> | undefined;

export function rowOf(op: Opcode): Row | undefined {
  rowsByOp ??= new Map(ROWS.flatMap((row) => (row.slice(2) as Opcode[]).map((each) => [each, row])));
  return rowsByOp.get(op);
}
