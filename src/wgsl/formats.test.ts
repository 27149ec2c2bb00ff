import { expect, test } from "vitest";
import { Scalar } from "../base/scalar.js";
import { formatNamed } from "../tree/texels.js";
import { formatName } from "./formats.js";

test.each([
  ["rgba16f", "rgba16float"],
  ["rg8", "rg8unorm"],
  ["r16_snorm", "r16snorm"],
  ["rg32i", "rg32sint"],
  ["r8ui", "r8uint"],
  ["rgb10_a2", "rgb10a2unorm"],
  ["rgb10a2ui", "rgb10a2uint"],
  ["r11g11b10f", "rg11b10ufloat"],
  ["r11f_g11f_b10f", "rg11b10ufloat"],
  ["unknown", "rgba32float"],
])("the format %s is %s", (declared, expected) => {
  expect(formatName(formatNamed(declared), Scalar.Float)).toBe(expected);
});
