// The built-in functions that only compute.
import { Glsl, Op } from "../../grammar/enums.generated.js";
import type { IntrinsicRow } from "./intrinsic.js";
import { forAllKinds, IntrinsicForm, type IntrinsicOperation, type OpcodesByKind } from "./operations.js";
import { Domain } from "./signature.js";

const ABS = { float: Glsl.FAbs, signed: Glsl.SAbs, unsigned: Glsl.SAbs };
const CLAMP = { float: Glsl.FClamp, signed: Glsl.SClamp, unsigned: Glsl.UClamp };
const HIGHEST_BIT = { float: undefined, signed: Glsl.FindSMsb, unsigned: Glsl.FindUMsb };
const MAX = { float: Glsl.FMax, signed: Glsl.SMax, unsigned: Glsl.UMax };
const MIN = { float: Glsl.FMin, signed: Glsl.SMin, unsigned: Glsl.UMin };
const SIGN = { float: Glsl.FSign, signed: Glsl.SSign, unsigned: undefined };

const FORMULA: IntrinsicOperation = { form: IntrinsicForm.Formula };
const lanesByKind = (opcodes: OpcodesByKind): IntrinsicOperation => ({ form: IntrinsicForm.Lanes, opcodes });
const lanes = (opcode: Op | Glsl): IntrinsicOperation => lanesByKind(forAllKinds(opcode));
const whole = (opcode: Op | Glsl): IntrinsicOperation => ({ form: IntrinsicForm.Whole, opcode });

export const mathRows = (): IntrinsicRow[] => [
  ["abs", "TN(TN)", Domain.Number, lanesByKind(ABS)],
  ["acos", "TN(TN)", Domain.Single, lanes(Glsl.Acos)],
  ["asin", "TN(TN)", Domain.Single, lanes(Glsl.Asin)],
  ["atan", "TN(TN)", Domain.Single, lanes(Glsl.Atan)],
  ["atan2", "TN(TN, TN)", Domain.Single, lanes(Glsl.Atan2)],
  ["ceil", "TN(TN)", Domain.Single, lanes(Glsl.Ceil)],
  ["clamp", "TN(TN, TN, TN)", Domain.Number, lanesByKind(CLAMP)],
  ["cos", "TN(TN)", Domain.Single, lanes(Glsl.Cos)],
  ["cosh", "TN(TN)", Domain.Single, lanes(Glsl.Cosh)],
  ["countbits", "uintN(TN)", Domain.Integer, lanes(Op.BitCount)],
  ["degrees", "TN(TN)", Domain.Single, lanes(Glsl.Degrees)],
  ["exp", "TN(TN)", Domain.Single, lanes(Glsl.Exp)],
  ["exp2", "TN(TN)", Domain.Single, lanes(Glsl.Exp2)],
  ["firstbithigh", "uintN(TN)", Domain.Integer, lanesByKind(HIGHEST_BIT)],
  ["firstbitlow", "uintN(TN)", Domain.Integer, lanes(Glsl.FindILsb)],
  ["floor", "TN(TN)", Domain.Single, lanes(Glsl.Floor)],
  ["fma", "TN(TN, TN, TN)", Domain.Real, lanes(Glsl.Fma)],
  ["fmod", "TN(TN, TN)", Domain.Single, lanes(Op.FRem)],
  ["frac", "TN(TN)", Domain.Single, lanes(Glsl.Fract)],
  ["isinf", "boolN(TN)", Domain.Real, lanes(Op.IsInf)],
  ["isnan", "boolN(TN)", Domain.Real, lanes(Op.IsNan)],
  ["lerp", "TN(TN, TN, TN?)", Domain.Single, lanes(Glsl.FMix)],
  ["log", "TN(TN)", Domain.Single, lanes(Glsl.Log)],
  ["log2", "TN(TN)", Domain.Single, lanes(Glsl.Log2)],
  ["mad", "TN(TN, TN, TN)", Domain.Number, lanes(Glsl.Fma)],
  ["max", "TN(TN, TN)", Domain.Number, lanesByKind(MAX)],
  ["min", "TN(TN, TN)", Domain.Number, lanesByKind(MIN)],
  ["pow", "TN(TN, TN)", Domain.Single, lanes(Glsl.Pow)],
  ["radians", "TN(TN)", Domain.Single, lanes(Glsl.Radians)],
  ["reversebits", "TN(TN)", Domain.Integer, lanes(Op.BitReverse)],
  ["round", "TN(TN)", Domain.Single, lanes(Glsl.RoundEven)],
  ["rsqrt", "TN(TN)", Domain.Single, lanes(Glsl.InverseSqrt)],
  ["sign", "intN(TN)", Domain.Number, lanesByKind(SIGN)],
  ["sin", "TN(TN)", Domain.Single, lanes(Glsl.Sin)],
  ["sinh", "TN(TN)", Domain.Single, lanes(Glsl.Sinh)],
  ["smoothstep", "TN(TN, TN, TN)", Domain.Single, lanes(Glsl.SmoothStep)],
  ["sqrt", "TN(TN)", Domain.Single, lanes(Glsl.Sqrt)],
  ["step", "TN(TN, TN)", Domain.Single, lanes(Glsl.Step)],
  ["tan", "TN(TN)", Domain.Single, lanes(Glsl.Tan)],
  ["tanh", "TN(TN)", Domain.Single, lanes(Glsl.Tanh)],
  ["trunc", "TN(TN)", Domain.Single, lanes(Glsl.Trunc)],

  ["cross", "T3(T3, T3)", Domain.Single, whole(Glsl.Cross)],
  ["determinant", "T(TN)", Domain.Single, whole(Glsl.Determinant)],
  ["distance", "T(TV, TV)", Domain.Single, whole(Glsl.Distance)],
  ["faceforward", "TV(TV, TV, TV)", Domain.Single, whole(Glsl.FaceForward)],
  ["length", "T(TV)", Domain.Single, whole(Glsl.Length)],
  ["normalize", "TV(TV)", Domain.Single, whole(Glsl.Normalize)],
  ["reflect", "TV(TV, TV)", Domain.Single, whole(Glsl.Reflect)],
  ["refract", "TV(TV, TV, T)", Domain.Single, whole(Glsl.Refract)],
  ["@isResident", "bool(uint)", Domain.Any, whole(Op.ImageSparseTexelsResident)],
  ["@packHalves", "uint(float2)", Domain.Any, whole(Glsl.PackHalf2x16)],
  ["@unpackHalves", "float2(uint)", Domain.Any, whole(Glsl.UnpackHalf2x16)],

  ["all", "bool(boolN)", Domain.Any, { form: IntrinsicForm.Reduce, opcode: Op.All, joinRows: Op.LogicalAnd }],
  ["any", "bool(boolN)", Domain.Any, { form: IntrinsicForm.Reduce, opcode: Op.Any, joinRows: Op.LogicalOr }],
  ["dot", "T(TV, TV)", Domain.Number, { form: IntrinsicForm.Dot }],
  ["transpose", "TN(TN)", Domain.Any, { form: IntrinsicForm.Transpose }],
  ["@vectorTimesMatrix", "TV(TV, TN)", Domain.Number, { form: IntrinsicForm.Product }],
  ["@matrixTimesVector", "TV(TN, TV)", Domain.Number, { form: IntrinsicForm.Product }],
  ["@matrixTimesMatrix", "TN(TN, TN)", Domain.Number, { form: IntrinsicForm.Product }],

  ["asfloat", "floatN(TN)", Domain.Bits32, { form: IntrinsicForm.Bitcast }],
  ["asint", "intN(TN)", Domain.Bits32, { form: IntrinsicForm.Bitcast }],
  ["asuint", "uintN(TN)", Domain.Bits32, { form: IntrinsicForm.Bitcast }],
  ["asfloat16", "float16_tN(TN)", Domain.Bits16, { form: IntrinsicForm.Bitcast }],
  ["asint16", "int16_tN(TN)", Domain.Bits16, { form: IntrinsicForm.Bitcast }],
  ["asuint16", "uint16_tN(TN)", Domain.Bits16, { form: IntrinsicForm.Bitcast }],
  ["@joinWords", "double(uint2)", Domain.Any, { form: IntrinsicForm.Bitcast }],
  ["@splitWords", "uint2(double)", Domain.Any, { form: IntrinsicForm.Bitcast }],

  ["AddUint64", "uintV(uintV, uintV)", Domain.Any, FORMULA],
  ["CheckAccessFullyMapped", "bool(uint)", Domain.Any, FORMULA],
  ["D3DCOLORtoUBYTE4", "int4(float4)", Domain.Any, FORMULA],
  ["and", "boolN(boolN, boolN)", Domain.Any, FORMULA],
  ["asdouble", "doubleN(uintN, uintN)", Domain.Any, FORMULA],
  ["dot2add", "float(float2, float2, float)", Domain.Any, FORMULA],
  ["dot4add_i8packed", "int(uint, uint, int)", Domain.Any, FORMULA],
  ["dot4add_u8packed", "uint(uint, uint, uint)", Domain.Any, FORMULA],
  ["dst", "T4(T4, T4)", Domain.Number, FORMULA],
  ["f16tof32", "floatN(uintN)", Domain.Any, FORMULA],
  ["f32tof16", "uintN(floatN)", Domain.Any, FORMULA],
  ["isfinite", "boolN(TN)", Domain.Real, FORMULA],
  ["isnormal", "boolN(TN)", Domain.Single, FORMULA],
  ["ldexp", "TN(TN, TN)", Domain.Single, FORMULA],
  ["lit", "T4(T, T, T)", Domain.Single, FORMULA],
  ["log10", "TN(TN)", Domain.Single, FORMULA],
  ["msad4", "uint4(uint, uint2, uint4)", Domain.Any, FORMULA],
  ["mul", "TN(TN, TN)", Domain.Number, FORMULA],
  ["or", "boolN(boolN, boolN)", Domain.Any, FORMULA],
  ["pack_clamp_s8", "uint(int4)", Domain.Any, FORMULA],
  ["pack_clamp_u8", "uint(int4)", Domain.Any, FORMULA],
  ["pack_s8", "uint(int4)", Domain.Any, FORMULA],
  ["pack_u8", "uint(uint4)", Domain.Any, FORMULA],
  ["rcp", "TN(TN)", Domain.Real, FORMULA],
  ["saturate", "TN(TN)", Domain.Real, FORMULA],
  ["select", "TN(boolN, TN, TN)", Domain.Any, FORMULA],
  ["unpack_s8s16", "int16_t4(uint)", Domain.Any, FORMULA],
  ["unpack_s8s32", "int4(uint)", Domain.Any, FORMULA],
  ["unpack_u8u16", "uint16_t4(uint)", Domain.Any, FORMULA],
  ["unpack_u8u32", "uint4(uint)", Domain.Any, FORMULA],

  ["frexp", "TN(TN, out TN)", Domain.Single, { form: IntrinsicForm.Frexp }],
  ["asuint", "void(doubleN, out uintN, out uintN)", Domain.Any, { form: IntrinsicForm.Command }],
  ["modf", "TN(TN, out TN)", Domain.Single, { form: IntrinsicForm.Command }],
  ["sincos", "void(TN, out TN, out TN)", Domain.Single, { form: IntrinsicForm.Command }],
];
