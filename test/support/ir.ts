import { expect } from "vitest";
import { frontEnd } from "../../src/api/front-end.js";
import { Run } from "../../src/api/run.js";
import { bind } from "../../src/bind/bindings.js";
import { generate } from "../../src/generate/generate.js";
import { Op } from "../../src/grammar/enums.generated.js";
import { printBody, printIr } from "../../src/ir/text.js";
import { verify } from "../../src/ir/verify.js";
import { resolveBlock } from "../../src/passes/draft/draft.js";
import { optimize } from "../../src/passes/pipeline.js";
import { compileOk } from "./compile.js";

/** The IR as text after each step, as pairs of a name and a text. It must verify at first and after every round. */
export function irSteps(source, options = {}) {
  const { shader, session } = frontEnd(new Run(), source, options, undefined);
  const module = generate(shader, bind([shader], session), session);
  const steps = [];
  const record = (name) => {
    expect(verify(module)).toEqual([]);
    steps.push([name, printIr(module)]);
  };
  record("generate");
  optimize(module, session, {
    afterStep: (step, draft) => steps.push([step, printDraft(draft, step !== "walk")]),
    afterRound: () => record("round"),
  });
  record("end");
  return steps;
}

/** A phi is shown with its incoming values, at the start of its block or just after its construct. */
function printDraft(draft, isSwept) {
  const blocks = new Map();
  const isShown = (inst) => inst.op !== Op.Nop && (!isSwept || inst.liveLanes !== 0);
  const add = (block, insts) => blocks.set(block, (blocks.get(block) ?? []).concat(insts.filter(isShown)));
  const results = new Map();
  for (const { construct, block, phis } of draft.phiGroups) {
    if (block) add(block, phis);
    else results.set(construct, phis);
  }
  for (const inst of draft.insts) add(resolveBlock(inst.home), [inst, ...(results.get(inst) ?? [])]);
  return printBody(draft.body, (block) => blocks.get(block) ?? []);
}

/** The optimized IR as text. The SPIR-V must be valid too. */
export function optimizedIr(source, options = {}) {
  const [, text] = irSteps(source, options).at(-1);
  compileOk(source, options);
  return text;
}

/** The opcodes in IR text, in order, without those that only read memory or end the function. */
export function workIn(text) {
  const opcodes = [...text.matchAll(/^ +(?:[%\d, ]+= )?([A-Z]\w+)/gm)].map((match) => match[1]);
  return opcodes.filter((opcode) => !["AccessChain", "Load", "Return"].includes(opcode));
}

/** A compute shader with a buffer of floats `F`, of ints `I` and of vectors `V`. */
export function kernel(body, declarations = "") {
  return `RWStructuredBuffer<float> F; RWStructuredBuffer<int> I; RWStructuredBuffer<float4> V;
${declarations}
[numthreads(1, 1, 1)] void main() { ${body} }`;
}
