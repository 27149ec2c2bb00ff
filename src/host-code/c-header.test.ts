import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { findTool } from "../../test/support/index.js";
import { compilePipeline, printCHeader } from "../api/index.js";

const SOURCE = `
  static const uint COUNT = 3; static const float3 UP = { 0, 1, 0.5 }; static const uint64_t BIG = 1ull << 63;
  namespace scene { enum class Kind { Spot, Point }; }
  struct Base { uint low : 4; int high : 12; };
  struct Light : Base { float3 at; float2 cone[2]; scene::Kind kind; };
  struct Tail { float a; float2x2 m; float w[2]; };
  cbuffer Frame : register(b1, space2) {
    float3x3 basis; float scale; float weights[COUNT]; float bias; Light lights[2]; float char; Tail tail; float last;
    double2 wide; row_major float2x3 grid[2][2]; float union_;
  };
  static const float GRID = 8; static const double2 HUGE_ = { 1e300L, 2 }; static const uint UINT32_MAX = 0xffffffff;
  static const int64_t LEAST = -9223372036854775807ll - 1;
  float loose, _Bool, uint8_t, co_await, char16_t;
  RWStructuredBuffer<Light> lit;
  [numthreads(1, 1, 1)] void main() { lit[0] = lights[1]; }`;

const headerOf = (options, prefix) =>
  printCHeader(compilePipeline(SOURCE, { emit: "spirv", ...options }).pipeline.reflection, prefix);

test("a member in the last row of an array leaves that row a member of its own", () => {
  expect(headerOf()).toContain("Padded_float weights[2];\n  float weights_2;\n  float bias;");
  expect(headerOf()).toContain('static_assert(offsetof(Frame, bias) == 84, "Frame.bias");');
  expect(headerOf()).toMatch(/Frame_set = 2 .*\n.*Frame_binding = 1 /);
});

test("a constant keeps its type, even if it is a whole number", () => {
  expect(headerOf()).toContain("static const float GRID = 8.0f;");
  expect(headerOf()).toContain("static const float UP[] = { 0.0f, 1.0f, 0.5f };");
  expect(headerOf()).toContain("static const uint32_t UINT32_MAX_2 = 4294967295u;");
});

test.skipIf(!findTool("cc")).each([
  ["c", "c11"],
  ["c++", "c++11"],
])("the assertions of every packing hold in %s", (language, standard) => {
  const headers = ["direct3d", "relaxed", "glslang", "gl", "scalar"].map((packing) =>
    headerOf({ rules: { layout: { packing } } }, `${packing}_`),
  );
  const input = `${[...headers, headerOf()].join("").replaceAll("#pragma once", "")} int sizes[gl_COUNT + gl_scene_Kind_Point];`;
  const flags = ["-x", language, `-std=${standard}`, "-pedantic-errors", "-fsyntax-only", "-"];
  expect(spawnSync(findTool("cc"), flags, { input, encoding: "utf8" }).stderr).toBe("");
});
