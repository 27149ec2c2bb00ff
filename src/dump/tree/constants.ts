// Constants as glslang prints them, one component a line.
import { fit } from "../../base/arithmetic.js";
import { isFloat, Scalar, type Value } from "../../base/scalar.js";
import { type Type, TypeKind } from "../../tree/types.js";
import { scalarName } from "./types.js";

/** A float that needs more digits was probably folded, not written, so it is printed exactly. */
const FLOAT_DIGITS = 7;

export function constantLines(type: Type, values: readonly Value[]): string[] {
  const lines: string[] = [];
  const visit = (part: Type): void => {
    if (part.kind === TypeKind.Array) for (let i = 0; i < part.length; i++) visit(part.element);
    else if (part.kind === TypeKind.Struct) for (const field of part.fields) visit(field.type);
    else for (let i = 0; i < part.components; i++) lines.push(valueText(values[lines.length], part.scalar));
  };
  visit(type);
  return lines;
}

export function valueText(value: Value, scalar: Scalar): string {
  if (isFloat(scalar)) return floatText(asWritten(Number(value), scalar));
  return `${scalar === Scalar.Bool ? Boolean(value) : value} (const ${scalarName(scalar)})`;
}

/** glslang holds every float as a double, so it prints what the source said: the shortest number that rounds to this. */
function asWritten(value: number, scalar: Scalar): number {
  if (Number.isInteger(value) && Math.abs(value) < 1e12) return value;
  for (let digits = 1; digits <= FLOAT_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (fit(short, scalar) === value) return short;
  }
  return value;
}

/** C's `%f`, or `%.13e` for the very small and very large. */
function floatText(value: number): string {
  if (Number.isNaN(value)) return "1.#IND";
  if (!Number.isFinite(value)) return value < 0 ? "-1.#INF" : "+1.#INF";
  const size = Math.abs(value);
  if (size > 0 && (size < 1e-5 || size > 1e12))
    return value.toExponential(13).replace(/e([+-])(\d)$/, (_, sign, digit) => `e${sign}0${digit}`);
  // toFixed rounds an exact tie up, where C rounds it to even.
  const digits = size.toFixed(30).replace(/([02468])50{23}$/, "$1");
  const text = /\.\d{6}$/.test(digits) ? digits : size.toFixed(6);
  return value < 0 || Object.is(value, -0) ? `-${text}` : text;
}
