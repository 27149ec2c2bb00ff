import { expect, test } from "vitest";
import { Folder } from "../../../test/support/folder.js";

const FILES = {
  "s/p.hlsl": '#include "a.h"\n#include "a.h"\nfloat4 main() : SV_Target { return 1; }',
  "s/a.h": "#pragma once\n#include <b.h>",
  "inc/b.h": "",
};
const run = (folder, flags) => folder.run(`-spirv -T ps_6_0 -I inc s/p.hlsl ${flags}`);

test.each([
  ["ps_5_1", "6 0"],
  ["cs_6_6", "6 6"],
  ["ps_6_10", "6 10"],
  ["lib_6_x", "6 15"],
  ["ps_6_x", ""],
  ["ps_6_11", ""],
  ["ps_3_0", ""],
])("the profile %s is the shader model '%s'", async (profile, model) => {
  const folder = new Folder({ v: "__SHADER_TARGET_MAJOR __SHADER_TARGET_MINOR" });
  const { stdout } = await folder.run(`-T ${profile} -P -Fi - v`);
  expect(stdout.replace(/^#.*/gm, "").trim()).toBe(model);
});

test.each(["-Vi", "-H"])("%s lists the includes", async (flag) => {
  expect((await run(new Folder(FILES), `${flag} -Fo o`)).stdout).toBe(
    "; Opening file [./s/a.h], stack top [0]\n; Opening file [./inc/b.h], stack top [1]\n; \n",
  );
});

test("files and targets that are not named get DXC's names", async () => {
  const folder = new Folder(FILES);
  expect((await run(folder, "-M")).stdout).toBe("s/p.hlsl: s/p.hlsl s/a.h inc/b.h\n");
  await run(folder, "-MD -Fo o");
  expect(folder.text("s/p.d")).toBe("o: s/p.hlsl s/a.h inc/b.h\n");
  await run(folder, "-P");
  expect(folder.text("s/p.i")).toContain("SV_Target");
});

test("flags that change no SPIR-V in DXC change none here", async () => {
  const folder = new Folder(FILES);
  await run(folder, "-Fo a");
  const flags =
    "-Cc -No -Qstrip_debug -Qunused-arguments -opt-select x y -ftime-trace=t -Fsh h -print-after x -skip-serialization -Wall -Oconfig=-O";
  expect(await run(folder, `${flags} -Fo b`)).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(folder.words("b")).toEqual(folder.words("a"));
});

test.each([
  ["", "far:50:1: error"],
  ["-ignore-line-directives", "e.hlsl:2:1: error"],
  ["-fdiagnostics-format=msvc", "far(50,1): error"],
])("with '%s' an error is at %s", async (flags, start) => {
  const { stderr } = await new Folder({ "e.hlsl": '#line 50 "far"\n)' }).run(`-spirv -T ps_6_0 e.hlsl ${flags}`);
  expect(stderr.slice(0, start.length)).toBe(start);
});

test.each([
  ["-Zi", ["OpLine", "DebugLine"]],
  ["-Zi -fspv-debug=line", ["OpLine"]],
  ["-fspv-debug=line -Zi", ["OpLine"]],
  ["-Zi -fspv-debug=vulkan-with-source", ["DebugLine"]],
  ["-Zi -fspv-extension=SPV_KHR_ray_query", ["OpLine"]],
])("%s gives the lines as %j", async (flags, kinds) => {
  const folder = new Folder(FILES);
  await run(folder, `${flags} -Fc o`);
  expect(["OpLine", "DebugLine"].filter((kind) => folder.text("o").includes(kind))).toEqual(kinds);
});
