import { expect, test } from "vitest";
import { compileOk, errorsOf } from "../../test/support/index.js";
import { valuesTest } from "../../test/support/values.js";

const OPTIONS = { shaderModel: 69 };

const declarations = `
  typedef vector<float, 6> F6; typedef vector<int, 6> I6;
  static int calls;
  I6 counting() { calls++; return I6(In[1], int2(2, 3), int3(4, 5, 6)); }`;

valuesTest("operators work on each lane of a long vector, and evaluate their operands once", {
  ...OPTIONS,
  declarations,
  body: `F6 v = counting() * 0.5 + 1; I6 i = counting(); i += i[1]; i <<= 1; I6 old = i++;
    vector<bool, 6> big = v > 2; F6 chosen = big ? v : -v; static const I6 K = I6(1, 2, 3, 4, 5, 6) * 2; float sized[K[5]];`,
  values: {
    "v[5]": 4,
    "old[5]": 16,
    "i[In[5]]": 17,
    "(~i)[0]": -8,
    "chosen[1]": -2,
    "chosen[2]": 2.5,
    "(v == v)[4]": 1,
    "sizeof(sized)": 48,
    calls: 2,
  },
});

valuesTest("a long vector converts, fills and is cut like any other", {
  ...OPTIONS,
  declarations: `${declarations}
    #include <vector_utils>
    int pick(F6 v) { return 6; } int pick(vector<float, 5> v) { return 5; } int pick(float4 v) { return 4; }
    template <typename T, int N> int size(vector<T, N> v) { return N; }
    template <typename T, int N> int size(T list[N]) { return -N; }`,
  body: "F6 filled = In[3]; float3 front = (float3)counting(); float list[6] = (float[6])filled; F6 zero = (F6)0;",
  values: {
    "filled[5]": 3,
    "front.z": 3,
    "((vector<uint, 5>)counting())[4]": 5,
    "pick(counting())": 6,
    "size(filled)": 6,
    "size(list)": -6,
    "hlsl::slice<3, 2>(counting()).y": 5,
    "sizeof(F6)": 24,
  },
});

valuesTest("built-in functions take long vectors", {
  ...OPTIONS,
  declarations: `${declarations} RWByteAddressBuffer Bytes; struct Row { int id; I6 cells; }; StructuredBuffer<Row> Rows;`,
  buffers: { Bytes: new Int32Array(8), Rows: Int32Array.from({ length: 14 }, (_, i) => i) },
  body: "I6 v = counting(); F6 whole; F6 part = modf(v * 0.75, whole); Bytes.Store(4, v * v);",
  values: {
    "clamp(v, 2, 5)[5]": 5,
    "dot(v, v)": 91,
    "any(v > 5)": 1,
    "all(v > 1)": 0,
    "select(v > 3, v, 0)[3]": 4,
    "whole[4]": 3,
    "part[4]": 0.75,
    "Bytes.Load<I6>(0)[5]": 25,
    "Rows[1].cells[5]": 13,
  },
});

const shader = (globals, body = "") =>
  `RWStructuredBuffer<vector<float, 8> > B; ${globals} [numthreads(1, 1, 1)] void main() { ${body} }`;

test("long vectors reach WGSL", () => {
  expect(compileOk(shader("", "B[0] = sqrt(B[1]);"), { ...OPTIONS, emit: "wgsl" }).wgsl).toContain("sqrt");
});

test.each([
  [shader(""), "template-arguments", { shaderModel: 68 }],
  [shader("static vector<float, 1025> v;"), "template-arguments", OPTIONS],
  [shader("cbuffer C { vector<float, 8> v; }"), "bad-type", OPTIONS],
  [shader("struct S { vector<float, 8> v; }; ConstantBuffer<S> C;"), "bad-element-type", OPTIONS],
  [shader("", "B[0].x = 1;"), "unknown-member", OPTIONS],
  [shader("", "B[0] = normalize(B[1]);"), "no-overload", OPTIONS],
  [shader("", "B[0] = float4(1, 2, 3, 4);"), "no-conversion", OPTIONS],
])("%s is refused", (source, code, options) => {
  expect(errorsOf(source, options)[0]).toMatchObject({ code });
});
