// The bytes of a value under Direct3D's packing, written from its rules alone. Matrices are column-major.
import { times } from "./dice.js";

const ROW_WORDS = 4;

/** The words of a constant buffer, or of one element of a structured buffer, that holds `value`. Gaps hold junk. */
export function pack(type, value, isConstantBuffer) {
  const words = [];
  const startRow = () => {
    while (isConstantBuffer && words.length % ROW_WORDS !== 0) words.push(0xdeadbeef);
  };
  const putLanes = (scalar, lanes) => {
    if ((words.length % ROW_WORDS) + lanes.length > ROW_WORDS) startRow();
    words.push(...(scalar === "float" ? new Uint32Array(Float32Array.from(lanes).buffer) : lanes));
  };
  const put = ({ kind, scalar, parts, widths }, values) => {
    if (kind === "scalar" || kind === "vector") return putLanes(scalar, [values].flat());
    startRow();
    if (widths) return putLanes("uint", [wordOf(widths, values)]);
    const columns = kind === "matrix" && times(values[0].length, (column) => values.map((row) => row[column]));
    for (const [i, part] of (columns || values).entries()) {
      if (kind !== "struct") startRow();
      if (columns) putLanes(scalar, part);
      else put(parts[i], part);
    }
  };
  put(type, value);
  startRow();
  return words;
}

/** The first bit-field has the lowest bits. */
const wordOf = (widths, values) =>
  widths.reduceRight((word, width, i) => (word << width) | (values[i] & (2 ** width - 1)), 0);
