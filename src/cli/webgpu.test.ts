import { expect, test } from "vitest";
import { Folder } from "../../test/support/folder.js";

const FILES = {
  "c.hlsl": `RWTexture2D<float4> image; StructuredBuffer<float4> colors;
    [numthreads(8, 8, 1)] void main(uint2 id : SV_DispatchThreadID) { image[id] = colors[id.x]; }`,
};

test("flags set a resource's options, and turn the bounds checks off", async () => {
  const folder = new Folder(FILES);
  const flags = "--resource image:format=rgba16float --no-bounds-checks --resource colors:dynamicOffset";
  expect(await folder.run(`c.hlsl -o c.wgsl --reflect c.json ${flags}`)).toMatchObject({ status: 0, stderr: "" });
  expect(folder.text("c.wgsl")).not.toContain("arrayLength");
  expect(JSON.parse(folder.text("c.json")).webgpu.bindings).toMatchObject([
    { storageTexture: { format: "rgba16float" } },
    { buffer: { hasDynamicOffset: true } },
  ]);
});

test.each([
  ["image", "'--resource' takes NAME:OPTION=VALUE"],
  ["image:format=rgba8uint", "cannot set 'format' of 'image': 'rgba8uint' does not hold its element type"],
])("--resource %s is refused", async (text, message) => {
  expect((await new Folder(FILES).run(`c.hlsl -o c.wgsl --resource ${text}`)).stderr).toContain(message);
});
