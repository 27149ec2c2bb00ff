import { expect, test } from "vitest";
import { link } from "../api/index.js";

const vertex = `
  void main(out float4 p : SV_Position, out float2x3 frame : TEXCOORD0, out float4 color : COLOR, out uint id : ID) {
    p = color = 0; frame = 0; id = 0;
  }`;

const linkWith = (parameters) =>
  link([{ source: `float4 main(${parameters}) : SV_Target { return 0; }` }, { source: vertex }]);

function locationsOf(parameters) {
  const { diagnostics, stages } = linkWith(parameters);
  expect(diagnostics).toEqual([]);
  return stages[0].reflection.entryPoints[0].inputs.map(({ location }) => location);
}

const errorsWith = (parameters) => linkWith(parameters).diagnostics.map(({ code, message }) => `${code}: ${message}`);

test("inputs move to the outputs with their semantics", () => {
  expect(locationsOf("uint id : id, float4 color : Color0")).toEqual([3, 2]);
});

test("an input may take one row of a matrix, or fewer components", () => {
  expect(locationsOf("float3 row : TEXCOORD1, float2 color : COLOR")).toEqual([1, 2]);
});

test("a missing input is an error", () => {
  expect(errorsWith("float4 color : COLOUR")).toEqual(["unlinked-input: the vertex shader has no output 'COLOUR'"]);
  expect(errorsWith("float d : SV_ClipDistance")).toEqual([
    "unlinked-input: the vertex shader has no output 'SV_ClipDistance'",
  ]);
});

test("so is a mistyped one", () => {
  expect(errorsWith("float id : ID")).toEqual([
    "mistyped-input: 'ID' is read as 'float', but the vertex shader writes 'uint'",
  ]);
  expect(errorsWith("float3x3 frame : TEXCOORD0")).toHaveLength(1);
});

test("so are two shaders of one stage", () => {
  const { diagnostics } = link([{ source: vertex }, { source: vertex }]);
  expect(diagnostics.map(({ message }) => message)).toEqual(["a pipeline has only one vertex shader"]);
});
