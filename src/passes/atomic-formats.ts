// Gives a format to each storage image of unknown format that is changed atomically. Vulkan requires one there, and only
// one can be meant: a single channel of the texel's own type.
// The other images of an array or heap may have any format, so there only the atomic operations see one.
// Needs: legal IR, in which an image is only indexed, loaded and used.
import { NONE } from "../base/lists.js";
import { bitsOf, isFloat, isSigned, type Scalar } from "../base/scalar.js";
import { Decoration, ImageFormat, Op } from "../grammar/enums.generated.js";
import { isResourceArray, withoutArrays } from "../ir/buffers.js";
import { Details, type Inst, NO_ARGS } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import type { IrType, Types } from "../ir/types.js";
import { forEachInst, rewrite } from "../ir/visit.js";

export function giveAtomicFormats(module: Module): void {
  if (!module.globals.some(lacksFormat)) return;
  const atomics: Inst[] = [];
  const otherwiseUsed = new Set<Inst>();
  for (const { body } of module.functions) {
    forEachInst(body, (inst) => {
      if (inst.op === Op.ImageTexelPointer && lacksFormat(variableOf(inst.args[0]))) atomics.push(inst);
      else if (inst.op === Op.Load) otherwiseUsed.add(variableOf(inst));
    });
  }
  const changed = new Set(atomics.map(({ args }) => variableOf(args[0])));
  const shared = [...changed].filter((variable) => isResourceArray(variable) && otherwiseUsed.has(variable));
  for (const variable of shared) changed.delete(variable);
  if (shared.length > 0)
    redirectAtomics(module, new Map(shared.map((array) => [array, formattedAlias(module, array)])));
  if (changed.size === 0) return;
  for (const variable of changed) variable.type = withFormat(module.types, variable.type);
  for (const { body } of module.functions) {
    forEachInst(body, (inst) => {
      if (changed.has(variableOf(inst))) inst.type = withFormat(module.types, inst.type);
    });
  }
}

/** A second variable on the same binding. */
function formattedAlias(module: Module, array: Inst): Inst {
  const { name, decorations } = array.details as Details;
  decorations.push({ decoration: Decoration.Aliased, operands: NONE });
  const alias = module.declare(Op.Variable, withFormat(module.types, array.type), NO_ARGS);
  alias.flags = array.flags;
  alias.details = new Details(name);
  alias.details.decorations = [...decorations];
  return alias;
}

function redirectAtomics(module: Module, aliases: ReadonlyMap<Inst, Inst>): void {
  rewrite(module, (inst, builder) => {
    const alias = inst.op === Op.ImageTexelPointer ? aliases.get(variableOf(inst.args[0])) : undefined;
    if (!alias) return inst;
    const copy = ({ op, type, args, flags }: Inst): Inst => {
      if (op === Op.Variable) return alias;
      const pointer = builder.emit(op, withFormat(module.types, type), [copy(args[0]), ...args.slice(1)]);
      pointer.flags = flags;
      return pointer;
    };
    inst.args[0] = copy(inst.args[0]);
    return inst;
  });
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
