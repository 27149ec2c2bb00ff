// Finds how each global variable is used, which decides its WGSL type.
// Needs: legal IR.
// Guarantees: no instruction is dead, and `uses` holds the number of times that each value will be spelt.

import { remember } from "../../base/maps.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Block, Inst } from "../../ir/instruction.js";
import type { IrFunction, Module } from "../../ir/module.js";
import { partType } from "../../ir/types.js";
import { forEachInst } from "../../ir/visit.js";
import { allSame, equals, isAggregateIrType } from "../../passes/draft/values.js";
import type { MemoryShape } from "../shapes.js";
import { baseOf, hasSideEffect, indicesOf, isAtomic, samplerOf } from "./queries.js";

/** The parts of a variable that are reached. All the elements of an array, or lanes of a vector, are part 0. */
export class AccessTree {
  readonly parts = new Map<number, AccessTree>();
  atomic = false;

  part(index: number): AccessTree {
    return this.parts.get(index) ?? remember(this.parts, index, new AccessTree());
  }
}

export class ModuleUsage {
  readonly reach = new AccessTree();
  read = false;
  written = false;
  hasAtomics = false;
  /** Whether a struct or array in it is read or written whole. */
  isCopied = false;
  /** Of a buffer. Null if WGSL cannot express its layout. */
  shape: MemoryShape | null = null;
  /** Of a texture or a sampler. */
  compared = false;
  /** The samplers that a texture is sampled with, or the textures that a sampler samples, other than to compare. */
  readonly sampledWith = new Set<Inst>();
  /** Of a texture: it is used in a way that WebGPU's 1D textures, which have no levels, do not allow. */
  needsLevels = false;
}

export function findUsage(module: Module): Map<Inst, ModuleUsage> {
  const usages = new Map<Inst, ModuleUsage>();
  const usageOf = (value: Inst): ModuleUsage => {
    const root = baseOf(value);
    return usages.get(root) ?? remember(usages, root, new ModuleUsage());
  };
  for (const func of module.functions) {
    countUses(func);
    forEachInst(func.body, (inst) => {
      if (inst.callee) {
        for (const arg of inst.args) if (arg.type.opaque) usageOf(arg).written = true;
        return;
      }
      if (inst.type.opaque || !inst.args[0]?.type.opaque) return;
      const [handle] = inst.args;
      if (handle.type.op === Op.TypePointer) return noteMemory(usageOf(handle), inst);
      // A combined image sampler is its own sampler.
      const sampler = samplerOf(handle) ?? handle;
      noteImage(usageOf(handle), inst, baseOf(sampler));
      if (sampler !== handle) noteImage(usageOf(sampler), inst, baseOf(handle));
    });
  }
  return usages;
}

/** It drops the instructions that have none. */
export function countUses({ body }: IrFunction): void {
  forEachInst(body, resetUses);
  removeDead(body);
}

function resetUses(inst: Inst): void {
  inst.uses = 0;
  for (const result of inst.results) result.uses = 0;
  for (const block of inst.blocks) for (const param of block.params) param.uses = 0;
}

function removeDead(block: Block): void {
  const live: Inst[] = [];
  for (const inst of block.insts.toReversed()) {
    if (inst.uses === 0 && !hasSideEffect(inst)) continue;
    live.push(inst);
    for (const inner of inst.blocks.toReversed()) removeDead(inner);
    // A swizzle or a splat spells its operand once.
    if (isSplat(inst)) inst.args[0].uses++;
    else for (const arg of inst.args) arg.uses++;
  }
  block.insts = live.reverse();
}

/** Whether it makes a vector from one vector's lanes, or from one scalar. */
export const isSplat = ({ op, type, args }: Inst): boolean =>
  (op === Op.VectorShuffle ||
    (op === Op.CompositeConstruct && type.op === Op.TypeVector && args[0].type.count === 1)) &&
  allSame(args);

export const copiesAggregate = ({ op, args }: Inst): boolean =>
  (op === Op.Load || op === Op.Store) && isAggregateIrType(args[0].type.element);

function noteMemory(usage: ModuleUsage, inst: Inst): void {
  let { reach } = usage;
  let type = baseOf(inst.args[0]).type.element;
  for (const index of indicesOf(inst.args[0])) {
    const part = type.op === Op.TypeStruct ? Number(index.value) : 0;
    reach = reach.part(part);
    type = partType(type, part);
  }
  if (inst.op === Op.ArrayLength) reach.part(inst.literals[0]);
  if (isAtomic(inst)) reach.atomic = usage.hasAtomics = true;
  usage.written ||= inst.op === Op.Store || reach.atomic;
  usage.isCopied ||= copiesAggregate(inst);
}

function noteImage(usage: ModuleUsage, { op, args }: Inst, partner: Inst): void {
  const isImplicit = op === Op.ImageSampleImplicitLod;
  const isExplicit = op === Op.ImageSampleExplicitLod;
  usage.read ||= op === Op.ImageRead;
  usage.written ||= op === Op.ImageWrite;
  if (isImplicit || isExplicit || op === Op.ImageGather) usage.sampledWith.add(partner);
  usage.compared ||=
    op === Op.ImageSampleDrefImplicitLod || op === Op.ImageSampleDrefExplicitLod || op === Op.ImageDrefGather;
  usage.needsLevels ||= args.length > 2 && (isImplicit || isExplicit || (op === Op.ImageFetch && !equals(args[2], 0)));
}
