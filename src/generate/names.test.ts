import { expect, test } from "vitest";
import { disassemble } from "../../test/support/index.js";

const pixel = (declarations, value = "0") =>
  `${declarations}\nfloat4 main(float2 uv : TexCoord1) : SV_Target { return ${value}; }`;
const reflecting = (dialect) => ({ dialect, keepBindings: true, rules: { code: { reflectionDecorations: true } } });

test.each([
  ["StructuredBuffer<float4>", "type.StructuredBuffer.v4float", "structuredbuffer:<float4>"],
  [
    "StructuredBuffer<row_major float2x3>",
    "type.StructuredBuffer.mat2v3float",
    "structuredbuffer:<row_major float2x3>",
  ],
  ["RWStructuredBuffer<N::Q>", "type.RWStructuredBuffer.Q", "rwstructuredbuffer:<N::Q>"],
  ["AppendStructuredBuffer<Color>", "counter.var.r", "appendstructuredbuffer:<Color>"],
  ["Texture2DArray", "type.2d.image.array", "texture2darray"],
  ["RWTexture3D<unorm float4>", "type.3d.image", "rwtexture3d:<unorm float4>"],
  ["Texture2DMS<uint, 4>", "type.2d.image", "texture2dms:<uint,4>"],
  ["SamplerState", "type.sampler", undefined],
])("%s has DXC's name and type string", (type, name, userType) => {
  const text = disassemble(
    pixel(`namespace N { struct Q { float x; }; } typedef float3 Color; ${type} r;`),
    reflecting("dxc"),
  );
  expect(text).toContain(`"${name}"`);
  expect(text.match(/UserTypeGOOGLE "(.*)"/)?.[1]).toBe(userType);
});

test("glslang's semantics are in upper case", () => {
  expect(disassemble(pixel("", "uv.x"), reflecting("glslang"))).toContain('"TEXCOORD1"');
  expect(disassemble(pixel("", "uv.x"), reflecting("dxc"))).toContain('"TexCoord1"');
});

test("a texture of a minimum precision is relaxed", () => {
  expect(disassemble(pixel("Texture2D<min16float4> t;", "t[uv]"))).toMatch(/OpDecorate %t\w* RelaxedPrecision/);
  expect(disassemble(pixel("Texture2D<min16float4> t;", "t[uv]"))).toMatch(
    /(%\w+) RelaxedPrecision.*\1 = OpImageFetch/s,
  );
});

test("DXC's unoptimized code keeps unused resources", () => {
  const source = pixel("Texture2D unused;");
  expect(disassemble(source, { dialect: "dxc", optimization: "legal" })).toContain('"unused"');
  expect(disassemble(source, { dialect: "dxc" })).not.toContain('"unused"');
});
