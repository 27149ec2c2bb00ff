// Times the built library and command, beside glslang where it is installed. Each figure is a median, in ms.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "../dist/index.js";
import { SHADERS } from "./shaders.js";

// Node would read these certificates before every run of the command.
delete process.env.NODE_EXTRA_CA_CERTS;

const PROGRAM = fileURLToPath(new URL("../dist/hlslang.cjs", import.meta.url));
const BATCH_SIZE = 100;
const tools = process.env.HLSLANG_TOOLS ?? join(homedir(), ".cache", "hlslang-tools");
const glslang = [join(tools, "bin"), ...process.env.PATH.split(delimiter)]
  .map((folder) => join(folder, "glslang"))
  .find(existsSync);
const cwd = mkdtempSync(join(tmpdir(), "hlslang-bench-"));

function median(leastMs, work) {
  const times = [];
  for (const end = performance.now() + leastMs; performance.now() < end || times.length < 3; ) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed:\n${stdout}${stderr}`);
}

function measure({ stage, source }) {
  const flags = (output) => ["-D", "-V", "--amb", "--aml", "-S", stage, "-e", "main", "shader.hlsl", "-o", output];
  const database = Array.from({ length: BATCH_SIZE }, (_, i) => ({
    directory: cwd,
    arguments: ["hlslang", ...flags(`${i}.spv`)],
  }));
  writeFileSync(join(cwd, "shader.hlsl"), source);
  writeFileSync(join(cwd, "batch.json"), JSON.stringify(database));
  const times = {
    "library, SPIR-V": median(1500, () => compile(source)),
    "library, WGSL": median(1000, () => compile(source, { emit: "wgsl" })),
    "batch, a job": median(0, () => run(process.execPath, PROGRAM, "--batch", "batch.json")) / BATCH_SIZE,
    command: median(500, () => run(process.execPath, PROGRAM, ...flags("out.spv"))),
    ...(glslang && { glslang: median(500, () => run(glslang, ...flags("out.spv"))) }),
  };
  const rounded = Object.entries(times).map(([column, ms]) => [column, Number(ms.toPrecision(3))]);
  return { lines: source.split("\n").length, ...Object.fromEntries(rounded) };
}

try {
  console.table(Object.fromEntries(SHADERS.map((shader) => [shader.name, measure(shader)])));
  console.log(
    `Node's own start, which is part of "command": ${median(500, () => run(process.execPath, "-e", "0")).toFixed(0)} ms`,
  );
  if (!glslang) console.log("glslang is not installed, so there is nothing to compare with.");
} finally {
  rmSync(cwd, { recursive: true });
}
