import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { Folder, ROOT } from "../../test/support/folder.js";
import { disassemble, findTool } from "../../test/support/index.js";
import { Resident } from "../../test/support/resident.js";

const shader = (value, head = "") => `${head}\nfloat4 main() : SV_Target { return ${value}; }`;
const entry = (file, ...flags) => ({ directory: ".", file, arguments: ["hlslang", file, ...flags] });

describe("--batch", () => {
  test("keeps going, and reports every failure in order", async () => {
    const database = [
      entry("bad.hlsl"),
      { directory: "sub", file: "ok.hlsl", command: "dxc -T ps_6_0 -Fo 'o k.spv'" },
      entry("x", "--nope"),
    ];
    const folder = new Folder({
      "bad.hlsl": shader("nothing"),
      "sub/ok.hlsl": shader(1),
      "db.json": JSON.stringify(database),
    });
    const { status, stderr } = await folder.run("--batch db.json");
    expect(status).toBe(2);
    expect(stderr).toMatch(/^bad\.hlsl:2:\d+: error.*x: hlslang: error: unknown flag.*2 of 3 jobs failed\n$/s);
    expect(folder.list("sub")).toEqual(["o k.spv", "ok.hlsl"]);
  });

  test("gives the same bytes on any number of threads, in any folder", async () => {
    const database = Array.from({ length: 200 }, (_, i) => entry("s.hlsl", `-DN=${i}`, "-g", "-o", `out/${i}.spv`));
    const files = {
      "s.hlsl": shader("N + ONE", '#include "h.h"'),
      "h.h": "#define ONE 1",
      "db.json": JSON.stringify(database),
    };
    const built = async (threads) => {
      const folder = new Folder(files);
      expect(await folder.run(`--batch db.json --jobs ${threads}`)).toMatchObject({ status: 0, stderr: "" });
      return database.map((_, i) => folder.words(`out/${i}.spv`).join());
    };
    expect(await built(3)).toEqual(await built(1));
  });

  test("gives the flags beside it to every entry", async () => {
    const database = [entry("s.hlsl", "-DN=1"), entry("s.hlsl", "-spirv", "-T", "ps_6_0", "-Fo", "d.spv")];
    const folder = new Folder({
      "sub/s.hlsl": shader("N + ONE", '#include "h.h"'),
      "inc/h.h": "#define ONE 1",
      "sub/db.json": JSON.stringify(database),
    });
    expect((await folder.run("--batch sub/db.json -w -Iinc -DN=6")).status).toBe(0);
    for (const name of ["s", "d"]) expect(disassemble(folder.words(`sub/${name}.spv`))).toMatch(/OpConstant \S+ 7\b/);
  });

  test.each(["-o x", "-e main", "-S frag", "-spirv", "s.hlsl"])("refuses %s beside it", async (flags) => {
    const { status, stderr } = await new Folder({ "db.json": "[]" }).run(`--batch db.json ${flags}`);
    expect([status, stderr]).toEqual([1, expect.stringContaining("--batch takes")]);
  });

  test("shows progress on a terminal", async () => {
    const folder = new Folder({
      "s.hlsl": shader(1),
      "db.json": JSON.stringify([entry("s.hlsl"), entry("s.hlsl", "-o", "b")]),
    });
    expect((await folder.run("--batch db.json", { terminal: true })).stderr).toMatch(/\[1\/2\].*built 2\n$/s);
  });

  test.each(["{", "{}", "[{}]", "[null]"])("refuses the database %s", async (text) => {
    expect((await new Folder({ "db.json": text }).run("--batch db.json")).stderr).toMatch(
      /^hlslang: error: .*'db\.json'/,
    );
  });
});

describe("permutations", () => {
  test.each([
    ["-DA={0,1} -DB={5,6} -o out/{name}_{A}{B}.spv", ["s_05.spv", "s_06.spv", "s_15.spv", "s_16.spv"]],
    ["-DA=0 -DA=1 -DB=6 -o out/s_{A}6.spv", ["s_06.spv", "s_16.spv"]],
  ])("%s builds each", async (flags, names) => {
    const folder = new Folder({ "s.hlsl": shader("A * 10 + B") });
    await folder.run(`s.hlsl ${flags}`);
    expect(folder.list("out")).toEqual(names);
    expect(disassemble(folder.words("out/s_16.spv"))).toMatch(/OpConstant \S+ 16\b/);
  });

  test("have default names, and may not share one", async () => {
    const folder = new Folder({ "s.hlsl": shader("A") });
    await folder.run("s.hlsl -DA={1,2}");
    expect(folder.list()).toEqual(["s.A-1.spv", "s.A-2.spv", "s.hlsl"]);
    expect((await folder.run("s.hlsl -DA={1,2} -o one.spv")).stderr).toContain("put {A} in it");
  });

  test("leave a peer's initializer list alone", async () => {
    const folder = new Folder({ "s.hlsl": shader("v.xyxy", "static float2 v = A;") });
    expect((await folder.run("-T ps_6_0 s.hlsl -DA={1,2} -Fo one.spv")).status).toBe(0);
  });
});

test("--watch rebuilds exactly what a change affects", async () => {
  const folder = new Folder({ "a.hlsl": shader("V", '#include "inc/v.h"'), "b.hlsl": shader(1) });
  const stopper = new AbortController();
  let log = "";
  const running = folder.run("a.hlsl b.hlsl --watch", { signal: stopper.signal, stderr: (text) => (log += text) });
  const soon = (check) => vi.waitFor(check, { timeout: 20_000 });
  await soon(() => expect(log).toMatch(/1 of 2 jobs failed\nhlslang: watching/));
  folder.write("b.spv", "untouched");
  for (const value of [7, 8]) {
    folder.write("inc/v.h", `#define V ${value}`);
    await soon(() => expect(disassemble(folder.words("a.spv"))).toMatch(new RegExp(`OpConstant \\S+ ${value}\\b`)));
  }
  expect(folder.text("b.spv")).toBe("untouched");
  stopper.abort();
  expect((await running).status).toBe(0);
});

test.skipIf(!findTool("cmake") || !findTool("ninja"))("the CMake example rebuilds just an include's users", () => {
  const folder = new Folder();
  cpSync(join(ROOT, "examples"), join(folder.path, "my shaders"), { recursive: true });
  const { env } = new Resident("hlslangd.sh", {});
  const cmake = (...args) => spawnSync(findTool("cmake"), args, { cwd: folder.path, env, encoding: "utf8" }).stdout;
  const rebuilt = () => [...cmake("--build", "out").matchAll(/Generating (\S+)/g)].map((match) => match[1]).sort();
  cmake(
    "-S",
    "my shaders/cmake",
    "-B",
    "out",
    "-G",
    "Ninja",
    `-DHLSLANG_PACKAGE=${ROOT}`,
    `-DCMAKE_MAKE_PROGRAM=${findTool("ninja")}`,
  );
  expect(rebuilt()).toEqual(["blur.spv", "lit.frag.spv", "lit.vert.spv"]);
  expect(rebuilt()).toEqual([]);
  folder.write("my shaders/scene.hlsli", `${folder.text("my shaders/scene.hlsli")}\n`);
  expect(rebuilt()).toEqual(["lit.frag.spv", "lit.vert.spv"]);
});
