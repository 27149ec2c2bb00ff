// Reports the pixel operations that are left in other stages. It runs after optimization, since shared code often
// keeps them in a branch that a constant turns off.
import { type Diagnostics, error } from "../base/diagnostics.js";
import type { Stage } from "../base/stage.js";
import { ExecutionMode, Op } from "../grammar/enums.generated.js";
import type { Block } from "../ir/instruction.js";
import type { IrEntryPoint, Module } from "../ir/module.js";

export const messages = {
  discardStage: error("discard-stage", (stage: Stage) => `${stage} shaders have no pixel to discard`),
  derivativeStage: error("derivative-stage", (stage: Stage) => `${stage} shaders have no derivatives`),
  derivativeGroups: error(
    "derivative-groups",
    () => "derivatives need [numthreads] with an even x and y, or with a multiple of 4 threads",
  ),
};

export function checkStages(module: Module, diagnostics: Diagnostics): void {
  for (const entry of module.entryPoints) if (entry.stage !== "pixel") checkEntryPoint(entry, diagnostics);
}

function checkEntryPoint({ func, stage, modes }: IrEntryPoint, diagnostics: Diagnostics): void {
  const hasMode = (wanted: ExecutionMode): boolean => modes.some(({ mode }) => mode === wanted);
  const hasQuads = hasMode(ExecutionMode.DerivativeGroupQuadsKHR) || hasMode(ExecutionMode.DerivativeGroupLinearKHR);
  const reported = new Set<number>();
  const blocks: Block[] = [func.body];
  const called = new Set([func]);
  for (const block of blocks) {
    for (const { op, pos, blocks: inner, callee } of block.insts) {
      for (const each of inner) blocks.push(each);
      if (callee && !called.has(callee)) {
        called.add(callee);
        blocks.push(callee.body);
      }
      const discards = op === Op.Kill || op === Op.TerminateInvocation || op === Op.DemoteToHelperInvocation;
      const derives = (op >= Op.DPdx && op <= Op.FwidthCoarse) || op === Op.ImageQueryLod;
      if (!(discards || (derives && !hasQuads)) || reported.has(pos)) continue;
      reported.add(pos);
      if (discards) diagnostics.report(messages.discardStage, pos, stage);
      else if (hasMode(ExecutionMode.LocalSize)) diagnostics.report(messages.derivativeGroups, pos);
      else diagnostics.report(messages.derivativeStage, pos, stage);
    }
  }
}
