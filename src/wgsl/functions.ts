// The functions that the optimizer has not inlined, and calls of them.

import { Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { forEachInst } from "../ir/visit.js";
import { FunctionBody, sourceName } from "./body.js";
import { ControlWriter } from "./control.js";
import { printLines } from "./lines.js";
import { nameParameters } from "./passes/name-values.js";
import type { ModuleResources } from "./resources.js";
import { plainShape } from "./shapes.js";
import { StageIo, type WebStage } from "./stage-io.js";
import { path } from "./text.js";
import type { TranslationUnit } from "./unit.js";

/** Writes every function that `caller` reaches, each before the first that calls it. */
export function writeCallees(
  unit: TranslationUnit,
  resources: ModuleResources,
  caller: IrFunction,
  stage: WebStage,
): void {
  forEachInst(caller.body, ({ callee }) => {
    if (!callee || unit.functionNames.has(callee)) return;
    unit.functionNames.set(callee, unit.names.unique(callee.name));
    writeCallees(unit, resources, callee, stage);
    writeFunction(new FunctionBody(unit, resources, new StageIo(unit, stage, [])), callee);
  });
}

function writeFunction(body: FunctionBody, func: IrFunction): void {
  const { unit } = body;
  unit.moveTo(func.pos);
  const parameters = func.params.map((param) => declareParameter(body, param));
  const result = func.type.element.op === Op.TypeVoid ? "" : ` -> ${unit.types.of(func.type.element)}`;
  new ControlWriter(body, func, nameParameters(func.body), undefined).write();
  const statements = printLines(unit, [...body.io.prologue, ...body.lines]);
  unit.functions.push(`fn ${unit.functionNames.get(func)}(${parameters.join(", ")})${result} {\n${statements}}`);
  unit.names.forgetLocals();
}

function declareParameter(body: FunctionBody, param: Inst): string {
  const { unit } = body;
  const { type } = param;
  const name = unit.names.local(sourceName(param) ?? "object");
  if (!type.opaque) {
    body.values.set(param, path(name));
    return `${name}: ${unit.types.of(type)}`;
  }
  body.references.set(param, { at: path(`(*${name})`), shape: plainShape(unit, type.element), writable: true });
  return `${name}: ptr<function, ${unit.types.of(type.element)}>`;
}
