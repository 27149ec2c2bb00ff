// The WGSL operator or function that each plain instruction is.

import { Scalar } from "../base/scalar.js";
import { GLSL_BASE, Glsl, Op } from "../grammar/enums.generated.js";
import { enumerantName, instructionShape } from "../grammar/names.js";
import type { Opcode } from "../ir/instruction.js";
import { isInterpolation } from "../passes/draft/effects.js";

export interface Operation {
  readonly name: string;
  /** How its integer operands must be seen, if that matters. */
  readonly scalar: Scalar | undefined;
}

/** From SPIR-V's name: `OpAtomicSMin` is `Min` on ints, and `OpGroupNonUniformBitwiseOr` is `Or`. */
export function operationNamed(op: Opcode): Operation {
  const full = op < GLSL_BASE ? instructionShape(op).name : enumerantName("GLSL.std.450", op - GLSL_BASE);
  const kind = /([SU])[A-Z]/.exec(full)?.[1];
  const name = full.replace(/Atomic|GroupNonUniform|Bitwise|EXT|[FINSU](?=[A-Z])/g, "");
  return { name, scalar: kind === "S" ? Scalar.Int : kind === "U" ? Scalar.Uint : undefined };
}

type Row = readonly [name: string, ...ops: Opcode[]];

/** The instructions that WGSL spells otherwise than GLSL does, by how they see integers. */
// biome-ignore format: a table
const ROWS: readonly (readonly [Scalar | undefined, ...Row[]])[] = [
  [
    undefined,
    ["+", Op.IAdd, Op.FAdd], ["-", Op.ISub, Op.FSub], ["<<", Op.ShiftLeftLogical],
    ["*", Op.IMul, Op.FMul, Op.VectorTimesScalar, Op.MatrixTimesScalar],
    ["&", Op.BitwiseAnd, Op.LogicalAnd], ["|", Op.BitwiseOr, Op.LogicalOr], ["^", Op.BitwiseXor],
    ["~", Op.Not], ["!", Op.LogicalNot],
    ["==", Op.IEqual, Op.FOrdEqual, Op.LogicalEqual], ["!=", Op.INotEqual, Op.LogicalNotEqual],
    ["round", Glsl.RoundEven], ["smoothstep", Glsl.SmoothStep], ["dot", Op.Dot], ["all", Op.All], ["any", Op.Any],
    ["countOneBits", Op.BitCount], ["reverseBits", Op.BitReverse], ["firstTrailingBit", Glsl.FindILsb],
    ["insertBits", Op.BitFieldInsert], ["dpdx", Op.DPdx], ["dpdy", Op.DPdy], ["fwidth", Op.Fwidth],
    ["dpdxFine", Op.DPdxFine], ["dpdyFine", Op.DPdyFine], ["dpdxCoarse", Op.DPdxCoarse], ["dpdyCoarse", Op.DPdyCoarse],
  ],
  [
    Scalar.Int,
    ["-", Op.SNegate, Op.FNegate], ["/", Op.SDiv, Op.FDiv], ["%", Op.SRem, Op.FRem], [">>", Op.ShiftRightArithmetic],
    ["<", Op.SLessThan, Op.FOrdLessThan], ["<=", Op.SLessThanEqual, Op.FOrdLessThanEqual],
    [">", Op.SGreaterThan, Op.FOrdGreaterThan], [">=", Op.SGreaterThanEqual, Op.FOrdGreaterThanEqual],
    ["firstLeadingBit", Glsl.FindSMsb], ["extractBits", Op.BitFieldSExtract],
  ],
  [
    Scalar.Uint,
    ["/", Op.UDiv], ["%", Op.UMod], [">>", Op.ShiftRightLogical],
    ["<", Op.ULessThan], ["<=", Op.ULessThanEqual], [">", Op.UGreaterThan], [">=", Op.UGreaterThanEqual],
    ["firstLeadingBit", Glsl.FindUMsb], ["extractBits", Op.BitFieldUExtract],
  ],
];

let table: Map<Opcode, Operation> | undefined;

export function operationTable(): ReadonlyMap<Opcode, Operation> {
  if (table) return table;
  table = new Map();
  for (let op = Glsl.Round; op <= Glsl.NClamp; op++) {
    if (op === Glsl.FrexpStruct || isInterpolation(op)) continue;
    const { name, scalar } = operationNamed(op);
    // `PackUnorm4x8` is `pack4x8unorm`.
    const packed = name.replace(/([A-Z][a-z]+)(\dx\d+)/, "$2$1").replace("Half", "float");
    table.set(
      op,
      packed === name
        ? { name: name[0].toLowerCase() + name.slice(1), scalar }
        : { name: packed.toLowerCase(), scalar: Scalar.Uint },
    );
  }
  for (const [scalar, ...rows] of ROWS)
    for (const [name, ...ops] of rows) for (const op of ops) table.set(op, { name, scalar });
  return table;
}
