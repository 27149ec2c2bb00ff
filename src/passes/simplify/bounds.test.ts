import { expect, test } from "vitest";
import { gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr, workIn } from "../../../test/support/ir.js";

const work = (body, options = {}) => workIn(optimizedIr(kernel(body), options));

test.each([
  ["F[0] = clamp(F[1], -1, 2);", ["NClamp"]],
  ["I[0] = clamp(I[1], -1, 2);", ["SClamp"]],
  ["F[0] = clamp(F[1], 2, -1);", ["NMax", "NMin"]],
  ["F[0] = clamp(0, 1, F[1]);", ["NMin"]],
  ["I[0] = clamp(I[1], 0, I[2]);", ["SMax", "SMin"]],
  ["F[0] = smoothstep(1, 3, F[1]);", ["SmoothStep"]],
  ["F[0] = smoothstep(4, 1, F[1]);", ["FSub", "FDiv", "SmoothStep"]],
  ["F[0] = smoothstep(F[2], F[3], F[1]);", ["FSub", "FSub", "FDiv", "SmoothStep"]],
])("bounds reach an instruction only if they are known to be in order: %s", (body, expected) => {
  expect(work(body)).toEqual([...expected, "Store"]);
});

test("one lane out of order is enough, at every level of optimization", () => {
  const body = "F[0] = dot(clamp(float2(F[1], F[2]), float2(0, 3), 2), F[3]);";
  for (const optimization of ["legal", "size", "speed"]) expect(work(body, { optimization })).not.toContain("NClamp");
});

gpuTest("bounds the wrong way round give Direct3D's values", () => {
  const source = kernel(
    `F[0] = clamp(F[0], F[2], F[3]); F[1] = smoothstep(F[2], F[3], F[1]); I[0] = clamp(I[0], I[1], 1);`,
  );
  const { F, I } = runCompute(source, { F: Float32Array.of(3, 2, 5, 1), I: Int32Array.of(3, 5) });
  expect([F[0], F[1], I[0]]).toEqual([1, 0.84375, 1]);
});
