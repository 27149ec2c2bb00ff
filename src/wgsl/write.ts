// Writes legal IR as WGSL. The passes first remove what WebGPU lacks; the printer then decides each variable's type
// from its uses. What cannot be translated ends the compile with an error at its line.

import type { Session } from "../base/session.js";
import type { Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { webStageOf, writeEntryPoint } from "./entry-point.js";
import { Origins } from "./origins.js";
import type { DeclaredResources, LayoutEntry, WgslOutput } from "./output.js";
import { checkBounds } from "./passes/check-bounds.js";
import { dropOptional } from "./passes/drop-optional.js";
import { fitBuffers, shapeBuffers } from "./passes/fit-buffers.js";
import { foldExtracts } from "./passes/fold-extracts.js";
import { splitResourceArrays } from "./passes/resource-arrays.js";
import { hasShortIntegers, widenShortIntegers } from "./passes/short-integers.js";
import { splitCopies } from "./passes/split-copies.js";
import { replaceTexelBuffers } from "./passes/texel-buffers.js";
import type { ModuleUsage } from "./passes/usage.js";
import { ModuleResources, VISIBILITY } from "./resources.js";
import { TranslationUnit } from "./unit.js";

export type { WgslBinding, WgslOutput } from "./output.js";

/** It changes the module. */
export function writeWgsl(module: Module, session: Session, declarations: DeclaredResources): WgslOutput {
  const unit = new TranslationUnit(module, session);
  for (const func of module.functions) {
    unit.moveTo(func.pos);
    if (func.exported) unit.refuse("exported functions");
  }
  const visibility = module.entryPoints.reduce((bits, entry) => bits | VISIBILITY[webStageOf(unit, entry)], 0);
  const names = module.entryPoints.map((entry) => unit.names.unique(entry.name));
  const origins = new Origins(session, declarations);
  const resources = new ModuleResources(unit, origins, runPasses(unit, origins), visibility);
  const entryPoints = module.entryPoints.map((entry, i) => writeEntryPoint(unit, resources, entry, names[i]));
  const declared = resources.declared.toSorted((a, b) => a.group - b.group || a.entry.binding - b.entry.binding);
  const bindGroupLayouts: { entries: LayoutEntry[] }[] = [];
  for (const { group, entry } of declared) {
    while (bindGroupLayouts.length <= group) bindGroupLayouts.push({ entries: [] });
    bindGroupLayouts[group].entries.push(entry);
  }
  const bindings = declared.map(({ binding }) => binding);
  const code = unit.text(declared.map(({ text }) => text));
  return { code, entryPoints, bindings, bindGroupLayouts, features: [...unit.features].sort() };
}

/** Gives the usage of each variable in what the passes leave. */
function runPasses(unit: TranslationUnit, origins: Origins): Map<Inst, ModuleUsage> {
  const { module } = unit;
  dropOptional(unit);
  splitResourceArrays(unit, origins);
  replaceTexelBuffers(unit, origins);
  splitCopies(module);
  if (unit.checksBounds) checkBounds(module);
  foldExtracts(module);
  const usages = fitBuffers(unit);
  if (!hasShortIntegers(module)) return usages;
  widenShortIntegers(module);
  foldExtracts(module);
  return shapeBuffers(unit);
}
