// Reading and writing a value along a path of indices, some of which are known only at run time. SPIR-V can index
// only memory that way, so the value is read from where it was copied from, or else is put in memory once.

import { joined } from "../../base/lists.js";
import { Scalar } from "../../base/scalar.js";
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { isResourceArray } from "../../ir/buffers.js";
import { isConstant } from "../../ir/constants.js";
import { BlockState, type Inst } from "../../ir/instruction.js";
import { type IrType, partType } from "../../ir/types.js";
import { type Draft, dominatesHere } from "../draft/draft.js";
import { allSame, isAggregateIrType, isVector, leafCount, splatOf } from "../draft/values.js";
import { constructComposite, copyAs, extract, insert, isSplittable, partsOf } from "./composites.js";
import { select } from "./logic.js";
import { accessChain, isReadOnlyLoad, loadReadOnly, nonUniformIndex, store } from "./memory.js";

/** Looking for a pattern in more than this, at every read, would not be linear. */
const MAX_COMPARED_LEAVES = 256;

/** The part of `whole` at the indices of `path` from `start` on. */
export function readPath(draft: Draft, whole: Inst, path: readonly Inst[], start: number): Inst {
  let value = whole;
  for (let i = start; i < path.length; i++) {
    const index = path[i];
    if (index.op === Op.Constant) value = extract(draft, value, Number(index.value) >>> 0);
    else if (isVector(value.type)) value = draft.pure(Op.VectorExtractDynamic, value.type.element, [value, index]);
    else if (value.type.count === 1 || value.op === Op.Undef) value = extract(draft, value, 0);
    else return readElement(draft, value, path, i);
  }
  return value;
}

/** `whole` with that part replaced, or undefined if only memory can do that. */
export function writePath(draft: Draft, whole: Inst, path: readonly Inst[], at: number, part: Inst): Inst | undefined {
  if (at === path.length) return part;
  const { type } = whole;
  const index = path[at];
  if (isAggregateIrType(type) && !isSplittable(type)) return undefined;
  if (index.op === Op.Constant) {
    const known = Number(index.value) >>> 0;
    const inner = at + 1 === path.length ? part : writePath(draft, extract(draft, whole, known), path, at + 1, part);
    return inner && insert(draft, whole, known, inner);
  }
  if (isVector(type)) return draft.pure(Op.VectorInsertDynamic, type, [whole, part, index]);
  if (!type.opaque) return undefined;
  const parts = partsOf(draft, whole);
  for (let i = 0; i < parts.length; i++) {
    const inner =
      writePath(draft, parts[i], path, at + 1, part) ?? writeAnyElement(draft, parts[i], path, at + 1, part);
    parts[i] = select(draft, isIndex(draft, index, i), inner, parts[i]);
  }
  return constructComposite(draft, type, parts);
}

/** As `writePath`, by selecting in every element: for data that shares an array with resources. */
function writeAnyElement(draft: Draft, whole: Inst, path: readonly Inst[], at: number, part: Inst): Inst {
  if (at === path.length) return part;
  const index = path[at];
  const parts = partsOf(draft, whole).map((old, i) => {
    if (index.op === Op.Constant && Number(index.value) !== i) return old;
    const inner = writeAnyElement(draft, old, path, at + 1, part);
    return index.op === Op.Constant ? inner : select(draft, isIndex(draft, index, i), inner, old);
  });
  return constructComposite(draft, whole.type, parts);
}

function isIndex(draft: Draft, index: Inst, wanted: number): Inst {
  return draft.pure(Op.IEqual, draft.types.scalar(Scalar.Bool), [index, splatOf(draft.constants, index.type, wanted)]);
}

function readElement(draft: Draft, array: Inst, path: readonly Inst[], at: number): Inst {
  let type = array.type;
  for (let i = at; i < path.length; i++) type = partType(type, Number(path[i].value));
  const address = isConstant(array) ? [tableOf(draft, array)] : sourceAddressOf(draft, array);
  if (address) return loadAt(draft, joined(address, path, at), type);
  if (array.type.opaque || (array.op === Op.CompositeConstruct && leafCount(array.type) <= MAX_COMPARED_LEAVES)) {
    let end = at + 1;
    while (end < path.length && path[end].op === Op.Constant) end++;
    const known = path.slice(at + 1, end);
    const elements = partsOf(draft, array).map((element) => readPath(draft, element, known, 0));
    const chosen = elementAt(draft, elements, path[at], array.type.opaque);
    if (chosen) return readPath(draft, chosen, path, end);
  }
  return loadAt(draft, joined([spill(draft, array)], path, at), type);
}

function loadAt(draft: Draft, path: Inst[], type: IrType): Inst {
  return copyAs(draft, loadReadOnly(draft, accessChain(draft, path)), type);
}

/** The path to the read-only memory that `value` is a copy of. */
export function sourceAddressOf(draft: Draft, value: Inst): Inst[] | undefined {
  if (value.op === Op.CopyLogical) return sourceAddressOf(draft, value.args[0]);
  if (value.op === Op.CompositeExtract) {
    return sourceAddressOf(draft, value.args[0])?.concat(draft.constants.int(value.literals[0]));
  }
  if (!isReadOnlyLoad(value)) return undefined;
  const pointer = value.args[0];
  return pointer.op === Op.AccessChain ? pointer.args.slice() : [pointer];
}

/** The element at `index` without using memory of our own. With `mayCompare`, it may select by the index. */
function elementAt(draft: Draft, elements: Inst[], index: Inst, mayCompare: boolean): Inst | undefined {
  const { type } = elements[0];
  if (allSame(elements)) return elements[0];
  if (elements.every(isConstant)) {
    const table = draft.constants.composite(draft.types.array(type, elements.length), elements);
    return loadAt(draft, [tableOf(draft, table), index], type);
  }
  const address = commonPath(
    draft,
    elements.map((element) => sourceAddressOf(draft, element)),
    index,
  );
  // A varying descriptor index needs a device feature, so none is made for the sake of plain values.
  if (address && (type.opaque || !changesDescriptor(address, sourceAddressOf(draft, elements[0]))))
    return loadAt(draft, address, type);
  const buffer = commonPath(
    draft,
    elements.map((element) => (element.op === Op.AccessChain ? element.args : undefined)),
    index,
  );
  if (buffer) return accessChain(draft, buffer);
  if (isAggregateIrType(type)) {
    const parts: Inst[] = [];
    for (let i = 0; i < type.count; i++) {
      const column = elements.map((element) => extract(draft, element, i));
      const part = elementAt(draft, column, index, mayCompare);
      if (!part) return undefined;
      parts.push(part);
    }
    return constructComposite(draft, type, parts);
  }
  if (!mayCompare) return undefined;
  return elements.reduceRight((others, element, i) => select(draft, isIndex(draft, index, i), element, others));
}

const changesDescriptor = (path: readonly Inst[], old: readonly Inst[] | undefined): boolean =>
  isResourceArray(path[0]) && path[1] !== old?.[1];

/** The path at `index`, if these differ only in one step, which counts from zero. */
function commonPath(draft: Draft, paths: readonly (Inst[] | undefined)[], index: Inst): Inst[] | undefined {
  const first = paths[0];
  if (!first) return undefined;
  let step = -1;
  for (let i = 1; i < paths.length; i++) {
    const address = paths[i];
    if (address?.length !== first.length) return undefined;
    if (step < 0) step = address.findIndex((entry, at) => entry !== first[at]);
    const expected = draft.constants.int(i);
    if (!address.every((entry, at) => entry === (at === step ? expected : first[at]))) return undefined;
  }
  if (step < 1 || first[step] !== draft.constants.int(0)) return undefined;
  let indexed = first[0].type.element;
  for (let i = 1; i < step; i++) indexed = partType(indexed, Number(first[i].value));
  if (indexed.op === Op.TypeStruct) return undefined;
  return first.with(step, step === 1 && isResourceArray(first[0]) ? nonUniformIndex(draft, index) : index);
}

/** The global that holds a constant. */
function tableOf(draft: Draft, constant: Inst): Inst {
  const type = draft.types.pointer(constant.type, StorageClass.Private);
  const table = draft.tables.get(constant) ?? draft.module.declare(Op.Variable, type, [constant]);
  draft.tables.set(constant, table);
  return table;
}

/** Stores the value in the block that makes it, which keeps the store out of the loops that read it. */
function spill(draft: Draft, value: Inst): Inst {
  draft.spills ??= new Map();
  const known = draft.spills.get(value);
  if (known && dominatesHere(known)) return known.args[0];
  const inst = store(draft, draft.variable(value.type, null), value);
  if (dominatesHere(value) && value.home?.state === BlockState.Open) inst.home = value.home;
  draft.spills.set(value, inst);
  return inst.args[0];
}
