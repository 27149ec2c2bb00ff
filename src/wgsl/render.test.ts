import { describe, expect } from "vitest";
import { dawnTest, renderWgsl } from "../../test/support/dawn.js";

// The triangle covers a target of 4 by 4 pixels, with `uv` from 0 at its top left to 1 at its bottom right.
const shader = (order, color) => `
  cbuffer View { ${order} float4x4 toClip; float2 weights[2]; };
  cbuffer Paint { float3 unused; float gain; }; Texture2D image; SamplerState nearest;
  struct Varyings {
    float4 position : SV_Position; float2 uv : UV; noperspective float2 flatUv : FLAT; nointerpolation int id : ID;
  };
  Varyings vs(uint id : SV_VertexID) {
    Varyings v;
    v.uv = v.flatUv = 2 * uint2(id & 1, id >> 1);
    v.position = mul(toClip, float4(v.uv, 0, 1)) * weights[id & 1].x;
    v.id = id + 7;
    return v;
  }
  float4 ps(Varyings v) : SV_Target { ${color} }`;

const ROWS = [
  [2, 0, 0, -1],
  [0, -2, 0, 1],
  [0, 0, 0, 0.25],
  [0, 0, 0, 1],
];
const COLUMNS = ROWS.map((_, i) => ROWS.map((row) => row[i]));

/** `w` is that of the second vertex. */
async function render(color, options, { order = "column_major", w = 1 } = {}) {
  const matrix = (order === "row_major" ? ROWS : COLUMNS).flat();
  const data = {
    View: new Float32Array([...matrix, 1, 0, 0, 0, w, 0, 0, 0]),
    Paint: new Float32Array([0, 0, 0, 255]),
    image: { format: "rgba8unorm", size: [2, 2], texels: Uint8Array.from({ length: 16 }, (_, i) => i) },
    nearest: {},
  };
  return await renderWgsl(shader(order, color), data, 4, options);
}

const pixels = (color) =>
  [0, 1, 2, 3].map((y) => [0, 1, 2, 3].map((x) => color(x, y).map((value) => expect.closeTo(value, 3))));
const centre = (at) => (at + 0.5) / 4;

dawnTest.each([
  ["direct3d", (inverse) => 1 / inverse],
  ["dxc", (inverse) => inverse],
])("SV_Position.w under %s's rules", async (dialect, expected) => {
  const image = await render("return v.position.w * gain / 255;", { dialect }, { w: 3 });
  expect(image).toEqual(pixels((x) => new Array(4).fill(expected(1 - centre(x) / 2 + centre(x) / 6))));
});

describe.each(["direct3d", "dxc", "glslang"])("under %s's rules", (dialect) => {
  dawnTest.each(["column_major", "row_major"])("a %s matrix places the triangle", async (order) => {
    const image = await render("return float4(v.uv, v.position.z, v.id) + gain - 255;", { dialect }, { order });
    expect(image).toEqual(pixels((x, y) => [centre(x), centre(y), 0.25, 7]));
  });

  dawnTest("only noperspective inputs ignore w", async () => {
    const image = await render("return float4(v.uv.x, v.flatUv.x, v.position.xy) * gain / 255;", { dialect }, { w: 3 });
    const corrected = (u) => u / 3 / (1 - u / 2 + u / 6);
    expect(image).toEqual(pixels((x, y) => [corrected(centre(x)), centre(x), x + 0.5, y + 0.5]));
  });

  dawnTest("a texture is sampled, next to pixels that are discarded", async () => {
    const color = "clip(v.position.x - 1); return image.Sample(nearest, v.uv) * gain + ddx(v.position.x);";
    const texel = (x, y) => [1, 2, 3, 4].map((channel) => 8 * (y >> 1) + 4 * (x >> 1) + channel);
    expect(await render(color, { dialect })).toEqual(pixels((x, y) => (x === 0 ? [0, 0, 0, 0] : texel(x, y))));
  });
});
