// Drops dead instructions, counts the uses of the others in `uses`, and finds how each global variable is used, which
// decides its WGSL type.

import { remember } from "../../base/maps.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import { partType } from "../../ir/types.js";
import { forEachInst } from "../../ir/visit.js";
import { allSame, equals, isAggregate } from "../../passes/draft/values.js";
import type { Shape } from "../shapes.js";
import { indicesOf, isAtomic, rootOf } from "./queries.js";

/** The parts of a variable that are reached. All the elements of an array, or lanes of a vector, are part 0. */
export class Reach {
  readonly parts = new Map<number, Reach>();
  atomic = false;

  part(index: number): Reach {
    return this.parts.get(index) ?? remember(this.parts, index, new Reach());
  }
}

export class Usage {
  readonly reach = new Reach();
  read = false;
  written = false;
  hasAtomics = false;
  /** Whether a struct or array in it is read or written whole. */
  isCopied = false;
  /** Of a buffer, if WGSL can express its layout. */
  shape: Shape | undefined = undefined;
  /** Of a texture or a sampler. */
  compared = false;
  sampledPlainly = false;
  /** Of a texture: it is used in a way that WebGPU's 1D textures, which have no levels, do not allow. */
  needsLevels = false;
}

export function findUsage(module: Module): Map<Inst, Usage> {
  const usages = new Map<Inst, Usage>();
  const usageOf = (value: Inst): Usage => {
    const root = rootOf(value);
    return usages.get(root) ?? remember(usages, root, new Usage());
  };
  for (const func of module.functions) {
    forEachInst(func.body, resetUses);
    removeDead(func.body);
    forEachInst(func.body, (inst) => {
      if (inst.type.opaque || !inst.args[0]?.type.opaque) return;
      (inst.args[0].type.op === Op.TypePointer ? noteMemory : noteImage)(usageOf(inst.args[0]), inst);
      const sampler = samplerOf(inst.args[0]);
      if (sampler !== undefined) noteImage(usageOf(sampler), inst);
    });
  }
  return usages;
}

/** Undefined unless `image` was put together from a texture and a sampler. */
export function samplerOf(image: Inst): Inst | undefined {
  if (image.op === Op.CopyObject) return samplerOf(image.args[0]);
  return image.op === Op.SampledImage ? image.args[1] : undefined;
}

function resetUses(inst: Inst): void {
  inst.uses = 0;
  for (const result of inst.results) result.uses = 0;
  for (const block of inst.blocks) for (const param of block.params) param.uses = 0;
}

function removeDead(block: Block): void {
  const live: Inst[] = [];
  for (const inst of block.insts.toReversed()) {
    const acts = inst.type.op === Op.TypeVoid || inst.op >= Flow.If || isAtomic(inst);
    if (inst.uses === 0 && !acts) continue;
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
  (op === Op.Load || op === Op.Store) && isAggregate(args[0].type.element);

function noteMemory(usage: Usage, inst: Inst): void {
  let { reach } = usage;
  let type = rootOf(inst.args[0]).type.element;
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

function noteImage(usage: Usage, { op, args }: Inst): void {
  const isImplicit = op === Op.ImageSampleImplicitLod;
  const isExplicit = op === Op.ImageSampleExplicitLod;
  usage.read ||= op === Op.ImageRead;
  usage.written ||= op === Op.ImageWrite;
  usage.sampledPlainly ||= isImplicit || isExplicit || op === Op.ImageGather;
  usage.compared ||=
    op === Op.ImageSampleDrefImplicitLod || op === Op.ImageSampleDrefExplicitLod || op === Op.ImageDrefGather;
  usage.needsLevels ||= args.length > 2 && (isImplicit || isExplicit || (op === Op.ImageFetch && !equals(args[2], 0)));
}
