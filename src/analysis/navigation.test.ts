import { describe, expect, test } from "vitest";
import { analyzeAt, shown } from "../../test/support/analysis.js";
import { analyze } from "../api/index.js";
import { intrinsicNames } from "../check/intrinsics/calls.js";
import { spelledSemantics } from "../lower/entry/system-values.js";
import { intrinsicDocumentation } from "./documentation/intrinsics.js";
import { semanticDocumentation } from "./documentation/semantics.js";

const HEADER = `#define SQUARE(v) ((v) * (v))
// Gives off light.
struct Light {
  float3 color; // Linear.
  float range;
  float power() { return SQUARE(range); }
};
cbuffer Scene : register(b2) { float2 size; Light light; };
Texture2D<float4> albedo : register(t1, space3);
static const float THIRD = 1.0 / 3;
float shade(float x);
float shade(float3 v) { return v.x; }
float shade(float x) { return x; }
template <typename T> T twice(T value) { T sum = value + value; return sum; }
namespace tone { enum Curve { Flat, Filmic = 4 }; }
`;

const inMain = (body) =>
  analyzeAt(
    `#include "h"\nfloat4 main(float2 uv : UV) : SV_Target {\n${body}\nreturn 0; }`,
    { h: HEADER },
    { dialect: "dxc" },
  );

describe("hover", () => {
  test.each([
    ["light.co|lor;", "float3 Light::color", ["offset 0, size 12 in Scene"], "Linear."],
    ["li|ght;", "Light light", ["offset 16, size 16 in Scene", "set 0, binding 2"], undefined],
    ["Li|ght l;", "struct Light", [], "Gives off light."],
    ["al|bedo;", "Texture2D<float4> albedo : register(t1, space3)", ["set 3, binding 1"], undefined],
    ["TH|IRD;", "static const float THIRD = 0.33333334", [], undefined],
    ["tone::Fil|mic;", "tone::Curve Filmic = 4", [], undefined],
    ["sh|ade(light.color);", "float shade(float3 v)", [], undefined],
    ["tw|ice(uv);", "float2 twice<float2>(float2 value)", [], undefined],
    ["SQ|UARE(2);", "#define SQUARE(v) ((v) * (v))", [], undefined],
    ["SQUARE(u|v);", "float2 uv : UV", [], undefined],
    ["uv.y|xx;", "float3 yxx", [], undefined],
    ["sq|rt(uv);", "floatN sqrt(floatN x)", ["gives float2 here"], "The square root."],
    ["float sqrt = sq|rt(4.0);", "floatN sqrt(floatN x)", ["gives 2 here"], "The square root."],
    ["float broken = (light.ran|ge +;", "float Light::range", ["offset 12, size 4 in Scene"], undefined],
  ])("%s", (body, declaration, facts, documentation) => {
    const { analysis, offset } = inMain(body);
    expect(analysis.hover(offset)).toMatchObject({ declaration, facts, documentation });
  });

  test("a buffer's name, a semantic, and nothing", () => {
    const at = (source) => {
      const { analysis, offset } = analyzeAt(source);
      return analysis.hover(offset);
    };
    expect(at("cbuffer |B : register(b4) { float3 a; };").facts).toEqual(["set 0, binding 4", "size 16"]);
    expect(at("float4 main() : SV_Tar|get1 { return 1; }").documentation).toContain("render target");
    expect(at("// sq|rt\nint a;")).toBeUndefined();
  });

  test("every intrinsic and system value has a line", () => {
    expect(intrinsicNames().filter((name) => !intrinsicDocumentation(name))).toEqual([]);
    expect(Object.keys(spelledSemantics()).filter((name) => !semanticDocumentation(name))).toEqual([]);
  });
});

describe("definition", () => {
  test.each([
    ["light.po|wer();", "h:6 power"],
    ["sh|ade(1.0);", "h:13 shade"],
    ["sh|ade(light.color);", "h:12 shade"],
    ["SQUARE(light.ra|nge);", "h:5 range"],
    ["SQU|ARE(1);", "h:1 SQUARE"],
    ["to|ne::Flat;", "h:15 tone"],
    ["int uv2; {\nint uv2; u|v2; }", "shader.hlsl:4 uv2"],
    ["\n#if 0\nTHI|RD\n#endif", "h:10 THIRD"],
  ])("%s", (body, place) => {
    const { analysis, offset } = inMain(body);
    expect(analysis.definition(offset).map((each) => shown(analysis, each))).toEqual([place]);
  });

  test("of an include, and in a template that nothing instantiates", () => {
    const { analysis, offset } = analyzeAt('#include "|h"', { h: HEADER });
    expect(analysis.definition(offset)).toEqual([{ file: "h", start: 0, end: 0 }]);
    const header = analyze(HEADER);
    expect(header.definition(HEADER.lastIndexOf("sum"))[0].start).toBe(HEADER.indexOf("sum"));
  });

  test("#line does not move it", () => {
    const { analysis, offset } = analyzeAt('#line 70 "other"\nstatic int a;\nstatic int b = |a;');
    expect(shown(analysis, analysis.definition(offset)[0])).toBe("shader.hlsl:2 a");
  });
});

describe("references", () => {
  test.each([
    ["SQUARE(light.ra|nge); float range;", ["shader.hlsl:3 range", "h:5 range", "h:6 range"]],
    ["sh|ade(1.0); shade(light.color);", ["shader.hlsl:3 shade", "h:11 shade", "h:13 shade"]],
    ["tw|ice(1);", ["shader.hlsl:3 twice", "h:14 twice"]],
    ["\n#ifdef SQU|ARE\n#endif", ["shader.hlsl:4 SQUARE", "h:1 SQUARE", "h:6 SQUARE"]],
    ["\n#define GET light.color\nlight.col|or; GET;", ["shader.hlsl:4 color", "shader.hlsl:5 color", "h:4 color"]],
  ])("%s", (body, places) => {
    const { analysis, offset } = inMain(body);
    expect(analysis.references(offset).map((each) => shown(analysis, each))).toEqual(places);
  });

  test("checking only the bodies that name a word finds the same", () => {
    for (const word of ["range", "x", "value"]) {
      expect(analyze(HEADER, { bodiesNaming: word }).spellings(word)).toEqual(analyze(HEADER).spellings(word));
    }
  });
});
