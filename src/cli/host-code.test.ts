import { expect, test } from "vitest";
import { Folder } from "../../test/support/folder.js";

const FILES = {
  "v.hlsl": '#include "frame.hlsli"\nfloat4 main(out float2 uv : UV) : SV_Position { uv = 0; return at; }',
  "p.hlsl": '#include "frame.hlsli"\nfloat4 main(float2 uv : UV) : SV_Target { return uv.x * at; }',
  "frame.hlsli": "cbuffer Frame : register(b2) { float time; float4 at; };",
};

test("--emit c writes a header, with a prefix if one is given", async () => {
  const folder = new Folder(FILES);
  await folder.run("p.hlsl --emit c --header-prefix p_ -MF p.d");
  expect(folder.text("p.h")).toContain("static_assert(offsetof(p_Frame, at) == 16");
  expect(folder.text("p.d")).toBe("p.h: p.hlsl frame.hlsli\n");
});

test("--emit js writes linked stages as one module, and its declarations", async () => {
  const folder = new Folder(FILES);
  await folder.run("-l v.hlsl p.hlsl --emit js -o lit.mjs");
  expect(folder.text("lit.mjs")).toMatch(/from "hlslang\/webgpu".*vertex: \{.*pixel: \{/s);
  expect(folder.text("lit.d.mts")).toContain("export interface Frame {");
});

test("-e may list the entry points of a file that has several pipelines", async () => {
  const folder = new Folder({
    "all.hlsl": `float4 vs() : SV_Position { return 0; }
      float4 lit() : SV_Target { return 1; } float4 dark() : SV_Target { return 0; }`,
  });
  await folder.run("all.hlsl --emit js -e vs,dark");
  expect(folder.text("all.js")).toMatch(/entryPoint: "vs".*entryPoint: "dark"/);
});
