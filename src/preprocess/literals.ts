// The values of number, character and string literals.
import { Scalar, type Value } from "../base/scalar.js";

export interface NumberValue {
  /** Why the spelling is not a number, if it is not. */
  readonly fault: "malformed" | "too large" | undefined;
  readonly scalar: Scalar;
  /** Its type before HLSL 202x, where one `L` does not widen an integer, and one without a suffix adapts. */
  readonly olderScalar: Scalar;
  readonly value: Value;
}

const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/;
const FLOAT = /^((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+|\d+(?=[fh])|1\.#inf)(f|h|lf?|f16|f32|f64|)$/;

const HEX_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)p([+-]?\d+)([fhl]?)$/;

/** Nearly every number is one of these. */
const PLAIN = /^(?:\d*\.\d+f?|0|[1-9]\d{0,8})$/;

const FLOAT_SUFFIXES: Readonly<Record<string, Scalar>> = {
  "": Scalar.LiteralFloat,
  f: Scalar.Float,
  f32: Scalar.Float,
  h: Scalar.Half,
  f16: Scalar.Half,
  l: Scalar.Double,
  lf: Scalar.Double,
  f64: Scalar.Double,
};

function numberValue(scalar: Scalar, value: Value, fault?: NumberValue["fault"]): NumberValue {
  return { fault, scalar, olderScalar: scalar, value };
}

export function parseNumber(spelling: string): NumberValue {
  if (PLAIN.test(spelling)) {
    const unsuffixed = spelling.includes(".") ? Scalar.LiteralFloat : Scalar.LiteralInt;
    return numberValue(spelling.endsWith("f") ? Scalar.Float : unsuffixed, Number.parseFloat(spelling));
  }
  const text = spelling.toLowerCase();
  const integer = INTEGER.exec(text);
  if (integer !== null) return parseInteger(integer[1], integer[2]);
  const float = FLOAT.exec(text);
  if (float === null) return parseHexFloat(text);
  return numberValue(FLOAT_SUFFIXES[float[2]], float[1] === "1.#inf" ? Number.POSITIVE_INFINITY : Number(float[1]));
}

function parseHexFloat(text: string): NumberValue {
  const parts = HEX_FLOAT.exec(text);
  if (parts === null) return numberValue(Scalar.LiteralInt, 0, "malformed");
  const [, whole, fraction, exponent, suffix] = parts;
  const value = (Number(`0x${whole}${fraction}`) / 16 ** fraction.length) * 2 ** Number(exponent);
  return numberValue(FLOAT_SUFFIXES[suffix], value);
}

function parseInteger(digits: string, suffix: string): NumberValue {
  const prefixed = /^0\d/.test(digits) ? `0o${digits}` : digits;
  const rounded = Number(prefixed);
  // A number that is plainly too large is not made a bigint, which takes long for many digits.
  const value = rounded < 2 ** 32 || rounded > 2 ** 64 ? rounded : BigInt(prefixed);
  if (value >= 2 ** 64) return numberValue(Scalar.LiteralInt, 0, "too large");
  const long = suffix.includes("l");
  let scalar: Scalar = long ? Scalar.Int64 : Scalar.LiteralInt;
  if (suffix.includes("u")) scalar = long || typeof value === "bigint" ? Scalar.Uint64 : Scalar.Uint;
  let olderScalar: Scalar = scalar;
  if (long && !suffix.includes("ll") && typeof value === "number")
    olderScalar = scalar === Scalar.Uint64 || value >= 2 ** 31 ? Scalar.Uint : Scalar.Int;
  // As in C, a decimal number is unsigned only if it says so.
  if (suffix === "" && digits[0] !== "0" && value >= 2 ** 31 && value < 2 ** 63) scalar = Scalar.Int64;
  return { fault: undefined, scalar, olderScalar, value };
}

const ESCAPED_LETTERS: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
};
const ESCAPE = /\\(?:x([\da-fA-F]{1,4})|([0-7]{1,3})|(.))/g;

/** The text between the quotes of a string or character literal. */
export function unquote(spelling: string): string {
  return spelling.slice(1, -1).replace(ESCAPE, (_, hex?: string, octal?: string, letter = "") => {
    if (hex || octal) return String.fromCharCode(Number(hex ? `0x${hex}` : `0o${octal}`));
    return ESCAPED_LETTERS[letter] ?? letter;
  });
}

export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

export function characterValue(spelling: string): number {
  return unquote(spelling).charCodeAt(0);
}
