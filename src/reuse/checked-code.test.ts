import { describe, expect, test } from "vitest";
import { Dice } from "../../test/random/dice.js";
import { Compiler, compile } from "../api/index.js";
import { Run } from "../api/run.js";
import { check, isBuiltinType } from "../check/check.js";
import { HeaderCache } from "../preprocess/header-cache.js";
import { preprocessTokens } from "../preprocess/preprocess.js";
import { parse } from "../syntax/parse.js";
import { CheckedCode } from "./checked-code.js";

/** Enough unused code that reuse pays. */
const FILLER = Array.from({ length: 100 }, (_, i) => `float filler${i}(float x) { return x * ${i} + sin(x); }`).join(
  "\n",
);

const MAIN = (expression) => `RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)] void main() { result[0] = ${expression}; }`;

/** The text that is left to parse when `source` is compiled a second time. */
function remainderOf(source) {
  const headers = new HeaderCache();
  const checked = new CheckedCode();
  const start = () => {
    const session = new Run().session({});
    const tokens = preprocessTokens(FILLER + source, session, headers);
    return { session, tokens, reuse: checked.reuse(tokens, session) };
  };
  const first = start();
  const verdicts = new Map();
  check(parse(first.tokens, first.session, isBuiltinType), first.session, null, verdicts);
  expect(first.session.diagnostics.errorCount).toBe(0);
  first.reuse.learn(verdicts);
  const { list, names } = start().reuse.remainder;
  return Array.from(list.tokens.subarray(0, list.length - 1), (token) => names.textOf(token)).join(" ");
}

describe("what is left out", () => {
  test("functions, types and constants that nothing mentions", () => {
    const text = remainderOf(`struct Unused { int a; }; static const int K = 1; typedef int I;
      float helper() { return 1; } float used() { return helper(); } ${MAIN("used()")}`);
    expect(text).toMatch(/^float helper .* float used .* RWStructuredBuffer /);
  });

  test("the bodies of methods that nothing mentions", () => {
    const text = remainderOf(
      `struct S { float a() { return 1; } float b() { return 2; } }; static S s; ${MAIN("s.a()")}`,
    );
    expect(text).toContain("float a ( ) { return 1 ; } float b ( ) ; }");
  });

  test.each([
    ["a warning", "float kept(float3 v) { return v; }"],
    ["a resource", "Texture2D kept;"],
    ["a loose uniform", "float first; float kept;"],
    ["a register for each stage", "struct kept { float a : register(vs, c0) : register(ps, c1); };"],
    ["a static", "void kept() { static int calls = 0; calls++; }"],
    ["an export", "export float kept() { return 1; }"],
    ["a template's instance", "template <typename T> T same(T x) { return x; } int kept() { return same(1); }"],
  ])("not a declaration with %s", (_, source) => {
    expect(remainderOf(source + MAIN("1"))).toContain("kept");
  });
});

describe("an error in unused code is reported when only what it depends on has changed", () => {
  const cases = {
    "a struct's member": ["struct S { int a; };", "struct S { int b; };", "int unused(S s) { return s.a; }"],
    "a callee's result": [
      "struct S { int a; }; S get();",
      "struct S { int b; }; S get();",
      "int unused() { return get().a; }",
    ],
    "a struct that is completed later": [
      "struct S; S get(); struct S { int a; };",
      "struct S; S get(); struct S { int b; };",
      "int unused() { return get().a; }",
    ],
    "a constant": ["static const int N = 2;", "static const int N = -1;", "void unused() { float a[N]; }"],
    "an enumerator": ["enum E { A, B };", "enum E { A, C };", "int unused() { return B; }"],
    "a cbuffer's member": ["cbuffer C { int a; }", "cbuffer C { int b; }", "int unused() { return a; }"],
    "a using directive": [
      "namespace n { static const int a = 1; } using namespace n;",
      "namespace n { static const int a = 1; }",
      "int unused() { return a; }",
    ],
    "a namespace": [
      "namespace n { static const int a = 1; }",
      "namespace m { static const int a = 1; }",
      "namespace n { int unused() { return a; } }",
    ],
    "an earlier definition": ["", "int unused() { return 1; }", "int unused() { return 1; }"],
  };
  test.each(Object.entries(cases))("%s", (_, [good, bad, user]) => {
    const compiler = new Compiler();
    const source = (head) => `${FILLER}\n${head}\n${user}\n${MAIN("1")}`;
    expect(compiler.compile(source(good)).ok).toBe(true);
    const result = compiler.compile(source(bad));
    expect(result.ok).toBe(false);
    expect(result).toEqual(compile(source(bad)));
  });
});

test("a suggestion may name a function that would have been left out", () => {
  const compiler = new Compiler();
  compiler.compile(FILLER + MAIN("1"));
  const source = FILLER + MAIN("filer7(1)");
  expect(JSON.stringify(compiler.compile(source).diagnostics)).toContain("filler7");
});

const HEADER = `
#ifndef REAL
#define REAL float
#endif
#pragma pack_matrix(row_major)
static const int COUNT = 3;
enum Mode { Flat, Smooth };
cbuffer Frame { float2x3 turn; float gain; };
#pragma pack_matrix(column_major)
typedef vector<REAL, 3> real3;
struct Light {
  real3 color;
  void dim() { color *= 0.5; }
  REAL peak() { return max(color.x, color.y); }
  REAL operator[](int i) { return color[i]; }
  REAL sum();
};
REAL Light::sum() { return color.x + color.y; }
template <typename T> T twice(T x) { return x + x; }
REAL scale(REAL x) { return x * gain; }
REAL scale(int x) { return x * COUNT; }
REAL early(uint x) { return scale((REAL)x); }
REAL scale(uint x) { return x + 7; }
REAL viaTemplate(REAL x) { return twice(x); }
REAL total(REAL values[]) { return values[0]; }
REAL truncated(real3 v) { return v; }
namespace tone { REAL scale(REAL x) { return -x; } REAL map(REAL x) { return scale(x); } }
REAL lit(REAL x) { Light light = { x, x, x }; light.dim(); return light.peak() + light[1] + light.sum(); }
int counted() { static int calls = 0; return ++calls; }
StructuredBuffer<float2x3> later;
${FILLER}`;

const USES = ["1", "scale(2)", "early(3)", "viaTemplate(gain)", "tone::map(gain)", "lit(gain)", "counted()", "Smooth"];

test("shuffled jobs with random edits give what fresh compiles give", () => {
  const dice = new Dice(12);
  const compiler = new Compiler();
  const outcomes = new Set();
  const editable = HEADER.indexOf(FILLER);
  for (let round = 0; round < 300; round++) {
    const words = HEADER.slice(0, editable).split(/\b/);
    const lines = HEADER.slice(0, editable).split("\n");
    const edit = dice.below(4);
    if (edit === 0) words[dice.below(words.length)] = dice.pick(words);
    if (edit === 1) lines.splice(dice.below(lines.length), 0, ...lines.splice(dice.below(lines.length), 1));
    const header = (edit === 0 ? words.join("") : lines.join("\n")) + FILLER;
    const source = `#include "header.h"\n${MAIN(`${dice.pick(USES)} + later[0][0].y + turn[1].x`)}`;
    const options = { include: () => header, defines: { REAL: dice.pick(["float", "half", "int"]) } };
    const fresh = compile(source, options);
    expect(compiler.compile(source, options), header.slice(0, editable) + source).toEqual(fresh);
    outcomes.add(fresh.ok);
  }
  expect(outcomes.size).toBe(2);
});
