import { describe, expect, test } from "vitest";
import { compileOk } from "../../../test/support/index.js";
import { valuesTest } from "../../../test/support/values.js";

const year = (value) => ({ rules: { language: { year: value } } });

describe.each(["dxc", "glslang"])("under %s rules", (dialect) => {
  valuesTest("operands are promoted", {
    dialect,
    body: "int i = -In[7]; uint u = In[2]; bool yes = In[1]; float f = In[1] * 0.5;",
    values: {
      "i / 2": -3,
      "i % 2": -1,
      "i < u": 0,
      "i >> u": -2,
      "i * f": -3.5,
      "yes + yes": 2,
      "-yes": -1,
      "~yes": -2,
      "yes << 3": 8,
      "!f": 0,
      "(int2(i, 4) * f).y": 2,
      "(float4(1, 2, 3, 4) + float2(f, f)).y": 2.5,
      "(float2x2(1, 2, 3, 4) * float2x2(f, f, 2, 2))._21": 6,
      "(float2x2(1, 2, 3, 4) > u)._21": 1,
      "(float1(f) * float3(2, 4, 6)).z": 3,
    },
  });

  valuesTest("an unsigned operand makes a wider one unsigned", {
    dialect,
    body: "int i = -In[8]; int64_t wide = i; uint u = In[2]; min16uint narrow = In[2];",
    values: { "wide < u": 0, "i < narrow": 0, "max(wide, u) == wide": 1, "(wide / u) >> 62": 1, "wide >> u": -2 },
  });

  valuesTest("literals keep their value", {
    dialect,
    values: {
      "+3000000000": 3000000000,
      "-3000000000": -3000000000,
      "0x1p-3f": 0.125,
      "-2147483648": -2147483648,
      "0xFFFFFFFF >> 28": 15,
      "0xFFFFFFFF >> In[8] >> 20": 15,
      "(1ull << 40) >> 38": 4,
      "7 / 2": 3,
      "7 / 2.0": 3.5,
      "(In[1] ? 1 : 2) * 0.5": 0.5,
      "(In[0] ? 1.5 : 2).xx.y": 2,
      "(double)0.1 == 0.1l": 1,
    },
  });

  valuesTest("a compound assignment computes in the common type", {
    dialect,
    body: `int a = 10; a *= In[1] * 0.5; int b = -In[8]; b /= 2u; uint c = In[3]; c -= 4; bool d = In[0]; d += 2;
      int e = 1; (e += In[2]) *= 3; ++++e; float3 v = In[1]; (float2)v = 5; v.zy += float2(1, 2);`,
    values: { a: 5, "b == 2147483644": 1, "c == ~0u": 1, d: 1, e: 11, "v.x": 5, "v.y": 7, "v.z": 2 },
  });

  valuesTest("matrix swizzles read and write", {
    dialect,
    body: `float2x3 m = { 1, 2, 3, 4, 5, In[6] }; m._11_23 = m._m12_m00; m._21_12 *= 2;`,
    values: { "m[0][0]": 6, "m._23": 1, "m._m10": 8, "m._11_12_13.y": 4 },
  });

  valuesTest("structs and arrays compare by component", {
    dialect,
    declarations: "struct S { float2 v; int a[2]; };",
    body: "S a = { 1, 2, 3, In[4] }, b = { 1, 2, 3, 4 }, c = { 1, 2, 3, 5 };",
    values: { "a == b": 1, "a != b": 0, "a == c": 0, "a.a != c.a": 1 },
  });
});

const counting = {
  declarations: "static int calls; bool count() { return ++calls > 0; }",
  body: "bool no = In[0]; no && count(); !no || count(); no ? count() : false;",
};
valuesTest("HLSL 2021 short-circuits", { ...counting, values: { calls: 0 } });
valuesTest("HLSL 2018 evaluates both sides", { ...counting, values: { calls: 3 }, ...year(2018) });

valuesTest("a vector condition selects by component", {
  body: "int3 v = int3(In[0], In[1], In[0]) ? 10 : int3(1, 2, 3); bool2 b = bool2(In[1], In[0]) && true;",
  values: { "v.x": 1, "v.y": 10, "v.z": 3, "b.x": 1, "b.y": 0 },
});

const literalKind = {
  declarations: "int kind(half x) { return 1; } int kind(float x) { return 2; }",
  body: "half h = In[1];",
};
valuesTest("a literal takes its neighbour's type", { ...literalKind, values: { "kind(h * 2.0)": 1, "kind(2.0)": 2 } });
valuesTest("in HLSL 202x a literal is a float", { ...literalKind, values: { "kind(h * 2.0)": 2 }, ...year(2029) });

valuesTest("a long chain keeps its order", {
  body: `int x = In[1]; int sum = 0${" + x - 2".repeat(1500)}; bool all = x${" && In[1]".repeat(250)};`,
  values: { sum: -1500, all: 1 },
});

test("chains within chains do not overflow the stack", () => {
  let chain = "x";
  for (let i = 0; i < 60; i++) chain = `(${chain})${" + x".repeat(150)}`;
  expect(compileOk(`float main(float x : X) : SV_Target { return ${chain}; }`).spirv).toBeDefined();
});

valuesTest("one L does not widen a literal", { values: { "(0x10000UL * 0x10003UL) >> 16": 3, "sizeof(1L)": 4 } });
valuesTest("in HLSL 202x it does, and so does a decimal number that no int holds", {
  values: {
    "(0x10000UL * 0x10003UL) >> 16": 0x10003,
    "sizeof(1L)": 8,
    "-In[1] < 4000000000": 1,
    "-In[1] < 0xEE6B2800": 0,
  },
  ...year(2029),
});

valuesTest("literals are computed in 64 bits, on both sides of an int's range", {
  values: {
    "(2147483647 + 1) / 65536": 32768,
    "(65536 * 65536) >> 31": 2,
    "4294967296 - 4294967295 == 1": 1,
    "-2147483648 / -65536": 32768,
    "~4294967296 + 4294967296": -1,
    "(1 << 40) >> 38": 4,
  },
});

valuesTest("a literal takes the type of its shift count", {
  body: "uint count = In[12] * 2; int signedCount = count;",
  values: {
    "~0 >> count": 255,
    "~0 >> 24u": 255,
    "~0 >> signedCount": -1,
    "0x100000000 >> count": 256,
  },
});

valuesTest("a literal that does not adapt is shifted as an int", {
  dialect: "glslang",
  values: { "~0 >> (uint)In[4]": -1 },
});
