import { expect, test } from "vitest";
import { analyze, compile } from "../api/index.js";

const shader = (body, semantic = "SV_Target") =>
  `float4x4 m; float4x4 ms[2]; Texture2D t;\nfloat4 main(float4 x : A) : ${semantic} { ${body} }`;

test.each([
  [shader("return x;", "SV_Traget1"), "SV_Target1"],
  [shader("retrun x;"), "return"],
  [shader("retrun x * 2;"), "return"],
  [shader("retrun float4(1, 2, 3, 4);"), "return"],
  [shader("whiel (x.x > 1) { x--; } return x;"), "while"],
  [`strcut S { int a; }; static S s; ${shader("return s.a;")}`, "struct"],
  [shader("return m * x;"), "mul(m, x)"],
  [shader("return 1 + (x + 1) * ms[1] + 2;"), "mul((x + 1), ms[1])"],
  [shader("x *= m; return x;"), "x = mul(x, m)"],
])("%s has one error, which its suggestion fixes", (source, suggestion) => {
  expect(compile(source).diagnostics).toMatchObject([{ severity: "error", suggestion }]);
  const [{ fix }] = analyze(source).problems();
  expect(compile(source.slice(0, fix.start) + fix.text + source.slice(fix.end)).diagnostics).toEqual([]);
});

test("a name that resembles a keyword is left alone if the keyword would not help", () => {
  expect(compile(shader("cast(x; return x;")).diagnostics).toMatchObject([{ code: "syntax" }]);
});

test.each([
  [shader("return t.Sample(x.xy);"), "'float4 Sample(SamplerState s, float2 location, [int2 offset]", 2],
  [`${shader("return shade(x);")}\nfloat4 shade(float4 v) { return v; }`, "'shade' is declared only later", 3],
  [`#define TIMES(a) a * x\n${shader("return TIMES(m);")}`, "the matrix product is 'mul(a, b)'", 3],
])("%s has a note", (source, text, line) => {
  const [{ notes, suggestion }] = compile(source).diagnostics;
  expect(notes[0]).toMatchObject({ message: expect.stringContaining(text), line });
  expect(suggestion).toBeUndefined();
});
