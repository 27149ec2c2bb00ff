// Writes one entry point, after the functions that it calls.

import { Decoration, ExecutionMode, Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrEntryPoint, IrFunction } from "../ir/module.js";
import { forEachInst } from "../ir/visit.js";
import { FunctionBody } from "./body.js";
import { ControlWriter } from "./control.js";
import { writeCallees } from "./functions.js";
import { printLines } from "./lines.js";
import { referenceTo } from "./memory.js";
import * as messages from "./messages.js";
import type { WgslEntryPoint } from "./output.js";
import { convergeBarriers } from "./passes/converge-barriers.js";
import { nameParameters } from "./passes/name-values.js";
import { isBarrier } from "./passes/queries.js";
import { UniformityAnalysis } from "./passes/uniformity.js";
import { countUses } from "./passes/usage.js";
import type { ModuleResources } from "./resources.js";
import { StageIo, type WebStage } from "./stage-io.js";
import { decorationOf, type TranslationUnit } from "./unit.js";

export function webStageOf(unit: TranslationUnit, { stage, func }: IrEntryPoint): WebStage {
  unit.moveTo(func.pos);
  return stage === "vertex" || stage === "pixel" || stage === "compute" ? stage : unit.refuse(`${stage} shaders`);
}

export function writeEntryPoint(
  unit: TranslationUnit,
  resources: ModuleResources,
  entry: IrEntryPoint,
  name: string,
): WgslEntryPoint {
  const { func } = entry;
  const variables = new Set(entry.variables);
  let hasBarrier = false;
  forEachInst(func.body, (inst) => {
    const storage = inst.args[0]?.op === Op.Variable && inst.args[0].type.storage;
    if (storage === StorageClass.Input || storage === StorageClass.Output) variables.add(inst.args[0]);
    hasBarrier ||= isBarrier(inst);
  });
  writeCallees(unit, resources, func, webStageOf(unit, entry));
  const body = startBody(unit, resources, entry, [...variables]);
  const { io } = body;
  const shared = hasBarrier && io.stage === "compute" ? prepareBarriers(unit, func, resources) : undefined;
  new ControlWriter(body, func, nameParameters(func.body), shared).write();
  const result = io.members.length > 0 ? unit.types.struct(`${name}_output`, io.members) : undefined;
  const first = result === undefined ? [] : [`var ${io.result.text}: ${result};`];
  const statements = printLines(unit, [...first, ...unit.staticInitializers, ...io.prologue, ...body.lines]);
  const stage = io.stage === "pixel" ? "fragment" : io.stage;
  const parameters = io.parameters.length > 1 ? `\n  ${io.parameters.join(",\n  ")},\n` : io.parameters.join();
  const signature = `fn ${name}(${parameters})${result === undefined ? "" : ` -> ${result}`}`;
  unit.functions.push(`@${stage}${workgroupSize(unit, entry)}\n${signature} {\n${statements}}`);
  unit.names.forgetLocals();
  return { name, stage };
}

/** Gives the conditions that must be passed through shared memory. */
function prepareBarriers(unit: TranslationUnit, func: IrFunction, resources: ModuleResources): ReadonlySet<Inst> {
  let analysis = new UniformityAnalysis(func, resources, unit.hasCalls);
  if (analysis.divergentBarriers.size > 0) {
    convergeBarriers(unit.module, func, analysis);
    countUses(func);
    analysis = new UniformityAnalysis(func, resources, unit.hasCalls);
  }
  for (const { pos } of analysis.divergentBarriers) {
    unit.moveTo(pos);
    unit.refuse("barriers that some threads of the group miss");
  }
  return analysis.sharedConditions;
}

/** Declares the inputs and outputs, in the order of their locations. */
function startBody(
  unit: TranslationUnit,
  resources: ModuleResources,
  entry: IrEntryPoint,
  variables: Inst[],
): FunctionBody {
  const outputs = variables.filter(({ type }) => type.storage === StorageClass.Output);
  const io = new StageIo(unit, webStageOf(unit, entry), outputs);
  const body = new FunctionBody(unit, resources, io);
  const order = (variable: Inst): number => decorationOf(variable.details, Decoration.Location) ?? -1;
  for (const variable of variables.sort((a, b) => order(a) - order(b))) referenceTo(body, variable);
  if (io.stage === "vertex" && !io.hasPosition) {
    unit.session.diagnostics.report(messages.noPosition, unit.pos);
    io.addPosition();
  }
  if (entry.modes.some(({ mode }) => mode === ExecutionMode.EarlyFragmentTests)) unit.ignore("'earlydepthstencil'");
  return body;
}

function workgroupSize(unit: TranslationUnit, { modes }: IrEntryPoint): string {
  const size = modes.find(({ mode }) => mode === ExecutionMode.LocalSize || mode === ExecutionMode.LocalSizeId);
  if (size === undefined) return "";
  const axes = size.operands.map((axis) => (typeof axis === "number" ? axis : `u32(${unit.literals.of(axis).text})`));
  return ` @workgroup_size(${axes.join(", ")})`;
}
