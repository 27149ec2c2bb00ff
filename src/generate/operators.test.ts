import { testValues } from "../../test/support/values.js";

testValues(
  "a remainder has the sign of the dividend",
  { body: "put(n(-7) % n(3)); put(n(7) % n(-3)); put(float(n(-7)) % 2.5); put(float2(n(7), n(-7)) % -2.5);" },
  [-1, 1, -2, 2, -2],
);

testValues(
  "a shift uses the low bits of its count",
  { body: "put(n(1) << n(33)); put(n(-8) >> 34); put(uint2(n(8), 16) >> n(35)); put(float(uint64_t(n(1)) << n(97)));" },
  [2, -2, 1, 2, 2 ** 33],
);

testValues(
  "only != holds for NaN",
  { body: "float x = asfloat(n(0x7fc00000)); put(x != x); put(x == x); put(x < x); put(x >= x); put((bool)x);" },
  [1, 0, 0, 0, 1],
);

testValues(
  "matrix operators work cell by cell",
  {
    body: `float2x2 a = { n(1), 2, 3, 4 }; float2x2 p = a * a, q = 12 / a, r = -a * 2;
      put(p[0]); put(p[1]); put(q[1]); put(r[0]);
      int2x2 i = a; i *= i; ++i; put(i[1]); bool2x2 b = i > 5; put(b[0]); put((b ? a : 0)[1]);`,
  },
  [1, 4, 9, 16, 4, 3, -2, -4, 10, 17, 0, 0, 3, 4],
);

testValues(
  "a compound assignment computes in the common type",
  {
    body: "int i = n(5); i *= 0.5; put(i); uint2 u = n(3); u += -1.5; put(u); bool b = n(1); b += 1; put(b); b -= 1; put(b);",
  },
  [2, 1, 1, 1, 0],
);

testValues(
  "a conversion extends by the sign of its source",
  {
    body: "put(uint64_t(n(-1)) == 0xffffffffffffffffull); put(float(int64_t(uint(n(-256))))); put(int(int64_t(n(-3))));",
  },
  [1, 2 ** 32 - 256, -3],
);

testValues(
  "steps give the old or the new value",
  { body: "float2 v = n(1); put(v++); put(--v); int i = n(0); put(i--); put(i);" },
  [1, 1, 1, 1, 0, -1],
);

testValues(
  "constructors fill, join and truncate",
  {
    body: `float3 v = float3(n(1), 2, 3); float2x3 m = float2x3(v.xy, v, 9); put(m[0]); put(m[1]);
      put(((float2x2)m)[1]); put((float4)(float2x2)m); put((float2)v); put(((float2x2)v.z)[1]);`,
  },
  [1, 2, 1, 2, 3, 9, 2, 3, 1, 2, 2, 3, 1, 2, 3, 3],
);
