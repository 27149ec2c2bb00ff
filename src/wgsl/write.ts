// Writes legal IR as WGSL. The passes first remove what WebGPU lacks; the printer then decides each variable's type
// from its uses. What cannot be translated ends the compile with an error at its line.
import type { Session } from "../base/session.js";
import type { Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { View, viewRaw } from "../passes/raw-view.js";
import { webStageOf, writeEntryPoint } from "./entry-point.js";
import type { Declarations, LayoutEntry, WgslOutput } from "./output.js";
import { type Origin, splitResourceArrays } from "./passes/resource-arrays.js";
import { isBuffer, splitCopies } from "./passes/split-copies.js";
import { replaceTexelBuffers } from "./passes/texel-buffers.js";
import { findUsage, type Usage } from "./passes/usage.js";
import { isUniform, Resources, VISIBILITY } from "./resources.js";
import { bufferShape } from "./shapes.js";
import { Slots } from "./slots.js";
import { Unit } from "./unit.js";

export type { WgslBinding, WgslOutput } from "./output.js";

/** It changes the module. */
export function writeWgsl(module: Module, session: Session, declarations: Declarations): WgslOutput {
  const unit = new Unit(module, session);
  for (const func of module.functions) {
    unit.moveTo(func.pos);
    if (func.exported) unit.refuse("exported functions");
  }
  const visibility = module.entryPoints.reduce((bits, entry) => bits | VISIBILITY[webStageOf(unit, entry)], 0);
  const names = module.entryPoints.map((entry) => unit.names.unique(entry.name));
  const origins = new Map<Inst, Origin>();
  splitResourceArrays(unit, origins);
  replaceTexelBuffers(module, origins);
  const resources = new Resources(unit, new Slots(declarations), shapeBuffers(unit), origins, visibility);
  const entryPoints = module.entryPoints.map((entry, i) => writeEntryPoint(unit, resources, entry, names[i]));
  const declared = [...resources.declared.values()].sort(
    (a, b) => a.group - b.group || a.entry.binding - b.entry.binding,
  );
  const bindGroupLayouts: { entries: LayoutEntry[] }[] = [];
  for (const { group, entry } of declared) {
    while (bindGroupLayouts.length <= group) bindGroupLayouts.push({ entries: [] });
    bindGroupLayouts[group].entries.push(entry);
  }
  const bindings = declared.map(({ binding }) => binding);
  const code = unit.text(declared.map(({ text }) => text));
  return { code, entryPoints, bindings, bindGroupLayouts, features: [...unit.features].sort() };
}

/** Finds the usage of every variable, after rewriting the accesses that no buffer's WGSL type could serve. */
function shapeBuffers(unit: Unit, isViewed = false): Map<Inst, Usage> {
  const usages = findUsage(unit.module);
  if (splitCopies(unit.module, usages)) return shapeBuffers(unit, isViewed);
  const views = new Map<Inst, View>();
  for (const [variable, usage] of usages) {
    if (!isBuffer(variable)) continue;
    usage.shape = bufferShape(unit, variable.type.element, usage.reach, isUniform(variable));
    if (!usage.shape) views.set(variable, isUniform(variable) ? View.Rows : View.Words);
  }
  if (views.size === 0 || isViewed) return usages;
  viewRaw(unit.module, unit.session, (variable) => views.get(variable) ?? View.None);
  return shapeBuffers(unit, true);
}
