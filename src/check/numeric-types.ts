// The names of scalars, vectors and matrices.

import type { LanguageRules } from "../base/dialect/language.js";
import { remember } from "../base/maps.js";
import { isFloat, isLiteral, isSigned, SCALARS, Scalar, storedAs } from "../base/scalar.js";
import { matrixType, scalarType, type Type, vectorType } from "../tree/types.js";

const SCALAR_NAMES: ReadonlyMap<string, Scalar> = new Map([
  ...SCALARS.flatMap(({ name }, scalar): [string, Scalar][] => (isLiteral(scalar) ? [] : [[name, scalar]])),
  ["dword", Scalar.Uint],
  ["int32_t", Scalar.Int],
  ["uint32_t", Scalar.Uint],
  ["float32_t", Scalar.Float],
  ["float64_t", Scalar.Double],
  ["int8_t4_packed", Scalar.Uint],
  ["uint8_t4_packed", Scalar.Uint],
]);

/** With 16-bit types on, `half` and the minimum-precision types mean those. */
export function nativeScalar(scalar: Scalar, rules: LanguageRules): Scalar {
  if (!rules.native16BitTypes || storedAs(scalar) === scalar) return scalar;
  return isFloat(scalar) ? Scalar.Float16 : isSigned(scalar) ? Scalar.Int16 : Scalar.Uint16;
}

const DIGIT_ZERO = "0".charCodeAt(0);

/** The digit from 1 to 4 at `at`, or 0. */
function sizeAt(name: string, at: number): number {
  const size = name.charCodeAt(at) - DIGIT_ZERO;
  return size >= 1 && size <= 4 ? size : 0;
}

/** There are only so many, so each is worked out once. */
const SPELT_TYPES = new Map<string, Type>();

/** The type that a name such as `half3x4` spells, with its scalar as written. */
export function numericType(name: string): Type | undefined {
  const known = SPELT_TYPES.get(name);
  if (known !== undefined) return known;
  const columns = sizeAt(name, name.length - 1);
  const rows = columns !== 0 && name[name.length - 2] === "x" ? sizeAt(name, name.length - 3) : 0;
  const scalar = SCALAR_NAMES.get(columns === 0 ? name : name.slice(0, rows === 0 ? -1 : -3));
  if (scalar === undefined) return undefined;
  if (columns === 0) return scalarType(scalar);
  return remember(SPELT_TYPES, name, rows === 0 ? vectorType(scalar, columns) : matrixType(scalar, rows, columns));
}

/** Words to suggest for a misspelt type. */
export function commonTypeNames(): string[] {
  const shapes = ["", "2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"];
  const numeric = ["float", "int", "uint", "bool", "half", "double"].flatMap((name) =>
    shapes.map((shape) => name + shape),
  );
  return [...numeric, "void", "vector", "matrix", "return"];
}
