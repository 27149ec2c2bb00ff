import { expect, test } from "vitest";
import { Glsl, Op } from "../grammar/enums.generated.js";
import { foldMath } from "./math.js";
import { Scalar } from "./scalar.js";

test.each([
  ["a signed instruction on unsigned operands", Glsl.SMin, Scalar.Uint, [[0xffffffff], [1]], [0xffffffff]],
  ["an unsigned instruction on signed operands", Glsl.UMin, Scalar.Int, [[-1], [1]], [1]],
  ["the most negative integer's size", Glsl.SAbs, Scalar.Int, [[-0x80000000]], [-0x80000000]],
  ["a signed bit-field", Op.BitFieldSExtract, Scalar.Int, [[0xe0], [4], [4]], [-2]],
  ["an unsigned bit-field", Op.BitFieldUExtract, Scalar.Uint, [[0xe0], [4], [4]], [14]],
  ["an inserted bit-field", Op.BitFieldInsert, Scalar.Uint, [[0xfff], [0x12], [4], [4]], [0xf2f]],
  [
    "a vector times columns",
    Op.VectorTimesMatrix,
    Scalar.Float,
    [
      [1, 10],
      [1, 2, 3, 4, 5, 6],
    ],
    [21, 43, 65],
  ],
  [
    "columns times a vector",
    Op.MatrixTimesVector,
    Scalar.Float,
    [
      [1, 2, 3, 4, 5, 6],
      [1, 10],
    ],
    [41, 52, 63],
  ],
  ["a result rounded to its type", Glsl.Sqrt, Scalar.Float16, [[2]], [1.4140625]],
  ["nothing for a derivative", Op.DPdx, Scalar.Float, [[1]], undefined],
])("folds %s", (_, op, scalar, operands, expected) => {
  expect(foldMath(op, scalar, operands)).toEqual(expected);
});
