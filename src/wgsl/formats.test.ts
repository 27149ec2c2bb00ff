import { expect, test } from "vitest";
import { dawnTest, runWgsl, wgslOk } from "../../test/support/dawn.js";
import { errorsOf } from "../../test/support/index.js";
import { TEXEL_FORMATS } from "./formats.js";

const kernel = (body) => `[numthreads(1, 1, 1)] void main(uint2 id : SV_DispatchThreadID) { ${body} }`;
const withFormat = (format) => ({ webgpu: { resources: { T: { format } } } });
const ELEMENTS = { uint: "uint4", sint: "int4" };

test.each([
  ["RWTexture2D<unorm float4>", "rgba8unorm"],
  ["RWTexture2D<unorm float3>", "rgba8unorm"],
  ["RWTexture2D<snorm half2>", "rg8snorm"],
  ["RWTexture2D<Color>", "rgba8unorm"],
  ["RWTexture2D<float>", "r32float"],
  ["RWTexture2D<int2>", "rg32sint"],
  ["RWTexture2D<uint3>", "rgba32uint"],
  ['[[vk::image_format("rgba16f")]] RWTexture2D<unorm float4>', "rgba16float"],
  ['[[vk::image_format("r11g11b10f")]] RWTexture2D<float3>', "rg11b10ufloat"],
])("%s is %s", async (type, format) => {
  const source = `typedef unorm float4 Color; ${type} T; ${kernel("T[id] = 1;")}`;
  for (const dialect of ["direct3d", "dxc", "glslang"]) {
    const { bindings } = await wgslOk(source, { dialect, stage: "compute" });
    expect(bindings[0].storageTexture.format).toBe(format);
  }
});

test("a normalized texture may be passed as a plain one", async () => {
  const source = `RWTexture2D<unorm float4> T; void put(RWTexture2D<float4> t) { t[uint2(0, 0)] = 1; } ${kernel("put(T);")}`;
  expect((await wgslOk(source)).bindings[0].storageTexture.format).toBe("rgba8unorm");
});

test.each(TEXEL_FORMATS)("$name makes a pipeline with each access that it has", async (format) => {
  const uses = { writeOnly: "T[id] = 1;", readOnly: "Out[0] = T[id].x;", readWrite: "T[id] += 1;" };
  for (const [access, use] of Object.entries(uses)) {
    const source = `RWTexture2D<${ELEMENTS[format.encoding] ?? "float4"}> T; RWBuffer<float> Out; ${kernel(use)}`;
    const options = { emit: "wgsl", ...withFormat(format.name) };
    if (format[access]) expect((await wgslOk(source, options)).features).toEqual(format[access]);
    else expect(errorsOf(source, options)).toMatchObject([{ code: "resource-option" }]);
  }
});

test("a format that cannot be both read and written gives way to a wider one", async () => {
  const { bindings } = await wgslOk(`RWTexture2D<int2> T; ${kernel("T[id] += 1;")}`);
  expect(bindings[0].storageTexture).toMatchObject({ access: "read-write", format: "rgba32sint" });
});

dawnTest.each([
  ["r16uint", "uint", Uint16Array.of(1, 2, 3, 4), "T[1] + n", [1, 2, 6, 4]],
  ["r8sint", "int", Int8Array.of(1, -2, 3, 4), "T[1] * 100", [1, -2, -128, 4]],
  ["rg8unorm", "float2", Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8), "T[1].yx", [1, 2, 3, 4, 4, 3, 7, 8]],
  ["rgba16sint", "int4", Int16Array.of(0, 0, 0, 0, 1, -2, 3, -4, 0, 0, 0, 0), "-T[1]", [-1, 2, -3, 4]],
])("a typed buffer holds %s", async (format, element, T, value, expected) => {
  const source = `RWBuffer<${element}> T; ${kernel(`uint n; T.GetDimensions(n); T[2] = ${value};`)}`;
  expect((await runWgsl(source, { T }, withFormat(format))).T.slice(-expected.length)).toEqual(expected);
});
