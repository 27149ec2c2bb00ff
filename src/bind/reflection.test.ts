import { expect, test } from "vitest";
import { compileOk } from "../../test/support/index.js";

const COMPUTE = `
  struct Particle { float3 position; float age; };
  struct Step { float seconds; uint count; };
  [[vk::push_constant]] Step Frame;
  [[vk::constant_id(7)]] const bool Wraps = true;
  RWStructuredBuffer<Particle> Particles : register(u2, space1);
  Texture2D<float> Fields[3];
  [numthreads(32, 2, 1)]
  void main(uint3 id : SV_DispatchThreadID) { if (Wraps) Particles[id.x].age += Frame.seconds; }`;

test("a compute shader's workgroup, resources and constants", () => {
  const { reflection } = compileOk(COMPUTE);
  expect(reflection.entryPoints).toMatchObject([
    { name: "main", stage: "compute", workgroupSize: [32, 2, 1], inputs: [{ builtIn: "GlobalInvocationId" }] },
  ]);
  expect(reflection.resources).toMatchObject([
    {
      name: "Particles",
      kind: "storageBuffer",
      set: 1,
      binding: 602,
      writable: true,
      used: true,
      register: "u2",
      stride: 16,
    },
    { name: "Fields", kind: "sampledImage", set: 0, binding: 0, count: 3, writable: false, used: false },
  ]);
  expect(reflection.resources[0].members[1]).toEqual({ name: "age", type: "float", offset: 12, size: 4 });
  expect(reflection.pushConstants).toMatchObject([{ name: "Frame", size: 8, members: [{ offset: 0 }, { offset: 4 }] }]);
  expect(reflection.specializationConstants).toEqual([
    { name: "Wraps", type: "bool", scalar: "bool", id: 7, default: true },
  ]);
});

test("reflection is plain JSON data", () => {
  const { reflection } = compileOk(COMPUTE);
  expect(JSON.parse(JSON.stringify(reflection))).toStrictEqual(reflection);
});

test("stage variables have their semantics, and a location or a built-in", () => {
  const source = "float4 main(float3 p : POSITION, float2 uv : TEXCOORD1) : SV_Position { return float4(p, uv.x); }";
  const [{ inputs, outputs }] = compileOk(source).reflection.entryPoints;
  expect(inputs).toMatchObject([
    { type: "float3", semantic: "POSITION", location: 0 },
    { type: "float2", semantic: "TEXCOORD1", location: 1 },
  ]);
  expect(outputs).toMatchObject([{ type: "float4", builtIn: "Position" }]);
});

test("types are described as data", () => {
  const { resources } = compileOk(`
    enum Mode : uint { A }; struct Base { bool on; };
    struct Item : Base { Mode mode : 2; int level : 5; row_major float2x3 m; half3 v[2]; };
    StructuredBuffer<Item> items;
    float4 main() : SV_Target { return items[0].v[1].x; }`).reflection;
  const scalar = (name) => ({ kind: "scalar", scalar: name, size: 4 });
  const vector = { kind: "vector", scalar: "float32", count: 3, size: 12 };
  const matrix = { kind: "matrix", scalar: "float32", rows: 2, columns: 3, rowMajor: true, stride: 12, size: 24 };
  const members = [
    { name: "on", offset: 0, type: scalar("bool") },
    { name: "mode", offset: 4, type: { ...scalar("uint32"), enum: "Mode" }, bits: { offset: 0, width: 2 } },
    { name: "level", offset: 4, type: scalar("int32"), bits: { offset: 2, width: 5 } },
    { name: "m", offset: 8, type: matrix },
    { name: "v", offset: 32, type: { kind: "array", element: vector, count: 2, stride: 12, size: 24 } },
  ];
  const element = { kind: "struct", name: "Item", size: 56, members };
  expect(resources[0].dataType).toEqual({ kind: "array", element, count: 0, stride: 56, size: 0 });
});
