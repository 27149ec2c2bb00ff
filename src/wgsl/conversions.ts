// SPIR-V lets most integer instructions mix signed and unsigned operands. WGSL does not.
import { bitsOf, isFloat, isSigned, Scalar } from "../base/scalar.js";
import { binaryText, call, type ExpressionText, path } from "./text.js";
import type { TranslationUnit } from "./unit.js";

/** The same bits as another kind of scalar of the same width. */
export function bitcastText(
  unit: TranslationUnit,
  value: ExpressionText,
  from: Scalar,
  to: Scalar,
  count: number,
): ExpressionText {
  if (from === to) return value;
  // A literal with no suffix has no width in WGSL, so a negative one cannot be converted.
  if (to === Scalar.Uint && /^-\d+$/.test(value.text)) return path(`${Number(value.text) >>> 0}u`);
  const type = unit.types.lanes(to, count);
  return call(isFloat(from) || isFloat(to) ? `bitcast<${type}>` : type, value);
}

/** Changes an integer's width. `signed` tells how a 16-bit one is extended. */
export function resizeInteger(
  unit: TranslationUnit,
  value: ExpressionText,
  from: Scalar,
  to: Scalar,
  count: number,
  signed: boolean,
): ExpressionText {
  const held = (scalar: Scalar): Scalar => (isSigned(scalar) ? Scalar.Int : Scalar.Uint);
  if (bitsOf(to) === 32 && isSigned(from) === signed) return bitcastText(unit, value, held(from), to, count);
  const extended = bitsOf(to) === 16 ? held(to) : signed ? Scalar.Int : Scalar.Uint;
  const bits = bitcastText(unit, value, held(from), extended, count);
  const low =
    extended === Scalar.Int
      ? call("extractBits", bits, path("0u"), path("16u"))
      : binaryText(bits, "&", path(count === 1 ? "0xffffu" : `vec${count}u(0xffffu)`));
  return bitcastText(unit, low, extended, held(to), count);
}
