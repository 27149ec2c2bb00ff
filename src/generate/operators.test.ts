import { valuesTest } from "../../test/support/values.js";

valuesTest("a remainder has the sign of the dividend", {
  values: { "-In[7] % In[3]": -1, "In[7] % -In[3]": 1, "float(-In[7]) % 2.5": -2, "(float2(0, In[7]) % -2.5).y": 2 },
});

valuesTest("a shift uses the low bits of its count", {
  values: {
    "In[1] << (In[1] + 32)": 2,
    "-In[8] >> 34": -2,
    "(uint2(0, 16) >> (In[3] + 32)).y": 2,
    "uint64_t(In[1]) << (In[1] + 96)": 2 ** 33,
  },
});

valuesTest("only != holds for NaN", {
  body: "float x = asfloat(0x7fc00000 + In[0]);",
  values: { "x != x": 1, "x == x": 0, "x < x": 0, "x >= x": 0, "(bool)x": 1 },
});

valuesTest("matrix operators work cell by cell", {
  body: "float2x2 a = { In[1], 2, 3, 4 }; int2x2 i = a; i *= i; ++i; bool2x2 b = i > 5;",
  values: {
    "(a * a)._21": 9,
    "(12 / a)._22": 3,
    "(-a * 2)._12": -4,
    "i._22": 17,
    "b._12": 0,
    "select(b, a, 0)._21": 3,
  },
});

valuesTest("a compound assignment computes in the common type", {
  body: "int i = In[5]; uint2 u = In[3]; bool b = In[1];",
  values: { "i *= 0.5": 2, "(u += -1.5).y": 1, "b += 1": 1, "b -= 1": 0 },
});

valuesTest("a conversion extends by the sign of its source", {
  values: { "uint64_t(-In[1]) >> 63": 1, "int64_t(uint(-In[1])) >> 24": 255, "int(int64_t(-In[3]))": -3 },
});

valuesTest("steps give the old or the new value", {
  body: "float2 v = In[1]; int i = In[0];",
  values: { "(v++).x": 1, "(--v).y": 1, "i--": 0, i: -1 },
});

valuesTest("constructors fill, join and truncate", {
  body: "float3 v = float3(In[1], 2, 3); float2x3 m = float2x3(v.xy, v, 9);",
  values: { "m._13": 1, "m._23": 9, "((float2x2)m)._22": 3, "((float4)(float2x2)m).z": 2, "((float2x2)v.z)._21": 3 },
});
