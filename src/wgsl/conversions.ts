// SPIR-V lets most integer instructions mix signed and unsigned operands. WGSL does not.
import { isFloat, type Scalar } from "../base/scalar.js";
import { call, type Expression } from "./text.js";
import type { TranslationUnit } from "./unit.js";

/** The same bits as another kind of scalar of the same width. */
export function reinterpret(
  unit: TranslationUnit,
  value: Expression,
  from: Scalar,
  to: Scalar,
  count: number,
): Expression {
  if (from === to) return value;
  const type = unit.types.lanes(to, count);
  return call(isFloat(from) || isFloat(to) ? `bitcast<${type}>` : type, value);
}
