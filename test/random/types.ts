// The types of generated programs. A value is a number, or an array of values for each type that has `parts`.
// Floats hold only small whole numbers, so that every operation on them is exact, fused or not.
import { times } from "./dice.js";

/** No float variable holds more than this. */
export const FLOAT_BOUND = 64;

const scalar = (name) => ({ name, scalar: name, kind: "scalar" });
export const [INT, UINT, FLOAT, BOOL] = ["int", "uint", "float", "bool"].map(scalar);
export const SCALARS = [INT, UINT, FLOAT, BOOL];

const known = new Map();
function interned(type) {
  if (!known.has(type.name)) known.set(type.name, type);
  return known.get(type.name);
}

export function vector(part, size) {
  if (size === 1) return part;
  return interned({ name: part.name + size, scalar: part.name, kind: "vector", parts: times(size, () => part) });
}

export function matrix(part, rows, columns) {
  const parts = times(rows, () => vector(part, columns));
  return interned({ name: `${part.name}${rows}x${columns}`, scalar: part.name, kind: "matrix", parts });
}

export const array = (name, part, length) => ({ name, kind: "array", parts: times(length, () => part) });
export const struct = (name, parts) => ({ name, kind: "struct", parts });

/** A struct of bit-fields that share one word. */
export const bitFields = (name, parts, widths) => ({ name, kind: "struct", parts, widths });

export const hasBitFields = (type) => Boolean(type.widths) || Boolean(type.parts?.some(hasBitFields));

/** What part `at` of a type holds once `value` is stored there. */
export function narrowed({ parts, widths }, at, value) {
  if (!widths) return value;
  const high = value << (32 - widths[at]);
  return parts[at] === INT ? high >> (32 - widths[at]) : high >>> (32 - widths[at]);
}

export const scalarOf = (type) => SCALARS.find(({ name }) => name === type.scalar);

export function withScalar(type, part) {
  if (type.kind === "matrix") return matrix(part, type.parts.length, type.parts[0].parts.length);
  return vector(part, type.parts?.length ?? 1);
}

export function declaration({ name, kind, parts, widths }) {
  if (kind === "array") return `typedef ${parts[0].name} ${name}[${parts.length}];`;
  return `struct ${name} { ${parts.map((part, i) => `${part.name} m${i}${widths ? ` : ${widths[i]}` : ""};`).join(" ")} };`;
}

export const zero = (type) => type.parts?.map(zero) ?? 0;

/** Applies a function to matching components. A scalar among the values goes with every component. */
export function zip(apply, ...values) {
  const shape = values.find(Array.isArray);
  if (!shape) return apply(...values);
  return shape.map((_, i) => zip(apply, ...values.map((value) => (Array.isArray(value) ? value[i] : value))));
}

export const WRAP = { int: (x) => x | 0, uint: (x) => x >>> 0, float: (x) => x + 0, bool: (x) => (x ? 1 : 0) };

/** Each scalar of a value, as the text that reads it and the path to it. */
export function leaves(type, text, path = []) {
  if (!type.parts) return [{ type, text, path }];
  return type.parts.flatMap((part, i) =>
    leaves(part, text + (type.kind === "struct" ? `.m${i}` : `[${i}]`), [...path, i]),
  );
}
