// Tells the kinds of buffer apart by the types of their variables.

import { Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "./instruction.js";
import type { IrType } from "./types.js";

export function withoutArrays(type: IrType): IrType {
  let inner = type;
  while (inner.op === Op.TypeArray || inner.op === Op.TypeRuntimeArray) inner = inner.element;
  return inner;
}

/** The struct in a buffer variable, or in an array of buffers. */
export const blockOf = (pointer: IrType): IrType => withoutArrays(pointer.element);

/** Before SPIR-V 1.3 a storage buffer has the same storage class, and its struct is a BufferBlock. */
export function isUniformBuffer(pointer: IrType): boolean {
  if (pointer.storage !== StorageClass.Uniform) return false;
  return blockOf(pointer).decorations[0]?.decoration === Decoration.Block;
}

/** Whether it is a variable that is an array of descriptors. */
export function isResourceArray(root: Inst): boolean {
  const { storage, element } = root.type;
  const isBound =
    storage === StorageClass.UniformConstant ||
    storage === StorageClass.Uniform ||
    storage === StorageClass.StorageBuffer;
  return root.op === Op.Variable && isBound && (element.op === Op.TypeArray || element.op === Op.TypeRuntimeArray);
}
