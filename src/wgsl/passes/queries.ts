// Questions about instructions that the WGSL passes and the writer share.
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";

/** What a pointer or handle was derived from: a variable, unless legalization failed. */
export function rootOf(value: Inst): Inst {
  let root = value;
  while (root.type.opaque && root.op !== Op.Variable && root.args.length > 0) root = root.args[0];
  return root;
}

/** The indices from a pointer's variable down to it. */
export function indicesOf(pointer: Inst): Inst[] {
  const isStep = pointer.op === Op.AccessChain || pointer.op === Op.CopyObject;
  return isStep ? indicesOf(pointer.args[0]).concat(pointer.args.slice(1)) : [];
}

export const isAtomic = ({ op }: Inst): boolean =>
  (op >= Op.AtomicLoad && op <= Op.AtomicXor) ||
  op === Op.AtomicFAddEXT ||
  op === Op.AtomicFMinEXT ||
  op === Op.AtomicFMaxEXT;

export const isSubgroupOperation = ({ op }: Inst): boolean =>
  op >= Op.GroupNonUniformElect && op <= Op.GroupNonUniformQuadSwap;
