// Completes an entry point once it is known what it reaches: checks that against its stage, and adds the modes
// and built-in inputs that follow from it.

import type { Diagnostics } from "../../base/diagnostics.js";
import { areSame } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import type { Stage } from "../../base/stage.js";
import { hasWorkgroup } from "../../base/stage.js";
import { BuiltIn, ExecutionMode } from "../../grammar/enums.generated.js";
import { type Func, Storage, Variable } from "../../tree/declarations.js";
import { type EntryPoint, type Mode, workgroupSize } from "../../tree/shader.js";
import { executionModes } from "../inline/inline-spirv.js";
import { repeatedBuiltIn } from "../inline/messages.js";
import { checkPayloads } from "../intrinsics/pipeline.js";
import type { Reach } from "../reach.js";
import type { Entry } from "./entry.js";
import * as messages from "./messages.js";
import type { StageSignature } from "./signature.js";

/** By what they are about, the modes that exclude one another. */
const PROMISES: Readonly<Record<string, readonly ExecutionMode[]>> = {
  depth: [ExecutionMode.DepthGreater, ExecutionMode.DepthLess, ExecutionMode.DepthUnchanged],
  "front stencil reference": [
    ExecutionMode.StencilRefUnchangedFrontAMD,
    ExecutionMode.StencilRefGreaterFrontAMD,
    ExecutionMode.StencilRefLessFrontAMD,
  ],
  "back stencil reference": [
    ExecutionMode.StencilRefUnchangedBackAMD,
    ExecutionMode.StencilRefGreaterBackAMD,
    ExecutionMode.StencilRefLessBackAMD,
  ],
};

const DENORMAL_MODES = { preserve: ExecutionMode.DenormPreserve, flush: ExecutionMode.DenormFlushToZero };

/** `wrapper` is the lowered one. */
export function finishEntryPoint(entry: Entry, wrapper: Func, reach: Reach): EntryPoint {
  const { signature } = entry;
  const { name, stage } = entry.request;
  const variables = signature.variables.slice();
  for (const variable of variables) reach.all.add(variable);
  for (const added of signature.lowering.added) {
    if (!(added instanceof Variable && added.slot?.builtIn !== undefined && reach.all.has(added))) continue;
    const isInline = added.traits.attributes.length > 0;
    if (isInline && signature.findBuiltIn(added.slot.builtIn, added.storage === Storage.Output)) {
      signature.diagnostics.report(repeatedBuiltIn, added.pos, added.name);
    }
    variables.push(added);
  }
  checkStage(entry, reach);
  checkPayloads(signature.lowering, reach.variables);
  return { name, stage, wrapper, modes: allModes(entry, reach), variables };
}

/** A pixel shader's integer input must be Flat and a vertex shader's must not, so one variable cannot serve both. */
export function checkSharedInputs(entryPoints: readonly EntryPoint[], diagnostics: Diagnostics): void {
  const variablesOf = (stage: Stage): Variable[] =>
    entryPoints.flatMap((entry) => (entry.stage === stage ? entry.variables : []));
  const ofVertices = new Set(variablesOf("vertex"));
  const shared = variablesOf("pixel").find((variable) => ofVertices.has(variable));
  if (shared) diagnostics.report(messages.sharedInput, shared.pos);
}

function checkStage({ signature, request }: Entry, reach: Reach): void {
  const { stage, diagnostics } = signature;
  const reject = (name: string, pos: Position): void => {
    const report = diagnostics.report(messages.wrongStage, pos, name, stage);
    report.note(request.func.pos, `the entry point '${request.name}' reaches it`);
  };
  for (const uses of reach.uses) {
    for (const bound of uses.stageBound) if (!bound.stages.includes(stage)) reject(bound.name, bound.pos);
  }
  if (hasWorkgroup(stage)) return;
  for (const variable of reach.variables) {
    if (variable.storage === Storage.GroupShared) reject("groupshared", variable.pos);
  }
}

function allModes(entry: Entry, reach: Reach): Mode[] {
  const { signature } = entry;
  const { settings } = signature.lowering.session;
  const { modes } = entry.declared;
  const add = (mode: ExecutionMode, operands: Mode["operands"] = []): void => {
    const isSize = mode === ExecutionMode.LocalSize || mode === ExecutionMode.LocalSizeId;
    const size = isSize ? modes.findIndex((known) => known.mode === ExecutionMode.LocalSize) : -1;
    // Inline SPIR-V may give the size in place of `[numthreads]`, and a float control once for each width.
    if (size >= 0) modes[size] = { mode: ExecutionMode.LocalSize, operands };
    else if (!modes.some((known) => known.mode === mode && areSame(known.operands, operands)))
      modes.push({ mode, operands });
  };
  for (const { mode, operands } of executionModes(entry.request.func.traits.attributes)) add(mode, operands);
  if (signature.stage === "pixel") for (const variable of signature.variables) outputModes(variable, add);
  for (const uses of reach.uses) {
    for (const { mode, operands } of uses.inlineModes) add(mode, operands);
    for (const { mode, operands } of uses.modes) {
      if (mode !== ExecutionMode.PixelInterlockOrderedEXT) add(mode, operands);
      else if (signature.stage === "pixel") add(interlockOf(signature));
    }
  }
  if (hasWorkgroup(signature.stage) && reach.uses.some((uses) => uses.derivatives)) {
    const groups = derivativeGroups(modes);
    if (groups !== undefined) add(groups);
  }
  // A pixel shader always has OriginUpperLeft, so two promises make three modes.
  if (modes.length > 2) checkPromises(entry, modes);
  if (settings.strictFloats) add(ExecutionMode.SignedZeroInfNanPreserve, [32]);
  if (settings.denormals !== "any") add(DENORMAL_MODES[settings.denormals], [32]);
  if (settings.maximalReconvergence) add(ExecutionMode.MaximallyReconvergesKHR);
  return modes;
}

function checkPromises({ signature, request }: Entry, modes: readonly Mode[]): void {
  for (const [subject, exclusive] of Object.entries(PROMISES)) {
    if (modes.filter(({ mode }) => exclusive.includes(mode)).length > 1) {
      signature.diagnostics.report(messages.conflictingPromises, request.func.pos, subject);
    }
  }
}

function outputModes({ slot, traits }: Variable, add: (mode: ExecutionMode) => void): void {
  if (slot?.builtIn === BuiltIn.FragStencilRefEXT) add(ExecutionMode.StencilRefReplacingEXT);
  if (slot?.builtIn !== BuiltIn.FragDepth) return;
  add(ExecutionMode.DepthReplacing);
  if (traits.semantic?.name === "SV_DEPTHGREATEREQUAL") add(ExecutionMode.DepthGreater);
  if (traits.semantic?.name === "SV_DEPTHLESSEQUAL") add(ExecutionMode.DepthLess);
}

/** Rasterizer-ordered views are ordered at the rate at which the shader runs. */
function interlockOf(signature: StageSignature): ExecutionMode {
  const perSample =
    signature.findBuiltIn(BuiltIn.SampleId, false) ||
    signature.variables.some((variable) => variable.traits.modifiers & Modifier.Sample);
  if (perSample) return ExecutionMode.SampleInterlockOrderedEXT;
  const coarse = signature.findBuiltIn(BuiltIn.ShadingRateKHR, false);
  return coarse ? ExecutionMode.ShadingRateInterlockOrderedEXT : ExecutionMode.PixelInterlockOrderedEXT;
}

function derivativeGroups(modes: readonly Mode[]): ExecutionMode | undefined {
  const [x, y, z] = workgroupSize(modes);
  if (x % 2 === 0 && y % 2 === 0) return ExecutionMode.DerivativeGroupQuadsKHR;
  return (x * y * z) % 4 === 0 ? ExecutionMode.DerivativeGroupLinearKHR : undefined;
}
