// Turns a module into SPIR-V words. Functions are written first, and declare what they use as they go, so that one
// walk gives the code, the declarations and the capabilities.
import type { Session } from "../base/session.js";
import { AddressingModel, Capability, Decoration, MemoryModel, Op } from "../grammar/enums.generated.js";
import { findDecoration, type Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { LineWriter, SourceWriter } from "./debug.js";
import { DebugInfoWriter } from "./debug-info.js";
import { Declarations } from "./declarations.js";
import { heapOf, useDescriptorHeaps } from "./descriptor-heaps.js";
import { EntryPointWriter } from "./entry-points.js";
import type { Features } from "./features.js";
import { FunctionWriter } from "./functions.js";
import { needRequirements } from "./inline.js";
import { Instructions } from "./instructions.js";
import { SPIRV_LIMITS } from "./limits.js";
import { asksForVulkanModel, useVulkanMemoryModel } from "./memory-model.js";
import * as messages from "./messages.js";
import { ModuleOutput } from "./output.js";
import { Section } from "./section.js";
import { needStage } from "./stage-needs.js";

const MAGIC = 0x07230203;
/** The high half is the tool's number in Khronos's registry, where 0 stands for none. The low half is our version. */
const GENERATOR = 1;

export function writeSpirv(module: Module, session: Session): Uint32Array {
  const output = new ModuleOutput(module, session);
  const declarations = new Declarations(output);
  const instructions = new Instructions(output, declarations);
  writeSections(output, declarations, instructions, FunctionWriter, new EntryPointWriter(output, declarations));
  return joinSections(output);
}

export function writeSections(
  output: ModuleOutput,
  declarations: Declarations,
  instructions: Instructions,
  Functions: typeof FunctionWriter,
  entryPoints: EntryPointWriter,
): void {
  const { module, session, features } = output;
  const sources = new SourceWriter(output);
  for (const func of module.functions) func.outputId = 0;
  features.pos = module.entryPoints[0]?.func.pos ?? features.pos;
  adaptToExtensions(output);
  needRequirements(features, module.requirements);
  for (const { stage, func } of module.entryPoints) {
    features.pos = func.pos;
    needStage(features, stage);
  }
  sources.writeSources();
  declarations.writeRequired();

  const debugInfo = module.debug && new DebugInfoWriter(output, declarations, sources, module.debug);
  const debug = debugInfo ?? (session.settings.debug.lines ? new LineWriter(output, sources) : null);
  const functions = new Functions(output, declarations, instructions, debug);
  for (const func of module.functions) functions.write(func);
  debugInfo?.finish();
  for (const entry of module.entryPoints) entryPoints.write(entry, instructions.functionId(entry.func));

  if (module.entryPoints.length === 0) needLinkage(output);
  if (declarations.hasAccelerationStructures) needAccelerationStructures(features);
  output.check(SPIRV_LIMITS.ids, output.bound);
}

function adaptToExtensions(output: ModuleOutput): void {
  const { module } = output;
  const { vulkanMemoryModel, descriptorHeaps } = output.session.settings;
  // What comes from such a heap has no variable of its own to be decorated Coherent.
  const isCoherentView = (each: Inst): boolean =>
    heapOf(each) !== undefined && findDecoration(each, Decoration.Coherent) !== undefined;
  if (vulkanMemoryModel || asksForVulkanModel(module) || (descriptorHeaps && module.globals.some(isCoherentView)))
    useVulkanMemoryModel(output);
  if (descriptorHeaps) useDescriptorHeaps(module);
}

/** A library of exports alone is for a linker: Vulkan takes no module without an entry point. */
function needLinkage({ features, module, session }: ModuleOutput): void {
  features.need(Capability.Shader);
  if (!features.target.linkage) session.diagnostics.report(messages.exportsNeedLinkage, module.functions[0]?.pos ?? 0);
}

/** Either of the ray tracing capabilities allows the type. */
function needAccelerationStructures(features: Features): void {
  if (!features.has(Capability.RayTracingKHR) && !features.has(Capability.RayTracingNV)) {
    features.need(Capability.RayQueryKHR);
  }
}

/** The header, and all that comes before the entry points. */
function preamble({ features, imports, bound }: ModuleOutput): Section {
  const section = new Section();
  section.words.push(MAGIC, features.target.spirv, GENERATOR, bound, 0);
  for (const capability of features.capabilities.sort((a, b) => a - b)) section.op1(Op.Capability, capability);
  for (const extension of features.extensionNames()) section.named(Op.Extension, 0, 0, 0, extension);
  for (const { name, id } of imports) section.named(Op.ExtInstImport, 1, id, 0, name);
  const physical = features.has(Capability.PhysicalStorageBufferAddresses);
  const addressing = physical ? AddressingModel.PhysicalStorageBuffer64 : AddressingModel.Logical;
  const model = features.has(Capability.VulkanMemoryModel) ? MemoryModel.Vulkan : MemoryModel.GLSL450;
  section.op2(Op.MemoryModel, addressing, model);
  return section;
}

export function joinSections(output: ModuleOutput): Uint32Array {
  const { entryPoints, modes, strings, sources, names, decorations, declarations, code } = output;
  const sections = [preamble(output), entryPoints, modes, strings, sources, names, decorations, declarations, code];
  let length = 0;
  for (let i = 0; i < sections.length; i++) length += sections[i].words.length;
  const result = new Uint32Array(length);
  let at = 0;
  for (const { words } of sections) for (let i = 0; i < words.length; i++) result[at++] = words[i];
  return result;
}
