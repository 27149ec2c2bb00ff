import { describe, expect, test } from "vitest";
import { gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr, workIn } from "../../../test/support/ir.js";

const work = (body, declarations = "", options = {}) => workIn(optimizedIr(kernel(body, declarations), options));

describe("folding and identities", () => {
  test("constants fold through variables and calls", () => {
    const text = optimizedIr(
      kernel("float a = 3; F[0] = twice(a) + sqrt(a + 1);", "float twice(float x) { return x * 2; }"),
    );
    expect(text).toBe("function main()\n  %1 = AccessChain @F, 0, 0\n  Store %1, 8\n  Return");
  });

  test.each([
    ["int z = 0; I[0] = (I[1] + z) * (z + 1) | z;", []],
    ["I[0] = I[1] + 3 - 1 + 5;", ["IAdd"]],
    ["int x = I[1]; I[0] = (x + I[2]) - x;", []],
    ["F[0] = -(-F[1]) * 1;", []],
    ["F[0] = F[1] / 4 * 3;", ["FMul"]],
    ["F[0] = F[1] / 3;", ["FDiv"]],
    ["F[0] = F[1] / (1 / F[2]);", ["FMul"]],
    ["F[0] = 1 / -rcp(F[2]);", ["FNegate"]],
    ["precise float x = F[1] / (1 / F[2]); F[0] = x;", ["FDiv", "FDiv"]],
    ["F[0] = F[1] * 0;", ["FMul"]],
    ["F[0] = F[1] - F[1];", ["FSub"]],
    ["F[0] = (F[1] + 1e10) - 1e10;", ["FAdd", "FSub"]],
    ["F[0] = F[1] * 1e30 * 1e-30;", ["FMul", "FMul"]],
    ["int b = F[1] > 0; I[0] = b != 0 ? 5 : 7;", ["FOrdGreaterThan", "Select"]],
    ["V[0] = V[1] * (float4)F[0];", ["VectorTimesScalar"]],
    ["V[0] = V[1].wzyx.wzyx;", []],
    ["float4 v = V[1], w = V[2]; v.x = w.y; v.z = w.x; V[0] = v;", ["VectorShuffle"]],
  ])("%s", (body, expected) => expect(work(body)).toEqual([...expected, "Store"]));

  test("exact arithmetic keeps its zeros and its grouping", () => {
    expect(work("precise float x = (F[1] + 0) * 3 * 5; F[0] = x;")).toEqual(["FAdd", "FMul", "FMul", "Store"]);
    expect(work("F[0] = F[1] * F[2] + F[3];", "", { strictFloats: true })).toEqual(["FMul", "FAdd", "Store"]);
  });

  gpuTest("dividing by a reciprocal keeps signs, zeros and infinities", () => {
    const source = kernel("for (int i = 0; i < 3; i++) F[i] = 3 / -(1 / F[i]);");
    expect(runCompute(source, { F: Float32Array.of(-4, 0, Infinity) }).F).toEqual([12, -0, -Infinity]);
  });

  gpuTest("a negated comparison is true of a NaN", () => {
    const source = kernel("I[0] = !(F[0] < 1); I[1] = !(F[0] == 1);");
    expect(runCompute(source, { F: Float32Array.of(Number.NaN), I: new Int32Array(2) }).I).toEqual([1, 1]);
  });
});

describe("value numbering", () => {
  const loads = (body, declarations = "") => optimizedIr(kernel(body, declarations)).match(/Load/g).length;

  test("what both sides of a branch compute is computed once", () => {
    const body = "float x = F[1]; if (I[0] > 0) F[2] = sin(x); else F[3] = sin(x);";
    expect(work(body)).toEqual(["SGreaterThan", "Sin", "If", "Store", "Exit", "Store", "Exit"]);
  });

  test("but not what two distant branches compute, which would hold a register all the way", () => {
    const sines = (between) => work(`float x = F[1]; if (I[0]) F[2] = sin(x); ${between} if (I[1]) F[3] = sin(x);`);
    const count = (ops) => ops.filter((op) => op === "Sin").length;
    expect(count(sines(""))).toBe(1);
    expect(count(sines("[unroll] for (int i = 0; i < 16; i++) V[i] = cos(V[i]);"))).toBe(2);
  });

  test("a division and a derivative stay under their conditions", () => {
    const body = "int x = I[1], y = I[2]; if (y > 0) I[3] = x / y; if (y < 0) I[4] = x / y;";
    expect(work(body).filter((op) => op === "SDiv")).toHaveLength(2);
    const pixel = "float main(float x : X) : SV_Target { float r = 0; if (x > 0) r = ddx(x); return r; }";
    expect(workIn(optimizedIr(pixel))).toEqual(["FOrdGreaterThan", "If", "DPdx", "Exit", "Exit", "Store"]);
  });

  test("loads are shared unless a write may lie between", () => {
    expect(loads("F[0] = F[1] + F[1];")).toBe(1);
    expect(loads("float a = F[1]; I[0] = 1; F[0] = a + F[1];")).toBe(2);
    expect(loads("float a = k; F[1] = 1; F[0] = a + k;", "float k;")).toBe(1);
    expect(loads("s = F[1]; GroupMemoryBarrierWithGroupSync(); F[0] = s;", "groupshared float s;")).toBe(2);
    expect(loads("s = F[1]; F[0] = s;", "groupshared float s;")).toBe(1);
  });

  test("wave operations are never shared", () => {
    const body = "int x = I[1]; I[2] = WaveActiveSum(x); if (x > 0) I[3] = WaveActiveSum(x);";
    expect(work(body, "", { target: "vulkan1.1" }).filter((op) => op === "GroupNonUniformIAdd")).toHaveLength(2);
  });
});

test("a small whole power is a few products", () => {
  expect(work("F[0] = pow(F[1], 5);")).toEqual(["FMul", "FMul", "FMul", "Store"]);
  for (const exponent of [0, 2.5, -2, 31]) expect(work(`F[0] = pow(F[1], ${exponent});`)).toContain("Pow");
});

gpuTest("powers, and clamps to a saturated bound, have their values", () => {
  const source = kernel(`F[0] = pow(F[0], 13); for (int i = 1; i < 5; i++) F[i] = clamp(F[i], saturate(F[5]), 1);`);
  const F = Float32Array.of(2, -1, 0.75, 3, Number.NaN, 0.5);
  expect(runCompute(source, { F }).F).toEqual([8192, 0.5, 0.75, 1, 0.5, 0.5]);
});
