import { describe, expect, test } from "vitest";
import { compileOk, disassemble, errorsOf, gpuTest, pinMessages, runCompute } from "../../test/support/index.js";
import { DecodedModule } from "../dump/decode.js";
import * as messages from "./messages.js";

const compute = (body, declarations = "") =>
  `RWStructuredBuffer<int> Out; ${declarations}\n[numthreads(1, 1, 1)] void main() {\n${body} }`;
const count = (text, op) => text.match(new RegExp(`\\b${op}\\b`, "g"))?.length ?? 0;
const declared = (source, options = {}) =>
  Array.from(disassemble(source, options).matchAll(/Op(?:Capability|Extension) "?(\w+)/g), (match) => match[1]);

test("ids are dense, and nothing unused is declared", () => {
  const { spirv } = compileOk(compute("float unused = sin(1.5); Out[0] = 1;", "Texture2D Unused;"));
  const bound = spirv[3];
  expect(new DecodedModule(spirv).definitions.filter(Boolean).length).toBe(bound - 1);
  expect(disassemble(spirv)).not.toMatch(/OpTypeFloat|OpTypeImage|OpExtInstImport/);
});

test("an interface lists resources only from SPIR-V 1.4 on", () => {
  const entry = (target) => /OpEntryPoint.*/.exec(disassemble(compute("Out[0] = 1;"), { target }))[0];
  expect(entry("vulkan1.1")).not.toContain("%Out");
  expect(entry("vulkan1.2")).toContain("%Out");
});

test("each entry point of a library lists what it uses", () => {
  const source = `RWBuffer<int> A, B;
    [shader("compute")] [numthreads(1, 1, 1)] void first() { A[0] = 1; }
    [shader("compute")] [numthreads(1, 1, 1)] void second() { B[0] = 1; }`;
  const text = disassemble(source, { stage: "library", target: "vulkan1.2" });
  expect(text.match(/(?<=OpEntryPoint GLCompute \S+ ).*/g)).toEqual(['"first" %A', '"second" %B']);
});

test("functions are exported only where the target allows it", () => {
  const source = `export float twice(float x) { return 2 * x; }
    [shader("compute")] [numthreads(1, 1, 1)] void main() {}`;
  expect(disassemble(source, { stage: "library", target: "universal1.5" })).toContain(
    'LinkageAttributes "twice" Export',
  );
  expect(disassemble(source, { stage: "library" })).not.toContain("Linkage");
});

describe("control flow", () => {
  test("a counted loop has its test in its header, and steps in its body", () => {
    const text = disassemble(compute("for (int i = 0; i < Out[0]; i++) Out[i + 1] = i;"));
    expect(["OpLabel", "OpPhi", "OpBranch", "OpBranchConditional"].map((op) => count(text, op))).toEqual([4, 1, 2, 1]);
  });

  test("a conditional break needs no merge block", () => {
    const text = disassemble(compute("for (int i = 0; i < Out[0]; i++) { if (Out[i] == 3) break; Out[i] = 1; }"));
    expect(count(text, "OpSelectionMerge")).toBe(0);
  });

  test("a loop that ends in a negated test is one block", () => {
    const text = disassemble(compute("bool done; do { done = Out[Out[0]++] > 3; } while (!done);"));
    expect(count(text, "OpLabel")).toBe(3);
  });

  const MAZE = compute(`
    int sum = 0;
    for (int i = 0; i < Out[0]; i++) {
      switch (i % 5) {
        case 0: sum += 1;
        default: sum *= 2;
        case 2: sum += 3; break;
        case 3: continue;
        case 4: break;
      }
      if (sum > 200) break;
      int j = 0;
      do { sum += j; } while (++j < i);
    }
    Out[1] = sum;`);

  gpuTest.each(["legal", "speed"])("fallthrough, continue and break carry their values (%s)", (optimization) => {
    expect(runCompute(MAZE, { Out: Int32Array.of(7, 0) }, { optimization }).Out[1]).toBe(140);
  });
});

describe("capabilities and extensions", () => {
  test("a plain shader needs only Shader", () => expect(declared(compute("Out[0] = 1;"))).toEqual(["Shader"]));

  test("code that is removed needs nothing", () => {
    expect(declared(compute("double unused = Out[1]; Out[0] = 1;"))).toEqual(["Shader"]);
  });

  test("an extension that the target has built in is left out", () => {
    const source =
      "Texture2D All[]; float4 main(uint i : I) : SV_Target { return All[NonUniformResourceIndex(i)].Load(0); }";
    const capabilities = [
      "Shader",
      "ShaderNonUniform",
      "RuntimeDescriptorArray",
      "SampledImageArrayNonUniformIndexing",
    ];
    expect(declared(source)).toEqual([...capabilities, "SPV_EXT_descriptor_indexing"]);
    expect(declared(source, { target: "vulkan1.2" })).toEqual(capabilities);
  });

  test("the combined image that is sampled is marked non-uniform", () => {
    const text = disassemble(`Texture2D All[4]; SamplerState S;
      float4 main(uint i : I) : SV_Target { return All[NonUniformResourceIndex(i)].Sample(S, 0); }`);
    expect(text).toContain(`OpDecorate ${/(%\w+) = OpSampledImage/.exec(text)[1]} NonUniform`);
  });

  test("16-bit data needs the access for its kind of buffer", () => {
    const options = { target: "vulkan1.1", rules: { language: { native16BitTypes: true } } };
    expect(declared(compute("Out[0] = h;", "half h;"), options)).toEqual([
      "Shader",
      "Float16",
      "UniformAndStorageBuffer16BitAccess",
    ]);
  });

  test("a layer needs what its stage and target call for", () => {
    const source = "float4 main(out uint layer : SV_RenderTargetArrayIndex) : SV_Position { layer = 1; return 0; }";
    expect(declared(source)).toEqual(["Shader", "ShaderViewportIndexLayerEXT", "SPV_EXT_shader_viewport_index_layer"]);
    expect(declared(source, { target: "vulkan1.2" })).toEqual(["Shader", "ShaderLayer"]);
  });

  test("a feature that the target lacks is reported once, at its line", () => {
    const source = compute("Out[0] = 1;\nOut[1] = WaveActiveSum(Out[2]);\nOut[3] = WaveReadLaneFirst(Out[4]);");
    expect(errorsOf(source)).toMatchObject([{ code: "target-too-old", line: 4 }]);
  });
});

test("a workgroup size may be a specialization constant on any target", () => {
  const source = "[[vk::constant_id(0)]] const int Width = 8; [numthreads(Width, 2, 1)] void main() {}";
  expect(disassemble(source)).toContain("BuiltIn WorkgroupSize");
  expect(disassemble(source, { target: "vulkan1.3" })).toMatch(/OpExecutionModeId %main LocalSizeId %Width/);
});

pinMessages(messages, {
  variableConstant: [
    `[[vk::ext_instruction(44)]] uint2 pair(uint x, uint y);
     [numthreads(1, 1, 1)] void main(uint n : SV_GroupIndex) { pair(n, 1); }`,
    "an instruction that declares a constant can only take constants",
  ],
  atomicFormat: [
    '[[vk::image_format("r16ui")]] RWBuffer<uint> b; [numthreads(1, 1, 1)] void main() { InterlockedAdd(b[0], 1); }',
    "an atomic operation needs an image whose format is one channel of 32 or 64 bits",
  ],
  targetTooOld: [
    compute("Out[0] = WaveGetLaneIndex();"),
    "the target lacks wave operations; pass -fspv-target-env=vulkan1.1 (or --target-env vulkan1.1)",
  ],
  extensionNotAllowed: [
    "float4 main(uint view : SV_ViewID) : SV_Position { return view; }",
    "this needs an extension that is not among those allowed; pass -fspv-extension=SPV_KHR_multiview",
    { extensions: [] },
  ],
  exportsNeedLinkage: [
    "export float twice(float x) { return 2 * x; }",
    "Vulkan takes no module without an entry point; pass -fspv-target-env=universal1.5 to export functions",
    { stage: "library" },
  ],
  severalPushConstants: [
    compute("Out[0] = a.n + b.n;", "struct S { int n; }; [[vk::push_constant]] S a; [[vk::push_constant]] S b;"),
    "'main' uses a second block of push constants, but Vulkan allows only one",
  ],
  spirvLimit: [
    compute("Out[0] = m0;", `cbuffer C { ${Array.from({ length: 16384 }, (_, i) => `int m${i};`).join("")} };`),
    "past SPIR-V's limit on members of a struct, which is 16383",
  ],
});

test("a counter is declared before the buffer whose decoration names it", () => {
  const source = `
    RWStructuredBuffer<uint> lists[2];
    [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { lists[i][0] = 1; lists[i].IncrementCounter(); }`;
  const text = disassemble(source, { rules: { code: { reflectionDecorations: true } } });
  expect(text).toMatch(/%counter_var_lists = OpVariable.*%lists = OpVariable/s);
});

test("before Vulkan 1.3, a specialized workgroup size cannot share a module with another", () => {
  const source = `
    [[vk::constant_id(0)]] const uint WIDTH = 4;
    [shader("compute")] [numthreads(WIDTH, 1, 1)] void wide() {}
    [shader("compute")] [numthreads(2, 1, 1)] void narrow() {}`;
  expect(errorsOf(source, { target: "vulkan1.2" })).toHaveLength(1);
  expect(disassemble(source, { target: "vulkan1.3" })).toMatch(/%wide LocalSizeId.*%narrow LocalSize 2 1 1/s);
});

test("IsHelperLane allows its own extension", () => {
  const source = "float4 main() : SV_Target { return IsHelperLane(); }";
  expect(disassemble(source, { extensions: ["KHR"] })).toContain("SPV_EXT_demote_to_helper_invocation");
});
