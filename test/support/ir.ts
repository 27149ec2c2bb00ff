import { expect } from "vitest";
import { frontEnd } from "../../src/api/pipeline.js";
import { Run } from "../../src/api/run.js";
import { bind } from "../../src/bind/bindings.js";
import { generate } from "../../src/generate/generate.js";
import { printModule } from "../../src/ir/text.js";
import { verify } from "../../src/ir/verify.js";
import { optimize } from "../../src/passes/pipeline.js";
import { compileOk } from "./compile.js";

/** The optimized IR as text. The IR must verify before and after the passes, and the SPIR-V must be valid. */
export function optimizedIr(source, options = {}) {
  const { shader, session } = frontEnd(new Run(), source, options, undefined);
  const module = generate(shader, bind([shader], session), session);
  expect(verify(module)).toEqual([]);
  optimize(module, session);
  expect(verify(module)).toEqual([]);
  compileOk(source, options);
  return printModule(module);
}

/** The opcodes in IR text, in order, without those that only reach memory or end the function. */
export function workIn(text) {
  const opcodes = [...text.matchAll(/^ +(?:[%\d, ]+= )?([A-Z]\w+)/gm)].map((match) => match[1]);
  return opcodes.filter((opcode) => !["AccessChain", "Load", "Store", "Return"].includes(opcode));
}

/** A compute shader with a buffer of floats `F`, of ints `I` and of vectors `V`. */
export function kernel(body, declarations = "") {
  return `RWStructuredBuffer<float> F; RWStructuredBuffer<int> I; RWStructuredBuffer<float4> V;
${declarations}
[numthreads(1, 1, 1)] void main() { ${body} }`;
}
