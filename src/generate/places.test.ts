import { expect, test } from "vitest";
import { errorsOf } from "../../test/support/index.js";
import { valuesTest } from "../../test/support/values.js";

const counting = (length, first) => Int32Array.from({ length }, (_, i) => first + i);

valuesTest("a place is evaluated once", {
  body: "int a[3] = { 10, 20, 30 }; int i = In[0]; a[i++] += 1; a[i++]++;",
  values: { i: 2, "a[0]": 11, "a[1]": 21, "a[2]": 30 },
});

valuesTest("swizzles compose, and are assigned lane by lane", {
  declarations: "groupshared float4 g;",
  body: "float4 v = float4(In[1], 2, 3, 4); v.wzyx.xy = v.xy; v.zx[In[1]] = 7; g = 0; g.wy = float2(5, 6); g.yx += 1;",
  values: { "v.z": 2, "v.w": 1, "v.wx[In[1]]": 7, "g.x": 1, "g.y": 7, "g.z": 0, "g.w": 5 },
});

valuesTest("matrix swizzles are read and assigned", {
  body: "float2x2 m = { In[1], 2, 3, 4 }; m._11_22 = m._21_12; m._12_21 *= 2; m._22_11[In[1]] += 6;",
  values: { "m._m00": 9, "m._m01": 4, "m._m10": 6, "m._m11": 2 },
});

valuesTest("matrices of one row or column are indexed like any other", {
  body: "float3x1 c = { 1, 2, 3 }; float1x3 r = { 4, 5, 6 }; c[In[1]][0] = r[In[0]][In[2]];",
  values: { "c._21": 6, "c._31": 3, "r._12": 5 },
});

valuesTest("constants and results are indexed at run time", {
  declarations: "static const int table[] = { 3, 5, 7 }; float2x2 make() { return float2x2(1, 2, 3, In[4]); }",
  values: { "table[In[2]]": 7, "make()[In[1]][In[1]]": 4, "make()[0][In[1]]": 2 },
});

valuesTest("bit-fields wrap, keep their sign and leave their neighbours", {
  declarations: "struct S { int a : 3; int b : 5; }; struct W { uint64_t low : 4; uint64_t high : 40; };",
  body: "S s = (S)0; s.b = In[9]; W w = (W)0; w.high = In[5]; w.low = In[1] + 16; w.high++;",
  values: { "s.a = In[7]": -1, "s.a -= 1": -2, "s.b": 9, "w.low": 1, "w.high": 6 },
});

valuesTest("structs are copied out of and into buffers", {
  declarations: "struct S { bool flag; int big[100]; }; RWStructuredBuffer<S> Data;",
  body: "S s = Data[0]; s.big[In[3]] = -1; Data[1] = s;",
  buffers: { Data: counting(202, 2) },
  values: { "s.flag": 1, "s.big[99]": 102, "Data[1].big[In[3]]": -1, "Data[1].big[4]": 7 },
});

valuesTest("long arrays of bools are copied on targets that forbid locals with a layout", {
  declarations: "struct S { bool b[100]; }; RWStructuredBuffer<S> Data; S get() { return Data[0]; }",
  body: "S s = get(); Data[0].b[1] = false; Data[1] = s;",
  buffers: { Data: counting(200, 0) },
  target: "vulkan1.2",
  values: { "Data[1].b[In[0]]": 0, "Data[1].b[In[1]]": 1 },
});

valuesTest("an integer matrix in a buffer is stored by columns unless it says otherwise", {
  declarations: "struct S { int2x2 a; row_major int2x2 b; }; StructuredBuffer<S> Data;",
  body: "S s = Data[0];",
  buffers: { Data: counting(8, 1) },
  values: { "Data[0].a._12": 3, "Data[0].b._12": 6, "s.a._21": 2, "Data[0].a[In[1]][In[0]]": 2 },
});

test("a copy out of a buffer is refused when it is past the limit", () => {
  const pairs = Array.from({ length: 20 }, (_, i) => `struct P${i + 1} { P${i} a, b; };`).join("\n");
  const source = `struct P0 { float a; }; ${pairs} RWStructuredBuffer<P20> Data;
    [numthreads(1, 1, 1)] void main() { P20 p = Data[0]; Data[1] = p; }`;
  expect(errorsOf(source).map(({ code }) => code)).toEqual(["limit"]);
});
