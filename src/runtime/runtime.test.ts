import { expect, test } from "vitest";
import { dawnTest, deviceFor, withoutErrors } from "../../test/support/dawn.js";
import { compilePipeline } from "../api/index.js";
import { createPermutations, createShader, replaceShaders } from "./index.js";

const shaderOf = (source, options) => createShader(compilePipeline(source, options).pipeline);
const compute = (declarations, body) => `${declarations} [numthreads(1, 1, 1)] void main() { ${body} }`;

async function dispatch(device, bindings, offsets) {
  await withoutErrors(device, () => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    bindings.use(pass, offsets);
    pass.dispatchWorkgroups(1);
    pass.end();
    device.queue.submit([encoder.finish()]);
  });
}

const ITEM = `struct Inner { float2 uv; bool on; };
  struct Item { float3x3 m; float after; int2 w[2]; uint low : 3; int high : 9; row_major float2x3 r; Inner inner[2]; };`;
const item = {
  m: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  after: 10,
  w: [
    [11, -12],
    [13, 14],
  ],
  low: 5,
  high: -200,
  r: [15, 16, 17, 18, 19, 20],
  inner: [
    { uv: [21, 22], on: true },
    { uv: [23, 24], on: false },
  ],
};

dawnTest("a value survives the shader's copy between two layouts, and means what the shader reads", async () => {
  const shader = shaderOf(
    compute(
      `${ITEM} ConstantBuffer<Item> In; RWStructuredBuffer<Item> Out; AppendStructuredBuffer<float> Seen;`,
      "Out[1] = In; Seen.Append(In.m[0][1]); Seen.Append(In.r[0][1]); Seen.Append(In.high);",
    ),
  );
  const device = await deviceFor("vulkan");
  const { buffers } = shader;
  const [In, Out, Seen] = [
    buffers.In.create(device, item),
    buffers.Out.create(device, 2),
    buffers.Seen.create(device, 3),
  ];
  const count = buffers["Seen@count"].create(device, 1);
  In.write({ low: 6 });
  await dispatch(device, shader.createPipeline(device).bind({ In, Out, Seen, "Seen@count": count }));
  expect((await Out.read())[1]).toEqual({ ...item, low: 6 });
  expect([await Seen.read(), await count.read()]).toEqual([[4, 16, -200], [3]]);
});

dawnTest("overrides and dynamic offsets go by name", async () => {
  const shader = shaderOf(
    compute(
      "[[vk::constant_id(3)]] const float GAIN = 1; cbuffer Object { float x; }; RWBuffer<float> Out;",
      "Out[0] = x * GAIN;",
    ),
    { webgpu: { resources: { Object: { dynamicOffset: true } } } },
  );
  const device = await deviceFor("vulkan");
  const buffer = device.createBuffer({ size: 512, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 256, shader.buffers.Object.encode({ x: 7 }));
  const Out = shaderOf(compute("RWStructuredBuffer<float> b;", "")).buffers.b.create(device, 1);
  const pipeline = shader.createPipeline(device, { overrides: { GAIN: 3 } });
  await dispatch(device, pipeline.bind({ Object: { buffer, size: shader.buffers.Object.size }, Out }), { Object: 256 });
  expect(await Out.read()).toEqual([21]);
});

test("mistakes are named", async () => {
  const shader = shaderOf(
    compute(`${ITEM} ConstantBuffer<Item> In; RWTexture2D<float> maps[2];`, "maps[1][uint2(0, 0)] = In.after;"),
  );
  expect(() => shader.buffers.In.encode({ m: new Float32Array(12) })).toThrow("'In.m' takes 9 numbers, not 12");
  expect(() => shader.buffers.In.encode({ inner: [{}, {}, {}] })).toThrow("'In.inner' has 2 elements, not 3");
  const device = await deviceFor("null");
  const pipeline = shader.createPipeline(device);
  expect(() => pipeline.bind({ In: shader.buffers.In.create(device), maps: [] })).toThrow("the shader needs 'maps[1]'");
  expect(() => createPermutations(["A"], { 0: shader })({ A: 2 })).toThrow("there is no permutation with A=2");
});

dawnTest("an edit replaces the pipeline, unless the program relies on what has changed", async () => {
  const version = (body, type = "uint") => shaderOf(compute(`RWStructuredBuffer<${type}> Out, Spare, Other;`, body));
  const device = await deviceFor("vulkan");
  const start = () => {
    const [data, first] = [{}, version("Out[0] = 1;")];
    expect(replaceShaders(data, [first])).toBe(true);
    const [Out, Spare] = [first.buffers.Out.create(device, 1), first.buffers.Spare.create(device, [5])];
    return { data, Out, bindings: first.createPipeline(device).bind({ Out, Spare }) };
  };
  const { data, Out, bindings } = start();
  expect(replaceShaders(data, [version("Out[0] = Spare[0] + 1;")])).toBe(true);
  await dispatch(device, bindings);
  expect(await Out.read()).toEqual([6]);
  expect(replaceShaders(start().data, [version("Out[0] = Other[0];")])).toBe(false);
  expect(replaceShaders(start().data, [version("Out[0] = 1;", "float")])).toBe(false);
});

test("a name that every object inherits counts as missing unless it is given", () => {
  const members = "float2 toString; float constructor; float __proto__;";
  const { C } = shaderOf(compute(`cbuffer C { ${members} };`, "")).buffers;
  expect([...new Float32Array(C.encode({}))]).toEqual([0, 0, 0, 0]);
  expect([...new Float32Array(C.encode({ constructor: 1, ["__proto__"]: 2 }))]).toEqual([0, 0, 1, 2]);
});

test("overrides that are inherited or undefined keep their defaults, and an inherited resource is missing", async () => {
  const declarations = `[[vk::constant_id(0)]] const float valueOf = 1; [[vk::constant_id(1)]] const float gain = 1;
    RWStructuredBuffer<float> constructor;`;
  const shader = shaderOf(compute(declarations, "constructor[0] = valueOf * gain;"));
  const device = await deviceFor("null");
  const pipeline = await withoutErrors(device, () => shader.createPipeline(device, { overrides: { gain: undefined } }));
  expect(() => pipeline.bind({})).toThrow("the shader needs 'constructor'");
});

test("a write of 16-bit elements that WebGPU would drop is an error", async () => {
  const options = { rules: { language: { native16BitTypes: true } } };
  const { halves } = shaderOf(compute("StructuredBuffer<half> halves;", ""), options).buffers;
  const buffer = halves.create(await deviceFor("null"), [1, 2, 3, 4, 5]);
  expect(() => buffer.write([1, 2], 1)).toThrow("a multiple of 4 bytes");
  expect(() => buffer.write([1], 4)).not.toThrow();
});
