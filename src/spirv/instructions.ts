// Writes the instructions that are not control flow.

import { Capability, Decoration, GLSL_BASE, Op } from "../grammar/enums.generated.js";
import { Flow, type Inst, InstFlag, type Opcode } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait, isExtended, isFlow, isInterpolation } from "../ir/opcodes.js";
import type { Declarations } from "./declarations.js";
import { writeInline } from "./inline.js";
import { needImageOperands, needInstruction, needNonUniformIndexing } from "./instruction-needs.js";
import { SPIRV_LIMITS } from "./limits.js";
import type { ModuleOutput } from "./output.js";
import type { Section } from "./section.js";

export const GLSL_SET = "GLSL.std.450";
/** The id that every module as generated has for it. */
export const GLSL_SET_ID = 1;

const OLDER_RAY_OPS: ReadonlyMap<Inst["op"], Op> = new Map([
  [Op.TraceRayKHR, Op.TraceNV],
  [Op.ExecuteCallableKHR, Op.ExecuteCallableNV],
  [Op.IgnoreIntersectionKHR, Op.IgnoreIntersectionNV],
  [Op.TerminateRayKHR, Op.TerminateRayNV],
]);

/** How many arguments come before an image instruction's mask of operands. */
const FIXED_IMAGE_ARGS: ReadonlyMap<Opcode, number> = new Map([
  [Op.ImageSampleImplicitLod, 2],
  [Op.ImageSparseSampleImplicitLod, 2],
  [Op.ImageSampleExplicitLod, 2],
  [Op.ImageSparseSampleExplicitLod, 2],
  [Op.ImageFetch, 2],
  [Op.ImageSparseFetch, 2],
  [Op.ImageRead, 2],
  [Op.ImageSparseRead, 2],
  [Op.ImageSampleDrefImplicitLod, 3],
  [Op.ImageSparseSampleDrefImplicitLod, 3],
  [Op.ImageSampleDrefExplicitLod, 3],
  [Op.ImageSparseSampleDrefExplicitLod, 3],
  [Op.ImageGather, 3],
  [Op.ImageSparseGather, 3],
  [Op.ImageDrefGather, 3],
  [Op.ImageSparseDrefGather, 3],
  [Op.ImageWrite, 3],
]);

export class Instructions {
  /** The label of the block being written. */
  label = 0;
  private readonly code: Section;
  private readonly located: number[] = [];
  /** For each SampledImage, the label of the last block that it was written in. */
  private readonly combinedIn = new Map<Inst, number>();
  private glslSet = 0;
  private sawNonUniform = false;

  constructor(
    protected readonly output: ModuleOutput,
    private readonly declarations: Declarations,
  ) {
    this.code = output.code;
  }

  functionId(func: IrFunction): number {
    func.outputId ||= this.output.id(func.id);
    return func.outputId;
  }

  write(inst: Inst): void {
    const op = inst.op;
    if (this.sawNonUniform) this.spreadNonUniform(inst);
    if (isExtended(op)) {
      this.glslSet ||= this.output.importOf(GLSL_SET, GLSL_SET_ID);
      if (isInterpolation(op)) {
        this.output.features.need(Capability.InterpolationFunction);
      }
      this.call(inst, Op.ExtInst, this.glslSet, op - GLSL_BASE);
    } else if (isPlain(op)) this.encode(inst, op as Op, inst.args.length);
    else this.writeOther(inst);
  }

  private writeOther(inst: Inst): void {
    const { output } = this;
    const { op, args } = inst;
    if (op === Op.SampledImage) this.combine(inst);
    else if (op === Op.FunctionCall && inst.callee) this.call(inst, op, this.functionId(inst.callee), 0);
    else if (op === Flow.Printf)
      this.call(inst, Op.ExtInst, output.importOf("NonSemantic.DebugPrintf", this.printfSetId(inst)), 1);
    else if (op === Flow.DebugBreak) this.call(inst, Op.ExtInst, output.importOf("NonSemantic.DebugBreak", 0), 1);
    else if (op === Flow.Inline || op === Flow.InlineValue) this.writeInline(inst);
    else if (isFlow(op)) throw new Error(`instruction ${op} is not SPIR-V`);
    else if (OLDER_RAY_OPS.has(op) && output.features.has(Capability.RayTracingNV)) this.writeOlderRayOp(inst);
    else {
      if (args.length > 0 && args[0].op === Op.SampledImage) this.combineHere(args[0]);
      const imageArgs = FIXED_IMAGE_ARGS.get(op) ?? 0;
      if (imageArgs > 0 && inst.literals.length > 0) needImageOperands(output.features, inst.literals[0]);
      needInstruction(output.features, inst);
      this.encode(inst, op as Op, imageArgs || (hasGroupOperation(op as Op) ? 1 : args.length));
    }
  }

  private writeInline(inst: Inst): void {
    writeInline(this.output, this.declarations, inst);
    if (inst.type.op !== Op.TypeVoid && inst.flags !== InstFlag.None) this.describe(inst);
  }

  /** SPV_NV_ray_tracing names a payload by its location, for which we use its id. Its hit controls do not end a block. */
  private writeOlderRayOp({ op, args }: Inst): void {
    const { output, declarations } = this;
    const operands = args.map((arg) => declarations.value(arg));
    const payload = operands.pop();
    if (payload !== undefined) {
      if (!this.located.includes(payload)) {
        output.decorations.op3(Op.Decorate, payload, Decoration.Location, payload);
        this.located.push(payload);
      }
      operands.push(declarations.value(output.module.constants.uint(payload)));
    }
    this.code.op(OLDER_RAY_OPS.get(op) ?? Op.Nop, operands);
    if (payload === undefined) this.code.begin(Op.Return, 0);
  }

  /** A SampledImage must be in the block that uses it, so it is written only when `combineHere` meets a use. */
  protected combine(_combined: Inst): void {}

  protected combineHere(combined: Inst): void {
    if (this.combinedIn.get(combined) === this.label) return;
    this.combinedIn.set(combined, this.label);
    this.encode(combined, Op.SampledImage, 2);
  }

  /** The id that the IR has set aside for the import that `printf` needs, or 0 for none. */
  protected printfSetId(_call: Inst): number {
    return 0;
  }

  /** The literals go after the first `split` arguments. */
  protected encode(inst: Inst, op: Op, split: number): void {
    const { code, declarations } = this;
    const { args, literals } = inst;
    const hasResult = inst.type.op !== Op.TypeVoid;
    const count = args.length + literals.length;
    if (count > SPIRV_LIMITS.indices.max) this.checkLength(op, count);
    code.begin(op, hasResult ? count + 2 : count);
    if (hasResult) {
      code.put(declarations.type(inst.type));
      inst.outputId = this.output.id(inst.id);
      code.put(inst.outputId);
    }
    for (let i = 0; i < split; i++) code.put(declarations.value(args[i]));
    for (let i = 0; i < literals.length; i++) code.put(literals[i]);
    for (let i = split; i < args.length; i++) code.put(declarations.value(args[i]));
    if (hasResult && inst.flags !== InstFlag.None) this.describe(inst);
  }

  /** A call of a function, or of the instruction `number` in an extended set. Even a void one has a result. */
  private call(inst: Inst, op: Op, target: number, number: number): void {
    const { code, declarations } = this;
    const args = inst.args;
    this.output.check(SPIRV_LIMITS.parameters, args.length);
    code.begin(op, args.length + (op === Op.ExtInst ? 4 : 3));
    code.put(declarations.type(inst.type));
    inst.outputId = this.output.id(inst.id);
    code.put(inst.outputId);
    code.put(target);
    if (op === Op.ExtInst) code.put(number);
    for (let i = 0; i < args.length; i++) code.put(declarations.value(args[i]));
    if (inst.flags !== InstFlag.None) this.describe(inst);
  }

  private checkLength(op: Op, count: number): void {
    if (op === Op.CompositeConstruct) this.output.check(SPIRV_LIMITS.operands, count);
    else this.output.check(SPIRV_LIMITS.indices, count - (op === Op.CompositeInsert ? 2 : 1));
  }

  describe(inst: Inst): void {
    this.declarations.describe(inst);
    if (!(inst.flags & InstFlag.NonUniform)) return;
    this.sawNonUniform = true;
    if (inst.op === Op.AccessChain) needNonUniformIndexing(this.output.features, inst.args[0].type);
  }

  /** Vulkan wants the decoration on the pointer or handle that is used, not on the index that chose it. */
  private spreadNonUniform(inst: Inst): void {
    if (!passesOnNonUniform(inst)) return;
    for (const arg of inst.args) inst.flags |= arg.flags & InstFlag.NonUniform;
  }
}

function passesOnNonUniform({ op, type }: Inst): boolean {
  if (op === Op.Load) return type.opaque;
  if (op === Op.AccessChain || op === Op.ImageTexelPointer || op === Op.SampledImage || op === Op.Image) return true;
  return op === Op.CopyObject || op === Op.Bitcast || op === Op.IAdd || op === Op.ISub || op === Op.IMul;
}

function hasGroupOperation(op: Op): boolean {
  return op === Op.GroupNonUniformBallotBitCount || hasTrait(op, Trait.SubgroupArithmetic);
}

/** The commonest instructions, which need no capability and have no special operands. */
function isPlain(op: Opcode): boolean {
  return op === Op.Load || op === Op.Store || hasTrait(op, Trait.Free | Trait.Lanewise | Trait.Contractible);
}
