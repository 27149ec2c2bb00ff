import { expect, test } from "vitest";
import { disassemble } from "../../test/support/index.js";

const count = (text, word) => text.split(word).length - 1;

test("precise reaches what a value is made from, through calls, and nothing else", () => {
  const text = disassemble(`
    float square(float x) { return x * x; }
    float2 main(float a : A, float b : B) : SV_Target { precise float p = square(a) + b; return float2(p, a - b); }`);
  expect(count(text, "NoContraction")).toBe(2);
});

test("strict floats make all arithmetic precise", () => {
  const text = disassemble("float main(float a : A, float b : B) : SV_Target { return a * b + a; }", {
    strictFloats: true,
  });
  expect(count(text, "NoContraction")).toBe(2);
});

test("minimum precision is relaxed precision", () => {
  const text = disassemble("float main(min16float a : A) : SV_Target { return a * a; }");
  expect(count(text, "RelaxedPrecision")).toBeGreaterThanOrEqual(2);
});

test("a storage buffer takes the form that the target has", () => {
  const source = "globallycoherent RWStructuredBuffer<int> b; [numthreads(1, 1, 1)] void main() { b[0] = 1; }";
  expect(disassemble(source)).toMatch(/BufferBlock[\s\S]*OpVariable \S+ Uniform/);
  expect(disassemble(source, { target: "vulkan1.1" })).toMatch(/Coherent[\s\S]*OpVariable \S+ StorageBuffer/);
});

test("a bool between stages is a uint", () => {
  const text = disassemble("float main(bool b : B) : SV_Target { return b; }");
  expect(text).toContain("OpINotEqual");
});

test("reflection decorations give semantics, counters and types", () => {
  const source = "AppendStructuredBuffer<float> b; float main(float a : Alpha2) : SV_Target { b.Append(a); return a; }";
  const text = disassemble(source, { rules: { code: { reflectionDecorations: true } } });
  for (const word of ['"Alpha2"', "CounterBuffer", '"appendstructuredbuffer:<float>"']) expect(text).toContain(word);
});

test("a specialization constant keeps its id and default", () => {
  const text = disassemble("[[vk::constant_id(7)]] const int k = 3; float main() : SV_Target { return k * 2; }");
  expect(text).toMatch(/SpecId 7[\s\S]*OpSpecConstant \S+ 3/);
});
