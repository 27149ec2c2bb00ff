// Reports operations that their stage lacks.
//
// Needs: an optimized module, since shared code often keeps such operations in a branch that a constant turns off.
// Guarantees: it changes nothing.
import type { Diagnostics, Message } from "../base/diagnostics.js";
import type { Position } from "../base/position.js";
import type { Stage } from "../base/stage.js";
import { ExecutionMode, Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrEntryPoint, Module } from "../ir/module.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";
import { forEachReached } from "../ir/visit.js";
import * as messages from "./stage-messages.js";

export function checkStages(module: Module, diagnostics: Diagnostics): void {
  for (const entry of module.entryPoints) if (entry.stage !== "pixel") checkEntryPoint(entry, diagnostics);
}

/** Whether `checkStages` could report the instruction if it stayed in the module. */
export function hasStageFault(inst: Inst, { entryPoints }: Module): boolean {
  return entryPoints.some((entry) => entry.stage !== "pixel" && faultOf(inst, entry) !== undefined);
}

function checkEntryPoint(entry: IrEntryPoint, diagnostics: Diagnostics): void {
  const reported = new Set<Position>();
  forEachReached(entry.func, (inst) => {
    const fault = faultOf(inst, entry);
    if (!fault || reported.has(inst.pos)) return;
    reported.add(inst.pos);
    diagnostics.report(fault, inst.pos, entry.stage);
  });
}

function faultOf({ op, args }: Inst, entry: IrEntryPoint): Message<[Stage]> | undefined {
  if (op === Op.SetMeshOutputsEXT) return exceedsOutputs(args, entry) ? messages.meshCounts : undefined;
  if (op === Op.Load) {
    return entry.stage === "mesh" && args[0].type.storage === StorageClass.Output ? messages.meshOutputRead : undefined;
  }
  if (op === Op.Kill || op === Op.TerminateInvocation || op === Op.DemoteToHelperInvocation) {
    return messages.discardStage;
  }
  if (!hasTrait(op, Trait.Derivative) && op !== Op.ImageQueryLod) return undefined;
  if (hasMode(entry, ExecutionMode.DerivativeGroupQuadsKHR) || hasMode(entry, ExecutionMode.DerivativeGroupLinearKHR)) {
    return undefined;
  }
  return hasMode(entry, ExecutionMode.LocalSize) ? messages.derivativeGroups : messages.derivativeStage;
}

function exceedsOutputs(counts: readonly Inst[], { modes }: IrEntryPoint): boolean {
  return [ExecutionMode.OutputVertices, ExecutionMode.OutputPrimitivesEXT].some((limit, i) => {
    const most = modes.find(({ mode }) => mode === limit)?.operands[0];
    return counts[i].op === Op.Constant && typeof most === "number" && counts[i].value > most;
  });
}

const hasMode = (entry: IrEntryPoint, wanted: ExecutionMode): boolean =>
  entry.modes.some(({ mode }) => mode === wanted);
