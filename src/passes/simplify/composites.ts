// Taking structs, arrays and matrices apart and putting them together. A part of something just built is that part,
// so an aggregate that is only ever used piecemeal leaves no trace.
import { mapList } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import { indexLiteral } from "../../ir/builder.js";
import { isConstant } from "../../ir/constants.js";
import type { Inst } from "../../ir/instruction.js";
import { type IrType, partType } from "../../ir/types.js";
import type { Draft } from "../draft/draft.js";
import { hasParts, isAggregateIrType, isVector, leafCount, zeroOf } from "../draft/values.js";
import { accessChain, isReadOnlyLoad, loadReadOnly } from "./memory.js";
import { constructVector, extractLane, insertLane } from "./vectors.js";

/** A part of a larger value in read-only memory is loaded by itself. */
const MAX_LOADED_LEAVES = 32;
/** A larger aggregate is not taken apart, unless it holds resources. */
const MAX_SPLIT_LEAVES = 512;

export const isSplittable = (type: IrType): boolean =>
  isAggregateIrType(type) && (type.opaque || type.op === Op.TypeStruct || leafCount(type) <= MAX_SPLIT_LEAVES);

export function extract(draft: Draft, value: Inst, index: number): Inst {
  if (isVector(value.type)) return extractLane(draft, value, index);
  const type = partType(value.type, index);
  if (value.op === Op.Undef || (index >= value.type.count && value.type.op !== Op.TypeRuntimeArray)) {
    return draft.constants.undef(type);
  }
  if (hasParts(value)) return value.args[index];
  if (value.op === Op.ConstantNull) return zeroOf(draft.constants, type);
  if (value.op === Op.CopyLogical) return copyAs(draft, extract(draft, value.args[0], index), type);
  if (isReadOnlyLoad(value) && (value.type.opaque || leafCount(value.type) > MAX_LOADED_LEAVES)) {
    return loadReadOnly(draft, accessChain(draft, [value.args[0], draft.constants.int(index)]));
  }
  return draft.pure(Op.CompositeExtract, type, [value], indexLiteral(index));
}

export function partsOf(draft: Draft, value: Inst): Inst[] {
  if (hasParts(value) && !isVector(value.type)) return value.args.slice();
  const parts: Inst[] = [];
  for (let i = 0; i < value.type.count; i++) parts.push(extract(draft, value, i));
  return parts;
}

export function insert(draft: Draft, value: Inst, index: number, part: Inst): Inst {
  if (index >= value.type.count) return value;
  if (isVector(value.type)) return insertLane(draft, value, index, part);
  const parts = partsOf(draft, value);
  parts[index] = part;
  return constructComposite(draft, value.type, parts);
}

export function constructComposite(draft: Draft, type: IrType, parts: Inst[]): Inst {
  if (isVector(type)) return constructVector(draft, type, parts);
  if (parts.every(isConstant)) return draft.constants.composite(type, parts);
  if (parts.every((part) => part.op === Op.Undef)) return draft.constants.undef(type);
  const whole = wholeOf(parts);
  if (whole?.type === type) return whole;
  return isAggregateIrType(type)
    ? draft.add(Op.CompositeConstruct, type, parts)
    : draft.pure(Op.CompositeConstruct, type, parts);
}

/** The value that these are the parts of, in order. */
function wholeOf(parts: readonly Inst[]): Inst | undefined {
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (part.op !== Op.CompositeExtract || part.literals[0] !== i || part.args[0] !== parts[0].args[0])
      return undefined;
  }
  return parts[0].args[0];
}

/** The same values in a type with another layout. The copy is put off, since most of it is usually never needed. */
export function copyAs(draft: Draft, value: Inst, type: IrType): Inst {
  if (value.type === type || type.opaque) return value;
  if (value.op === Op.CopyLogical) return copyAs(draft, value.args[0], type);
  if (value.op === Op.Undef) return draft.constants.undef(type);
  if (value.op === Op.ConstantNull) return zeroOf(draft.constants, type);
  if (!hasParts(value) || isVector(type)) return draft.pure(Op.CopyLogical, type, [value]);
  return constructComposite(
    draft,
    type,
    mapList(value.args, (part, i) => copyAs(draft, part, partType(type, i))),
  );
}
