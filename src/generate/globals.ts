// Global variables and specialization constants, each declared when it is first used.

import { fit } from "../base/arithmetic.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import { Details, type Inst, NO_ARGS } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import { isBlock } from "../tree/categories.js";
import { Storage, Variable } from "../tree/declarations.js";
import { declaredStorageClass } from "../tree/inline-spirv.js";
import { Kind } from "../tree/nodes.js";
import { decorateGlobal, noteCounter } from "./decorations.js";
import type { Generator } from "./generator.js";
import { refuseInWgsl } from "./inline/attributes.js";
import { hasDxcNames, variableName } from "./names.js";

const STORAGE_CLASSES = new Map([
  [Storage.Static, StorageClass.Private],
  [Storage.ConstantBlock, StorageClass.Uniform],
  [Storage.GlobalBlock, StorageClass.Uniform],
  [Storage.PushConstant, StorageClass.PushConstant],
  [Storage.ShaderRecord, StorageClass.ShaderRecordBufferKHR],
  [Storage.GroupShared, StorageClass.Workgroup],
  [Storage.Input, StorageClass.Input],
  [Storage.Output, StorageClass.Output],
  [Storage.RayPayload, StorageClass.RayPayloadKHR],
  [Storage.IncomingRayPayload, StorageClass.IncomingRayPayloadKHR],
  [Storage.HitAttribute, StorageClass.HitAttributeKHR],
  [Storage.CallableData, StorageClass.CallableDataKHR],
  [Storage.IncomingCallableData, StorageClass.IncomingCallableDataKHR],
  [Storage.TaskPayload, StorageClass.TaskPayloadWorkgroupEXT],
]);

export class Globals {
  readonly declared = new Map<Variable, Inst>();
  private hasBuffers = false;

  constructor(protected readonly generator: Generator) {}

  /** The pointer to a variable, or the value of a constant. */
  get(variable: Variable): Inst {
    let inst = this.declared.get(variable);
    if (!inst) {
      inst = variable.storage === Storage.Constant ? this.constant(variable) : this.declare(variable);
      this.declared.set(variable, inst);
    }
    return inst;
  }

  /** Declares what is written though unused, and gives buffers their counters. */
  finish(): void {
    const { declarations } = this.generator.shader;
    this.declareUnused();
    for (let i = 0; i < declarations.length && this.hasBuffers; i++) {
      const variable = declarations[i];
      if (!(variable instanceof Variable && variable.counterOf)) continue;
      const buffer = this.declared.get(variable.counterOf);
      if (buffer) noteCounter(this.generator, buffer, this.get(variable));
    }
  }

  protected declareUnused(): void {
    const { shader, module, bindings, settings } = this.generator;
    const isAsWritten = settings.optimization === "legal" && settings.emit === "spirv" && !shader.needsLegalization;
    if (!settings.keepBindings && !(isAsWritten && settings.dialect.bindings.keepsUnusedUnoptimized)) return;
    for (const variable of shader.declarations) {
      if (variable instanceof Variable && bindings.slots.has(variable)) module.kept.push(this.get(variable));
    }
  }

  private constant({ value, name }: Variable): Inst {
    if (!value) throw new Error(`the constant ${name} has no value`);
    return this.generator.value(value);
  }

  private declare(variable: Variable): Inst {
    const { module, settings } = this.generator;
    const isSpecial = variable.storage === Storage.SpecConstant;
    const inst = isSpecial
      ? this.specialization(variable)
      : module.declare(Op.Variable, this.pointerType(variable), NO_ARGS);
    const isRenamed = variable.name === "" ? settings.dialect.code.namedBlockVariables : hasDxcNames(settings);
    inst.details = new Details(isRenamed ? variableName(variable) : variable.name);
    inst.pos = variable.pos;
    this.hasBuffers ||= variable.storage === Storage.Resource && inst.type.storage !== StorageClass.UniformConstant;
    decorateGlobal(this.generator, inst, inst.details.decorations, variable);
    return inst;
  }

  private specialization({ type, value }: Variable): Inst {
    const inst = this.generator.module.declare(Op.SpecConstant, this.generator.type(type), NO_ARGS);
    inst.value = value?.kind === Kind.Constant ? value.data[0] : fit(0, type.scalar);
    return inst;
  }

  private pointerType(variable: Variable): IrType {
    const { types, mapper, buffers } = this.generator;
    const { type, storage, slot } = variable;
    if (storage === Storage.Resource) return mapper.resource(type, variable.name, variable.traits.modifiers);
    const declared = declaredStorageClass(variable.traits);
    if (declared !== undefined) refuseInWgsl(this.generator, "vk::ext_storage_class", variable.pos);
    const storageClass = declared ?? STORAGE_CLASSES.get(storage) ?? buffers.storageBufferClass;
    if (isBlock(storage)) return types.pointer(buffers.ofVariable(variable), storageClass);
    return types.pointer(slot && slot.builtIn === undefined ? mapper.varying(type) : mapper.plain(type), storageClass);
  }
}
