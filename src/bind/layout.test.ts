import { describe, expect, test } from "vitest";
import { compileOk, errorsOf } from "../../test/support/index.js";

function resourceOf(declarations, packing, options = {}) {
  const rules = { layout: { packing }, ...options.rules };
  const source = `${declarations}\nfloat4 main() : SV_Target { return 0; }`;
  const { resources, pushConstants } = compileOk(source, { ...options, rules }).reflection;
  return resources[0] ?? pushConstants[0];
}

const offsets = (declarations, packing, options = {}) =>
  resourceOf(declarations, packing, options).members.map(({ offset }) => offset);

const MIXED = "float a; float3 b; float c[2]; float d; float2x3 m; float e; float2 f; float2 g;";

describe("one cbuffer under each packing", () => {
  test.each([
    ["relaxed", [0, 4, 16, 48, 64, 112, 116, 128]],
    ["gl", [0, 16, 32, 64, 80, 128, 136, 144]],
    ["dx", [0, 4, 16, 36, 48, 88, 96, 104]],
    ["scalar", [0, 4, 16, 24, 28, 52, 56, 64]],
    ["glslang", [0, 4, 16, 36, 48, 88, 96, 104]],
  ])("%s", (packing, expected) => expect(offsets(`cbuffer C { ${MIXED} };`, packing)).toEqual(expected));
});

describe("one structured buffer under each packing", () => {
  test.each([
    ["relaxed", [0, 4, 12], 16],
    ["gl", [0, 8, 16], 24],
    ["dx", [0, 4, 12], 16],
    ["glslang", [0, 4, 12], 24],
  ])("%s", (packing, expected, stride) => {
    const buffer = resourceOf("struct S { float a; float2 b; float c; }; StructuredBuffer<S> Items;", packing);
    expect([buffer.members.map(({ offset }) => offset), buffer.stride]).toEqual([expected, stride]);
  });
});

test("only Direct3D's packing fills the end of a struct", () => {
  const source = "struct S { float2 a; }; cbuffer C { S s; float after; };";
  expect(["dx", "relaxed", "glslang"].map((packing) => offsets(source, packing)[1])).toEqual([8, 16, 16]);
});

test("glslang packs loose uniforms and push constants strictly, but not the structs in them", () => {
  const loose = resourceOf("struct S { float a; float3 b; }; float a; float3 b; S s;", "glslang");
  expect(loose.members.map(({ offset }) => offset)).toEqual([0, 16, 32]);
  expect(loose.members[2].members[1].offset).toBe(4);
  expect(offsets("[[vk::push_constant]] cbuffer P { float a; float3 b; };", "glslang")).toEqual([0, 16]);
});

test("a member never lands inside an array of doubles", () => {
  expect(offsets("cbuffer C { double a[2]; float b; };", "glslang")).toEqual([0, 24]);
});

test("matrix order decides the stride and the size", () => {
  const { members } = resourceOf("cbuffer C { float2x4 a; row_major float2x4 b[3]; };", "relaxed");
  expect(members).toEqual([
    { name: "a", type: "float2x4", offset: 0, size: 56, matrixStride: 16, rowMajor: false },
    { name: "b", type: "float2x4[3]", offset: 64, size: 96, arrayStride: 32, matrixStride: 16, rowMajor: true },
  ]);
});

test("a one-row matrix takes a register for each column under Direct3D's packing", () => {
  const source = "cbuffer C { float a; float1x2 m; float b; };";
  expect(offsets(source, "dx")).toEqual([0, 16, 36]);
  expect(offsets(source, "relaxed")).toEqual([0, 4, 12]);
});

test("16-bit vectors are packed, and 64-bit ones aligned", () => {
  const options = { rules: { language: { native16BitTypes: true } } };
  const source = "cbuffer C { half a; half3 b; float c; double3 d; };";
  expect(offsets(source, "relaxed", options)).toEqual([0, 2, 8, 32]);
  expect(offsets(source, "dx", options)).toEqual([0, 2, 8, 16]);
});

test("given offsets are kept, in any order", () => {
  expect(offsets("cbuffer C { float a : packoffset(c3.y); float4 b : packoffset(c1); };", "relaxed")).toEqual([52, 16]);
  expect(offsets("struct S { float a; [[vk::offset(32)]] float b; float c; }; ConstantBuffer<S> C;", "dx")).toEqual([
    0, 32, 36,
  ]);
});

test("loose uniforms without a register follow all the others in DXC, and the previous one in glslang", () => {
  const source = "float a : register(c3); float b : register(c1); float c;";
  expect(offsets(source, "relaxed")).toEqual([48, 16, 52]);
  expect(offsets(source, "glslang")).toEqual([48, 16, 20]);
});

test("an overlap is an error at the later member, even in an unused cbuffer", () => {
  const source = `cbuffer C {
    float b : packoffset(c1.y);
    float2x2 a : packoffset(c0);
  };
  float4 main() : SV_Target { return 0; }`;
  expect(errorsOf(source)).toMatchObject([{ code: "overlapping-members", line: 3, notes: [{ line: 2 }] }]);
});

test.each([
  ["layout(std140)", "", [0, 16, 32, 64]],
  ["layout(std430)", "", [0, 16, 28, 36]],
  ["layout(scalar)", "", [0, 4, 16, 24]],
  ["layout(scalar, align = 16)", "", [0, 16, 32, 48]],
  ["", "layout(align = 64)", [0, 4, 16, 64]],
])("%s cbuffer with %s on a member", (ofBlock, ofMember, offsets) => {
  const source = `${ofBlock} cbuffer C { float a; float3 v; float b[2]; ${ofMember} float z; };
    float4 main(uint i : I) : SV_Target { return v.y + b[i] + z; }`;
  expect(compileOk(source).reflection.resources[0].members.map(({ offset }) => offset)).toEqual(offsets);
});

test("in a cbuffer, the last row of a 16-bit matrix takes the room of a 32-bit one", () => {
  const source = "cbuffer C { half3x2 m; half after; }; float4 main() : SV_Target { return after; }";
  const { resources } = compileOk(source, { rules: { language: { native16BitTypes: true } } }).reflection;
  expect(resources[0].members[1].offset).toBe(28);
});

test("a thin row-major matrix starts a row by its rows in a cbuffer, and by its columns in a struct", () => {
  const members = "float a; row_major float1x2 wide; float2 b; float c; row_major float2x1 tall; float d;";
  const source = `struct S { ${members} }; cbuffer C { ${members} }; ConstantBuffer<S> s;
    float4 main() : SV_Target { return tall._21 + s.tall._21 + s.wide._12; }`;
  const offsets = compileOk(source).reflection.resources.map((each) => each.members.map(({ offset }) => offset));
  expect(offsets).toEqual([
    [0, 4, 16, 24, 32, 52],
    [0, 16, 24, 32, 36, 56],
  ]);
});
