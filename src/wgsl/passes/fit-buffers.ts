// Finds a WGSL type for each buffer that keeps every byte where it is. Where padding alone cannot, the buffer's members
// are split, which keeps their names. An array of words is the last resort.
// Needs: no arrays of resources, and no copies of a whole struct or array in a buffer.
// Guarantees: the usage of every buffer has a shape, unless no view of it can be expressed.

import type { Inst } from "../../ir/instruction.js";
import { rewriteSplitAccesses } from "../../passes/buffers/split-access.js";
import { type Split, TypeSplitter } from "../../passes/buffers/split-types.js";
import { View, viewAsWords } from "../../passes/buffers/word-view.js";
import { isUniform } from "../resources.js";
import { bufferShape } from "../shapes.js";
import type { TranslationUnit } from "../unit.js";
import { foldExtracts } from "./fold-extracts.js";
import { pointsIntoBuffer } from "./queries.js";
import { findUsage, type ModuleUsage } from "./usage.js";

export function fitBuffers(unit: TranslationUnit): Map<Inst, ModuleUsage> {
  let usages = shapeBuffers(unit);
  for (const retype of [splitMembers, useWords]) {
    const misfits = [...usages].filter(([variable, { shape }]) => pointsIntoBuffer(variable) && !shape);
    if (misfits.length === 0) break;
    retype(unit, new Set(misfits.map(([variable]) => variable)));
    foldExtracts(unit.module);
    usages = shapeBuffers(unit);
  }
  return usages;
}

/** The usage of every variable, with a shape for each buffer that WGSL can express as it is. */
export function shapeBuffers(unit: TranslationUnit): Map<Inst, ModuleUsage> {
  const usages = findUsage(unit.module);
  for (const [variable, usage] of usages) {
    if (!pointsIntoBuffer(variable)) continue;
    usage.shape = bufferShape(unit, variable.type.element, usage.reach, isUniform(variable)) ?? null;
  }
  return usages;
}

/** WGSL's rules for offsets are those of Vulkan 1.0. */
function splitMembers({ module, session }: TranslationUnit, buffers: ReadonlySet<Inst>): void {
  const { types } = module;
  const splits = new Map<Inst, Split>();
  for (const variable of buffers) {
    const rules = { layout: "strict", isUniform: isUniform(variable), padsMatrices: true } as const;
    const stored = new TypeSplitter(types, rules).block(variable.type.element);
    if (!stored) continue;
    variable.type = types.pointer(stored.type, variable.type.storage);
    splits.set(variable, stored.split);
  }
  rewriteSplitAccesses(module, session, (variable) => splits.get(variable));
}

function useWords({ module, session }: TranslationUnit, buffers: ReadonlySet<Inst>): void {
  viewAsWords(module, session, (variable) => {
    if (!buffers.has(variable)) return View.None;
    return isUniform(variable) ? View.Rows : View.Words;
  });
}
