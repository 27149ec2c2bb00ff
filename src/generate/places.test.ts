import { testValues } from "../../test/support/values.js";

testValues(
  "a place is evaluated once",
  { body: "int a[3] = { 10, 20, 30 }; int i = n(0); a[i++] += 1; a[i++]++; put(i); put(a[0]); put(a[1]); put(a[2]);" },
  [2, 11, 21, 30],
);

testValues(
  "swizzles compose, and are assigned lane by lane",
  {
    declarations: "groupshared float4 g;",
    body: `float4 v = float4(n(1), 2, 3, 4); v.wzyx.xy = v.xy; put(v); v.zx[n(1)] = 7; put(v.x); put(v.wx[n(1)]);
      g = 0; g.wy = float2(5, 6); g.yx += 1; put(g);`,
  },
  [1, 2, 2, 1, 7, 7, 1, 7, 0, 5],
);

testValues(
  "matrix swizzles are read and assigned",
  {
    body: `float2x2 m = { n(1), 2, 3, 4 }; m._11_22 = m._21_12; put(m._m00_m01_m10_m11);
      m._12_21 *= 2; m._22_11[n(1)] = 9; put(m[0]); put(m[1]);`,
  },
  [3, 2, 3, 2, 9, 4, 6, 2],
);

testValues(
  "matrices of one row or column are indexed like any other",
  {
    body: "float3x1 c = { 1, 2, 3 }; float1x3 r = { 4, 5, 6 }; c[n(1)][0] = r[n(0)][n(2)]; put(c._11_21_31); put(r._13);",
  },
  [1, 6, 3, 6],
);

testValues(
  "constants and results are indexed at run time",
  {
    declarations: "static const int table[] = { 3, 5, 7 }; float2x2 make() { return float2x2(1, 2, 3, n(4)); }",
    body: "put(table[n(2)]); put(make()[n(1)][n(1)]); put(make()[0][n(1)]);",
  },
  [7, 4, 2],
);

testValues(
  "bit-fields wrap, keep their sign and leave their neighbours",
  {
    declarations: "struct S { int a : 3; int b : 5; }; struct W { uint64_t low : 4; uint64_t high : 40; };",
    body: `S s = (S)0; s.b = n(9); put(s.a = n(7)); s.a -= 1; put(s.a); put(s.b);
      W w = (W)0; w.high = n(5); w.low = n(17); w.high++; put(float(w.low)); put(float(w.high));`,
  },
  [-1, -2, 9, 1, 6],
);

testValues(
  "structs are copied out of and into buffers",
  {
    declarations: "struct S { bool flag; int big[100]; }; RWStructuredBuffer<S> Data;",
    body: "S s = Data[0]; put(s.flag); put(s.big[n(99)]); s.big[n(3)] = -1; Data[1] = s; put(Data[1].big[n(3)]); put(Data[1].big[4]);",
    buffers: { Data: Int32Array.from({ length: 202 }, (_, i) => i + 2) },
  },
  [1, 102, -1, 7],
);

testValues(
  "an integer matrix in a buffer is stored by columns unless it says otherwise",
  {
    declarations: "struct S { int2x2 a; row_major int2x2 b; }; StructuredBuffer<S> Data;",
    body: "put(Data[0].a[0]); put(Data[0].b[0]); S s = Data[0]; put(s.a[1]); put(Data[0].a[n(1)][n(0)]);",
    buffers: { Data: Int32Array.from([1, 2, 3, 4, 5, 6, 7, 8]) },
  },
  [1, 3, 5, 6, 2, 4, 2],
);

testValues(
  "long arrays of bools are copied through writable buffers, on targets that forbid locals with a layout",
  {
    declarations: "struct S { bool b[100]; }; RWStructuredBuffer<S> Data; S get() { return Data[0]; }",
    body: "S s = get(); Data[0].b[1] = false; Data[1] = s; put(Data[1].b[n(0)]); put(Data[1].b[n(1)]);",
    buffers: { Data: Int32Array.from({ length: 200 }, (_, i) => i) },
    options: { target: "vulkan1.2" },
  },
  [0, 1],
);
