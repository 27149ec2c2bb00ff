// The plugins as users get them: installed from the packed package, in a project of their own.
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, statSync } from "node:fs";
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
  "pair.hlsl": `#include "@acme/noise/noise.hlsli"
    float4 vs(out float4 c : COLOR) : SV_Position { c = 1; return NOISE; }
    float4 ps(float4 c : COLOR) : SV_Target { return c * LEVEL; }`,
  "node_modules/@acme/noise/noise.hlsli": '#include "./value.hlsli"',
  "node_modules/@acme/noise/value.hlsli": "#define NOISE 4242",
  "lit.vert.hlsl": "float4 main(out float a : A, out float b : B) : SV_Position { a = b = 1; return 0; }",
  "lit.frag.hlsl": "float4 main(float b : B) : SV_Target { return b; }",
  "marked.hlsl": `[shader("compute")] [numthreads(1, 1, 1)] void a() {}
    [shader("compute")] [numthreads(1, 1, 1)] void b() {}`,
  "pipelines.js": `import pair from "./pair.hlsl?permute=LEVEL=31,32";
    import lit from "./lit.vert.hlsl?link=./lit.frag.hlsl";
    import marked from "./marked.hlsl";
    const { vertex, pixel } = pair({ LEVEL: 32 }).stages;
    console.log(vertex.code.includes("4242"), pixel.code.includes("32.0"), pixel.entryPoint,
      lit.stages.pixel.code.includes("@location(1)"), marked.stage, /fn a.*fn b/s.test(marked.code));`,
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
  expect(names).toEqual(["@acme", "esbuild", "hlslang", "rolldown", "typescript", "vite", "webpack"]);
});

test.each(Object.keys(BUILDS))("%s bundles shaders, and stops at the line of an error", (name) => {
  expect(bundle(name, "main.js").stderr).toBe("");
  expect(node("out/main.js").stdout).toBe("compute main 8,1,1 true true true\n");
  const failed = bundle(name, "bad.js");
  expect(failed.status).toBe(1);
  expect(failed.stderr).toContain("bad.hlsl:4:3: error:");
});

test("an import gives a linked pipeline or a set of them, and none of the compiler", () => {
  expect(bundle("esbuild", "pipelines.js").stderr).toBe("");
  expect(node("out/pipelines.js").stdout).toBe("true true ps true compute true\n");
  expect(statSync(join(root, "out/pipelines.js")).size).toBeLessThan(40_000);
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

test("generated declarations refuse a misspelt member, a wrong shape and a missing resource", () => {
  const compilerOptions = { strict: true, noEmit: true, module: "preserve", types: ["hlslang/client"] };
  writeFiles(root, {
    "typed/tsconfig.json": JSON.stringify({ compilerOptions }),
    "typed/a.hlsl": `static const uint N = 2; enum Mode { A, B }; struct Light { float3 at; Mode mode; };
      cbuffer Frame { Light lights[N]; };
      RWStructuredBuffer<float> Out;
      #if FOG
      Texture2D fog;
      #endif
      [numthreads(1, 1, 1)] void main() {
        Out[0] = lights[1].at.x;
        #if FOG
        Out[1] = fog.Load(0).x;
        #endif
      }`,
    "typed/main.ts": `import a, { type Light } from "./a.hlsl"; import set from "./a.hlsl?permute=FOG";
      declare const device: GPUDevice, fog: GPUTexture, flag: boolean;
      const light: Light = { at: [0, 1, a.constants.N], mode: a.enums.Mode.B };
      const [Frame, Out] = [a.buffers.Frame.create(device, { lights: [light] }), a.buffers.Out.create(device, 4)];
      a.createPipeline(device).bind({ Frame, Out });
      set({ FOG: 0 }).createPipeline(device).bind({ Frame, Out });
      set({ FOG: flag ? 1 : 0 }).createPipeline(device).bind({ Frame, Out, fog });
      Frame.write({ light: [] });
      Frame.write({ lights: [{ at: [0, 1], mode: 0 }] });
      a.createPipeline(device).bind({ Frame });
      a.createPipeline(device).bind({ Frame: Out, Out });
      set({ FOG: 1 }).createPipeline(device).bind({ Frame, Out });
      set({ FOG: 2 });
      a.constants.M;`,
  });
  const script = `import { build } from "vite"; import hlsl from "hlslang/vite";
    await build({ root: "typed", plugins: [hlsl()], logLevel: "error", build: { ssr: "main.ts" } });`;
  expect(node("--input-type=module", "-e", script).stderr).toBe("");
  const errors = node("node_modules/typescript/bin/tsc", "-p", "typed", "--pretty", "false").stdout;
  expect(errors.match(/^\S+?\(\d+/gm), errors).toEqual(
    [8, 9, 10, 11, 12, 13, 14].map((line) => `typed/main.ts(${line}`),
  );
});

test("the dev server reloads on an edit of an include, and gives the overlay the HLSL line", async () => {
  const { createServer } = await import("vite");
  const { default: hlsl } = await import(join(root, "node_modules/hlslang/dist/plugin/vite.mjs"));
  const server = await createServer({
    root,
    configFile: false,
    logLevel: "silent",
    plugins: [hlsl({ declarations: false })],
    server: { middlewareMode: true, ws: false },
  });
  const { client } = server.environments;
  const sent = vi.spyOn(client.hot, "send");
  const load = async () => (await client.transformRequest("/live.hlsl")).code;
  const afterEdit = async (files) => {
    sent.mockClear();
    writeFiles(root, files);
    await vi.waitFor(
      () =>
        expect(sent).toHaveBeenCalledWith(expect.objectContaining({ type: expect.stringMatching(/update|reload/) })),
      20_000,
    );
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
