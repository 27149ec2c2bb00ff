import { bitsOf, isFloat, isSigned, Scalar, storedAs } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { Type } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { hasRows } from "./matrices.js";

export function convertInst(generator: Generator, value: Inst, to: Type): Inst {
  const scalar = storedAs(to.scalar);
  if (value.type.scalar === scalar) return value;
  if (!hasRows(to)) return convertLanes(generator, value, scalar);
  return generator.mapRows(to, [value], (_, rows) => convertLanes(generator, rows[0], scalar));
}

/** A scalar or vector. `to` is one of the scalars that the IR has. */
export function convertLanes(generator: Generator, value: Inst, to: Scalar): Inst {
  const from = value.type.scalar;
  if (from === to) return value;
  const type = generator.shaped(to, value.type);
  if (to === Scalar.Bool) {
    const zero = generator.values.zero(value.type);
    return generator.emit(isFloat(from) ? Op.FUnordNotEqual : Op.INotEqual, type, [value, zero]);
  }
  if (from === Scalar.Bool) {
    const [whenFalse, whenTrue] = generator.values.fromBools(type);
    return generator.emit(Op.Select, type, [value, whenTrue, whenFalse]);
  }
  if (isFloat(from) || isFloat(to)) return generator.emit(floatConversion(from, to), type, [value]);
  if (bitsOf(from) === bitsOf(to)) return generator.emit(Op.Bitcast, type, [value]);
  // The width changes first, so that the source's sign decides how it is extended.
  const resized = generator.shaped(integerOf(bitsOf(to), isSigned(from)), type);
  return convertLanes(generator, generator.emit(isSigned(from) ? Op.SConvert : Op.UConvert, resized, [value]), to);
}

function floatConversion(from: Scalar, to: Scalar): Op {
  if (!isFloat(from)) return isSigned(from) ? Op.ConvertSToF : Op.ConvertUToF;
  if (isFloat(to)) return Op.FConvert;
  return isSigned(to) ? Op.ConvertFToS : Op.ConvertFToU;
}

function integerOf(bits: number, signed: boolean): Scalar {
  if (bits === 16) return signed ? Scalar.Int16 : Scalar.Uint16;
  if (bits === 64) return signed ? Scalar.Int64 : Scalar.Uint64;
  return signed ? Scalar.Int : Scalar.Uint;
}
