import { expect, test } from "vitest";
import { Folder } from "../../test/support/folder.js";

const FILES = {
  "main.hlsl": 'typedef float Real;\n#include "shade.hlsli"\nfloat4 main() : SV_Target { return shade(); }',
  "shade.hlsli": "Real shade() { return SCALE; }",
};

test("a header is checked through its includer, with the project's flags, and nothing is written", async () => {
  const folder = new Folder(FILES);
  const failed = await folder.run("--check shade.hlsli");
  expect(failed).toMatchObject({ status: 2, stdout: "" });
  expect(failed.stderr.match(/^.*error.*/gm)).toEqual(["shade.hlsli:1:23: error: unknown name 'SCALE' [unknown-name]"]);
  expect(await folder.run("--check -DSCALE=2 shade.hlsli main.hlsl")).toEqual({ status: 0, stdout: "", stderr: "" });
  folder.write("hlslang.json", '{ "flags": "-DSCALE=2" }');
  expect((await folder.run("--check main.hlsl -o out.spv")).status).toBe(0);
  expect(folder.list()).toEqual(["hlslang.json", "main.hlsl", "shade.hlsli"]);
});

test("a build's own command line is taken as it is", async () => {
  const folder = new Folder({ ...FILES, "hlslang.json": '{ "flags": "-DSCALE=2" }' });
  expect((await folder.run("--check -T ps_6_0 -E main main.hlsl")).stderr).toContain("unknown name 'SCALE'");
  expect((await folder.run("--check -e other -DSCALE=1 main.hlsl")).stderr).toContain("missing-entry-point");
});

test("errors that show only in the finished code are reported, also as JSON", async () => {
  const folder = new Folder({ "a.hlsl": "float4 main(float x : X) : SV_Position { return ddx(x); }" });
  const [checked, compiled] = [
    await folder.run("--check --diagnostics json a.hlsl"),
    await folder.run("--diagnostics json a.hlsl -o a.spv"),
  ];
  expect(checked.status).toBe(2);
  expect(JSON.parse(checked.stderr)).toEqual(JSON.parse(compiled.stderr));
});

test.each(["--check", "--check gone.hlsl", "--check --watch main.hlsl"])("%s is refused", async (line) => {
  const { status, stderr } = await new Folder(FILES).run(line);
  expect(status).toBeGreaterThan(0);
  expect(stderr).toMatch(/^hlslang: error/);
});
