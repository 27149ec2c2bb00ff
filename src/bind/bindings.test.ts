import { describe, expect, test } from "vitest";
import { compileOk, disassemble, errorsOf, pinMessages } from "../../test/support/index.js";
import { link } from "../api/index.js";
import * as messages from "./messages.js";

const spell = ({ resources }) => resources.map(({ name, set, binding }) => `${name} ${set}:${binding}`);
const pixel = (declarations, value = "0") => `${declarations}\nfloat4 main() : SV_Target { return ${value}; }`;

function slots(source, dialect, bindings = {}) {
  return spell(compileOk(source, { dialect, rules: { bindings } }).reflection);
}

describe("DXC's rules", () => {
  test("every resource gets the first free binding, used or not", () => {
    const source = pixel("Texture2D a; Texture2D b : register(t1); SamplerState c; Texture2D d : register(space2);");
    expect(slots(source, "dxc")).toEqual(["a 0:0", "b 0:1", "c 0:2", "d 2:0"]);
  });

  test("shifts go by register letter and set, and leave attributes alone", () => {
    const source = pixel(`Texture2D a : register(t1); Texture2D b : register(t1, space1); Texture2D c;
      [[vk::binding(4)]] Texture2D d : register(t9);`);
    const shifts = [
      { of: "t", by: 20, set: 1 },
      { of: "t", by: 10, set: undefined },
    ];
    expect(slots(source, "dxc", { shifts })).toEqual(["a 0:11", "b 1:21", "c 0:0", "d 0:4"]);
    expect(slots(source, "dxc", { shifts, shiftAutomatic: true })).toContain("c 0:10");
  });

  test("flags place registers and the loose uniforms", () => {
    const registers = [{ register: "t5", space: 0, set: 2, binding: 1 }];
    const rules = { registers, globals: { set: 8, binding: 7 }, defaultSet: 0 };
    expect(slots(pixel("Texture2D a : register(t5); float b;"), "dxc", rules)).toEqual(["a 2:1", "$Globals 8:7"]);
  });

  test("an append buffer's counter follows it, and another buffer's comes last", () => {
    const source = pixel(
      "RWStructuredBuffer<uint> a; AppendStructuredBuffer<uint> b; Texture2D c;",
      "a.IncrementCounter()",
    );
    expect(slots(source, "dxc").toSorted()).toEqual(expect.arrayContaining(["a 0:0", "b 0:1", "c 0:3"]));
    const { resources } = compileOk(source, { dialect: "dxc" }).reflection;
    expect(resources.find(({ counterOf }) => counterOf === "a").binding).toBe(4);
  });

  test.each([
    ["put(a);", 3],
    ["RWStructuredBuffer<uint> alias = a; alias[0] = 1;", 3],
    ["a[0] = 1;", 2],
    ["if (false) a.IncrementCounter();", 2],
  ])("after %s a counter has binding %d", (statement, binding) => {
    const source = `RWStructuredBuffer<uint> a, b; void put(RWStructuredBuffer<uint> x) { x[0] = 1; }
      [numthreads(1, 1, 1)] void main() { ${statement} b.IncrementCounter(); }`;
    expect(slots(source, "dxc")).toContain(`b@count 0:${binding}`);
  });

  test("automatic shifts leave out counters and heaps, and move the loose uniforms even when a flag places them", () => {
    const source = `AppendStructuredBuffer<float> a; float g;
      [numthreads(1, 1, 1)] void main() { Buffer<float> h = ResourceDescriptorHeap[0]; a.Append(g + h[0]); }`;
    const shifts = Object.entries({ b: 10, t: 20, u: 30 }).map(([of, by]) => ({ of, by }));
    expect(slots(source, "dxc", { shifts, shiftAutomatic: true, globals: { set: 0, binding: 5 } })).toEqual([
      "a 0:30",
      "a@count 0:0",
      "$Globals 0:15",
      "ResourceDescriptorHeap 0:1",
    ]);
  });

  test("automatic shifts leave out subpass inputs and structs of resources", () => {
    const source = pixel("SubpassInput a; struct S { Texture2D t; }; S s; Texture2D b;");
    const rules = { shifts: [{ of: "t", by: 10 }], shiftAutomatic: true };
    expect(slots(source, "dxc", rules)).toEqual(["a 0:0", "s.t 0:1", "b 0:10"]);
  });

  test("a heap stays in set 0, and keeps the binding that a flag gives it even if it is not used", () => {
    const source = `SamplerState s;
      float4 main() : SV_Target { Texture2D t = ResourceDescriptorHeap[0]; return t.Sample(s, 0); }`;
    const rules = { defaultSet: 2, samplerHeap: { set: 2, binding: 0 } };
    expect(slots(source, "dxc", rules)).toEqual(["s 2:1", "ResourceDescriptorHeap 0:0"]);
  });

  test("a flag for a register wins over an attribute", () => {
    const registers = [{ register: "t1", space: 0, set: 2, binding: 7 }];
    expect(slots(pixel("[[vk::binding(3)]] Texture2D t : register(t1);"), "dxc", { registers })).toEqual(["t 2:7"]);
  });

  test("the parts of a struct take bindings in a row", () => {
    const declarations = "struct Pair { Texture2D t; SamplerState s; }; Texture2D a : register(t1); Pair p;";
    const text = disassemble(pixel(declarations, "p.t.Sample(p.s, 0)"), { dialect: "dxc" });
    expect(text.match(/Binding \d+/g).toSorted()).toEqual(["Binding 2", "Binding 3"]);
  });

  test("heaps come after everything else", () => {
    const source = `SamplerState s;
      float4 main() : SV_Target { Texture2D t = ResourceDescriptorHeap[3]; return t.Sample(s, 0); }`;
    expect(slots(source, "dxc").toSorted()).toEqual(["ResourceDescriptorHeap 0:1", "s 0:0"]);
  });
});

describe("glslang's rules", () => {
  test("live resources get the first free bindings, and unused ones get none", () => {
    const source = `Texture2D unused, dead, fixed : register(t0), live;
      float4 main() : SV_Target { if (false) return dead.Load(0); return live.Load(0); }`;
    expect(slots(source, "glslang")).toEqual(["dead 0:2", "fixed 0:0", "live 0:1"]);
  });

  test("shifts go by kind of resource, and move attributes too", () => {
    const declarations =
      "StructuredBuffer<float> a : register(t1); RWTexture2D<float> b; [[vk::binding(2)]] Texture2D c;";
    const source = pixel(declarations, "b[uint2(0, 0)]");
    const shifts = Object.entries({ texture: 10, image: 20, ssbo: 30, uav: 40 }).map(([of, by]) => ({ of, by }));
    expect(slots(source, "glslang", { shifts })).toEqual(["a 0:31", "b 0:20", "c 0:12"]);
    expect(slots(source, "glslang", { shifts, hlslIoMap: true })).toEqual(["a 0:11", "b 0:40", "c 0:12"]);
  });

  test("a shift for another stage does nothing", () => {
    const shifts = [
      { of: "texture", by: 5, stage: "pixel" },
      { of: "texture", by: 9, stage: "vertex" },
    ];
    expect(slots(pixel("Texture2D a : register(t1);"), "glslang", { shifts })).toEqual(["a 0:6"]);
  });
});

const COLLIDING = pixel("Texture2D t : register(t0); SamplerState s : register(s0); float u;", "t.Sample(s, u)");

test("`separateCollisions` moves the later of two to a free binding", () => {
  expect(slots(COLLIDING, "dxc", { separateCollisions: true })).toEqual(["t 0:0", "s 0:1", "$Globals 0:2"]);
});

test("under glslang's rules a collision keeps its numbers, and the warning names the flag", () => {
  const { reflection, diagnostics } = compileOk(COLLIDING, { dialect: "glslang" });
  expect(spell(reflection).slice(0, 2)).toEqual(["t 0:0", "s 0:0"]);
  expect(diagnostics[0].notes[0].message).toContain("--shift-sampler-binding N");
});

test("under DXC's rules a collision keeps its numbers, also when warnings are errors", () => {
  const { reflection, diagnostics } = compileOk(COLLIDING, { dialect: "dxc", warnings: "error" });
  expect(diagnostics[0].notes[0].message).toContain("-fvk-s-shift N 0");
  expect(spell(reflection).slice(0, 2)).toEqual(["t 0:0", "s 0:0"]);
});

test("under glslang's rules each part of a struct takes the shift of its own kind", () => {
  const source = `
    struct Material { Texture2D t; SamplerState s; };
    Material m : register(t3);
    float4 main() : SV_Target { return m.t.Sample(m.s, 0); }`;
  const shifts = [
    { of: "texture", by: 10 },
    { of: "sampler", by: 20 },
  ];
  const { reflection } = compileOk(source, { dialect: "glslang", rules: { bindings: { shifts } } });
  expect(spell(reflection)).toEqual(["m.t 0:13", "m.s 0:24"]);
});

test("a resource that only an unread static's initialiser changes gets a binding after the others", () => {
  const source = `
    RWStructuredBuffer<int> log;
    Texture2D t;
    int note() { return log[0] = 1; }
    static int unread = note();
    float4 main() : SV_Target { return t.Load(0); }`;
  expect(spell(compileOk(source, { dialect: "glslang" }).reflection)).toEqual(["log 0:1", "t 0:0"]);
});

describe("linked stages", () => {
  const vertex = "cbuffer Own { float4 a; }; cbuffer Both { float4 b; }; float4 main() : SV_Position { return a + b; }";
  const stages = (source) =>
    link([
      { source: vertex, stage: "vertex" },
      { source, stage: "pixel" },
    ]);

  test("give a shared resource one binding, and the others their own", () => {
    const result = stages(pixel("Texture2D t; cbuffer Both { float4 b; };", "b + t.Load(0)"));
    expect(result.stages.map(({ reflection }) => spell(reflection))).toEqual([
      ["Own 0:0", "Both 0:1"],
      ["t 0:2", "Both 0:1"],
    ]);
  });

  test("refuse one name for two kinds of resource", () => {
    expect(stages(pixel("Texture2D Both;", "Both.Load(0)")).diagnostics).toMatchObject([
      { code: messages.linkedResourceMismatch.code, message: "'Both' has a different type in an earlier stage" },
    ]);
  });
});

const { linkedResourceMismatch: _, ...ofOneStage } = messages;

pinMessages(ofOneStage, {
  overlappingMembers: [
    pixel("cbuffer C { float4 a : packoffset(c0); float b : packoffset(c0.y); };"),
    "'b' overlaps 'a' at byte 4 of the buffer",
  ],
  misalignedOffset: [
    pixel("cbuffer C { double a : packoffset(c0.y); };"),
    "the offset of 'a' is 4, but must be a multiple of 8",
  ],
  bufferTooLarge: [
    pixel("struct S { [[vk::offset(2000000000)]] float a; }; cbuffer C { S s[3]; };", "s[0].a"),
    "'C' takes 4 GB or more in a buffer",
  ],
  bindingOutOfRange: [
    pixel("Texture2D t : register(t1);"),
    "'t' would have set 0 and binding -4, but both must be from 0 to 4294967295",
    { rules: { bindings: { shifts: [{ of: "t", by: -5, set: undefined }] } } },
  ],
  unusualRegisterClass: [pixel("Texture2D t : register(s1);"), "'t' takes a 't' register, not 's'"],
  straddlingOffset: [
    pixel("cbuffer C { float3 v : packoffset(c0.z); };"),
    "'v' is a 'float3', which must start a register or fit inside one",
  ],
  misplacedQualifier: [
    pixel("layout(std140) StructuredBuffer<float> b;"),
    "layout(std140) can change only a whole cbuffer, tbuffer, push constant or shader record",
  ],
  badAlignment: [pixel("cbuffer C { layout(align = 12) float a; };", "a"), "the alignment 12 is not a power of 2"],
  ignoredAlignment: [
    pixel("cbuffer C { layout(align = 32) float a; };", "a"),
    "layout(align) is ignored here, as glslang ignores it; give the members offsets instead",
    { dialect: "glslang" },
  ],
  sharedConstantId: [
    pixel("[[vk::constant_id(1)]] const int a = 1; [[vk::constant_id(1)]] const int b = 2;", "a + b"),
    "'b' and 'a' share the constant id 1, so one value sets both",
    { dialect: "dxc" },
  ],
  duplicateConstantId: [
    pixel("[[vk::constant_id(1)]] const int a = 1; [[vk::constant_id(1)]] const float b = 2;"),
    "'b' and 'a' both have the constant id 1",
  ],
  wrongRegisterClass: [pixel("RWTexture2D<float> t : register(t1);"), "'t' needs a 'u' register, not 't'"],
  registerCollision: [
    pixel("Texture2D a : register(t0), b : register(t0);", "a.Load(0) + b.Load(0)"),
    "'b' and 'a' are used together, but both have binding 200 in set 0; give one another register",
  ],
  bindingCollision: [
    COLLIDING,
    "'s' and 't' are of different kinds, but both have binding 0 in set 0",
    { dialect: "glslang" },
  ],
});

test.each(["direct3d", "dxc"])("each counter of a flattened array has a binding of its own in %s", (dialect) => {
  const declarations = "RWStructuredBuffer<uint> a[2]; [[vk::counter_binding(20)]] RWStructuredBuffer<uint> b[2];";
  const counts = ["a[0]", "a[1]", "b[0]", "b[1]"].map((buffer) => `${buffer}.IncrementCounter()`).join(" + ");
  const options = { dialect, rules: { resources: { flattenArrays: true } } };
  const { resources } = compileOk(pixel(declarations, counts), options).reflection;
  const counters = resources.filter(({ counterOf }) => counterOf).map(({ binding }) => binding);
  expect(counters.sort((a, b) => a - b)).toEqual([4, 5, 20, 21]);
});

test("loose uniforms that a flag places keep their binding to themselves only if they are used", () => {
  const rules = { globals: { set: 0, binding: 0 } };
  expect(slots(pixel("float g; Texture2D t;"), "dxc", rules)).toContain("t 0:0");
  expect(slots(pixel("float g; Texture2D t;", "g"), "dxc", rules)).toContain("t 0:1");
});

test.each(["float x : register(t0);", "cbuffer C { float x[2] : register(u1); };"])("refuses %s", (declaration) => {
  expect(errorsOf(pixel(declaration)).map(({ code }) => code)).toEqual(["wrong-register-class"]);
  compileOk(pixel(declaration), { dialect: "glslang" });
});
