// Wrong programs get one error, on the line of the mistake, under each dialect.
import { describe, expect, test } from "vitest";
import { errorsOf } from "../support/index.js";

const PRELUDE = `
  struct S { float a, b; };
  cbuffer C { float setting; }
  StructuredBuffer<int> ints;
  Texture2D image;
  void write(out float2 x) { x = 1; }
  int read() { return ints[0]; }`;

const DECLARATIONS = [
  "void f(int a, int a) {}",
  "void f(int a) { int a; }",
  "void f(int a = 1, int b) {}",
  "static uniform int x;",
  "int f(); float f();",
  "void f() { return 1; }",
  "int f() { return; }",
  "int f() {}",
  "void f(const int x) { x = 1; }",
  "struct T { T inner; };",
  "struct T { int a; static int f() { return a; } };",
  "cbuffer D { float setting; }",
  "typedef int T; typedef float T;",
  "enum E { A, A };",
  "ConstantBuffer<float> f;",
  "#define F(a, a) a",
];

const STATEMENTS = [
  "float3 v = float2(1, 2);",
  "float4 v = float4(1, 2, 3);",
  "float a[2] = { 1, 2, 3 };",
  "float4x4 m = (float3x3)1;",
  "S s = 0;",
  "if ((S)0) {}",
  "if (float2(read(), 1) > 0) {}",
  "float2 v = 0; v.z = 1;",
  "float4 v = 0; v.xg = 1;",
  "float4 v = 0; v.xx += 1;",
  "float2x2 m = 0; m._11_11 = 1;",
  "float a[2]; a[2] = 1;",
  "float a[read()];",
  "float a[2], b[3]; b = a;",
  "const float2 c = 1; c.x = 2;",
  "float4 v; write(v.xx);",
  "read() = 2;",
  "setting = 1;",
  "ints[0] = 1;",
  "image[uint2(0, 0)] = 1;",
  "image.Load(int2(0, 0));",
  "int x; InterlockedAdd(x, 1);",
  "float x = 1.5 << 1;",
  "break;",
  "switch (read()) { case 1: continue; }",
  "switch (read()) { case 1: break; case 2 - 1: break; }",
  "do { int k = 1; } while (k);",
  "switch (read()) { case 1.5: break; }",
  "for (int i = 0, i < 2; i++) {}",
  "int octal = 09;",
];

const LINE = PRELUDE.split("\n").length + 1;

describe.each(["dxc", "glslang"])("%s", (dialect) => {
  const errorLines = (rest) => errorsOf(`${PRELUDE}${rest}`, { dialect }).map(({ line }) => line);

  test.each(DECLARATIONS)("%s", (code) => {
    expect(errorLines(`\n${code}\n[numthreads(1, 1, 1)] void main() {}`)).toEqual([LINE]);
  });

  test.each(STATEMENTS)("%s", (code) => {
    expect(errorLines(`[numthreads(1, 1, 1)] void main() {\n${code}\n}`)).toEqual([LINE]);
  });
});
