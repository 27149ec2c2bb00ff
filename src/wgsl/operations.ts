// The instructions that are one WGSL operator or function.

import { isFloat, isInteger, Scalar } from "../base/scalar.js";
import { Glsl, Op } from "../grammar/enums.generated.js";
import type { Inst, Opcode } from "../ir/instruction.js";
import { equals } from "../passes/draft/values.js";
import type { FunctionBody } from "./body.js";
import { bitcastText, resizeInteger } from "./conversions.js";
import { OPERATIONS } from "./operation-table.js";
import {
  binaryText,
  call,
  callWith,
  type ExpressionText,
  integerBinary,
  memberText,
  negate,
  path,
  transposeText,
  unary,
} from "./text.js";

/** How many of an instruction's last operands count bits. WGSL wants those unsigned. */
const BIT_COUNTS: ReadonlyMap<Opcode, number> = new Map([
  [Op.ShiftLeftLogical, 1],
  [Op.ShiftRightLogical, 1],
  [Op.ShiftRightArithmetic, 1],
  [Op.BitFieldInsert, 2],
  [Op.BitFieldSExtract, 2],
  [Op.BitFieldUExtract, 2],
]);

/** Undefined if the instruction is not one of these. */
export function writeOperation(body: FunctionBody, inst: Inst): ExpressionText | undefined {
  const operation = OPERATIONS.get(inst.op);
  if (operation === undefined) return writeIrregular(body, inst);
  if (operation.kind === "derivative") needDerivatives(body);
  const { type } = inst;
  const { name, scalar = isInteger(type.scalar) ? type.scalar : inst.args[0].type.scalar } = operation;
  const rightIsPinned = inst.args.length > 1 && body.readsChangingMemory(inst.args[1]);
  const args = operands(body, inst, scalar);
  let result: ExpressionText;
  if (operation.kind !== "operator") result = applyFunction(inst, name, args);
  else if (args.length === 1) result = name === "!" ? negate(args[0]) : unary(name, args[0]);
  else if (isInteger(inst.args[0].type.scalar)) result = integerBinary(args[0], name, args[1]);
  else {
    // What must be evaluated may not stand to the right of an operator that short-circuits.
    const isLazy = type.op === Op.TypeBool && !rightIsPinned && (name === "&" || name === "|");
    result = binaryText(args[0], isLazy ? name.repeat(2) : name, args[1]);
  }
  return isInteger(type.scalar) ? bitcastText(body.unit, result, scalar, type.scalar, type.count) : result;
}

export function needDerivatives(body: FunctionBody): void {
  if (body.io.stage !== "pixel") body.unit.refuse("derivatives outside pixel shaders");
  body.unit.directives.add("diagnostic(off, derivative_uniformity);");
  body.isPinned = true;
}

/** WGSL's geometric functions take only vectors. */
function applyFunction(inst: Inst, name: string, args: ExpressionText[]): ExpressionText {
  const { op, type } = inst;
  if (name === "clamp" && isFloat(type.scalar) && equals(inst.args[1], 0) && equals(inst.args[2], 1)) {
    return call("saturate", args[0]);
  }
  const isGeometric = op === Glsl.Normalize || op === Glsl.FaceForward || op === Glsl.Reflect || op === Glsl.Refract;
  if (!isGeometric || type.count > 1) return callWith(name, args);
  const widened = args.map((arg, i) => (op === Glsl.Refract && i === 2 ? arg : call("vec2", arg, path("0"))));
  return memberText(callWith(name, widened), "x");
}

/** The operands, with integers as `scalar`. */
function operands(body: FunctionBody, inst: Inst, scalar: Scalar): ExpressionText[] {
  const firstCount = inst.args.length - (BIT_COUNTS.get(inst.op) ?? 0);
  const hidden = body.constants.operandToHide(inst);
  return inst.args.map((arg, i) => {
    const value = isInteger(arg.type.scalar)
      ? body.valueAs(arg, i < firstCount ? scalar : Scalar.Uint)
      : body.value(arg);
    return i === hidden ? body.named(value) : value;
  });
}

function writeIrregular(body: FunctionBody, inst: Inst): ExpressionText | undefined {
  const { unit } = body;
  const { type } = inst;
  const from = inst.args[0]?.type.scalar;
  const operand = (scalar = from): ExpressionText => operands(body, inst, scalar)[0];
  switch (inst.op) {
    case Op.ConvertSToF:
    case Op.ConvertUToF:
    case Op.FConvert:
    case Op.ConvertFToS:
    case Op.ConvertFToU:
      return call(unit.types.of(type), operand(inst.op === Op.ConvertSToF ? Scalar.Int : Scalar.Uint));
    case Op.SConvert:
    case Op.UConvert:
      return resizeInteger(unit, operand(), from, type.scalar, type.count, inst.op === Op.SConvert);
    case Op.Bitcast:
      if (type.count === inst.args[0].type.count) return bitcastText(unit, operand(), from, type.scalar, type.count);
      return call(`bitcast<${unit.types.of(type)}>`, operand());
    case Op.FUnordNotEqual: {
      // Drivers take WGSL's `!=` to be false for NaN.
      const [left, right] = operands(body, inst, from);
      return negate(binaryText(left, "==", right));
    }
    case Op.IsNan:
    case Op.IsInf:
      return classify(body, inst, operand());
    case Op.Transpose:
      return transposeText(operand());
    case Op.MatrixTimesVector:
    case Op.VectorTimesMatrix:
    case Op.MatrixTimesMatrix:
      return multiply(inst, operands(body, inst, from));
    case Glsl.FrexpStruct: {
      const parts = body.named(call("frexp", operand()));
      return call(unit.types.of(type), memberText(parts, "fract"), memberText(parts, "exp"));
    }
    default:
      return undefined;
  }
}

/** By the bits, since WebGPU may assume that no float is infinite or NaN. */
function classify(body: FunctionBody, inst: Inst, value: ExpressionText): ExpressionText {
  const { types } = body.unit;
  const { count, scalar } = inst.args[0].type;
  const splat = (bits: string): ExpressionText => (count === 1 ? path(bits) : call(`vec${count}u`, path(bits)));
  const wide = scalar === Scalar.Float ? value : call(types.lanes(Scalar.Float, count), value);
  const size = binaryText(bitcastText(body.unit, wide, Scalar.Float, Scalar.Uint, count), "&", splat("0x7fffffffu"));
  return binaryText(size, inst.op === Op.IsNan ? ">" : "==", splat("0x7f800000u"));
}

function multiply({ op }: Inst, [left, right]: ExpressionText[]): ExpressionText {
  if (op === Op.MatrixTimesVector && left.transposed) return binaryText(right, "*", left.transposed);
  if (op === Op.VectorTimesMatrix && right.transposed) return binaryText(right.transposed, "*", left);
  if (left.transposed && right.transposed) return transposeText(binaryText(right.transposed, "*", left.transposed));
  return binaryText(left, "*", right);
}
