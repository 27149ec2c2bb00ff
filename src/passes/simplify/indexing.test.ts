import { expect, test } from "vitest";
import { gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr } from "../../../test/support/ir.js";

const stores = (text) => text.match(/Store/g).length;

test("a copy of an array in a cbuffer is read from the cbuffer", () => {
  const declarations = "struct Light { float4 c; bool on; }; cbuffer C { Light lights[8]; };";
  expect(stores(optimizedIr(kernel("Light copy[8] = lights; V[0] = copy[I[0]].c;", declarations)))).toBe(1);
});

test("an array gathered from a buffer element by element is read from the buffer", () => {
  const body = "float a[3] = { In[0], In[1], In[2] }; F[0] = a[I[0]];";
  expect(stores(optimizedIr(kernel(body, "StructuredBuffer<float> In;")))).toBe(1);
});

test("a local array of constants is a table that needs no stores", () => {
  expect(stores(optimizedIr(kernel("float a[3]; a[0] = 1; a[1] = 4; a[2] = 9; F[0] = a[I[0]];")))).toBe(1);
});

test("an array that is only read is stored once, outside the loop", () => {
  const text = optimizedIr(kernel("float a[2] = { F[1], F[2] }; for (int i = 0; i < I[0]; i++) F[i] = a[i & 1];"));
  expect(text).toMatch(/^ {2}Store.*Loop/ms);
  expect(stores(text)).toBe(2);
});

test("the structs of a geometry shader's inputs are read from the inputs", () => {
  const source = `struct V { float4 p : SV_Position; float2 uv : UV; };
    [maxvertexcount(3)] void main(triangle V v[3], inout TriangleStream<V> s) {
      for (int i = 0; i < 3; i++) s.Append(v[i]);
    }`;
  expect(stores(optimizedIr(source, { stage: "geometry" }))).toBe(2);
});

gpuTest("only the member that is written at run time goes to memory", () => {
  const source = kernel(
    "S s = (S)1; s.a[I[0]] = 5; s.k += 2; S t = s; t.a[2] = 7; F[0] = s.a[1] * s.k; F[1] = t.a[I[0] + 1] + s.a[2];",
    "struct S { float k; float a[3]; };",
  );
  expect(runCompute(source, { F: new Float32Array(2), I: Int32Array.of(1) }).F).toEqual([15, 8]);
});

gpuTest("lanes and rows are read and written at run time", () => {
  const source = kernel(`float3 v = float3(1, 2, 3); v[I[0]] = 9; float2x2 m = float2x2(v, 4); m[I[0]].x += 10;
    F[0] = v[I[0] + 1]; F[1] = m[1][0]; F[2] = m[I[0] - 1][I[0]];`);
  expect(runCompute(source, { F: new Float32Array(3), I: Int32Array.of(1) }).F).toEqual([3, 13, 9]);
});

gpuTest("statics start at zero", () => {
  const source = kernel("a[I[0]] += 2; F[0] = a[0] + b; F[1] = a[1];", "static float a[2]; static float b;");
  expect(runCompute(source, { F: Float32Array.of(7, 7), I: Int32Array.of(1) }).F).toEqual([0, 2]);
});
