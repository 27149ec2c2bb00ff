import { valuesTest } from "../../../test/support/values.js";

const declarations = `
  struct Inner { int2 v; bool b; };
  struct Outer { float f; Inner inner[2]; };
  static int calls;
  float next() { return ++calls; }
  float3 triple() { calls++; return float3(1.5, 2.5, 3.5); }`;

valuesTest("a scalar fills a struct, and is evaluated once", {
  declarations,
  body: "Outer o = (Outer)(next() + 1.5);",
  values: { "o.f": 2.5, "o.inner[1].v.y": 2, "o.inner[0].b": 1, calls: 1 },
});

valuesTest("a cast takes components in order", {
  declarations,
  body: `Inner i = (Inner)triple(); float a[2] = (float[2])i; int2 pairs[2] = (int2[2])float4(1, 2, 3, In[4]);
    float2x2 m = (float2x2)pairs; float4 v = (float4)m;`,
  values: { "i.v.y": 2, "a[1]": 2, "pairs[1].x": 3, "m._21": 3, "v.w": 4, "(int)i": 1, calls: 1 },
});

valuesTest("a matrix is cut to its corner", {
  body: "float3x3 m = { 1, 2, 3, 4, In[5], 6, 7, 8, 9 }; const float3x3 k = { 1, 2, 3, 4, 5, 6, 7, 8, 9 };",
  values: { "((float2x2)m)._22": 5, "((int2x2)k)._21": 4, "((float3x1)m)._31": 7, "(float)m": 1 },
});

valuesTest("a matrix grows into the identity, and its corner can be assigned", {
  dialect: "glslang",
  body: `float2x2 small = { 1, 2, 3, In[4] }; float3x3 big = (float3x3)small;
    float3x3 m = 9; (float2x2)m = small; int2 pairs[2] = { 1, 2, 3, In[4] }; float2 converted[2] = pairs;`,
  values: { "big._22": 4, "big._23": 0, "big._33": 1, "m._21": 3, "m._23": 9, "converted[1].y": 4 },
});

valuesTest("braces need not follow the type", {
  declarations,
  body: `Outer o = { triple(), { next(), { 5 } }, int2(6, 0) };
    float2 sized[] = { 1, 2, triple(), In[6] };
    float3x2 wide = { 1, 2, 3, 4, 5, In[6] }; float2x3 tall = { wide };`,
  values: {
    "o.f": 1.5,
    "o.inner[0].v.y": 3,
    "o.inner[1].v.x": 5,
    "o.inner[1].b": 0,
    "sized.Length": 3,
    "sized[2].x": 3.5,
    "tall._21": 4,
    calls: 3,
  },
});

valuesTest("items are evaluated from left to right", {
  declarations: "static int calls; int next() { return ++calls; } int2 pair() { return int2(next(), next()); }",
  body: "int a[4] = { next(), pair(), next() };",
  values: { "a[0]": 1, "a[1]": 2, "a[2]": 3, "a[3]": 4 },
});

valuesTest("what a list leaves out is zero", {
  dialect: "glslang",
  declarations,
  body: "Outer o = { In[3] }; float4 v = { 1, In[2] }; int none = {};",
  values: { "o.f": 3, "o.inner[1].v.x": 0, "v.y": 2, "v.w": 0, none: 0 },
});

valuesTest("constructors take any mix of components", {
  declarations,
  body: "Inner i = Inner(int2(1, In[2]), true); float a[2] = { 7, 8 };",
  values: {
    "float4(i, 9).y": 2,
    "float3(a, In[1]).y": 8,
    "float2x2(float3(1, 2, In[3]), 4)._21": 3,
    "vector<int, 2>(1.9, 2.9).y": 2,
    "float3(In[5]).z": 5,
  },
});

valuesTest("sizeof aligns each scalar to its size", {
  declarations: "struct S { int a; double b; float3 c; }; enum E : uint64_t { A };",
  body: "float2x3 m[2];",
  values: { "sizeof(S)": 32, "sizeof(E)": 8, "sizeof(m)": 48, "sizeof(bool2)": 8, "sizeof(1.0)": 4 },
});

valuesTest("a cast moves the words that store bit-fields, and a list gives each field", {
  declarations: `
    struct Handle { uint slot : 8; uint kind : 4; uint age : 20; };
    struct Pair { Handle first; float weight; Handle second; };
    struct Halves { uint low : 16; uint high : 16; };`,
  body: `Handle h = (Handle)(0x5a30 + In[4]); const Handle k = (Handle)0x5a34; Handle listed = { 1, 2, In[3] };
    Pair p = (Pair)uint3(0x321, In[7], 0x654); Pair same = (Pair)0x321;`,
  values: {
    "h.slot": 0x34,
    "h.kind": 0xa,
    "k.age": 5,
    "(uint)h": 0x5a34,
    "(uint)listed": 0x3201,
    "((Halves)h).low": 0x5a34,
    "p.weight": 7,
    "p.second.kind": 6,
    "((uint3)p).z": 0x654,
    "same.second.kind": 3,
  },
});

valuesTest("bit-fields of one size share a word, and each keeps its sign", {
  declarations: `
    enum Shape : uint { Ball, Box, Cone };
    struct Step { int offset : 8; uint count : 8; Shape shape : 2; bool last : 1; };
    struct Wide { uint64_t count : 8; int64_t offset : 8; uint other : 8; };`,
  body: `Step s = { -In[2], 200, Cone, true }; Wide w = { 200, -In[2], 1 };
    const Step k = { -2, 200, Cone, true }; Step t = s; t.count += 50; t.offset--;`,
  values: {
    "sizeof(Step)": 4,
    "sizeof(Wide)": 16,
    "s.offset": -2,
    "s.count": 200,
    "s.shape": 2,
    "s.last": 1,
    "k.count": 200,
    "t.count": 250,
    "t.offset": -3,
    "w.count": 200,
    "w.offset": -2,
  },
});
