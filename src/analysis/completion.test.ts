import { describe, expect, test } from "vitest";
import { analyzeAt } from "../../test/support/analysis.js";

const HEAD = `#define FIRST(list) list[0]
#define CALL(a, b) a + b
struct Base { int id; };
struct Light : Base { float3 color; float power(float scale, int count = 2) { return color.x; } };
namespace tone { float map(float x) { return x; } enum class Curve { Flat }; }
StructuredBuffer<Light> lights; ConstantBuffer<Light> sun; ByteAddressBuffer bytes; Texture2D t; float2x2 m;
Light make();
`;

const inBody = (body) =>
  `${HEAD}float4 main(float2 uv : UV) : SV_Target {\n${body}\n  float later = 1;\n  return later;\n}`;

function labels(source, options) {
  const { analysis, offset } = analyzeAt(source, {}, options);
  return analysis.complete(offset).items.map(({ label }) => label);
}

describe("members", () => {
  test.each([
    "float a = lights[0].|",
    "float a = max(1, (sun.|",
    "if (uv.x > 0) make().|",
    "if (uv.x > 0) (make()).|",
    "bytes.Load<Light>(0).|",
    "CALL(1, FIRST(lights).|",
    "float a[] = { 1, ((Light)0).|",
    "for (Light l; l.|",
    "for (Light l; l.id < 2; l.id++) uv += l.|",
    "for (int i = 0; i < 2; i++) { Light l; l.|\n }",
  ])("%s", (body) => {
    expect(labels(inBody(body))).toEqual(["color", "power", "id"]);
  });

  test("swizzles, cells and methods", () => {
    expect(labels(inBody("float a = uv.|"))).toEqual(["x", "y", "xy", "r", "g", "rg"]);
    expect(labels(inBody("m._m|"))).toEqual(["_m00", "_m01", "_m10", "_m11"]);
    expect(labels(inBody("t.SampleL|"))).toContain("SampleLevel");
    expect(labels(inBody("missing.|"))).toEqual([]);
  });

  test("in a method, and in a template that nothing instantiates", () => {
    expect(labels("struct S { void f() { this.| } int later; };")).toEqual(["f", "later"]);
    expect(labels("template <typename T> void f(T a) { float2 v; v.| }")).toContain("xy");
  });
});

test("names are those in scope, the nearest first", () => {
  const offered = labels(inBody("int near; { int gone; } float a = |"));
  expect(offered.slice(0, 2)).toEqual(["uv", "near"]);
  expect(offered).toEqual(
    expect.arrayContaining(["lights", "Light", "lerp", "float3", "Texture2D", "FIRST", "return"]),
  );
  expect(offered.filter((name) => name === "gone" || name === "later")).toEqual([]);
});

test.each([
  [inBody("tone::|"), ["map", "Curve"]],
  [inBody("tone::Curve::|"), ["Flat"]],
  [inBody("vk::RawBufferL|"), ["RawBufferLoad"]],
  ["float4 main() : SV_Targ|", ["SV_Target", "SV_RenderTargetArrayIndex"]],
  ["struct V { float2 uv : TEXCOO| };", ["TEXCOORD"]],
  ["[numth|", ["numthreads"]],
  ["[[vk::push|", ["push_constant"]],
  ["#incl|", ["include"]],
  ["#define SHADOWS 1\n#if defined(SH|", ["SHADOWS"]],
  [inBody("// uv.|"), []],
  [inBody("/* uv.| */"), []],
  [inBody("float a = 1.5|"), []],
])("%s", (source, expected) => {
  expect(labels(source).sort()).toEqual(expected.sort());
});

test("includes are listed by the host", () => {
  const listIncludes = (folder, from, angled) => [`${folder} ${from} ${angled}`];
  const { analysis, offset } = analyzeAt("#include <lib/no|", {}, { listIncludes });
  expect(analysis.complete(offset)).toEqual({
    start: offset - 2,
    end: offset,
    items: [{ label: "lib/ shader.hlsl true", kind: "file" }],
  });
});

test.each([
  ["make().power(1, |", "float Light::power(float scale, int count = 2)", "int count = 2"],
  ["lerp(float2(1, 2), max(1, 2), float2(1, |", "floatN lerp(floatN x, floatN y, floatN s)", "floatN s"],
  ["t.Load(|)", "float4 Load(int3 location, [int2 offset], [out uint status])", "int3 location"],
  ["CALL(1, |", "CALL(a, b)", "b"],
  ["tone::map(|", "float tone::map(float x)", "float x"],
])("signature help in %s", (body, label, parameter) => {
  const { analysis, offset } = analyzeAt(inBody(body));
  const { signatures, activeSignature, activeParameter } = analysis.signatureHelp(offset);
  const { start, end } = signatures[activeSignature].parameters[activeParameter];
  expect([signatures[activeSignature].label, label.slice(start, end)]).toEqual([label, parameter]);
});
