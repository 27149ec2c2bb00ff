// Sends each instruction that is not control flow to what writes it.

import { Op } from "../grammar/enums.generated.js";
import { Flow, type Inst } from "../ir/instruction.js";
import { isInterpolation } from "../passes/draft/effects.js";
import { writeAtomic, writeBarrier } from "./atomics.js";
import type { Body } from "./body.js";
import { writeComposite } from "./composites.js";
import { writeAccessChain, writeArrayLength, writeLoad, writeStore } from "./memory.js";
import { writeOperation } from "./operations.js";
import { isAtomic, isSubgroupOperation, rootOf } from "./passes/queries.js";
import { isBarrier } from "./passes/uniformity.js";
import { writeSubgroupOperation } from "./subgroups.js";
import type { Expression } from "./text.js";
import { Access, writeTextureOperation } from "./textures.js";

export function writeInstruction(body: Body, inst: Inst): void {
  body.isPinned = false;
  if (inst.type.opaque) writeHandle(body, inst);
  else if (inst.op === Op.Store) writeStore(body, inst.args);
  else if (inst.op === Op.ImageWrite) new Access(body, inst).store();
  else if (inst.op === Op.DemoteToHelperInvocation) body.statement("discard;");
  else if (isBarrier(inst)) writeBarrier(body, inst);
  else if (isAtomic(inst)) writeAtomic(body, inst);
  else body.define(inst, expressionOf(body, inst) ?? body.unit.refuse(featureOf(inst)));
}

/** A texture or sampler is traced back to its variable where it is used. Only pointers need work here. */
function writeHandle(body: Body, inst: Inst): void {
  if (inst.op === Op.ImageTexelPointer) body.unit.refuse("atomics on textures");
  if (inst.type.op === Op.TypePointer && !rootOf(inst).type.element.opaque) writeAccessChain(body, inst);
}

function expressionOf(body: Body, inst: Inst): Expression | undefined {
  // This refuses a type that WGSL lacks, though it may never have to be spelt.
  if (inst.type.op !== Op.TypeVoid && inst.type.op !== Op.TypeStruct) body.unit.types.of(inst.type);
  if (inst.op === Op.Load) return writeLoad(body, inst);
  if (inst.op === Op.ArrayLength) return writeArrayLength(body, inst);
  if (isSubgroupOperation(inst)) return writeSubgroupOperation(body, inst);
  return writeComposite(body, inst) ?? writeOperation(body, inst) ?? writeTextureOperation(body, inst);
}

function featureOf({ op, args }: Inst): string {
  if (op >= Op.ImageSparseSampleImplicitLod && op <= Op.ImageSparseRead) return "sparse textures";
  if (isInterpolation(op)) return "'EvaluateAttribute' functions";
  if (args[0]?.type.element.op === Op.TypeRayQueryKHR) return "ray tracing";
  switch (op) {
    case Op.ImageQueryLod:
      return "level-of-detail query";
    case Op.IsHelperInvocationEXT:
      return "'IsHelperLane'";
    case Op.GroupNonUniformPartitionEXT:
      return "'WaveMatch'";
    case Op.BeginInvocationInterlockEXT:
      return "rasterizer-ordered views";
    case Op.ReadClockKHR:
      return "clock";
    case Flow.Printf:
    case Flow.DebugBreak:
      return "debug output";
    default:
      return "such operation";
  }
}
