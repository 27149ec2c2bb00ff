// OpenGL's numbers for types, which the `-q` text shows.
import { isSigned, isUnsigned, Scalar, storedAs } from "../base/scalar.js";
import { Dim } from "../grammar/enums.generated.js";
import { Family, type ObjectInfo } from "../tree/objects.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";

/** For each stored scalar, in order, its own number and that of its 2-vector. The longer vectors follow that. */
const SCALARS_AND_VECTORS = [
  [0x8b56, 0x8b57],
  [0x8fe4, 0x8fe5],
  [0x8ff0, 0x8ff1],
  [0x1404, 0x8b53],
  [0x1405, 0x8dc6],
  [0x140e, 0x8fe9],
  [0x140f, 0x8ff5],
  [0x8ff8, 0x8ff9],
  [0x1406, 0x8b50],
  [0x140a, 0x8ffc],
];

/** The numbers of the 2x2 and the 2x3 matrix. The other square and oblong ones follow them, row by row. */
const MATRICES: ReadonlyMap<Scalar, readonly number[]> = new Map([
  [Scalar.Float16, [0x91c5, 0x91c8]],
  [Scalar.Float, [0x8b5a, 0x8b65]],
  [Scalar.Double, [0x8f46, 0x8f49]],
]);

/** By shape: a sampler of floats, ints and uints, a shadow sampler, and an image of floats. */
const IMAGES: Readonly<Record<string, readonly number[]>> = {
  [Dim.Dim1D]: [0x8b5d, 0x8dc9, 0x8dd1, 0x8b61, 0x904c],
  [Dim.Dim2D]: [0x8b5e, 0x8dca, 0x8dd2, 0x8b62, 0x904d],
  [Dim.Dim3D]: [0x8b5f, 0x8dcb, 0x8dd3, 0x8b5f, 0x904e],
  [Dim.Cube]: [0x8b60, 0x8dcc, 0x8dd4, 0x8dc5, 0x9050],
  [Dim.Buffer]: [0x8dc2, 0x8dd0, 0x8dd8, 0x8dc2, 0x9051],
  [`${Dim.Dim1D}[]`]: [0x8dc0, 0x8dce, 0x8dd6, 0x8dc3, 0x9052],
  [`${Dim.Dim2D}[]`]: [0x8dc1, 0x8dcf, 0x8dd7, 0x8dc4, 0x9053],
  [`${Dim.Cube}[]`]: [0x900c, 0x900e, 0x900f, 0x900d, 0x9054],
  MS: [0x9108, 0x9109, 0x910a, 0x9108, 0x9055],
  "MS[]": [0x910b, 0x910c, 0x910d, 0x910b, 0x9056],
};
const IMAGES_PER_SCALAR = 11;

/** An array has its elements'. 0 for a type that has none. */
export function glType(declared: Type): number {
  const type = innermost(declared);
  if (type.object) return imageType(type.object);
  const { rows, columns } = type;
  const scalar = storedAs(type.scalar);
  if (type.kind === TypeKind.Matrix) {
    const first = MATRICES.get(scalar);
    if (!first || rows === 1 || columns === 1) return 0;
    return rows === columns ? first[0] + rows - 2 : first[1] + 2 * (rows - 2) + columns - (columns > rows ? 3 : 2);
  }
  const [single, pair] = SCALARS_AND_VECTORS[scalar];
  return columns === 1 ? single : pair + columns - 2;
}

function imageType({ family, dim, arrayed, multisampled, writable, comparison, element }: ObjectInfo): number {
  const row = IMAGES[`${multisampled ? "MS" : dim}${arrayed ? "[]" : ""}`];
  if (!row || (family !== Family.Image && family !== Family.CombinedImage)) return 0;
  const scalar = isSigned(element.scalar) ? 1 : isUnsigned(element.scalar) ? 2 : 0;
  if (writable) return row[4] + scalar * IMAGES_PER_SCALAR;
  return row[comparison && scalar === 0 ? 3 : scalar];
}
