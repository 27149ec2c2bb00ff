import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../test/support/folder.js";
import { compileOk, gpuTest, pinMessages, runCompute } from "../../test/support/index.js";
import { Compiler, compile, link, preprocess } from "./index.js";
import * as messages from "./messages.js";
import { MissingPart } from "./parts/missing.js";

const example = (name) => readFileSync(join(ROOT, "examples", name), "utf8");
const SOURCE =
  '// Größe\n#include "h.h"\n#define TWICE(x) \\\n  (2 * (x))\nfloat4 main() : SV_Target { return TWICE(half_of(3)); }\n';
const HEADER = "/* café */\n#pragma once\nfloat half_of(float x) { return x / 2; } // no last line end";
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

describe("examples", () => {
  test.each(readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".hlsl")))("%s compiles", (name) => {
    for (const emit of ["spirv", "wgsl"]) {
      expect(compileOk(example(name), { emit, include: example, defines: { SHADOWS: 1 } }).diagnostics).toEqual([]);
    }
  });

  gpuTest("particles fall, bounce and are listed", () => {
    const particles = Float32Array.of(0, 10, 0, 0, 2, 0, 0, 0, 0, 1, 0, 9, 0, 0, 0, 0);
    const pushConstants = Float32Array.of(0, -4, 0, 1, 5, 0);
    new Uint32Array(pushConstants.buffer)[5] = 2;
    const buffers = { particles, alive: Uint32Array.of(9, 9), "alive@count": new Uint32Array(1) };
    const after = runCompute(example("particles.hlsl"), buffers, { pushConstants });
    expect(after.particles.slice(0, 15)).toEqual([2, 6, 0, 1, 2, -4, 0, 0, 0, 0, 0, 10, 0, 2, 0]);
    expect([after.alive, after["alive@count"]]).toEqual([[0, 9], [1]]);
  });
});

test.each([
  ["a byte order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["a byte order mark, read as a string", (text) => `\ufeff${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
  ["UTF-16", utf16],
  ["big-endian UTF-16", (text) => utf16(text).swap16()],
])("a shader and its include saved with %s give the same module", (_, save) => {
  const clean = compileOk(SOURCE, { include: () => HEADER }).spirv;
  expect(compileOk(save(SOURCE), { include: () => save(HEADER) }).spirv).toEqual(clean);
});

test("a compiler object sees a changed header", () => {
  const compiler = new Compiler();
  for (const header of [HEADER, HEADER, HEADER.replace("/ 2", "/ 4")]) {
    const options = { include: () => header };
    expect(compiler.compile(SOURCE, options)).toEqual(compile(SOURCE, options));
  }
});

test("preprocess takes defines of any name", () => {
  const defines = [
    ["__proto__", 1],
    ["constructor(x)", "x + 2"],
    ["GONE", ""],
    ["GONE", null],
  ];
  expect(preprocess("constructor(__proto__) GONE", { defines }).text).toMatch(/1 \+ 2 GONE/);
});

test("link gives a shared resource one binding", () => {
  const inputs = ["lit.frag.hlsl", "lit.vert.hlsl"].map((fileName) => ({ source: example(fileName), fileName }));
  const { stages } = link(inputs, { include: example });
  expect(stages.map(({ stage }) => stage)).toEqual(["pixel", "vertex"]);
  expect(stages.map(({ reflection }) => reflection.resources.find(({ name }) => name === "Scene").binding)).toEqual([
    0, 0,
  ]);
});

test("a diagnostic has its span, and the macros and includes that led to it", () => {
  const include = () => "#define GET (1 + lost)\nfloat get() { return GET; }";
  const [diagnostic] = compile('\n#include "h.h"', { include }).diagnostics;
  expect(diagnostic).toMatchObject({ severity: "error", file: "h.h", line: 2, column: 22, endColumn: 25 });
  expect(diagnostic.notes).toMatchObject([
    { message: "expanded from the macro 'GET'", file: "h.h", line: 1, column: 18 },
    { message: "included from here", file: "shader.hlsl", line: 2 },
  ]);
});

test("the parser's and the checker's errors come in the order of their lines", () => {
  const { diagnostics } = compile("float a() { return lost; }\nfloat b() { return 1 +; }\nfloat c() { return gone; }");
  expect(diagnostics.map(({ line }) => line)).toEqual([1, 2, 3]);
});

const throwing = (thrown) => () => {
  throw thrown;
};
const failingDefines = (thrown) => ({
  defines: Object.defineProperty({}, "X", { enumerable: true, get: throwing(thrown) }),
});

// linked-pipeline.test.ts has those that only a pipeline gives.
const { notOnePipeline: _, conflictingUses: __, ...ofOneCompile } = messages;

pinMessages(ofOneCompile, {
  internal: ["", "internal compiler error, which is a fault in hlslang: broken", failingDefines("broken")],
  tooDeep: [
    "",
    "the shader is nested too deeply for this host's stack",
    failingDefines(new RangeError("Maximum call stack size exceeded")),
  ],
  missingPart: [
    "",
    "'hlslang/wgsl' cannot write this output; import 'hlslang' for it",
    failingDefines(new MissingPart("hlslang/wgsl")),
  ],
  notHlsl: ["#version 450\nvoid main() {}", "this is GLSL, and only HLSL is compiled"],
  badOption: ["", "the option 'emit' cannot be 'dxil'; it is one of spirv, wgsl", { emit: "dxil" }],
  unknownOption: [
    "",
    "there is no option 'rules.layout.paking'; did you mean 'packing'?",
    { rules: { layout: { paking: "dx" } } },
  ],
  optionType: ["", "the option 'debug' takes an object", { debug: true }],
  notASource: [
    '#include "h.h"',
    "a source, or what 'include' gives, must be a string or a Uint8Array, not 'Promise'",
    { include: async () => "" },
  ],
  includeFailed: ['#include "h.h"', "cannot read 'h.h': offline", { include: throwing(new Error("offline")) }],
});
