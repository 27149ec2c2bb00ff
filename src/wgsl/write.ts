// Writes legal IR as WGSL. The passes first remove what WebGPU lacks; the printer then decides each variable's type
// from its uses. What cannot be translated ends the compile with an error at its line.
import type { Session } from "../base/session.js";
import type { Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { View, viewRaw } from "../passes/raw-view.js";
import { webStageOf, writeEntryPoint } from "./entry-point.js";
import type { Declarations, LayoutEntry, WgslBinding, WgslOutput } from "./output.js";
import { splitResourceArrays } from "./passes/resource-arrays.js";
import { isBuffer, splitCopies } from "./passes/split-copies.js";
import { replaceTexelBuffers } from "./passes/texel-buffers.js";
import { findUsage } from "./passes/usage.js";
import { type Findings, isUniformBuffer, Resources, VISIBILITY } from "./resources.js";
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
  const resources = new Resources(unit, new Slots(declarations), runPasses(unit), visibility);
  const entryPoints = module.entryPoints.map((entry, i) => writeEntryPoint(unit, resources, entry, names[i]));
  const declared = resources.declared.sort(
    ({ binding: a }, { binding: b }) => a.group - b.group || a.binding - b.binding,
  );
  const bindings = declared.map(({ binding }) => binding);
  const bindGroupLayouts = Array.from({ length: (bindings.at(-1)?.group ?? -1) + 1 }, (_, group) => ({
    entries: bindings.filter((binding) => binding.group === group).map(layoutEntry),
  }));
  const code = unit.text(declared.map(({ text }) => text));
  return { code, entryPoints, bindings, bindGroupLayouts, features: [...unit.features].sort() };
}

function runPasses(unit: Unit): Findings {
  const { module } = unit;
  const elements = splitResourceArrays(unit);
  const texelFormats = replaceTexelBuffers(module);
  splitCopies(module);
  const usages = findUsage(module);
  const views = new Map<Inst, View>();
  for (const [variable, { reach }] of usages) {
    if (!isBuffer(variable) || bufferShape(unit, variable.type.element, reach, isUniformBuffer(variable))) continue;
    views.set(variable, isUniformBuffer(variable) ? View.Rows : View.Words);
  }
  if (views.size === 0) return { usages, elements, texelFormats };
  viewRaw(module, unit.session, (variable) => views.get(variable) ?? View.None);
  return { usages: findUsage(module), elements, texelFormats };
}

function layoutEntry({ name, group, element, texelFormat, ...entry }: WgslBinding): LayoutEntry {
  return entry;
}
