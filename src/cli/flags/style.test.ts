import { expect, test } from "vitest";
import { Folder } from "../../../test/support/folder.js";

const PIXEL = `Texture2D t : register(t0); SamplerState s : register(s0);
float4 main(float2 uv : UV) : SV_Target { return t.Sample(s, uv); }`;

async function sharesBinding(flags) {
  const folder = new Folder({ "p.frag": PIXEL });
  expect((await folder.run(`${flags} p.frag --reflect r.json`)).status).toBe(0);
  const [texture, sampler] = JSON.parse(folder.text("r.json")).resources;
  return texture.binding === sampler.binding;
}

test.each([
  "--quiet",
  "-Fh x.h",
  "-Zpr",
  "-fvk-use-dx-layout",
  "-E main -D A=1 -Fo x.spv",
  "--quiet -Fh x.h -mfmt=c -S frag -o x.inc",
  "-H -i --iy --amb",
  "-Od -nologo",
  "-spirv -T ps_6_0 --dialect direct3d",
])("'%s' keeps Direct3D's meaning", async (flags) => expect(await sharesBinding(flags)).toBe(false));

test.each([
  "-spirv",
  "-T ps_6_0",
  "-D",
  "-V",
  "--target-env vulkan1.1",
  "-x hlsl",
  "-fshader-stage=frag",
  "--dialect dxc",
])("'%s' selects a peer's conventions", async (flags) => expect(await sharesBinding(flags)).toBe(true));

test.each([
  ["-E", "[1]"],
  ["-spirv -P -Fi -", "[1]"],
  ["-D -E -S frag", "[]"],
  ["-x hlsl -E", "[]"],
])("with '%s' a bare -DA gives %s", async (flags, expected) => {
  const { stdout } = await new Folder({ "a.hlsl": "[A]" }).run(`${flags} -DA a.hlsl`);
  expect(stdout.replace(/^#.*|\s/gm, "")).toBe(expected);
});

test.each([
  ["-x hlsl", "pixel"],
  ["", "pixel"],
  ["-fshader-stage=vert", "vertex"],
  ["-x hlsl -DOTHER", "compute"],
])("with '%s', #pragma shader_stage gives a %s shader", async (flags, stage) => {
  const source = `#ifdef OTHER
#pragma shader_stage(compute)
#else
#pragma shader_stage(fragment)
#endif
[numthreads(1, 1, 1)] void main() {}`;
  const folder = new Folder({ "a.geom": flags.includes("OTHER") ? source : source.replace(/\[.*\]/, "") });
  await folder.run(`${flags} a.geom --reflect r.json`);
  expect(JSON.parse(folder.text("r.json")).entryPoints[0].stage).toBe(stage);
});

test("a second entry point is refused, or with a peer's flags is the one that counts", async () => {
  const folder = new Folder({ "p.frag": PIXEL });
  expect(await folder.run("p.frag -e other -e main")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not both"),
  });
  const { status, stderr } = await folder.run("-V p.frag -e other -e main");
  expect([status, stderr.split("\n")[0]]).toEqual([
    0,
    "hlslang: warning: only the last entry point is compiled, not 'other'",
  ]);
});
