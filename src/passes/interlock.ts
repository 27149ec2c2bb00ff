// Makes the whole of an entry point that uses rasterizer-ordered views its critical section.
//
// Needs: entry points that are still straight-line code, as they are before inlining.
// Guarantees: the section is entered and left exactly once, as SPIR-V requires.
import { ExecutionMode, Op } from "../grammar/enums.generated.js";
import { Inst, NO_ARGS } from "../ir/instruction.js";
import type { IrMode, Module } from "../ir/module.js";

const INTERLOCK_MODES: readonly ExecutionMode[] = [
  ExecutionMode.PixelInterlockOrderedEXT,
  ExecutionMode.PixelInterlockUnorderedEXT,
  ExecutionMode.SampleInterlockOrderedEXT,
  ExecutionMode.SampleInterlockUnorderedEXT,
  ExecutionMode.ShadingRateInterlockOrderedEXT,
  ExecutionMode.ShadingRateInterlockUnorderedEXT,
];

const isInterlock = ({ mode }: IrMode): boolean => INTERLOCK_MODES.includes(mode);

export function placeInterlocks(module: Module): void {
  // Inline SPIR-V may say where the section is.
  if (module.templates.some(({ set, opcode }) => set === null && opcode === Op.BeginInvocationInterlockEXT)) return;
  for (const { modes, func } of module.entryPoints) {
    if (!modes.some(isInterlock)) continue;
    const begin = new Inst(Op.BeginInvocationInterlockEXT, module.types.void, NO_ARGS, 0);
    const end = new Inst(Op.EndInvocationInterlockEXT, module.types.void, NO_ARGS, 0);
    begin.pos = end.pos = func.pos;
    func.body.insts.unshift(begin);
    func.body.insts.splice(-1, 0, end);
  }
}
