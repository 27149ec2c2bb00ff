// Sends each instruction that is not control flow to what writes it.

import { Glsl, Op } from "../grammar/enums.generated.js";
import type { Inst, Opcode } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { writeAtomic } from "./atomics.js";
import { writeBarrier, writeGroupVote } from "./barriers.js";
import { type FunctionBody, sourceName } from "./body.js";
import { writeComposite } from "./composites.js";
import { referenceTo, writeAccessChain, writeArrayLength, writeLoad, writeStore } from "./memory.js";
import { writeOperation } from "./operations.js";
import { baseOf, isAtomic, isBarrier, isGroupVote, isSubgroupOperation } from "./passes/queries.js";
import { writeSubgroupOperation } from "./subgroups.js";
import { callWith, type ExpressionText, unary } from "./text.js";
import { TextureAccess, writeTextureOperation } from "./textures.js";

export function writeInstruction(body: FunctionBody, inst: Inst): void {
  body.isPinned = false;
  if (inst.type.opaque) writeHandle(body, inst);
  else if (inst.callee) writeCall(body, inst, inst.callee);
  else if (inst.op === Op.Store) writeStore(body, inst.args);
  else if (inst.op === Op.ImageWrite) new TextureAccess(body, inst).store();
  else if (inst.op === Op.DemoteToHelperInvocation) body.statement("discard;");
  else if (isBarrier(inst)) writeBarrier(body, inst);
  else if (isGroupVote(inst)) writeGroupVote(body, inst);
  else if (isAtomic(inst)) writeAtomic(body, inst);
  else body.define(inst, expressionOf(body, inst) ?? body.unit.refuse(featureOf(inst)));
}

/** A call may change memory, so it is a statement. A pointer argument is a whole local variable. */
function writeCall(body: FunctionBody, inst: Inst, callee: IrFunction): void {
  const args = inst.args.map((arg) => (arg.type.opaque ? unary("&", referenceTo(body, arg).at) : body.value(arg)));
  const expression = callWith(`${body.unit.functionNames.get(callee)}`, args);
  body.namePinned();
  body.isPinned = false;
  if (inst.uses === 0) body.statement(`${expression.text};`);
  else body.define(inst, body.named(expression, sourceName(inst)));
}

/** A texture or sampler is traced back to its variable where it is used. Only pointers need work here. */
function writeHandle(body: FunctionBody, inst: Inst): void {
  if (inst.type.op === Op.TypePointer && !baseOf(inst).type.element.opaque) writeAccessChain(body, inst);
}

function expressionOf(body: FunctionBody, inst: Inst): ExpressionText | undefined {
  // This refuses a type that WGSL lacks, though it may never have to be spelt.
  if (inst.type.op !== Op.TypeVoid && inst.type.op !== Op.TypeStruct) body.unit.types.of(inst.type);
  if (inst.op === Op.Load) return writeLoad(body, inst);
  if (inst.op === Op.ArrayLength) return writeArrayLength(body, inst);
  if (isSubgroupOperation(inst)) return writeSubgroupOperation(body, inst);
  return writeComposite(body, inst) ?? writeOperation(body, inst) ?? writeTextureOperation(body, inst);
}

/** What to call an instruction that WGSL lacks. Each completes "WebGPU has no ...". */
const MISSING_FEATURES: ReadonlyMap<Opcode, string> = new Map<Opcode, string>([
  [Glsl.InterpolateAtCentroid, "'EvaluateAttributeCentroid'"],
  [Glsl.InterpolateAtSample, "'EvaluateAttributeAtSample'"],
  [Glsl.InterpolateAtOffset, "'EvaluateAttributeSnapped'"],
  [Op.ImageQueryLod, "level-of-detail query"],
  [Op.IsHelperInvocationEXT, "'IsHelperLane'"],
  [Op.GroupNonUniformPartitionEXT, "'WaveMatch'"],
  [Op.BeginInvocationInterlockEXT, "rasterizer-ordered views"],
  [Op.ReadClockKHR, "clock"],
]);

function featureOf({ op, args }: Inst): string {
  if (args[0]?.type.element.op === Op.TypeRayQueryKHR) return "ray tracing";
  return MISSING_FEATURES.get(op) ?? "such operation";
}
