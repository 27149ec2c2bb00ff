import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Dice } from "../../test/random/dice.js";
import { Analyzer, analyze } from "../api/index.js";

function problems(source, options = {}) {
  const analysis = analyze(source, options);
  const text = analysis.text(options.document ?? "shader.hlsl");
  return analysis.problems().map(({ start, end, code }) => `${code} ${text.slice(start, end)}`);
}

test("a missing include, or a macro call left open, hides no later error", () => {
  expect(problems('#include "gone.h"\nstatic int a = b;')).toEqual(['missing-include "gone.h"', "unknown-name b"]);
  expect(problems("#define F(x) x\nvoid f() { F(1 + ; }\nstatic int a = b;")).toEqual(["syntax ;", "unknown-name b"]);
});

test("a file needs an entry point only if one is named", () => {
  const source = "float declared(); float helper() { return declared(); }";
  expect(problems(source)).toEqual([]);
  expect(problems("float helper() { return 1; }", { entryPoint: "shade" })).toEqual(["missing-entry-point helper"]);
  expect(problems("float4 Shade() : SV_Traget { return 1; }")).toEqual(["unknown-system-value SV_Traget"]);
});

test("a header's error stands on the include, and the includer's are not the header's", () => {
  const source = '#include "h"\nstatic int a = own;';
  const include = () => "int f() { return one + two; }";
  expect(problems(source, { include })).toEqual(['unknown-name "h"', "unknown-name own"]);
  expect(problems(source, { include, document: "h" })).toEqual(["unknown-name one", "unknown-name two"]);
  expect(problems(source, { include, bodiesIn: ["shader.hlsl"] })).toEqual(["unknown-name own"]);
});

test("the warnings that find bugs are on with a peer's conventions too, and can be hidden", () => {
  const source = "float f() { float x; return x; }";
  const [{ severity, code }] = analyze(source, { dialect: "dxc", warnings: "error" }).problems();
  expect(severity).toBe("warning");
  expect(problems(source, { ignoreWarnings: [code] })).toEqual([]);
});

test("a bad option is a problem too", () => {
  expect(analyze("", { stage: "none" }).problems()).toMatchObject([{ code: "bad-option" }]);
});

test("no damage to a shader makes a query fail", () => {
  const dice = new Dice(15);
  const analyzer = new Analyzer();
  const whole = `#define M(a, b) a##b + b\n#if M\n#else\ntemplate <typename T, int N> struct Box { T v[N]; T at(int i) { return v[i]; } };\n#endif
    namespace n { enum E { A }; } cbuffer C { Box<float, 2> box; uint bits; };
    ${readFileSync("playground/examples/spheres.hlsl", "utf8")}`;
  const words = whole.split(/\b/);
  for (let round = 0; round < 150; round++) {
    const damaged = [...words];
    for (let edits = 0; edits < 3; edits++) damaged.splice(dice.below(damaged.length), dice.below(4), dice.pick(words));
    const text = damaged.join("").slice(0, round % 3 ? undefined : dice.below(whole.length));
    const analysis = analyzer.analyze(text);
    expect(
      analysis.diagnostics.filter(({ code }) => code === "internal"),
      text,
    ).toEqual([]);
    const ranges = [analysis.problems(), analysis.occurrences(), analysis.outline(), analysis.foldingRanges()].flat();
    expect(ranges.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
    analysis.inlayHints();
    for (const query of ["hover", "definition", "references", "complete", "signatureHelp", "entryPointAt"]) {
      analysis[query](dice.below(text.length + 1));
    }
  }
});
