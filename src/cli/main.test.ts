import { spawnSync } from "node:child_process";
import { lstatSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Folder, PROGRAM } from "../../test/support/folder.js";
import { disassemble, validate } from "../../test/support/index.js";

const PIXEL = `Texture2D t : register(t0); SamplerState s : register(s0);
float4 main(float2 uv : UV) : SV_Target { return t.Sample(s, uv); }`;
const BROKEN = "float4 main() : SV_Target {\n  float4 color = 1;\n  return colour;\n}";
const bindings = (words) => [...disassemble(words).matchAll(/Binding (\d+)/g)].map((match) => Number(match[1])).sort();

describe("outputs", () => {
  test("a file alone gives a module named after it", async () => {
    const folder = new Folder({ "shaders/paint.hlsl": PIXEL });
    expect(await folder.run("shaders/paint.hlsl")).toEqual({ status: 0, stdout: "", stderr: "" });
    validate(folder.words("paint.spv"));
  });

  test.each([
    ["-D -V -S frag -e main p.hlsl", ["frag.spv"]],
    ["-D -S frag -e main p.hlsl", []],
    ["-x hlsl -fshader-stage=frag p.hlsl", ["a.spv"]],
    ["-c -fshader-stage=frag p.hlsl -MD", ["p.spv", "p.spv.d"]],
    ["-S -fshader-stage=frag p.hlsl", ["p.spvasm"]],
    ["-spirv -T ps_6_0 p.hlsl", []],
    ["/spirv /Tps_6_0 /Emain /Fo x.spv -Fc x.txt -Fh x.h p.hlsl", ["x.h", "x.spv", "x.txt"]],
    ["-spirv -P p.hlsl", ["p.i"]],
    ["-spirv -P x.txt p.hlsl", ["x.txt"]],
    ["-spirv p.hlsl -P /Fi x.txt", ["x.txt"]],
    ["-spirv -T ps_6_0 p.hlsl -Fo x.spv -Fi x.i -MD", ["p.d", "x.spv"]],
    ["p.hlsl --emit wgsl", ["p.wgsl"]],
  ])("%s writes %j", async (line, names) => {
    const folder = new Folder({ "p.hlsl": PIXEL });
    expect((await folder.run(line)).status).toBe(0);
    expect(folder.list().filter((name) => name !== "p.hlsl")).toEqual(names);
  });

  test.each([
    ["-V -e main -S frag --vn code -o out", /const uint32_t code\[\] = \{\n\t0x07230203,/],
    ["-V -e main -S frag -x -o out", /^\t0x07230203,0x00010000,/m],
    ["-fshader-stage=frag -mfmt=c -o out", /^\{0x07230203,[^}]+\}\n$/],
    ["-spirv -T ps_6_0 -Fh out", /^const unsigned char g_main\[\] = \{\n {2}0x03, 0x02, 0x23, 0x07,/],
    ["--reflect out", /"name": "t"/],
  ])("%s is text of the peer's shape", async (line, shape) => {
    const folder = new Folder({ "p.hlsl": PIXEL });
    await folder.run(`${line} p.hlsl`);
    expect(folder.text("out")).toMatch(shape);
  });

  test("a variable name cannot smuggle code into a header", async () => {
    const { status, stderr } = await new Folder({ "p.hlsl": PIXEL }).run("-V -S frag --vn 'a[]={};int b' p.hlsl");
    expect([status, stderr]).toEqual([1, "hlslang: error: 'a[]={};int b' cannot name a variable in a C header\n"]);
  });

  test("a depfile escapes what Make would read", async () => {
    const folder = new Folder({ "a b/#1.hlsl": `#include "$é.h"\n${PIXEL}`, "a b/$é.h": "" });
    await folder.run("'a b/#1.hlsl' -o 'o ut.spv' --depfile d");
    expect(folder.text("d")).toBe("o\\ ut.spv: a\\ b/\\#1.hlsl a\\ b/$$é.h\n");
  });

  test("a failed compile leaves the earlier output whole", async () => {
    const folder = new Folder({ "p.hlsl": BROKEN, "p.spv": "earlier" });
    expect((await folder.run("p.hlsl")).status).toBe(2);
    expect([folder.text("p.spv"), folder.list()]).toEqual(["earlier", ["p.hlsl", "p.spv"]]);
  });

  test("an output that has not changed still gets a new time", async () => {
    const folder = new Folder({ "p.hlsl": PIXEL });
    await folder.run("p.hlsl");
    utimesSync(join(folder.path, "p.spv"), 1, 1);
    await folder.run("p.hlsl");
    const [input, output] = ["p.hlsl", "p.spv"].map((name) => lstatSync(join(folder.path, name)).mtimeMs);
    expect(output).toBeGreaterThanOrEqual(input);
  });

  test("a link is written through, not replaced", async () => {
    const folder = new Folder({ "p.hlsl": PIXEL, real: "" });
    symlinkSync("real", join(folder.path, "link"));
    await folder.run("p.hlsl -o link");
    expect([lstatSync(join(folder.path, "link")).isSymbolicLink(), folder.words("real")[0]]).toEqual([
      true,
      0x07230203,
    ]);
  });
});

describe("dialects", () => {
  test.each([
    ["", [200, 400]],
    ["-D -V -e main -S frag", [0, 0]],
    ["-V -S frag --stb 10 --ssb frag 20 --ssb vert 30", [10, 20]],
    ["-V -S frag --stb 7 0 9 1", [0, 7]],
    ["-V -S frag --rsb t0 1 5", [0, 5]],
    ["-fshader-stage=frag -ftexture-binding-base 4", [0, 4]],
    ["-T ps_6_0 -Wall -Ges -HV 2018 -fvk-s-shift 8 all", [0, 8]],
    ["-spirv '-T ps_6_3' '-HV 2021' '-E main' '-D A=1' -fvk-s-shift 8 all", [0, 8]],
    ["@flags", [0, 3]],
  ])("'%s' binds t0 and s0 to %j", async (line, expected) => {
    const folder = new Folder({ "p.hlsl": PIXEL, flags: '# shifts\n-T "ps_6_0"\r\n-fvk-t-shift 3 0\n' });
    await folder.run(`${line} p.hlsl -o out`);
    expect(bindings(folder.words("out"))).toEqual(expected);
  });

  test("DXC's flags compile only the last of several inputs, and say so", async () => {
    const { status, stderr } = await new Folder({ "p.hlsl": PIXEL }).run(
      "-spirv -T ps_6_0 -fvk-s-shift 8 0 stray p.hlsl -Fo out",
    );
    expect([status, stderr]).toEqual([
      0,
      "hlslang: warning: as in DXC, only the last input is compiled, not 'stray'\n",
    ]);
  });

  test("--sep renames the entry point", async () => {
    const folder = new Folder({ "p.frag": PIXEL });
    await folder.run("-D -V --sep main -e paint p.frag");
    expect(disassemble(folder.words("frag.spv"))).toMatch(/OpEntryPoint Fragment \S+ "paint"/);
  });

  test("-l matches stages by semantic", async () => {
    const folder = new Folder({
      "s.vert": "float4 main(out float a : A, out float2 b : B) : SV_Position { a = 1; b = 2; return 0; }",
      "s.frag": "float4 main(float2 b : B) : SV_Target { return b.xyxy; }",
    });
    await folder.run("-l s.frag s.vert --reflect r.json");
    const [pixel, vertex] = JSON.parse(folder.text("r.json")).map(({ entryPoints }) => entryPoints[0]);
    expect(pixel.inputs[0].location).toBe(vertex.outputs.find(({ semantic }) => semantic === "B").location);
    expect(folder.list()).toEqual(expect.arrayContaining(["s.frag.spv", "s.vert.spv"]));
  });
});

describe("diagnostics", () => {
  test.each([
    [
      "",
      /^p\.hlsl:3:10: error: .*'colour'.*did you mean 'color'\? \[[\w-]+\]\n {4}3 \| {3}return colour;\n {6}\| {10}\^~{5}\n$/,
    ],
    ["-V -S frag", /^ERROR: p\.hlsl:3: /],
    [
      "--diagnostics json",
      /^\[\{"severity":"error",.*"line":3,"column":10,"endColumn":16,.*"suggestion":"color"\}\]\n$/,
    ],
  ])("'%s' has its own form", async (line, shape) => {
    expect((await new Folder({ "p.hlsl": BROKEN }).run(`${line} p.hlsl`)).stderr).toMatch(shape);
  });

  test("a missing file is JSON too", async () => {
    const { stderr } = await new Folder().run("gone.hlsl --diagnostics json");
    expect(JSON.parse(stderr)).toMatchObject([{ severity: "error", code: "command", file: "gone.hlsl" }]);
  });

  test("only a terminal gets colour", async () => {
    const folder = new Folder({ "p.hlsl": BROKEN });
    expect((await folder.run("p.hlsl --color always")).stderr).toContain("\x1b[1;31merror:");
    expect((await folder.run("p.hlsl")).stderr).not.toContain("\x1b");
  });

  test("warnings can be silenced or made errors", async () => {
    const folder = new Folder({ "p.hlsl": "float2 main(float4 v : V) : SV_Target { return v; }" });
    const code = /\[([\w-]+)\]/.exec((await folder.run("p.hlsl")).stderr)[1];
    expect(await folder.run("p.hlsl -w")).toMatchObject({ status: 0, stderr: "" });
    expect(await folder.run(`p.hlsl -WX -Wno-${code}`)).toMatchObject({ status: 0, stderr: "" });
    expect((await folder.run(`p.hlsl -WX -Wall -Wno-error=${code}`)).status).toBe(0);
    expect((await folder.run(`p.hlsl -Werror=${code}`)).status).toBe(2);
    expect((await folder.run("p.hlsl -WX")).status).toBe(2);
  });

  test.each([
    ["", 1, "no input file (see --help)"],
    ["p.hlsl --reflcet r", 1, "unknown flag '--reflcet'; did you mean '--reflect'?"],
    ["p.hlsl -o", 1, "'-o' needs a value"],
    ["p.hlsl --emit wsgl", 1, "'--emit' cannot be 'wsgl': it takes spirv, wgsl, c, js; did you mean 'wgsl'?"],
    ["p.hlsl -G", 1, "'-G' is not supported: only Vulkan and WebGPU are targets"],
    ["p.hlsl -x glsl", 1, "'-x glsl' is not supported: only HLSL is compiled"],
    ["p.hlsl -T ps6", 1, "'ps6' is not a profile such as vs_6_0, ps_6_6 or lib_6_3"],
    ["p.hlsl -o p.hlsl", 1, "the output 'p.hlsl' would overwrite its input"],
    ...["-Fo x.dxil", "-Fo x.bin", "-Fh x.h", "-o x.cso"].map((output) => [
      `p.hlsl -T ps_6_0 ${output}`,
      1,
      `'${output.split(" ")[1]}' without -spirv asks for DXIL, and only SPIR-V and WGSL are written: add -spirv for SPIR-V`,
    ]),
    ["gone.hlsl", 2, "cannot read 'gone.hlsl': no such file or directory"],
    ["sub", 2, "cannot read 'sub': it is a folder"],
    ["p.hlsl -o sub", 2, "cannot write 'sub': it is a folder"],
    ["p.hlsl -o p.hlsl/out", 2, "cannot write 'p.hlsl/out': not a directory"],
  ])("'%s' is refused plainly", async (line, status, message) => {
    const folder = new Folder({ "p.hlsl": PIXEL, "sub/file": "" });
    expect(await folder.run(line)).toMatchObject({ status, stderr: `hlslang: error: ${message}\n` });
  });
});

describe("the process", () => {
  test("reads standard input and writes standard output", () => {
    const { stdout } = spawnSync(process.execPath, [PROGRAM, "-", "-o", "-"], { input: PIXEL });
    validate(new Uint32Array(new Uint8Array(stdout).buffer));
    expect(stdout.readUint32LE(0)).toBe(0x07230203);
  });

  test("is quiet when its reader has gone", () => {
    const { stderr, status } = spawnSync(
      "sh",
      ["-c", `(sleep 0.1; "${process.execPath}" "${PROGRAM}" --help) | true`],
      { encoding: "utf8" },
    );
    expect([status, stderr]).toEqual([0, ""]);
  });
});
