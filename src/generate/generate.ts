// Generates the IR of a lowered shader.

import { mapList } from "../base/lists.js";
import type { Session } from "../base/session.js";
import type { ResourceBindings } from "../bind/bindings.js";
import type { Inst } from "../ir/instruction.js";
import type { IrEntryPoint, IrFunction, IrMode, Module } from "../ir/module.js";
import { type Func, Storage } from "../tree/declarations.js";
import type { EntryPoint, LoweredShader, Mode } from "../tree/shader.js";
import { describeSource } from "./debug.js";
import { Generator } from "./generator.js";
import { addModuleRequirements } from "./inline/attributes.js";
import { markPrecise } from "./precise.js";
import { generateStatement } from "./statements.js";

export function generate(shader: LoweredShader, bindings: ResourceBindings, session: Session): Module {
  return generateModule(new Generator(shader, bindings, session));
}

export function generateModule(generator: Generator): Module {
  const { functions, module, shader } = generator;
  const wrappers = functions.declareEntryPoints();
  for (let i = 0; i < wrappers.length; i++) initializeStatics(generator, shader.entryPoints[i].wrapper, wrappers[i]);
  for (const source of shader.exports) initializeStatics(generator, source, functions.declareExport(source));
  functions.defineAll();
  generator.globals.finish();
  addModuleRequirements(generator);
  module.entryPoints = mapList(shader.entryPoints, (entry, i) => entryPoint(generator, entry, wrappers[i]));
  markPrecise(generator);
  if (generator.isDescribed) module.debug = describeSource(generator);
  return module;
}

function initializeStatics(generator: Generator, source: Func, root: IrFunction): void {
  generator.functions.enter(root);
  for (const initializer of generator.shader.initializers.get(source) ?? []) generateStatement(generator, initializer);
}

function entryPoint(generator: Generator, entry: EntryPoint, func: IrFunction): IrEntryPoint {
  const keepInputs = generator.settings.keepInterface;
  const variables: Inst[] = [];
  for (const variable of entry.variables) {
    const { storage, slot } = variable;
    const isListed = storage === Storage.Input ? slot && keepInputs : slot || storage !== Storage.Output;
    if (isListed) variables.push(generator.globals.get(variable));
  }
  const modes = mapList(entry.modes, (mode) => executionMode(generator, mode));
  return { name: entry.name, stage: entry.stage, func, modes, variables };
}

function executionMode(generator: Generator, { mode, operands }: Mode): IrMode {
  return {
    mode,
    operands: mapList(operands, (each) => (typeof each === "number" ? each : generator.globals.get(each))),
  };
}
