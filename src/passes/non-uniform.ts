// Decides which descriptor indices are NonUniform. Nothing before this pass has to keep that flag. The walk only leaves
// a Flow.NonUniform around each index that the source marks, and around each that the optimizer makes from a choice
// of resources. An index is NonUniform if it depends on such a value and is not provably uniform.
//
// Needs: a legal module that no further round will walk.
// Guarantees: no Flow.NonUniform is left. Each such index has the flag, which the writer passes on to the pointers and
// handles that are made from it.
import { Op } from "../grammar/enums.generated.js";
import { isResourceArray } from "../ir/buffers.js";
import { Flow, Inst, InstFlag } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { forEachInst, rewrite } from "../ir/visit.js";
import { type DependenceNode, Dependences } from "./analysis/dependences.js";
import { findDivergent } from "./analysis/uniformity.js";
import { isLocalPointer } from "./rebuild/survey.js";

/** What the drafts of a module have met. */
export const enum NonUniformMarks {
  None = 0,
  Kept = 1,
  /** A marked constant was folded. A choice between such constants may vary, so any index that varies counts. */
  Folded = 2,
}

/** What is read from a resource is a new value, which the source must mark if it is to be a varying index. */
function readsResource(node: DependenceNode): boolean {
  if (!(node instanceof Inst) || node.args.length === 0) return false;
  return node.args[0].type.opaque && !isLocalPointer(node.args[0]);
}

export function markNonUniform(module: Module, marks: NonUniformMarks): void {
  const candidates: Inst[] = [];
  for (const { body } of module.functions) {
    forEachInst(body, (inst) => {
      if (inst.op === Op.AccessChain && isResourceArray(inst.args[0])) candidates.push(inst);
    });
  }
  const dependences = new Dependences(
    module,
    candidates.map(({ args }) => args[1]),
  );
  const divergent = findDivergent(module, dependences);
  const hints = dependences.insts.filter((inst) => inst.op === Flow.NonUniform);
  const marked = marks & NonUniformMarks.Folded ? divergent : dependences.reachedFrom(hints, readsResource);
  const chains = new Set(candidates.filter(({ args }) => marked.has(args[1]) && divergent.has(args[1])));
  rewrite(module, (inst, builder) => {
    if (inst.op === Flow.NonUniform) return inst.args[0];
    if (!chains.has(inst)) return inst;
    // The writer does not decorate phis.
    const index = inst.args[1];
    if (index.op === Op.Phi || index.op === Op.FunctionParameter) {
      inst.args[1] = builder.emit(Op.CopyObject, index.type, [index]);
    }
    inst.args[1].flags |= InstFlag.NonUniform;
    return inst;
  });
}
