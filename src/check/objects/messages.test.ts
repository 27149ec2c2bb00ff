import { expect, test } from "vitest";
import { compileOk, errorsOf, pinMessages } from "../../../test/support/index.js";
import * as messages from "./messages.js";

const pixel = (globals, body) => `${globals}\nfloat4 main() : SV_Target { ${body}; return 0; }`;
const TEXTURE = "Texture2D t; SamplerState s;";

pinMessages(messages, {
  badElement: [
    pixel("Texture2D<float3x3> t;", ""),
    "'Texture2D' cannot hold 'float3x3': a texel has one to four components",
  ],
  unknownMethod: [pixel(TEXTURE, "t.Sampel(s, 0)"), "'Texture2D<float4>' has no method 'Sampel'"],
  argumentCount: [pixel(TEXTURE, "t.Sample(s)"), "'Sample' takes 2 to 5 arguments here, not 1"],
  badArgument: [
    pixel(TEXTURE, "t.SampleCmp(s, 0, 0)"),
    "'SampleCmp' needs a 'SamplerComparisonState', not 'SamplerState'",
  ],
});

test.each([
  ["a write to a texture", TEXTURE, "t[int2(0, 0)] = 1", "not-assignable"],
  ["a write to a structured buffer", "StructuredBuffer<int> b;", "b[0] = 1", "not-assignable"],
  ["a store to a read-only byte-address buffer", "ByteAddressBuffer b;", "b.Store(0, 1)", "unknown-method"],
  ["a load from a cube", "TextureCube t;", "t.Load(0)", "unknown-method"],
  ["sampling a writable texture", "RWTexture2D<float> t; SamplerState s;", "t.Sample(s, 0)", "unknown-method"],
  ["mips of a multisampled texture", "Texture2DMS<float> t;", "t.mips[0][int2(0, 0)]", "unknown-member"],
  ["consuming from an append buffer", "AppendStructuredBuffer<int> b;", "b.Consume()", "unknown-method"],
  ["a size written to a constant", TEXTURE, "uint w; t.GetDimensions(w, 2)", "not-assignable"],
  ["a template argument to Sample", TEXTURE, "t.Sample<float>(s, 0)", "not-template"],
  ["a buffer of resources", "StructuredBuffer<Texture2D> b;", "", "bad-element-type"],
  ["a constant buffer of a vector", "ConstantBuffer<float4> b;", "", "bad-element-type"],
  ["a texel of mixed scalars", "struct T { int a; float b; }; Texture2D<T> t;", "", "bad-element-type"],
  ["a structured buffer without a type", "StructuredBuffer b;", "", "template-arguments"],
  ["a texture of another dimension", TEXTURE, "Texture3D u = t", "no-conversion"],
])("rejects %s", (_, globals, body, code) => {
  expect(errorsOf(pixel(globals, body)).map((error) => error.code)).toEqual([code]);
});

test.each(["-1", "4294967295"])("the constant subscript %s is unsigned", (index) => {
  expect(compileOk(pixel("RWStructuredBuffer<int> b;", `b[${index}] = 1`)).diagnostics).toEqual([]);
});
