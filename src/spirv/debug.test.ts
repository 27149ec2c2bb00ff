import { expect, test } from "vitest";
import { compileOk, disassemble, validate } from "../../test/support/index.js";
import { DecodedModule, stringIn } from "../dump/decode.js";
import { Op } from "../grammar/enums.generated.js";

const SOURCE = `#include "wave é.hlsli"
cbuffer Frame { float2x2 turn; };
float4 main(float2 uv : UV) : SV_Target {
  float2 turned = mul(turn, uv);
  for (int i = 0; i < uv.x; i++) turned.x += Wave(turned.y);
  return turned.xyxy;
}`;
const OPTIONS = { fileName: "main.hlsl", include: () => "float Wave(float x) {\n  return sin(x);\n}" };

/** The last match of `pattern` before the instruction. */
const before = (text, instruction, pattern) =>
  Array.from(text.slice(0, text.search(instruction)).matchAll(pattern)).at(-1);

test("lines survive inlining and optimization", () => {
  const text = disassemble(SOURCE, { ...OPTIONS, debug: { lines: true } });
  const [, file, line] = before(text, / Sin /, /OpLine (%\w+) (\d+)/g);
  expect(text).toContain(`${file} = OpString "wave é.hlsli"`);
  expect(line).toBe("2");
  expect(before(text, /OpVectorTimesMatrix/, /OpLine %\w+ (\d+)/g)[1]).toBe("4");
});

test("a long source is kept whole, in pieces", () => {
  const source = `// ${"é😀".repeat(30_000)}\nvoid main() {}`;
  const { spirv } = compileOk(source, { stage: "vertex", debug: { lines: true, source: true } });
  const pieces = new DecodedModule(spirv).instructions.filter(
    ({ op }) => op === Op.Source || op === Op.SourceContinued,
  );
  expect(pieces.map(({ op, words }) => stringIn(words, op === Op.Source ? 3 : 0)).join("")).toBe(source);
});

test("non-semantic information has the sources, lines and globals", () => {
  const text = disassemble(SOURCE, { ...OPTIONS, debug: { lines: true, source: true, nonSemantic: true } });
  expect(before(text, / Sin /, /DebugLine %\w+ %uint_(\d+)/g)[1]).toBe("2");
  expect(text).toMatch(/OpString "float Wave\(float x\)/);
  expect(text).toContain("DebugGlobalVariable");
  expect(text).not.toContain("OpLine");
});

test("a raw module describes its functions, parameters and locals", () => {
  const { spirv } = compileOk(SOURCE, { ...OPTIONS, optimization: "raw", debug: { lines: true, nonSemantic: true } });
  validate(spirv);
  const text = disassemble(spirv);
  expect(text.match(/DebugFunctionDefinition/g)).toHaveLength(3);
  expect(text).toMatch(/DebugDeclare %\w+ %turned /);
});

test("names can be left out", () => {
  expect(disassemble(SOURCE, { ...OPTIONS, debug: { names: false } })).not.toMatch(/Op(Member)?Name/);
});
