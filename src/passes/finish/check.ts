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
  if (isImageLookup(op)) return offsetFault(inst);
  if (isInterpolation(op) && args[0].type.storage !== StorageClass.Input) return messages.interpolatedValue;
  return undefined;
}

/** The ranges are Direct3D's. A Vulkan device need give a meaning to no more. */
function offsetFault({ op, args, literals }: Inst): Message<[]> | undefined {
  const mask = literals.length > 0 ? literals[0] : ImageOperands.None;
  if (mask & ImageOperands.Offset) return isGather(op) ? undefined : messages.variableOffset;
  if (!(mask & (ImageOperands.ConstOffset | ImageOperands.ConstOffsets))) return undefined;
  const later = (mask & ImageOperands.Sample ? 1 : 0) + (mask & ImageOperands.MinLod ? 1 : 0);
  const offset = args[args.length - 1 - later];
  if (isGather(op)) return liesWithin(offset, 32) ? undefined : messages.gatherOffsetRange;
  return liesWithin(offset, 8) ? undefined : messages.offsetRange;
}

/** Whether each component of a constant is at least `-bound`, and below `bound`. */
function liesWithin(constant: Inst, bound: number): boolean {
  if (constant.op !== Op.Constant) return constant.args.every((part) => liesWithin(part, bound));
  const value = Number(constant.value) | 0;
  return value >= -bound && value < bound;
}
