import { expect, test } from "vitest";
import { disassemble, gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr, workIn } from "../../../test/support/ir.js";

const withVectors = (body) => kernel(`float4 a = V[1], b = V[2]; ${body}`);

const SMALL = { optimization: "size" };

const CASES = [
  ["V[0] = a * b + a;", ["FMul", "FAdd"], [6, 14, 24, 36]],
  ["V[0] = a * b + a;", ["Fma"], [6, 14, 24, 36], SMALL],
  ["V[0] = a - b * 2;", ["Fma"], [-9, -10, -11, -12], SMALL],
  ["precise float4 r = a * b + a; V[0] = r;", ["FMul", "FAdd"], [6, 14, 24, 36], SMALL],
  ["V[0] = float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);", ["FAdd"], [6, 8, 10, 12]],
  ["V[0] = float4(a.xyz * b.xyz, 1);", ["FMul", "CompositeInsert"], [5, 12, 21, 1]],
  ["a.xyz -= b.xyz; V[0] = a;", ["FSub", "VectorShuffle"], [-4, -4, -4, 4]],
  ["V[0].x = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;", ["Dot"], [70, 0, 0, 0]],
  ["V[0].x = sqrt(dot(a - b, a - b));", ["Distance"], [8, 0, 0, 0]],
  ["V[0] = min(max(a, 2), 3);", ["NClamp"], [2, 2, 3, 3]],
  ["V[0] = min(max(a, 3), 2);", ["NMax", "NMin"], [2, 2, 2, 2]],
  ["a.w = sin(b.x); V[0].x = (a + b).y;", ["FAdd", "CompositeExtract"], [8, 0, 0, 0]],
];

test.each(CASES)("%s is %j", (body, opcodes, _, options = {}) =>
  expect(workIn(optimizedIr(withVectors(body), options))).toEqual([...opcodes, "Store"]),
);

gpuTest.each(CASES)("the value of %s as %j", (body, _, expected, options = {}) => {
  const V = Float32Array.of(0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8);
  expect(runCompute(withVectors(body), { V }, options).V.slice(0, 4)).toEqual(expected);
});

test("lanes that the source computes far apart are merged only for size", () => {
  const between = Array.from({ length: 20 }, (_, i) => `F[${i}] = sin(F[${i + 20}]);`).join(" ");
  const source = withVectors(`float x = a.x / b.x; ${between} V[0] = float4(x, a.y / b.y, 0, 0);`);
  const divisions = (options) => workIn(optimizedIr(source, options)).filter((op) => op === "FDiv");
  expect(divisions({})).toHaveLength(2);
  expect(divisions(SMALL)).toHaveLength(1);
});

gpuTest("casts between int and uint go where the opcode has the sign", () => {
  const source = kernel("uint u = I[0]; I[1] = u >> 28; I[2] = u > 5u; F[0] = u;");
  expect(workIn(optimizedIr(source))).not.toContain("Bitcast");
  const { I, F } = runCompute(source, { I: Int32Array.of(-(2 ** 31), 0, 0), F: new Float32Array(1) });
  expect([I[1], I[2], F[0]]).toEqual([8, 1, 2 ** 31]);
});

test("stores that fill a vector or struct become one", () => {
  const source = kernel("P[0].a = 1; P[0].b = 2;", "struct S { int a; float b; }; RWStructuredBuffer<S> P;");
  expect(optimizedIr(source).match(/Store/g)).toHaveLength(1);
  expect(optimizedIr(kernel("V[0].x = 1; V[0].y = 2; V[0].z = V[1].x; V[0].w = 4;")).match(/Store/g)).toHaveLength(4);
});

test("a cbuffer is loaded whole only if most of it is used", () => {
  const chains = (body) => optimizedIr(kernel(body, "cbuffer C { float a, b, c, d; };")).match(/AccessChain @C/g);
  expect(chains("F[0] = a * b * c;")).toBeNull();
  expect(chains("F[0] = a * b;")).toHaveLength(2);
});

test("an index that ends up past the end of an array is not extracted", () => {
  const source = kernel(
    "[unroll] for (int i = 0; i < 4; i++) if (I[0] >= i) V[i] = a[i] + a[0] * a[1] * a[2];",
    "float4 a[3];",
  );
  expect(optimizedIr(source)).not.toMatch(/CompositeExtract \S+ 3/);
});

test("one lane of a vector in a buffer is loaded by itself", () => {
  expect(workIn(optimizedIr(kernel("F[0] = k.z;", "float4 k;")))).toEqual(["Store"]);
});

test("a precise mad may not be contracted", () => {
  const text = disassemble(kernel("precise float r = mad(F[1], F[2], F[3]); F[0] = r;"));
  expect(text).toContain(`OpDecorate ${/(%\w+) = OpExtInst .* Fma/.exec(text)[1]} NoContraction`);
});

test("scalar factors are multiplied before a vector is, unless the product is precise", () => {
  const product = "float4 r = V[1] * F[0] * V[2] * F[1]; V[0] = r;";
  const widenings = (body) => workIn(optimizedIr(kernel(body))).filter((op) => op === "VectorTimesScalar");
  expect(widenings(product)).toHaveLength(1);
  expect(widenings(`precise ${product}`)).toHaveLength(2);
});
