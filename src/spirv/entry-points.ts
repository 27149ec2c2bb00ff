// Writes the entry points with their interfaces and execution modes.
import { Scalar } from "../base/scalar.js";
import { SpirvVersion } from "../base/settings.js";
import { BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass } from "../grammar/enums.generated.js";
import { findDecoration, type Inst } from "../ir/instruction.js";
import type { IrEntryPoint, IrFunction, IrMode } from "../ir/module.js";
import { forEachReached } from "../ir/visit.js";
import type { Declarations } from "./declarations.js";
import { SPIRV_LIMITS } from "./limits.js";
import * as messages from "./messages.js";
import type { ModuleOutput } from "./output.js";
import { EXECUTION_MODELS, isVolatileBuiltIn, needBuiltIn, needMode } from "./stage-needs.js";

const isExported = (func: IrFunction): boolean => func.exported;

export class EntryPointWriter {
  private readonly volatiles: Inst[] = [];

  constructor(
    private readonly output: ModuleOutput,
    private readonly declarations: Declarations,
  ) {}

  /** The functions must be written already. `id` is that of the entry point's. */
  write(entry: IrEntryPoint, id: number): void {
    const { output } = this;
    const operands = this.declarations.string(entry.name);
    operands.unshift(EXECUTION_MODELS[entry.stage], id);
    const globals = this.usedBy(entry);
    let pushConstant: Inst | undefined;
    for (let i = 0; i < globals.length; i++) {
      const variable = globals[i];
      if (variable.type.storage === StorageClass.PushConstant) {
        if (pushConstant) this.refusePushConstant(entry, variable, pushConstant);
        pushConstant ??= variable;
      }
      if (!this.isInInterface(variable)) continue;
      operands.push(variable.outputId);
      this.noteBuiltIn(variable, entry);
    }
    if (entry.func.pos >= 0) output.features.pos = entry.func.pos;
    output.check(SPIRV_LIMITS.operands, operands.length);
    output.entryPoints.op(Op.EntryPoint, operands);
    for (const mode of entry.modes) this.mode(id, mode);
  }

  private usedBy(entry: IrEntryPoint): readonly Inst[] {
    const { entryPoints, functions } = this.output.module;
    const { globals } = this.declarations;
    if (entryPoints.length === 1 && !functions.some(isExported)) return globals;
    const used = new Set(entry.variables);
    forEachReached(entry.func, ({ args }) => {
      for (const arg of args) if (arg.op === Op.Variable) used.add(arg);
    });
    return globals.filter((variable) => used.has(variable));
  }

  /** Before SPIR-V 1.4 an interface lists only inputs and outputs. */
  protected isInInterface({ type: { storage } }: Inst): boolean {
    const isStageVariable = storage === StorageClass.Input || storage === StorageClass.Output;
    return isStageVariable || this.output.features.target.spirv >= SpirvVersion.V1_4;
  }

  protected refusePushConstant(entry: IrEntryPoint, block: Inst, first: Inst): void {
    this.output.session.diagnostics
      .report(messages.severalPushConstants, block.pos, entry.name)
      .note(first.pos, "the first is declared here");
  }

  private noteBuiltIn(variable: Inst, { stage }: IrEntryPoint): void {
    const { features } = this.output;
    const builtIn = findDecoration(variable, Decoration.BuiltIn)?.operands[0];
    if (typeof builtIn !== "number") return;
    if (variable.pos >= 0) features.pos = variable.pos;
    needBuiltIn(features, builtIn, stage);
    if (!isVolatileBuiltIn(builtIn, stage, features.target.spirv) || this.volatiles.includes(variable)) return;
    if (findDecoration(variable, Decoration.Volatile) || features.has(Capability.VulkanMemoryModel)) return;
    this.volatiles.push(variable);
    this.output.decorate(variable.outputId, Decoration.Volatile);
  }

  private mode(id: number, { mode, operands }: IrMode): void {
    needMode(this.output.features, mode);
    if (operands.every((operand) => typeof operand === "number")) {
      this.output.modes.op(Op.ExecutionMode, [id, mode, ...operands]);
    } else if (mode === ExecutionMode.LocalSize) this.specializedSize(id, operands);
    else {
      const ids = operands.map((operand) => (typeof operand === "number" ? operand : this.declarations.value(operand)));
      this.output.modes.op(Op.ExecutionModeId, [id, mode, ...ids]);
    }
  }

  /** Only Vulkan 1.3 has LocalSizeId. Before it, a constant that is the WorkgroupSize overrides every LocalSize. */
  private specializedSize(id: number, operands: IrMode["operands"]): void {
    const { output, declarations } = this;
    const { constants, types } = output.module;
    const sizes = operands.map((operand) => (typeof operand === "number" ? constants.uint(operand) : operand));
    if (output.features.target.spirv >= SpirvVersion.V1_6) {
      const ids = sizes.map((size) => declarations.value(size));
      output.modes.op(Op.ExecutionModeId, [id, ExecutionMode.LocalSizeId, ...ids]);
      return;
    }
    if (output.module.entryPoints.length > 1) {
      const feature = "specialized [numthreads] in a library";
      output.session.diagnostics.report(messages.targetTooOld, output.features.pos, feature, "vulkan1.3");
    }
    const vector = types.vector(types.scalar(Scalar.Uint), sizes.length);
    const parts = sizes.map((size) => this.unsigned(size));
    const composite = declarations.value(output.module.declare(Op.SpecConstantComposite, vector, parts));
    output.decorations.op3(Op.Decorate, composite, Decoration.BuiltIn, BuiltIn.WorkgroupSize);
    output.modes.op(Op.ExecutionMode, [id, ExecutionMode.LocalSize, ...sizes.map(({ value }) => Number(value) || 1)]);
  }

  private unsigned(constant: Inst): Inst {
    const { module } = this.output;
    const zero = module.constants.uint(0);
    if (constant.type === zero.type) return constant;
    return module.specialized(Op.IAdd, zero.type, [constant, zero]);
  }
}
