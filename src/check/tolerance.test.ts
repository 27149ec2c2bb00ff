import { expect, test } from "vitest";
import { compileOk, errorsOf } from "../../test/support/index.js";
import { valuesTest } from "../../test/support/values.js";

const shader = (declarations, body) =>
  `RWStructuredBuffer<float> Out; ${declarations} [numthreads(1, 1, 1)] void main() { ${body} }`;

test.each([
  ["groupshared uint none[0];", "Out[0] = none[Out[1]];", "zero-length-array", "bad-array-size"],
  [
    "struct S { float m[3][4]; }; StructuredBuffer<S> B;",
    "Out[0] = B[0].m[3][3];",
    "array-bounds",
    "index-out-of-range",
  ],
  ["static const float2 K[2] = { 1, 2, 3, 4 };", "Out[0] = K[2].x;", "array-bounds", "index-out-of-range"],
  ["", "float2 v[2] = { 1, 2, 3, Out[1] }; v[5].x = 1; Out[0] = v[2].y;", "array-bounds", "index-out-of-range"],
  [
    "struct M { void f(inout float x) { x++; } };",
    "const float c = Out[0]; M m; m.f(c);",
    "const-argument",
    "not-assignable",
  ],
])("%s %s is a warning for DXC's flags alone", (declarations, body, warning, error) => {
  const source = shader(declarations, body);
  for (const emit of ["spirv", "wgsl"]) {
    expect(compileOk(source, { dialect: "dxc", emit }).diagnostics[0]).toMatchObject({ code: warning });
  }
  expect(errorsOf(source)[0]).toMatchObject({ code: error });
});

test.each([
  ["struct S { uint none[0]; uint after; };", "", "bad-array-size"],
  ["", "float a[2] = { 1, 2 }; Out[0] = a[2];", "index-out-of-range"],
  ["void f(inout float x) {}", "const float c = Out[0]; f(c);", "not-assignable"],
])("%s %s stays an error", (declarations, body, code) => {
  expect(errorsOf(shader(declarations, body), { dialect: "dxc" })[0]).toMatchObject({ code });
});

valuesTest("a method works on a copy of a const argument", {
  dialect: "dxc",
  declarations: "struct M { int bump(inout int x) { return ++x; } };",
  body: "const int fixed = In[4]; M m;",
  values: { "m.bump(fixed)": 5, fixed: 4 },
});
