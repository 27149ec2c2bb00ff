// Questions about instructions that the WGSL passes and the writer share.

import { Op, Scope, StorageClass } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import { ATOMICS, LANE_OPERATIONS, REDUCTIONS } from "../operation-table.js";

/** What a pointer or handle was derived from: a variable, unless legalization failed. */
export function baseOf(value: Inst): Inst {
  let base = value;
  while (base.type.opaque && base.op !== Op.Variable && base.args.length > 0) base = base.args[0];
  return base;
}

/** The indices from a pointer's variable down to it. */
export function indicesOf(pointer: Inst): Inst[] {
  const isStep = pointer.op === Op.AccessChain || pointer.op === Op.CopyObject;
  return isStep ? indicesOf(pointer.args[0]).concat(pointer.args.slice(1)) : [];
}

/** Undefined unless `image` was put together from a texture and a sampler. */
export function samplerOf(image: Inst): Inst | undefined {
  if (image.op === Op.CopyObject) return samplerOf(image.args[0]);
  return image.op === Op.SampledImage ? image.args[1] : undefined;
}

export const pointsIntoBuffer = ({ type: { storage } }: Inst): boolean =>
  storage === StorageClass.Uniform || storage === StorageClass.StorageBuffer || storage === StorageClass.PushConstant;

export const isAtomic = ({ op }: Inst): boolean => ATOMICS.has(op);

export const isSubgroupOperation = ({ op }: Inst): boolean => REDUCTIONS.has(op) || LANE_OPERATIONS.has(op);

export const isBarrier = ({ op }: Inst): boolean => op === Op.ControlBarrier || op === Op.MemoryBarrier;

/** Whether it asks if a flag is set in any thread of the whole group, which must all take part. */
export const isGroupVote = ({ op, args }: Inst): boolean =>
  op === Op.GroupNonUniformAny && args[0].value === Scope.Workgroup;

/** Whether it matters even if its value is not used. Constructs and jumps have the void type. */
export const hasSideEffect = (inst: Inst): boolean =>
  inst.type.op === Op.TypeVoid || inst.op === Op.FunctionCall || isAtomic(inst);

export function hasFallThrough(selection: Inst): boolean {
  return selection.blocks.some((block) => block.insts.at(-1)?.op === Flow.Fallthrough);
}

/** A look costs much less than a rewrite, so a pass that seldom has work asks this first. */
export function hasInstruction(module: Module, test: (inst: Inst) => boolean): boolean {
  const holds = ({ insts }: Block): boolean => insts.some((inst) => test(inst) || inst.blocks.some(holds));
  return module.functions.some(({ body }) => holds(body));
}
