// Rewrites a module for the Vulkan memory model, in which an access says for itself who must see it, and nothing is
// decorated Coherent or Volatile.
//
// Needs: a legal module, so that each access leads back to its variable.
// Guarantees: the same meaning. Coherent memory is made visible to the queue family at each access, and groupshared
// memory to the workgroup. Other writable memory is not private, so that a barrier publishes it.
import {
  Capability,
  Decoration,
  Dim,
  ImageOperands,
  MemoryAccess,
  MemorySemantics,
  Op,
  Scope,
  StorageClass,
} from "../grammar/enums.generated.js";
import { blockOf, isUniformBuffer } from "../ir/buffers.js";
import { NEXT_ARGUMENT } from "../ir/inline.js";
import { type Decorated, Flow, findDecoration, type Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";
import { forEachInst, rootOf } from "../ir/visit.js";
import type { ModuleOutput } from "./output.js";
import { isVolatileBuiltIn } from "./stage-needs.js";

/** Whether inline SPIR-V names the model's capability, as cooperative matrices must. */
export function asksForVulkanModel({ requirements, templates }: Module): boolean {
  const asks = ({ capabilities }: Module["requirements"]): boolean =>
    capabilities.includes(Capability.VulkanMemoryModel);
  return asks(requirements) || templates.some(asks);
}

export function useVulkanMemoryModel(output: ModuleOutput): void {
  const { module, features } = output;
  features.need(Capability.VulkanMemoryModel);
  const model = new VulkanModel(output);
  for (const { body } of module.functions) forEachInst(body, (inst) => model.rewrite(inst));
  const isKept = ({ decoration }: Decorated): boolean =>
    decoration !== Decoration.Coherent && decoration !== Decoration.Volatile;
  for (const { details, type } of module.globals) {
    if (details) details.decorations = details.decorations.filter(isKept);
    const block = blockOf(type);
    block.members = block.members.map((member) => ({ ...member, decorations: member.decorations.filter(isKept) }));
  }
}

/** Whether the variable or any member of its block has the decoration. */
function has(variable: Inst, wanted: Decoration): boolean {
  const ofMember = ({ decorations }: { decorations: readonly Decorated[] }): boolean =>
    decorations.some(({ decoration }) => decoration === wanted);
  return findDecoration(variable, wanted) !== undefined || blockOf(variable.type).members.some(ofMember);
}

const SHARED_CLASSES: readonly StorageClass[] = [
  StorageClass.Workgroup,
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PhysicalStorageBuffer,
];

class VulkanModel {
  private readonly module: Module;

  constructor(private readonly output: ModuleOutput) {
    this.module = output.module;
  }

  rewrite(inst: Inst): void {
    const { op } = inst;
    if (op === Op.Load || op === Op.Store) this.access(inst);
    else if (op === Op.ImageRead || op === Op.ImageSparseRead || op === Op.ImageWrite) this.texelAccess(inst);
    else if (op === Op.ControlBarrier || op === Op.MemoryBarrier) this.barrier(inst);
    else if (hasTrait(op, Trait.Atomic)) inst.args = inst.args.with(1, this.narrowed(inst.args[1]));
    else if (op === Flow.Inline) this.inline(inst);
  }

  /** Device is a scope that the model has only as a further feature, and it is no wider than HLSL needs. */
  private narrowed(scope: Inst): Inst {
    return scope.value === Scope.Device ? this.module.constants.uint(Scope.QueueFamily) : scope;
  }

  /** What does not lead back to a variable may be any of them. */
  private isCoherent(root: Inst): boolean {
    if (root.op === Op.Variable) return has(root, Decoration.Coherent);
    const isAddress = root.type.storage === StorageClass.PhysicalStorageBuffer;
    return !isAddress && this.module.globals.some((variable) => has(variable, Decoration.Coherent));
  }

  private isVolatile(root: Inst): boolean {
    const builtIn = findDecoration(root, Decoration.BuiltIn)?.operands[0];
    const { spirv } = this.output.features.target;
    if (typeof builtIn !== "number") return has(root, Decoration.Volatile);
    return this.module.entryPoints.some(({ stage }) => isVolatileBuiltIn(builtIn, stage, spirv));
  }

  private access(inst: Inst): void {
    const root = rootOf(inst.args[0]);
    const { storage } = root.type;
    const [given = MemoryAccess.None, ...alignment] = inst.literals;
    const isShared =
      SHARED_CLASSES.includes(storage) && !isUniformBuffer(root.type) && !has(root, Decoration.NonWritable);
    let mask = given | (isShared ? MemoryAccess.NonPrivatePointer : 0);
    if (!inst.type.opaque && this.isVolatile(root)) mask |= MemoryAccess.Volatile;
    if (mask !== given) inst.literals = [mask, ...alignment];
    const isGroupShared = storage === StorageClass.Workgroup;
    if (!isShared || !(isGroupShared || this.isCoherent(root))) return;
    // The scope's id follows the literals, where only a template can put it.
    mask |= inst.op === Op.Load ? MemoryAccess.MakePointerVisible : MemoryAccess.MakePointerAvailable;
    const operands = [...inst.args.map(() => NEXT_ARGUMENT), mask, ...alignment, NEXT_ARGUMENT];
    inst.literals = [
      this.module.addTemplate({ set: null, opcode: inst.op, operands, capabilities: [], extensions: [] }),
    ];
    inst.args = [...inst.args, this.module.constants.uint(isGroupShared ? Scope.Workgroup : Scope.QueueFamily)];
    inst.op = Flow.Inline;
  }

  private texelAccess(inst: Inst): void {
    const [image] = inst.args;
    if (image.type.image?.dim === Dim.SubpassData) return;
    const root = image.op === Op.Load ? rootOf(image.args[0]) : image;
    let mask = (inst.literals[0] ?? ImageOperands.None) | ImageOperands.NonPrivateTexel;
    if (findDecoration(root, Decoration.Volatile)) mask |= ImageOperands.VolatileTexel;
    if (this.isCoherent(root)) {
      mask |= inst.op === Op.ImageWrite ? ImageOperands.MakeTexelAvailable : ImageOperands.MakeTexelVisible;
      inst.args = [...inst.args, this.module.constants.uint(Scope.QueueFamily)];
    }
    inst.literals = [mask];
  }

  private barrier(inst: Inst): void {
    const { constants } = this.module;
    const [scope, semantics] = inst.args.slice(-2);
    // The older model lets a hull shader's barrier order its outputs without saying so.
    const ordersOutputs = semantics.value === MemorySemantics.Relaxed;
    const memory = ordersOutputs
      ? MemorySemantics.AcquireRelease | MemorySemantics.OutputMemory
      : Number(semantics.value) & ~MemorySemantics.AtomicCounterMemory;
    inst.args = [
      ...inst.args.slice(0, -2),
      ordersOutputs ? constants.uint(Scope.Workgroup) : this.narrowed(scope),
      constants.uint(memory | MemorySemantics.MakeAvailable | MemorySemantics.MakeVisible),
    ];
  }

  /** The source's own scopes stay as they are. */
  private inline({ literals, args }: Inst): void {
    const { set, opcode } = this.module.templates[literals[0]];
    const hasScope = set === null && (hasTrait(opcode, Trait.Atomic) || opcode === Op.ControlBarrier);
    const scope = set === null && opcode === Op.MemoryBarrier ? args[0] : hasScope ? args[1] : undefined;
    if (scope?.value === Scope.Device) this.output.features.need(Capability.VulkanMemoryModelDeviceScope);
  }
}
