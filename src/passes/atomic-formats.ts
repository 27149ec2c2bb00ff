// Gives a format to each storage image of unknown format that is changed atomically. Vulkan requires one there, and only
// one can be meant: a single channel of the texel's own type.
// Needs: legal IR, in which an image is only indexed, loaded and used.
import { bitsOf, isFloat, isSigned, type Scalar } from "../base/scalar.js";
import { ImageFormat, Op } from "../grammar/enums.generated.js";
import { withoutArrays } from "../ir/buffers.js";
import type { Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import type { IrType, Types } from "../ir/types.js";
import { forEachInst } from "../ir/visit.js";

export function giveAtomicFormats(module: Module): void {
  if (!module.globals.some(lacksFormat)) return;
  const changed = new Set<Inst>();
  for (const { body } of module.functions) {
    forEachInst(body, ({ op, args }) => {
      if (op === Op.ImageTexelPointer && lacksFormat(variableOf(args[0]))) changed.add(variableOf(args[0]));
    });
  }
  if (changed.size === 0) return;
  for (const variable of changed) variable.type = withFormat(module.types, variable.type);
  for (const { body } of module.functions) {
    forEachInst(body, (inst) => {
      if (changed.has(variableOf(inst))) inst.type = withFormat(module.types, inst.type);
    });
  }
}

function lacksFormat({ type }: Inst): boolean {
  const { image } = withoutArrays(type.element);
  return image?.sampled === 2 && image.format === ImageFormat.Unknown;
}

/** The variable that an image, or a pointer to one, comes from. */
function variableOf(inst: Inst): Inst {
  const isForwarded = inst.op === Op.AccessChain || inst.op === Op.Load || inst.op === Op.CopyObject;
  return isForwarded ? variableOf(inst.args[0]) : inst;
}

function withFormat(types: Types, type: IrType): IrType {
  if (type.image) return types.image(type.element, { ...type.image, format: atomicFormat(type.element.scalar) });
  const element = withFormat(types, type.element);
  if (type.op === Op.TypePointer) return types.pointer(element, type.storage);
  return type.op === Op.TypeArray ? types.array(element, type.count) : types.runtimeArray(element);
}

function atomicFormat(scalar: Scalar): ImageFormat {
  if (isFloat(scalar)) return ImageFormat.R32f;
  if (bitsOf(scalar) === 64) return isSigned(scalar) ? ImageFormat.R64i : ImageFormat.R64ui;
  return isSigned(scalar) ? ImageFormat.R32i : ImageFormat.R32ui;
}
