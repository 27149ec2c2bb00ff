// Conversions, literals, matrices and the reading of buffers, where shader compilers are known to go wrong.
import { describePrinting } from "./values.js";

describePrinting("conversions", {
  "a chain of assignments converts at each step": [
    "float a, b; int i; a = i = b = 2.5 + zero; print(a); print(b);",
    "2 2.5",
  ],
  "a shift keeps the sign of its left side": ["int a = zero - 8; print(a >> 1u); a >>= 2u; print(a);", "-4 -2"],
  "bools count as 0 and 1": ["bool2 b = bool2(zero, 2); print(b + b); print(~b); print(b == 2);", "0 2 -1 -2 0 0"],
  "integer literals divide as integers": [
    "print(1 / 2 * 4.0); print((zero ? 1 : 3) / 2); print(abs(-3) / 2);",
    "0 1 1",
  ],
  "literals in every spelling": [
    "print(010); print(0XFu); print(.5e1); print(1.h); print(09.5); print(2.xx); print(isinf(1.#INF));",
    "8 15 5 1 9.5 2 2 1",
  ],
  "hexadecimal floats, and a negated large integer": [
    "print(0x1p-2f); print(0x1.8p1); print(-3000000000 / 1e9);",
    "0.25 3 -3",
  ],
  "casts between structs and vectors go by component": [
    "struct A { float a; int b; }; struct B { int x; float y; };",
    "A a = { 1.5, 2 + zero }; print((float2)(B)a); print(((A)float2(7, 8.5)).b);",
    "1 2 8",
  ],
  "initialiser lists are flattened": [
    "struct S { float2 a; int b; };",
    "S one = { 1, 2, 3 }; S two[] = { one, 4, 5, 6 }; float flat[] = { two }; print(flat[4 + zero]);",
    "5",
  ],
});

describePrinting("matrices", {
  "products of unequal sides": [
    `float2x3 m = float2x3(1, 2, 3, 4, 5, 6) + zero;
    print(mul(m, float3(1, 0, 1))); print(mul(float2(1, 1), m)); print(mul(m, transpose(m))[1]);`,
    "4 10 5 7 9 32 77",
  ],
  "a single row and a single column": [
    `float1x3 row = float1x3(1, 2, 3) + zero; float3x1 column = float3x1(4, 5, 6);
    print(mul(row, column)._11); print(mul(column, row)[1]);`,
    "32 5 10 15",
  ],
  "a cast takes the top left corner": ["print((float4)(float2x2)float3x3(1, 2, 3, 4, 5, 6, 7, 8, zero));", "1 2 4 5"],
  "comparison and selection by component": [
    "float2x2 m = float2x2(1, 2, 3, 4) + zero; print((float4)(m > 2 ? m : -m));",
    "-1 -2 3 4",
  ],
  "swizzles are updated in place": [
    "float2x2 m = zero; m._11_22 = float2(1, 2); m._12_21 += 3; m._m00++; m._11_22.y = 7; print((float4)m);",
    "2 3 3 7",
  ],
});

describePrinting("buffers", {
  "pack_matrix holds from where it stands": [
    "#pragma pack_matrix(row_major)\ncbuffer C { float2x2 a;\n#pragma pack_matrix(column_major)\nfloat2x2 b; }",
    "print(a[0]); print(b[0]);",
    "0 1 8 12",
  ],
  "an index that inlining puts out of range is harmless where it is not reached": [
    "cbuffer C { float4 a[2]; } float at(int i) { return a[i].y; }",
    "print(at(0) + at(1)); if (zero) print(at(2));",
    "6",
  ],
  "a typedef carries its matrix order": [
    "typedef row_major float2x2 Rows; cbuffer C { Rows a; Rows b[2]; }",
    "print(a[0]); print(b[1][1]);",
    "0 1 20 21",
  ],
  "a copied struct keeps the order of each matrix": [
    "struct S { float2x2 m; }; struct T { row_major float2x2 m; S s; }; cbuffer C { T t[2]; }",
    "T copy = t[zero + 1]; print(copy.m[0]); print(copy.s.m[0]);",
    "16 17 24 28",
  ],
  "packoffset in any order": [
    "cbuffer C { float a : packoffset(c2.y); float2 b : packoffset(c0.z); row_major float2x2 m : packoffset(c3); }",
    "print(a); print(b); print(m[1]);",
    "9 2 3 16 17",
  ],
  "a cast packs a uniform array": ["cbuffer C { float4 a[2]; }", "print(((float[8])a)[zero + 5]);", "5"],
  "every word but 0 is the same true": [
    "RWStructuredBuffer<bool> intsOut;",
    "print(intsOut[5] == intsOut[6]); print(intsOut[5] & intsOut[2]); print(intsOut[0] + intsOut[3]);",
    "1 1 1",
  ],
  "an atomic takes its sign from the place": [
    "RWStructuredBuffer<int> intsOut;",
    "InterlockedMin(intsOut[1], -4); print(intsOut[1]); InterlockedMax(intsOut[1], 2u); print(intsOut[1]);",
    "-4 2",
  ],
});
