// The WGSL operator or function that each plain instruction is.

import { Scalar } from "../base/scalar.js";
import { Glsl, Op } from "../grammar/enums.generated.js";
import type { Opcode } from "../ir/instruction.js";

export interface OperationRow {
  readonly kind: "operator" | "function" | "derivative";
  readonly name: string;
  /** The type that its integer operands must have, where signed and unsigned ones give different results. */
  readonly scalar: Scalar | undefined;
}

const operator = (name: string, scalar?: Scalar): OperationRow => ({ kind: "operator", name, scalar });
const builtin = (name: string, scalar?: Scalar): OperationRow => ({ kind: "function", name, scalar });
const derivative = (name: string): OperationRow => ({ kind: "derivative", name, scalar: undefined });

export const OPERATIONS: ReadonlyMap<Opcode, OperationRow> = new Map<Opcode, OperationRow>([
  [Op.IAdd, operator("+")],
  [Op.FAdd, operator("+")],
  [Op.ISub, operator("-")],
  [Op.FSub, operator("-")],
  [Op.SNegate, operator("-", Scalar.Int)],
  [Op.FNegate, operator("-")],
  [Op.IMul, operator("*")],
  [Op.FMul, operator("*")],
  [Op.VectorTimesScalar, operator("*")],
  [Op.MatrixTimesScalar, operator("*")],
  [Op.SDiv, operator("/", Scalar.Int)],
  [Op.UDiv, operator("/", Scalar.Uint)],
  [Op.FDiv, operator("/")],
  [Op.SRem, operator("%", Scalar.Int)],
  [Op.UMod, operator("%", Scalar.Uint)],
  [Op.FRem, operator("%")],
  [Op.ShiftLeftLogical, operator("<<")],
  [Op.ShiftRightArithmetic, operator(">>", Scalar.Int)],
  [Op.ShiftRightLogical, operator(">>", Scalar.Uint)],
  [Op.BitwiseAnd, operator("&")],
  [Op.LogicalAnd, operator("&")],
  [Op.BitwiseOr, operator("|")],
  [Op.LogicalOr, operator("|")],
  [Op.BitwiseXor, operator("^")],
  [Op.Not, operator("~")],
  [Op.LogicalNot, operator("!")],
  [Op.IEqual, operator("==")],
  [Op.FOrdEqual, operator("==")],
  [Op.LogicalEqual, operator("==")],
  [Op.INotEqual, operator("!=")],
  [Op.LogicalNotEqual, operator("!=")],
  [Op.SLessThan, operator("<", Scalar.Int)],
  [Op.ULessThan, operator("<", Scalar.Uint)],
  [Op.FOrdLessThan, operator("<")],
  [Op.SLessThanEqual, operator("<=", Scalar.Int)],
  [Op.ULessThanEqual, operator("<=", Scalar.Uint)],
  [Op.FOrdLessThanEqual, operator("<=")],
  [Op.SGreaterThan, operator(">", Scalar.Int)],
  [Op.UGreaterThan, operator(">", Scalar.Uint)],
  [Op.FOrdGreaterThan, operator(">")],
  [Op.SGreaterThanEqual, operator(">=", Scalar.Int)],
  [Op.UGreaterThanEqual, operator(">=", Scalar.Uint)],
  [Op.FOrdGreaterThanEqual, operator(">=")],
  [Glsl.Round, builtin("round")],
  [Glsl.RoundEven, builtin("round")],
  [Glsl.FAbs, builtin("abs")],
  [Glsl.SAbs, builtin("abs", Scalar.Int)],
  [Glsl.FSign, builtin("sign")],
  [Glsl.SSign, builtin("sign", Scalar.Int)],
  [Glsl.Trunc, builtin("trunc")],
  [Glsl.Floor, builtin("floor")],
  [Glsl.Ceil, builtin("ceil")],
  [Glsl.Fract, builtin("fract")],
  [Glsl.Radians, builtin("radians")],
  [Glsl.Degrees, builtin("degrees")],
  [Glsl.Sin, builtin("sin")],
  [Glsl.Cos, builtin("cos")],
  [Glsl.Tan, builtin("tan")],
  [Glsl.Asin, builtin("asin")],
  [Glsl.Acos, builtin("acos")],
  [Glsl.Atan, builtin("atan")],
  [Glsl.Sinh, builtin("sinh")],
  [Glsl.Cosh, builtin("cosh")],
  [Glsl.Tanh, builtin("tanh")],
  [Glsl.Asinh, builtin("asinh")],
  [Glsl.Acosh, builtin("acosh")],
  [Glsl.Atanh, builtin("atanh")],
  [Glsl.Atan2, builtin("atan2")],
  [Glsl.Pow, builtin("pow")],
  [Glsl.Exp, builtin("exp")],
  [Glsl.Log, builtin("log")],
  [Glsl.Exp2, builtin("exp2")],
  [Glsl.Log2, builtin("log2")],
  [Glsl.Sqrt, builtin("sqrt")],
  [Glsl.InverseSqrt, builtin("inverseSqrt")],
  [Glsl.Determinant, builtin("determinant")],
  [Glsl.Step, builtin("step")],
  [Glsl.Fma, builtin("fma")],
  [Glsl.Ldexp, builtin("ldexp")],
  [Glsl.Length, builtin("length")],
  [Glsl.Distance, builtin("distance")],
  [Glsl.Cross, builtin("cross")],
  [Glsl.Normalize, builtin("normalize")],
  [Glsl.FaceForward, builtin("faceForward")],
  [Glsl.Reflect, builtin("reflect")],
  [Glsl.Refract, builtin("refract")],
  [Glsl.FMin, builtin("min")],
  [Glsl.NMin, builtin("min")],
  [Glsl.SMin, builtin("min", Scalar.Int)],
  [Glsl.UMin, builtin("min", Scalar.Uint)],
  [Glsl.FMax, builtin("max")],
  [Glsl.NMax, builtin("max")],
  [Glsl.SMax, builtin("max", Scalar.Int)],
  [Glsl.UMax, builtin("max", Scalar.Uint)],
  [Glsl.FClamp, builtin("clamp")],
  [Glsl.NClamp, builtin("clamp")],
  [Glsl.SClamp, builtin("clamp", Scalar.Int)],
  [Glsl.UClamp, builtin("clamp", Scalar.Uint)],
  [Glsl.FMix, builtin("mix")],
  [Glsl.SmoothStep, builtin("smoothstep")],
  [Op.Dot, builtin("dot")],
  [Op.All, builtin("all")],
  [Op.Any, builtin("any")],
  [Glsl.PackSnorm4x8, builtin("pack4x8snorm", Scalar.Uint)],
  [Glsl.PackUnorm4x8, builtin("pack4x8unorm", Scalar.Uint)],
  [Glsl.PackSnorm2x16, builtin("pack2x16snorm", Scalar.Uint)],
  [Glsl.PackUnorm2x16, builtin("pack2x16unorm", Scalar.Uint)],
  [Glsl.PackHalf2x16, builtin("pack2x16float", Scalar.Uint)],
  [Glsl.UnpackSnorm4x8, builtin("unpack4x8snorm", Scalar.Uint)],
  [Glsl.UnpackUnorm4x8, builtin("unpack4x8unorm", Scalar.Uint)],
  [Glsl.UnpackSnorm2x16, builtin("unpack2x16snorm", Scalar.Uint)],
  [Glsl.UnpackUnorm2x16, builtin("unpack2x16unorm", Scalar.Uint)],
  [Glsl.UnpackHalf2x16, builtin("unpack2x16float", Scalar.Uint)],
  [Op.BitCount, builtin("countOneBits")],
  [Op.BitReverse, builtin("reverseBits")],
  [Glsl.FindILsb, builtin("firstTrailingBit")],
  [Glsl.FindSMsb, builtin("firstLeadingBit", Scalar.Int)],
  [Glsl.FindUMsb, builtin("firstLeadingBit", Scalar.Uint)],
  [Op.BitFieldInsert, builtin("insertBits")],
  [Op.BitFieldSExtract, builtin("extractBits", Scalar.Int)],
  [Op.BitFieldUExtract, builtin("extractBits", Scalar.Uint)],
  [Op.DPdx, derivative("dpdx")],
  [Op.DPdxFine, derivative("dpdxFine")],
  [Op.DPdxCoarse, derivative("dpdxCoarse")],
  [Op.DPdy, derivative("dpdy")],
  [Op.DPdyFine, derivative("dpdyFine")],
  [Op.DPdyCoarse, derivative("dpdyCoarse")],
  [Op.Fwidth, derivative("fwidth")],
  [Op.FwidthFine, derivative("fwidthFine")],
  [Op.FwidthCoarse, derivative("fwidthCoarse")],
]);

export interface AtomicRow {
  readonly name: string;
  /** The type that it works on. Undefined if it only moves bits, or is the same for signed and unsigned integers. */
  readonly scalar?: Scalar;
  /** The operator or function that a loop of exchanges applies, where the memory is of another type than `scalar`. */
  readonly combine?: string;
}

export const ATOMICS: ReadonlyMap<Opcode, AtomicRow> = new Map<Opcode, AtomicRow>([
  [Op.AtomicExchange, { name: "atomicExchange" }],
  [Op.AtomicCompareExchange, { name: "atomicCompareExchangeWeak" }],
  [Op.AtomicIAdd, { name: "atomicAdd" }],
  [Op.AtomicISub, { name: "atomicSub" }],
  [Op.AtomicAnd, { name: "atomicAnd" }],
  [Op.AtomicOr, { name: "atomicOr" }],
  [Op.AtomicXor, { name: "atomicXor" }],
  [Op.AtomicSMin, { name: "atomicMin", scalar: Scalar.Int, combine: "min" }],
  [Op.AtomicUMin, { name: "atomicMin", scalar: Scalar.Uint, combine: "min" }],
  [Op.AtomicSMax, { name: "atomicMax", scalar: Scalar.Int, combine: "max" }],
  [Op.AtomicUMax, { name: "atomicMax", scalar: Scalar.Uint, combine: "max" }],
  [Op.AtomicFAddEXT, { name: "atomicAdd", scalar: Scalar.Float, combine: "+" }],
  [Op.AtomicFMinEXT, { name: "atomicMin", scalar: Scalar.Float, combine: "min" }],
  [Op.AtomicFMaxEXT, { name: "atomicMax", scalar: Scalar.Float, combine: "max" }],
]);

export interface ReductionRow {
  readonly name: string;
  /** The function for the exclusive prefix, if WGSL has one. */
  readonly prefix?: string;
  /** As in OperationRow. */
  readonly scalar?: Scalar;
}

/** The wave operations that combine a value from every lane. */
export const REDUCTIONS: ReadonlyMap<Opcode, ReductionRow> = new Map<Opcode, ReductionRow>([
  [Op.GroupNonUniformAll, { name: "subgroupAll" }],
  [Op.GroupNonUniformAny, { name: "subgroupAny" }],
  [Op.GroupNonUniformBallot, { name: "subgroupBallot" }],
  [Op.GroupNonUniformIAdd, { name: "subgroupAdd", prefix: "subgroupExclusiveAdd" }],
  [Op.GroupNonUniformFAdd, { name: "subgroupAdd", prefix: "subgroupExclusiveAdd" }],
  [Op.GroupNonUniformIMul, { name: "subgroupMul", prefix: "subgroupExclusiveMul" }],
  [Op.GroupNonUniformFMul, { name: "subgroupMul", prefix: "subgroupExclusiveMul" }],
  [Op.GroupNonUniformSMin, { name: "subgroupMin", scalar: Scalar.Int }],
  [Op.GroupNonUniformUMin, { name: "subgroupMin", scalar: Scalar.Uint }],
  [Op.GroupNonUniformFMin, { name: "subgroupMin" }],
  [Op.GroupNonUniformSMax, { name: "subgroupMax", scalar: Scalar.Int }],
  [Op.GroupNonUniformUMax, { name: "subgroupMax", scalar: Scalar.Uint }],
  [Op.GroupNonUniformFMax, { name: "subgroupMax" }],
  [Op.GroupNonUniformBitwiseAnd, { name: "subgroupAnd" }],
  [Op.GroupNonUniformBitwiseOr, { name: "subgroupOr" }],
  [Op.GroupNonUniformBitwiseXor, { name: "subgroupXor" }],
]);

/** The other wave and quad operations, each of which subgroups.ts writes in its own way. */
export const LANE_OPERATIONS: ReadonlySet<Opcode> = new Set([
  Op.GroupNonUniformElect,
  Op.GroupNonUniformAllEqual,
  Op.GroupNonUniformBroadcastFirst,
  Op.GroupNonUniformBallotBitCount,
  Op.GroupNonUniformShuffle,
  Op.GroupNonUniformQuadBroadcast,
  Op.GroupNonUniformQuadSwap,
]);
