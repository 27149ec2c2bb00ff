import { expect, test } from "vitest";
import { compileOk, disassemble, gpuTest, runCompute } from "../../../test/support/index.js";

const pixel = (globals, value) => `${globals}\nfloat4 main(float2 uv : UV) : SV_Target { return ${value}; }`;

function bindings(source, options) {
  const { resources } = compileOk(source, { dialect: "dxc", ...options }).reflection;
  return Object.fromEntries(resources.map(({ name, binding }) => [name, binding]));
}

test("a struct of resources becomes variables on consecutive bindings", () => {
  const source = pixel(
    `struct Map { Texture2D image; SamplerState filter; };
    Map maps[2] : register(t4);
    float4 read(Map map, float2 uv) { return map.image.Sample(map.filter, uv); }`,
    "read(maps[1], uv) + maps[0].image.Load(0)",
  );
  expect(bindings(source)).toEqual({
    "maps[0].image": 4,
    "maps[0].filter": 5,
    "maps[1].image": 6,
    "maps[1].filter": 7,
  });
});

gpuTest("the plain members of a struct of resources share a constant buffer", () => {
  const source = `struct Job { int scale; RWStructuredBuffer<int> values; int bias; };
    Job job;
    [numthreads(1, 1, 1)] void main() { job.values[0] = job.values[0] * job.scale + job.bias; }`;
  const result = runCompute(source, { job: new Int32Array([3, 4, 0, 0]), "job.values": new Int32Array([5]) });
  expect(result["job.values"]).toEqual([19]);
});

test("arrays are split only when that is asked for", () => {
  const source = pixel("Texture2D layers[3] : register(t1);", "layers[2].Load(0)");
  expect(bindings(source)).toEqual({ layers: 1 });
  expect(bindings(source, { rules: { resources: { flattenArrays: true } } })).toMatchObject({ "layers[2]": 3 });
  const buffers = pixel("struct S { float4 v; }; ConstantBuffer<S> all[2];", "all[1].v");
  expect(bindings(buffers, { dialect: "glslang", rules: { resources: { flattenArrays: true } } })).toEqual({ all: 0 });
});

test("an array of arrays has one dimension", () => {
  const text = disassemble(
    pixel(
      "Texture2D grid[2][3]; float4 last(Texture2D row[3]) { return row[2].Load(0); }",
      "last(grid[1]) + grid[1][0].Load(0)",
    ),
  );
  const numberOf = (id) => Number(new RegExp(`${id} = OpConstant \\S+ (\\d+)`).exec(text)[1]);
  expect([...text.matchAll(/OpTypeArray \S+ (\S+)/g)].map(([, id]) => numberOf(id))).toEqual([6]);
  expect([...text.matchAll(/OpAccessChain \S+ \S+ (\S+)/g)].map(([, id]) => numberOf(id)).sort()).toEqual([3, 5]);
});

test("each type that is taken from a heap is an array on the heap's binding", () => {
  const text = disassemble(`float4 main(uint i : I) : SV_Target {
    Texture2D image = ResourceDescriptorHeap[i];
    StructuredBuffer<float2> places = ResourceDescriptorHeap[i + 1];
    return image.Sample(SamplerDescriptorHeap[0], places[0]);
  }`);
  expect(text.match(/Binding \d/g).sort()).toEqual(["Binding 0", "Binding 0", "Binding 1"]);
});

test.each([
  [
    "marked",
    `[[vk::combinedImageSampler]] Texture2D t : register(t2);
    [[vk::combinedImageSampler]] SamplerState s : register(s2);`,
    "t.Sample(s, uv)",
    {},
  ],
  [
    "automatic",
    "Texture2D t : register(t2); SamplerState s;",
    "t.Sample(s, uv) + t.Load(0)",
    { combineSamplers: true },
  ],
  ["declared", "vk::SampledTexture2D<float4> t : register(t2);", "t.Sample(uv) + t[uv]", {}],
  ["Direct3D 9", "sampler2D t : register(s2);", "tex2D(t, uv) + tex2Dproj(t, uv.xyxy)", {}],
  ["untyped Direct3D 9", "sampler t : register(s2);", "tex2Dlod(t, uv.xyxy)", {}],
])("a %s combined sampler is one variable", (_, globals, value, resources) => {
  const options = { rules: { resources } };
  expect(bindings(pixel(globals, value), options)).toEqual({ t: 2 });
  expect(disassemble(pixel(globals, value), options)).not.toMatch(/OpTypeSampler\b|= OpSampledImage/);
});

test.each([
  ["RWTexture2D<float2>", "Rg32f"],
  ["RWTexture2D<uint>", "R32ui"],
  ["RWTexture2D<float3>", "Unknown"],
  ["RWTexture2D<min16int4>", "Rgba16i"],
  ['[[vk::image_format("r11g11b10f")]] RWTexture2D<float3>', "R11fG11fB10f"],
])("%s has the format %s, also through a parameter", (declaration, format) => {
  const type = declaration.split(" ").at(-1);
  const source = pixel(`${declaration} t; float first(${type} image) { return image[uint2(0, 0)].x; }`, "first(t)");
  expect(disassemble(source, { dialect: "dxc" }).match(/OpTypeImage .* (\w+)/g)).toEqual([
    expect.stringMatching(`${format}$`),
  ]);
});
