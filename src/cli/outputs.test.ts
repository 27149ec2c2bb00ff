import { spawnSync } from "node:child_process";
import { cpSync, existsSync, linkSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Folder, PROGRAM } from "../../test/support/folder.js";

const PIXEL = "float4 main() : SV_Target { return 1; }";
const VERTEX = "float4 main() : SV_Position { return 1; }";
const inShell = (folder, line) =>
  spawnSync("sh", ["-c", `"${process.execPath}" "${PROGRAM}" ${line}`], { cwd: folder.path, encoding: "utf8" });
const database = (...lines) => JSON.stringify(lines.map((line) => ({ directory: ".", command: `hlslang ${line}` })));

describe("standard output", () => {
  test.skipIf(!existsSync("/dev/full")).each(["p.hlsl -o -", "p.hlsl -E", "--version"])(
    "%s fails if it is full",
    (line) => {
      const { status, stderr } = inShell(new Folder({ "p.hlsl": PIXEL }), `${line} >/dev/full`);
      expect([status, stderr]).toEqual([2, "hlslang: error: cannot write standard output: no space left on device\n"]);
    },
  );

  test.each(["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/5 5>>log", "link >>log"])(
    "-o %s adds to the log",
    (end) => {
      const folder = new Folder({ "p.hlsl": PIXEL, log: "earlier\n" });
      symlinkSync("/dev/stdout", join(folder.path, "link"));
      expect(inShell(folder, `p.hlsl --emit wgsl -o ${end}`).status).toBe(0);
      expect(folder.text("log")).toMatch(/^earlier\n.*@fragment/s);
    },
  );
});

describe("a file that two jobs name", () => {
  const files = { "a/s.hlsl": PIXEL, "b/s.hlsl": PIXEL, "v.hlsl": VERTEX };

  test.each([
    ["a/s.hlsl b/s.hlsl", "s.spv"],
    ["a/s.hlsl v.hlsl --reflect r.json", "r.json"],
    ["a/s.hlsl v.hlsl --depfile d", "d"],
    ["a/s.hlsl -DN={1,2} --reflect r.json", "r.json"],
    ["a/s.hlsl -DM={1,11} -DN={1,11} -o {M}{N}.spv", "111.spv"],
    ["a/s.hlsl v.hlsl b/s.hlsl -o {stage}.spv", "frag.spv"],
    ["--batch db.json", "linked/x.spv"],
  ])("'%s' is refused before anything is written", async (line, name) => {
    const folder = new Folder({
      ...files,
      "db.json": database("v.hlsl", "v.hlsl -o a/x.spv", "v.hlsl -o linked/x.spv"),
    });
    symlinkSync("a", join(folder.path, "linked"));
    const before = [folder.list(), folder.list("a")];
    const { status, stderr } = await folder.run(line);
    expect([status, folder.list(), folder.list("a")]).toEqual([1, ...before]);
    expect(stderr).toContain(`would both write '${name}'`);
  });

  test.each(["a/s.hlsl v.hlsl -o {stage}.spv", "a/s.hlsl v.hlsl --reflect /dev/null"])(
    "'%s' is not one",
    async (line) => {
      expect(await new Folder(files).run(line)).toMatchObject({ status: 0, stderr: "" });
    },
  );
});

test.each([
  "p.hlsl -o h.h",
  "p.hlsl --reflect ./h.h",
  "p.hlsl -E -o h.h",
  "link.hlsl -o p.hlsl",
  "p.hlsl -o link.hlsl",
  "p.hlsl --depfile hard.hlsl",
  "@flags -o flags",
  "--batch db.json",
  "--batch self.json",
])("'%s' replaces no file that was read", async (line) => {
  const files = {
    "p.hlsl": `#include "h.h"\n${PIXEL}`,
    "h.h": "// kept",
    "q.hlsl": PIXEL,
    flags: "p.hlsl",
    "db.json": database("p.hlsl -o q.hlsl", "q.hlsl"),
    "self.json": database("p.hlsl -o self.json"),
  };
  const folder = new Folder(files);
  symlinkSync("p.hlsl", join(folder.path, "link.hlsl"));
  linkSync(join(folder.path, "p.hlsl"), join(folder.path, "hard.hlsl"));
  const before = folder.list();
  expect((await folder.run(line)).stderr).toContain("would overwrite");
  expect(folder.list()).toEqual(before);
  for (const [name, text] of Object.entries(files)) expect(folder.text(name)).toBe(text);
});

test("a name that ends in .wgsl gets WGSL, unless --emit says otherwise", async () => {
  const folder = new Folder({ "p.hlsl": PIXEL });
  await folder.run("p.hlsl -o a.wgsl");
  await folder.run("p.hlsl -o b.wgsl --emit spirv");
  expect([folder.text("a.wgsl").includes("@fragment"), folder.words("b.wgsl")[0]]).toEqual([true, 0x07230203]);
});

test("a damaged or unreadable code cache does not stop a run", () => {
  const folder = new Folder({ "p.hlsl": PIXEL });
  const filter = (path) => !/\.cache$|\/(types|plugin)$/.test(path);
  cpSync(dirname(PROGRAM), join(folder.path, "dist"), { recursive: true, filter });
  const run = () => spawnSync(process.execPath, ["dist/hlslang.cjs", "p.hlsl"], { cwd: folder.path }).status;
  expect(run()).toBe(0);
  const cache = `dist/${folder.list("dist").find((name) => name.endsWith(".cache"))}`;
  const damaged = readFileSync(join(folder.path, cache)).fill(0, 40_960, 45_056);
  folder.write(cache, damaged);
  expect(run()).toBe(0);
  expect(readFileSync(join(folder.path, cache)).equals(damaged)).toBe(false);
  spawnSync("rm", [cache], { cwd: folder.path });
  mkdirSync(join(folder.path, cache));
  expect(run()).toBe(0);
});

test("two outputs of one job may not meet through a linked folder", async () => {
  const folder = new Folder({ "a/p.hlsl": PIXEL });
  symlinkSync("a", join(folder.path, "linked"));
  const { stderr } = await folder.run("a/p.hlsl -o a/x --reflect linked/x");
  expect(stderr).toBe("hlslang: error: two outputs would go to 'linked/x'\n");
  expect(existsSync(join(folder.path, "a/x"))).toBe(false);
});

test("an output may not replace a header that only another job includes", async () => {
  const folder = new Folder({
    "v.hlsl": VERTEX,
    "p.hlsl": '#include "p.hlsli"',
    "p.hlsli": PIXEL,
    "db.json": database("p.hlsl -o p.spv", "v.hlsl -o p.hlsli"),
  });
  const { stderr } = await folder.run("--batch db.json");
  expect(stderr).toBe("hlslang: error: the output 'p.hlsli' would overwrite a file that 'p.hlsl' includes\n");
  expect(readFileSync(join(folder.path, "p.hlsli"), "utf8")).toBe(PIXEL);
});
