import { scalarWords } from "../base/bits.js";
import { bitsOf, isSigned } from "../base/scalar.js";
import { Capability, Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import { withoutArrays } from "../ir/buffers.js";
import type { TypeTemplate } from "../ir/inline.js";
import { type Decorated, Flow, findDecoration, type Inst, InstFlag } from "../ir/instruction.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";
import { IrType, isSpecializedArray, type Member } from "../ir/types.js";
import { needDecoration, needImage, needScalar, needStorage } from "./declaration-needs.js";
import { writeInline } from "./inline.js";
import { SPIRV_LIMITS } from "./limits.js";
import type { ModuleOutput } from "./output.js";
import { stringOperand } from "./section.js";

/** In place of a member's index. */
export const WHOLE = -1;

const ALIASING = [Decoration.Aliased, Decoration.Restrict, Decoration.AliasedPointer, Decoration.RestrictPointer];

export class Declarations {
  /** The global variables written so far. */
  readonly globals: Inst[] = [];
  hasAccelerationStructures = false;
  /** Pointers that are declared forward, since the struct that one points to may hold it. */
  private readonly forwardPointers: IrType[] = [];
  private openStructs = 0;

  constructor(protected readonly output: ModuleOutput) {
    const declarations = output.module.declarations;
    for (let i = 0; i < declarations.length; i++) declarations[i].outputId = 0;
  }

  /** Writes what the module has even if no code uses it. */
  writeRequired(): void {
    const { entryPoints, kept } = this.output.module;
    for (const { variables } of entryPoints) for (const variable of variables) this.value(variable);
    for (const variable of kept) this.value(variable);
  }

  type(type: IrType): number {
    return type.outputId || this.declareType(type);
  }

  /** The id of a declaration, or of any value that is already written. */
  value(inst: Inst): number {
    return inst.outputId || this.declareValue(inst);
  }

  /** Writes the name and decorations of a value that has its id. */
  describe(inst: Inst): void {
    const { output } = this;
    const { details, flags, outputId } = inst;
    if (details) {
      output.name(outputId, details.name);
      this.decorate(outputId, WHOLE, details.decorations);
    }
    if (flags & InstFlag.RelaxedPrecision) output.decorate(outputId, Decoration.RelaxedPrecision);
    if (flags & InstFlag.Precise && hasTrait(inst.op, Trait.Contractible)) {
      output.decorate(outputId, Decoration.NoContraction);
    }
    if (flags & InstFlag.NonUniform) {
      output.features.need(Capability.ShaderNonUniform);
      output.decorate(outputId, Decoration.NonUniform);
    }
  }

  /** `describe` for a variable or parameter. One that holds an address must say whether it may alias. */
  describeVariable(inst: Inst): void {
    this.describe(inst);
    if (inst.details?.decorations.some(({ decoration }) => ALIASING.includes(decoration))) return;
    if (isAddress(inst.type)) this.output.decorate(inst.outputId, Decoration.Aliased);
    else if (isAddress(withoutArrays(inst.type.element)))
      this.output.decorate(inst.outputId, Decoration.AliasedPointer);
  }

  private declareType(type: IrType): number {
    const { output } = this;
    if (isAddress(type) && type.element.op === Op.TypeStruct) return this.declareForward(type);
    if (type.template) return this.declareInline(type, type.template);
    const operands = this.typeOperands(type);
    const id = output.id(type.id);
    type.outputId = id;
    const section = output.declarations;
    section.begin(isSpecializedArray(type) ? Op.TypeArray : type.op, operands.length + 1);
    section.put(id);
    for (let i = 0; i < operands.length; i++) section.put(operands[i]);
    if (type.stride !== 0) output.decorations.op3(Op.Decorate, id, Decoration.ArrayStride, type.stride);
    if (type.op === Op.TypeStruct) this.describeStruct(type);
    else if (isAddress(type)) needStorage(output.features, type);
    else if (type.name !== "") output.name(id, type.name);
    return id;
  }

  private declareInline(type: IrType, { opcode, operands }: TypeTemplate): number {
    const { output } = this;
    const [storage, pointee] = operands;
    // Instructions compare the ids of pointer types, so this one must be the module's own.
    if (opcode === Op.TypePointer && typeof storage === "number" && pointee instanceof IrType) {
      type.outputId = this.type(output.module.types.pointer(pointee, storage));
      return type.outputId;
    }
    const words = operands.map((operand) => {
      if (typeof operand === "number") return operand;
      return operand instanceof IrType ? this.type(operand) : this.value(operand);
    });
    type.outputId = output.id(type.id);
    // An id in a decoration must be declared before what it decorates.
    this.decorate(type.outputId, WHOLE, type.decorations);
    output.declarations.op(opcode, [type.outputId, ...words]);
    return type.outputId;
  }

  private typeOperands(type: IrType): number[] {
    const { features } = this.output;
    switch (type.op) {
      case Op.TypeInt:
        needScalar(features, type.scalar);
        return [bitsOf(type.scalar), isSigned(type.scalar) ? 1 : 0];
      case Op.TypeFloat:
        needScalar(features, type.scalar);
        return [bitsOf(type.scalar)];
      case Op.TypeVector:
      case Op.TypeMatrix:
        return [this.type(type.element), type.count];
      case Op.TypeArray:
        return [this.type(type.element), this.value(type.length ?? this.output.module.constants.uint(type.count))];
      case Op.TypeRuntimeArray:
        return type.length ? [this.type(type.element), this.value(type.length)] : [this.type(type.element)];
      case Op.TypeSampledImage:
        return [this.type(type.element)];
      case Op.TypePointer:
        return [type.storage, this.type(type.element)];
      case Op.TypeFunction:
        return this.signature(type);
      case Op.TypeStruct:
        return this.memberTypes(type);
      case Op.TypeImage:
        return this.imageOperands(type);
      case Op.TypeRayQueryKHR:
        features.need(Capability.RayQueryKHR);
        return [];
      default:
        this.hasAccelerationStructures ||= type.op === Op.TypeAccelerationStructureKHR;
        return [];
    }
  }

  private signature({ element, parameters }: IrType): number[] {
    const ids = [this.type(element)];
    this.output.check(SPIRV_LIMITS.parameters, parameters.length);
    for (const parameter of parameters) ids.push(this.type(parameter));
    return ids;
  }

  private imageOperands({ element, image }: IrType): number[] {
    if (!image) throw new Error("an image type has no shape");
    needImage(this.output.features, element.scalar, image);
    const { dim, depth, arrayed, multisampled, sampled, format } = image;
    return [this.type(element), dim, depth, Number(arrayed), Number(multisampled), sampled, format];
  }

  private memberTypes(struct: IrType): number[] {
    const ids: number[] = [];
    this.output.check(SPIRV_LIMITS.members, struct.members.length);
    this.output.check(SPIRV_LIMITS.structDepth, Math.max(++this.openStructs, struct.depth));
    for (let i = 0; i < struct.members.length; i++) ids.push(this.type(struct.members[i].type));
    this.openStructs--;
    return ids;
  }

  private declareForward(pointer: IrType): number {
    pointer.outputId = this.output.id(pointer.id);
    this.output.declarations.op2(Op.TypeForwardPointer, pointer.outputId, pointer.storage);
    this.forwardPointers.push(pointer);
    this.finishForwardPointers();
    return pointer.outputId;
  }

  private finishForwardPointers(): void {
    if (this.openStructs > 0) return;
    for (let pointer = this.forwardPointers.pop(); pointer; pointer = this.forwardPointers.pop()) {
      this.output.declarations.op3(Op.TypePointer, pointer.outputId, pointer.storage, this.type(pointer.element));
      needStorage(this.output.features, pointer);
    }
  }

  private describeStruct({ outputId, name, members, decorations }: IrType): void {
    this.output.name(outputId, name);
    this.decorate(outputId, WHOLE, decorations);
    for (let i = 0; i < members.length; i++) this.describeMember(outputId, i, members[i]);
    this.finishForwardPointers();
  }

  private describeMember(struct: number, index: number, member: Member): void {
    const section = this.output.decorations;
    this.output.memberName(struct, index, member.name);
    if (member.offset !== undefined) section.op(Op.MemberDecorate, [struct, index, Decoration.Offset, member.offset]);
    if (member.matrixStride !== 0) {
      section.op3(Op.MemberDecorate, struct, index, member.rowMajor ? Decoration.RowMajor : Decoration.ColMajor);
      section.op(Op.MemberDecorate, [struct, index, Decoration.MatrixStride, member.matrixStride]);
    }
    this.decorate(struct, index, member.decorations);
  }

  decorate(id: number, member: number, decorations: readonly Decorated[]): void {
    const { decorations: section, features } = this.output;
    for (let i = 0; i < decorations.length; i++) {
      const { decoration, operands } = decorations[i];
      const isWhole = member === WHOLE;
      const words = isWhole ? [id, decoration] : [id, member, decoration];
      let op = isWhole ? Op.Decorate : Op.MemberDecorate;
      needDecoration(features, decoration);
      for (let j = 0; j < operands.length; j++) {
        const operand = operands[j];
        if (typeof operand === "number") words.push(operand);
        else if (typeof operand === "string") {
          op = isWhole ? Op.DecorateString : Op.MemberDecorateString;
          words.push(...this.string(operand));
        } else {
          op = Op.DecorateId;
          words.push(this.value(operand));
        }
      }
      section.op(op, words);
    }
  }

  string(text: string): number[] {
    const words = stringOperand(text);
    this.output.check(SPIRV_LIMITS.stringBytes, words.length * 4 - 1);
    return words;
  }

  private declareValue(inst: Inst): number {
    const { output } = this;
    if (inst.op === Flow.Inline) return writeInline(output, this, inst);
    if (inst.op === Op.String) {
      inst.outputId = output.id(inst.id);
      output.strings.op(Op.String, [inst.outputId].concat(this.string(inst.details?.name ?? "")));
      return inst.outputId;
    }
    if (inst.details) this.declareCounter(inst);
    if (inst.op === Op.Variable && inst.pos >= 0) output.features.pos = inst.pos;
    const type = this.type(inst.type);
    const operands = this.valueOperands(inst);
    const section = output.declarations;
    inst.outputId = output.id(inst.id);
    section.begin(declaringOp(inst), operands.length + 2);
    section.put(type);
    section.put(inst.outputId);
    for (let i = 0; i < operands.length; i++) section.put(operands[i]);
    if (inst.op === Op.Variable) this.addGlobal(inst);
    else if (inst.details) this.describe(inst);
    return inst.outputId;
  }

  /** An id in a decoration must be declared before what it decorates. */
  protected declareCounter(buffer: Inst): void {
    if (buffer.details?.counter && findDecoration(buffer, Decoration.CounterBuffer)) this.value(buffer.details.counter);
  }

  private valueOperands(inst: Inst): number[] {
    if (inst.op === Op.Constant || inst.op === Op.SpecConstant) return scalarWords(inst.value, inst.type.scalar);
    const operands = inst.op === Op.Variable ? [inst.type.storage] : inst.literals.slice(0, 1);
    this.output.check(SPIRV_LIMITS.operands, inst.args.length);
    for (let i = 0; i < inst.args.length; i++) operands.push(this.value(inst.args[i]));
    for (let i = 1; i < inst.literals.length; i++) operands.push(inst.literals[i]);
    return operands;
  }

  private addGlobal(variable: Inst): void {
    this.output.check(SPIRV_LIMITS.globals, this.globals.push(variable));
    needStorage(this.output.features, variable.type);
    this.describeVariable(variable);
  }
}

const isAddress = (type: IrType): boolean => type.storage === StorageClass.PhysicalStorageBuffer;

function declaringOp({ op, type, value }: Inst): Op {
  if (type.op === Op.TypeBool && op === Op.Constant) return value ? Op.ConstantTrue : Op.ConstantFalse;
  if (type.op === Op.TypeBool && op === Op.SpecConstant) return value ? Op.SpecConstantTrue : Op.SpecConstantFalse;
  return op === Op.Variable && type.template ? Op.UntypedVariableKHR : (op as Op);
}
