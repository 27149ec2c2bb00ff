// The plugins as users get them: installed from the packed package, in a project of their own.
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { installedProject, writeFiles } from "../../test/support/package.js";

const shader = (include, value = "GAIN") => `#include "${include}"
RWStructuredBuffer<uint> Out;
[numthreads(8, 1, 1)] void main() { Out[0] = ${value}; }`;

const FILES = {
  "blur.hlsl": shader("gain.hlsli"),
  "lib/gain.hlsli": "#ifndef GAIN\n#define GAIN 1234\n#endif",
  "wide.hlsl": Buffer.from(`\ufeff${shader("gain.hlsli")}`, "utf16le"),
  "bad.hlsl": shader("gain.hlsli", "\n  missing"),
  "main.js": `import blur from "./blur.hlsl";
    import { code } from "./wide.hlsl?define=GAIN=777&hlsl";
    import words from "./blur.hlsl?emit=spirv";
    const size = blur.reflection.entryPoints[0].workgroupSize;
    console.log(blur.stage, blur.entryPoint, String(size),
      blur.code.includes("1234"), code.includes("777"), words.code.byteLength > 0);`,
  "bad.js": 'import bad from "./bad.hlsl"; console.log(bad);',
};

const BUILDS = {
  vite: "build({ plugins, logLevel: 'error', build: { ssr: input, outDir: 'out' } })",
  rolldown: "build({ plugins, input, output: { dir: 'out' } })",
  rollup: "build({ plugins, input, output: { dir: 'out' } })",
  webpack: `new Promise((done) => build({
    plugins, mode: "none", entry: "./" + input, output: { path: process.cwd() + "/out" } },
    (_, stats) => done(stats.hasErrors() && (process.exitCode = 1) && console.error(stats.toString("errors-only")))))`,
  esbuild: "build({ plugins, entryPoints: [input], bundle: true, outdir: 'out' })",
};

let root = "";
const node = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });

function bundle(name, input) {
  rmSync(join(root, "out"), { recursive: true, force: true });
  const script = `import ${name === "webpack" ? "build" : "{ build }"} from "${name === "rollup" ? "rolldown" : name}";
    import hlsl from "hlslang/${name}";
    const plugins = [hlsl({ includeFolders: ["lib"] })], input = "${input}"; await ${BUILDS[name]};`;
  return node("--input-type=module", "-e", script);
}

beforeAll(() => {
  root = installedProject(["vite", "rolldown", "esbuild", "webpack", "typescript"]);
  writeFiles(root, FILES);
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

test("the package brings no other with it", () => {
  const names = readdirSync(join(root, "node_modules")).filter((name) => !name.startsWith("."));
  expect(names).toEqual(["esbuild", "hlslang", "rolldown", "typescript", "vite", "webpack"]);
});

test.each(Object.keys(BUILDS))("%s bundles shaders, and stops at the line of an error", (name) => {
  expect(bundle(name, "main.js").stderr).toBe("");
  expect(node("out/main.js").stdout).toBe("compute main 8,1,1 true true true\n");
  const failed = bundle(name, "bad.js");
  expect(failed.status).toBe(1);
  expect(failed.stderr).toContain("bad.hlsl:4:3: error:");
});

test("the Rspack plugin and its loader are in the package", () => {
  const script = `import hlsl from "hlslang/rspack";
    import load from "./node_modules/hlslang/dist/plugin/rspack/loaders/load.mjs";
    console.log(typeof hlsl().apply, typeof load);`;
  expect(node("--input-type=module", "-e", script).stdout).toBe("function function\n");
});

test("imports and options have types", () => {
  const compilerOptions = { strict: true, checkJs: true, noEmit: true, module: "preserve", types: ["hlslang/client"] };
  writeFiles(root, {
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["main.js", "wrong.ts"] }),
    "wrong.ts": `import hlsl from "hlslang/vite"; import { code } from "./a.hlsl?entry=a&hlsl";
      hlsl({ emit: "glsl" });
      code.byteLength;`,
  });
  const errors = node("node_modules/typescript/bin/tsc", "--pretty", "false").stdout.match(/^\S+?\(\d+/gm);
  expect(errors).toEqual(["wrong.ts(2", "wrong.ts(3"]);
});

test("the dev server reloads on an edit of an include, and gives the overlay the HLSL line", async () => {
  const { createServer } = await import("vite");
  const { default: hlsl } = await import(join(root, "node_modules/hlslang/dist/plugin/vite.mjs"));
  const server = await createServer({
    root,
    configFile: false,
    logLevel: "silent",
    plugins: [hlsl()],
    server: { middlewareMode: true, ws: false },
  });
  const { client } = server.environments;
  const sent = vi.spyOn(client.hot, "send");
  const load = async () => (await client.transformRequest("/live.hlsl")).code;
  const afterEdit = async (files) => {
    sent.mockClear();
    writeFiles(root, files);
    await vi.waitFor(() => expect(sent).toHaveBeenCalledWith(expect.objectContaining({ type: "full-reload" })), 20_000);
  };
  try {
    writeFiles(root, { "live.hlsl": shader("live.hlsli") });
    await client.moduleGraph.ensureEntryFromUrl("/live.hlsl");
    await expect(load()).rejects.toMatchObject({ loc: { file: join(root, "live.hlsl"), line: 1 } });
    await vi.waitFor(() => expect(server.watcher.getWatched()[root]).toContain("live.hlsl"), 20_000);
    await afterEdit({ "live.hlsli": "#define GAIN 4321" });
    expect(await load()).toContain("4321");
    await afterEdit({ "live.hlsli": "#define GAIN 1\nstatic int x = missing;" });
    await expect(load()).rejects.toMatchObject({ loc: { file: join(root, "live.hlsli"), line: 2, column: 15 } });
  } finally {
    await server.close();
  }
});
