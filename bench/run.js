// Times the built library, plugin and commands, beside glslang where it is installed. Each figure is a median, in ms.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { Compiler, compile } from "../dist/index.js";
import hlsl from "../dist/plugin/esbuild.mjs";
import { SHADERS } from "./shaders.js";

// Node would read these certificates before every run of the command.
delete process.env.NODE_EXTRA_CA_CERTS;

const built = (name) => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
const BATCH_SIZE = 100;
const tools = process.env.HLSLANG_TOOLS ?? join(homedir(), ".cache", "hlslang-tools");
const glslang = [join(tools, "bin"), ...process.env.PATH.split(delimiter)]
  .map((folder) => join(folder, "glslang"))
  .find(existsSync);
const cwd = mkdtempSync(join(tmpdir(), "hlslang-bench-"));
// The resident server of this run is its own.
process.env.HLSLANGD_DIR = cwd;

async function median(leastMs, work) {
  const times = [];
  for (const end = performance.now() + leastMs; performance.now() < end || times.length < 3; ) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed:\n${stdout}${stderr}`);
}

/** A rebuild by esbuild of a module that imports the shader. */
async function rebuildTime() {
  const options = { absWorkingDir: cwd, entryPoints: ["shader.hlsl"], bundle: true, write: false, logLevel: "error" };
  const bundler = await context({ ...options, plugins: [hlsl()] });
  return median(1000, () => bundler.rebuild()).finally(() => bundler.dispose());
}

async function measure({ stage, source }) {
  const flags = (output) => ["-D", "-V", "--amb", "--aml", "-S", stage, "-e", "main", "shader.hlsl", "-o", output];
  const database = Array.from({ length: BATCH_SIZE }, (_, i) => ({
    directory: cwd,
    arguments: ["hlslang", ...flags(`${i}.spv`)],
  }));
  writeFileSync(join(cwd, "shader.hlsl"), source);
  writeFileSync(join(cwd, "batch.json"), JSON.stringify(database));
  const compiler = new Compiler();
  const launch = (...program) => median(1000, () => run(...program, ...flags("out.spv")));
  const batch = () => run(process.execPath, built("hlslang.cjs"), "--batch", "batch.json");
  const times = {
    compile: await median(1500, () => compile(source)),
    "to WGSL": await median(1000, () => compile(source, { emit: "wgsl" })),
    Compiler: await median(1000, () => compiler.compile(source)),
    plugin: await rebuildTime(),
    "batch, a job": (await median(0, batch)) / BATCH_SIZE,
    "hlslangd.sh": await launch(built("hlslangd.sh")),
    hlslangd: await launch(process.execPath, built("hlslangd.cjs")),
    hlslang: await launch(process.execPath, built("hlslang.cjs")),
    ...(glslang && { glslang: await launch(glslang) }),
  };
  const rounded = Object.entries(times).map(([column, ms]) => [column, Number(ms.toPrecision(3))]);
  return { lines: source.split("\n").length, ...Object.fromEntries(rounded) };
}

try {
  const rows = {};
  for (const shader of SHADERS) rows[shader.name] = await measure(shader);
  console.table(rows);
  const nodeStart = await median(500, () => run(process.execPath, "-e", "0"));
  console.log(`Node's own start, which is part of hlslang and hlslangd: ${nodeStart.toFixed(0)} ms`);
  if (!glslang) console.log("glslang is not installed, so there is nothing to compare with.");
} finally {
  run(process.execPath, built("hlslangd.cjs"), "--stop-server");
  rmSync(cwd, { recursive: true });
}
