// A struct or array in a buffer, or one that holds atomics, is not of the WGSL type that its value has.
// Needs: legal IR.
// Guarantees: such memory is read and written a scalar, vector or matrix at a time.

import { Op } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import type { Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import { rewrite } from "../../ir/visit.js";
import { isAggregateIrType } from "../../passes/draft/values.js";
import { baseOf, hasInstruction, pointsIntoBuffer } from "./queries.js";
import { copiesAggregate, findUsage } from "./usage.js";

/** Longer arrays are copied by a loop. */
const LONGEST_UNROLLED = 16;

export function splitCopies(module: Module): void {
  if (!hasInstruction(module, copiesAggregate)) return;
  const split = new Set<Inst>();
  for (const [variable, { isCopied, hasAtomics }] of findUsage(module)) {
    if (isCopied && (hasAtomics || pointsIntoBuffer(variable))) split.add(variable);
  }
  if (split.size === 0) return;
  rewrite(module, (inst, builder) => {
    const [pointer, value] = inst.args;
    if (!copiesAggregate(inst) || !split.has(baseOf(pointer))) return inst;
    return value ? storeParts(builder, pointer, value) : loadParts(builder, pointer);
  });
}

const isLong = (pointer: Inst): boolean =>
  pointer.type.element.op === Op.TypeArray && pointer.type.element.count > LONGEST_UNROLLED;

function loadParts(builder: Builder, pointer: Inst): Inst {
  const type = pointer.type.element;
  if (!isAggregateIrType(type)) return builder.load(pointer);
  const part = (index: Inst): Inst => loadParts(builder, builder.accessChain([pointer, index]));
  if (!isLong(pointer)) {
    const parts = Array.from({ length: type.count }, (_, i) => part(builder.constants.int(i)));
    return builder.construct(type, parts);
  }
  const copy = builder.variable(type, "copy");
  builder.repeat(type.count, (index) => builder.write(builder.accessChain([copy, index]), part(index)));
  return builder.load(copy);
}

function storeParts(builder: Builder, pointer: Inst, value: Inst): null {
  const { type } = value;
  const store = (index: Inst, part: Inst): null => storeParts(builder, builder.accessChain([pointer, index]), part);
  if (!isAggregateIrType(type)) builder.write(pointer, value);
  else if (isLong(pointer)) {
    const copy = builder.variable(type, "copy");
    builder.write(copy, value);
    builder.repeat(type.count, (index) => store(index, builder.load(builder.accessChain([copy, index]))));
  } else for (let i = 0; i < type.count; i++) store(builder.constants.int(i), builder.extract(value, i));
  return null;
}
