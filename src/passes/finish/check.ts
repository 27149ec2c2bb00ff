// Reports what legalization could not resolve, at the line that uses it.
//
// Needs: a swept draft that needs no repair, so that dead code is not reported.
// Guarantees: it changes nothing. If it reports nothing, every resource that is used comes straight from a global.
import type { Diagnostics, Message } from "../../base/diagnostics.js";
import { ImageOperands, Op, StorageClass } from "../../grammar/enums.generated.js";
import { Flow, type Inst } from "../../ir/instruction.js";
import { isGather, isImageLookup, isInterpolation } from "../../ir/opcodes.js";
import type { Draft } from "../draft/draft.js";
import { holdsRayQuery } from "../draft/values.js";
import * as messages from "../messages.js";

export function checkLegal(draft: Draft, diagnostics: Diagnostics): void {
  let reported: Set<number> | undefined;
  for (let i = 0; i < draft.insts.length; i++) {
    const inst = draft.insts[i];
    const fault = faultOf(inst);
    if (fault === undefined || reported?.has(inst.pos)) continue;
    diagnostics.report(fault, inst.pos);
    reported = (reported ?? new Set<number>()).add(inst.pos);
  }
}

export function faultOf(inst: Inst): Message<[]> | undefined {
  const { op, args } = inst;
  if (op === Op.Nop) return undefined;
  for (let i = 0; i < args.length; i++) {
    if (!args[i].type.opaque) continue;
    if (args[i].op === Op.Undef) return messages.unassignedResource;
    if (args[i].op === Op.Phi || args[i].op === Op.Select) return messages.unresolvedResource;
  }
  if (op === Op.Load) return holdsRayQuery(inst.type) ? messages.loadedRayQuery : undefined;
  if (op === Flow.CounterOf) return messages.missingCounter;
  if (isImageLookup(op) && !isGather(op) && inst.literals[0] & ImageOperands.Offset) return messages.variableOffset;
  if (isInterpolation(op) && args[0].type.storage !== StorageClass.Input) return messages.interpolatedValue;
  return undefined;
}
