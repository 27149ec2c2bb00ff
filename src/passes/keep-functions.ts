// WGSL is for reading, and the browser's compiler inlines it anyway, so large functions stay functions there.
// Needs: a module as generated, without recursion.
// Guarantees: only the marks `DontInline` change. No function with that mark reaches anything that is legal in WGSL
// only inside the entry point, or only once its arguments are known.
import { remember } from "../base/maps.js";
import { bitsOf } from "../base/scalar.js";
import { Dim, FunctionControl, ImageOperands, Op, StorageClass } from "../grammar/enums.generated.js";
import { withoutArrays } from "../ir/buffers.js";
import { isConstant } from "../ir/constants.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction, Module } from "../ir/module.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait, isImageLookup } from "../ir/opcodes.js";
import { forEachInst } from "../ir/visit.js";
import { holdsRayQuery } from "./draft/values.js";

/** The number of operations from which a function stays, if it has one call and if it has more. */
const LARGE_IF_CALLED_ONCE = 48;
const LARGE_IF_SHARED = 16;

const OFFSETS = ImageOperands.ConstOffset | ImageOperands.Offset | ImageOperands.ConstOffsets;

export function chooseKeptFunctions(module: Module): void {
  const [entry, ...others] = module.entryPoints;
  const calls = new Map<IrFunction, number>();
  for (const { body } of module.functions) {
    forEachInst(body, ({ callee }) => callee && calls.set(callee, (calls.get(callee) ?? 0) + 1));
  }
  // The source's entry point belongs inside the wrapper that the lowering made for it.
  if (entry) forEachInst(entry.func.body, ({ callee }) => callee && calls.delete(callee));
  const sizes = new Map<IrFunction, number | null>();

  /** The operations that a call adds to its caller, or null if it must be inlined all the way into the entry point. */
  const sizeOfCall = (func: IrFunction): number | null => {
    const known = sizes.get(func);
    if (known !== undefined) return known;
    let size = 0;
    let canStay = entry !== undefined && others.length === 0;
    forEachInst(func.body, (inst) => {
      const added = inst.callee ? sizeOfCall(inst.callee) : Number(isOperation(inst));
      size += added ?? 0;
      canStay &&= added !== null && !needsInlining(inst, entry.stage === "pixel");
    });
    const count = calls.get(func) ?? 0;
    const isLarge = size >= (count > 1 ? LARGE_IF_SHARED : LARGE_IF_CALLED_ONCE);
    const stays = canStay && count > 0 && (isLarge || func.control === FunctionControl.DontInline);
    func.control = stays ? FunctionControl.DontInline : FunctionControl.None;
    return remember(sizes, func, canStay ? (stays ? 1 : size) : null);
  };
  for (const func of module.functions) sizeOfCall(func);
}

/** Whether it would be seen in the source. Most loads, stores and swizzles are only how variables are generated. */
function isOperation({ op }: Inst): boolean {
  const isMemory = op === Op.Load || op === Op.Store || op === Op.AccessChain;
  return !isMemory && !hasTrait(op, Trait.MovesParts | Trait.Terminator);
}

function needsInlining(inst: Inst, hasDerivatives: boolean): boolean {
  const { op, type, args, literals } = inst;
  if (op === Op.ControlBarrier || op === Op.MemoryBarrier || hasTrait(op, Trait.Subgroup)) return true;
  if (args.some(isEntryPointsOwn)) return true;
  if (isImageLookup(op) && (literals[0] & OFFSETS || op === Op.ImageSampleDrefExplicitLod)) {
    return !isConstant(args[args.length - 1]);
  }
  // WebGPU has none of these, but a constant argument may turn them off.
  if (bitsOf(type.scalar) === 64 || args.some((arg) => holdsRayQuery(arg.type.element))) return true;
  return !hasDerivatives && hasTrait(op, Trait.Derivative | Trait.ImplicitDerivatives);
}

/** A stage variable is a parameter of the entry point. An array of resources is best indexed by constants. */
function isEntryPointsOwn({ op, type }: Inst): boolean {
  if (op !== Op.Variable) return false;
  const { storage, element } = type;
  if (storage === StorageClass.Input || storage === StorageClass.Output) return true;
  const isData =
    storage === StorageClass.Function || storage === StorageClass.Private || storage === StorageClass.Workgroup;
  return !isData && (withoutArrays(element) !== element || element.image?.dim === Dim.SubpassData);
}
