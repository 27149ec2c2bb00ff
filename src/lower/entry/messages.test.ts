import { expect, test } from "vitest";
import { errorsOf, pinMessages } from "../../../test/support/index.js";
import * as messages from "./messages.js";

const pixel = (parameters) => `float4 main(${parameters}) : SV_Target { return 0; }`;
const hull = (constants, name = "constants") => `
  struct Point { float3 where : WHERE; };
  void constants(${constants}) {}
  [outputcontrolpoints(3)] [patchconstantfunc("${name}")] Point main() { return (Point)0; }`;

// src/api/linked-pipeline.test.ts has the one that only a pipeline gives.
const { ambiguousPipeline: _, ...ofOneEntryPoint } = messages;

pinMessages(ofOneEntryPoint, {
  missingEntryPoint: [
    "void helper() {} void blur() { helper(); }",
    "there is no entry point 'main'; name one of 'blur', 'helper' with -e (or DXC's -E)",
  ],
  ambiguousEntryPoint: ["void main() {} void main(int a) {}", "the entry point 'main' is overloaded"],
  emptyLibrary: ["void f() {}", `a library needs a function marked [shader("...")] or 'export'`, { stage: "library" }],
  unknownStage: [
    "void main() {}",
    `cannot tell the stage of 'main'; add [shader("pixel")], or pass -S frag (or DXC's -T ps_6_0)`,
  ],
  wrongStage: [
    "groupshared float g; float main() : SV_Target { return g; }",
    "'groupshared' cannot be used in a pixel shader",
  ],
  stageNeeds: ["void main() {}", "an amplification shader needs [numthreads]", { stage: "amplification" }],
  attributeWord: ['[domain("triangle")] void main() {}', "[domain] takes one of 'tri', 'quad', 'isoline'"],
  attributeNumber: ["[numthreads(0, 1, 1)] void main() {}", "[numthreads] takes whole numbers from 1 to 65535"],
  waveSizeIgnored: [
    "[WaveSize(32)] [numthreads(1, 1, 1)] void main() {}",
    "[WaveSize] is ignored; ask for a subgroup size when you create the pipeline",
  ],
  conflictingPromises: [
    "[[vk::depth_unchanged]] float main() : SV_DepthLessEqual { return 1; }",
    "the entry point makes two promises about how it changes the depth",
  ],
  sharedInput: [
    `[shader("vertex")] float4 a() : SV_Position { return WaveGetLaneIndex(); }
    [shader("pixel")] float4 b() : SV_Target { return WaveGetLaneIndex(); }`,
    "a library's vertex and pixel shaders cannot both use this; compile them one at a time",
  ],
  misplacedComponent: [
    pixel("[[vk::component(2)]] float3 a : A"),
    "'float3' cannot start at component 2 of a location",
  ],
  missingSemantic: [pixel("float2 uv"), "the input 'uv' needs a semantic"],
  duplicateSemantic: [pixel("float a : A, float b : A"), "two inputs have the semantic 'A'"],
  extraOutput: [
    "float4 main() : SV_Target8 { return 0; }",
    "'SV_Target8' cannot be written: a pixel shader has only targets 0 to 7",
  ],
  unknownSystemValue: [pixel("float4 p : SV_Positon"), "unknown system value 'SV_Positon'"],
  suspectSemantic: [
    pixel("float4 p : SV_Positon"),
    "'SV_Positon' is not a system value, so it is passed as ordinary data",
    { dialect: "glslang" },
  ],
  misplacedSemantic: [pixel("float d : SV_Depth"), "'SV_Depth' cannot stand here among the inputs of a pixel shader"],
  systemValueType: [pixel("float2x2 p : SV_Position"), "'SV_Position' cannot have the type 'float2x2'; it is 'float4'"],
  stageVariableType: [
    pixel("InputPatch<float, 3> p : P"),
    "'p' of a pixel shader cannot have the type 'InputPatch<float, 3>'",
  ],
  notPerVertex: [
    "[maxvertexcount(1)] void main(point float a[1] : A, float b : B) {}",
    "'b' of a geometry shader must be a system value, or given for each vertex",
  ],
  overlappingLocation: [
    pixel("[[vk::location(0)]] float2x2 a : A, [[vk::location(1)]] float b : B"),
    "two inputs use location 1",
  ],
  primitiveSize: [
    "[maxvertexcount(1)] void main(line float a[3] : A) {}",
    "'a' has 3 elements, but its primitive has 2 vertices",
  ],
  meshParameter: [
    "float4 main(in primitives float4 c : C) : SV_Target { return c; }",
    "'c' has a modifier of a mesh shader's parameters, but this is a pixel shader",
  ],
  missingPatchFunction: [hull("", "constant"), "no patch constant function named 'constant'"],
  patchMismatch: [
    hull("OutputPatch<Point, 4> points"),
    "'OutputPatch<Point, 4>' does not match the hull shader's control points, 'Point[3]'",
  ],
});

test("a misspelt system value gets a suggestion", () => {
  expect(errorsOf(pixel("float d : SV_ClipDistence1"))[0].suggestion).toBe("SV_ClipDistance1");
});

test.each(["dxc", "glslang"])("a second depth output is an error under the rules of %s", (dialect) => {
  const source = "float main(out float near : SV_DepthLessEqual) : SV_Depth { near = 0; return 1; }";
  expect(errorsOf(source, { dialect }).map(({ message }) => message)).toEqual([
    "'SV_DepthLessEqual' cannot be written: a pixel shader has only one depth output",
  ]);
});

test("an array of targets may reach the last one, but not pass it", () => {
  const source = (first) => `void main(out float4 colors[4] : SV_Target${first}) { colors = (float4[4])0; }`;
  expect(errorsOf(source(4))).toEqual([]);
  expect(errorsOf(source(5))[0].code).toBe("extra-output");
});
