// Drops dead instructions, counts the uses of the others in `uses`, and finds how each global variable is used, which
// decides its WGSL type.
import { ImageOperands, Op } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import { partType } from "../../ir/types.js";
import { forEachInst, indicesOf, isAtomic, rootOf } from "./rewrite.js";

/** The parts of a variable that are reached. All the elements of an array, or lanes of a vector, are part 0. */
export class Reach {
  readonly parts = new Map<number, Reach>();
  atomic = false;

  part(index: number): Reach {
    const part = this.parts.get(index) ?? new Reach();
    this.parts.set(index, part);
    return part;
  }
}

export class Usage {
  readonly reach = new Reach();
  read = false;
  written = false;
  hasAtomics = false;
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
    const usage = usages.get(root) ?? new Usage();
    usages.set(root, usage);
    return usage;
  };
  for (const func of module.functions) {
    for (const variable of func.variables) variable.uses = 0;
    forEachInst(func.body, resetUses);
    removeDead(func.body);
    forEachInst(func.body, (inst) => {
      if (inst.type.opaque || !inst.args[0]?.type.opaque) return;
      if (inst.args[0].type.op === Op.TypePointer) noteMemory(usageOf(inst.args[0]), inst);
      else noteImage(usageOf(inst.args[0]), inst);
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
    const acts = inst.type.op === Op.TypeVoid || inst.op >= Flow.If || inst.op === Op.FunctionCall || isAtomic(inst);
    if (inst.uses === 0 && !acts) continue;
    live.push(inst);
    for (const inner of inst.blocks.toReversed()) removeDead(inner);
    // A swizzle or a splat spells its operand once.
    const isRepeat =
      inst.type.op === Op.TypeVector && (inst.op === Op.VectorShuffle || inst.op === Op.CompositeConstruct);
    if (isRepeat && isSplat(inst)) inst.args[0].uses++;
    else for (const arg of inst.args) arg.uses++;
  }
  block.insts = live.reverse();
}

/** All its operands are one value, and a construct's is a scalar. */
export const isSplat = ({ op, args }: Inst): boolean =>
  args.every((arg) => arg === args[0]) && (op === Op.VectorShuffle || args[0].type.count === 1);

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
  if (inst.op === Op.Store || isAtomic(inst)) usage.written = true;
}

function noteImage(usage: Usage, { op, literals, args }: Inst): void {
  const options = literals[0] ?? ImageOperands.None;
  const samples = op >= Op.ImageSampleImplicitLod && op <= Op.ImageSampleDrefExplicitLod;
  usage.read ||= op === Op.ImageRead;
  usage.written ||= op === Op.ImageWrite;
  usage.sampledPlainly ||=
    op === Op.ImageSampleImplicitLod || op === Op.ImageSampleExplicitLod || op === Op.ImageGather;
  usage.compared ||=
    op === Op.ImageSampleDrefImplicitLod || op === Op.ImageSampleDrefExplicitLod || op === Op.ImageDrefGather;
  usage.needsLevels ||= samples && (op !== Op.ImageSampleImplicitLod || options !== ImageOperands.None);
  usage.needsLevels ||= op === Op.ImageFetch && args.length > 2 && (args[2].op !== Op.Constant || args[2].value !== 0);
}
