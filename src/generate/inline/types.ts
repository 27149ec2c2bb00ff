// The IR types of `vk::SpirvType` and its kin. SPIR-V forbids declaring most types twice, so one that the IR can
// express by itself becomes that type, and only the others are kept as templates.
import { scalarWords } from "../../base/bits.js";
import { SCALARS, Scalar, storedAs } from "../../base/scalar.js";
import { BufferKind } from "../../bind/packing.js";
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { isScalar } from "../../ir/builder.js";
import type { Inst } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";
import type { SpirvTypeInfo, TypeDefinition, TypeOperand } from "../../tree/inline-spirv.js";
import type { Type } from "../../tree/types.js";
import type { Generator } from "../generator.js";
import { refuseInWgsl } from "./attributes.js";
import * as messages from "./messages.js";

const INTEGERS = [Scalar.Int16, Scalar.Uint16, Scalar.Int, Scalar.Uint, Scalar.Int64, Scalar.Uint64];
const FLOATS = [Scalar.Float16, Scalar.Float, Scalar.Double];

export class SpirvTypes {
  /** The `vk::ext_type`s whose operands are being made. */
  private readonly open = new Set<Type>();

  constructor(private readonly generator: Generator) {}

  of(type: Type, info: SpirvTypeInfo): IrType {
    const { generator } = this;
    refuseInWgsl(generator, type.name, generator.pos);
    if (info.definition) return this.define(info.definition, info.size);
    if (info.wraps) return this.refuse(type, "it can only be an operand of one");
    const definition = generator.shader.typeDefinitions.get(Number(info.args[0].value));
    if (!definition) return this.refuse(type, "the entry point calls no 'vk::ext_type_def' of that number");
    if (this.open.has(type)) return this.refuse(type, "it is its own operand");
    this.open.add(type);
    const defined = this.define(definition, 0);
    this.open.delete(type);
    return defined;
  }

  private refuse(type: Type, reason: string): IrType {
    const { session, pos, types } = this.generator;
    session.diagnostics.report(messages.undefinedSpirvType, pos, type.name, reason);
    return types.scalar(Scalar.Uint);
  }

  private define(definition: TypeDefinition, size: number): IrType {
    const { opcode, operands } = definition;
    return (
      this.native(definition) ??
      this.generator.types.inline({ opcode, operands: operands.flatMap((each) => this.operand(each)), size })
    );
  }

  private operand({ type, value, isLiteral }: TypeOperand): (number | IrType | Inst)[] {
    const { generator } = this;
    if (value === undefined) return [generator.type(type)];
    return isLiteral ? literalWords(value, type.scalar) : [generator.constants.scalar(generator.type(type), value)];
  }

  private native({ opcode, operands }: TypeDefinition): IrType | undefined {
    const { generator } = this;
    const { types } = generator;
    const numbers = operands.map(({ value }) => Number(value));
    const first = operands.length > 0 && operands[0].value === undefined ? generator.type(operands[0].type) : undefined;
    const scalarType = (scalar: Scalar | undefined): IrType | undefined =>
      scalar === undefined ? undefined : types.scalar(scalar);
    switch (opcode) {
      case Op.TypeBool:
        return types.scalar(Scalar.Bool);
      case Op.TypeInt:
        return scalarType(INTEGERS.filter((each) => SCALARS[each].bits === numbers[0]).at(numbers[1] ? 0 : 1));
      case Op.TypeFloat:
        // A second operand names an encoding other than IEEE's.
        return operands.length === 1 ? scalarType(FLOATS.find((each) => SCALARS[each].bits === numbers[0])) : undefined;
      case Op.TypeVector:
        return first && isScalar(first) && numbers[1] >= 2 && numbers[1] <= 4
          ? types.vector(first, numbers[1])
          : undefined;
      case Op.TypeMatrix:
        return first?.op === Op.TypeVector ? types.matrix(first, numbers[1]) : undefined;
      case Op.TypeArray:
        return first && numbers[1] > 0 ? types.array(first, numbers[1]) : undefined;
      case Op.TypePointer:
        return operands.length === 2 ? this.pointer(numbers[0], operands[1].type) : undefined;
      case Op.TypeImage: {
        const [, dim, depth, arrayed, multisampled, sampled, format] = numbers;
        const shape = { dim, depth, arrayed: arrayed === 1, multisampled: multisampled === 1, sampled, format };
        return first && operands.length === 7 ? types.image(first, shape) : undefined;
      }
      case Op.TypeSampledImage:
        return first && types.sampledImage(first);
      case Op.TypeSampler:
      case Op.TypeAccelerationStructureKHR:
      case Op.TypeRayQueryKHR:
        return types.handle(opcode);
      default:
        return undefined;
    }
  }

  /** What a pointer into a buffer leads to has that buffer's layout. */
  private pointer(storage: StorageClass, pointee: Type): IrType {
    const { types, mapper, buffers, bindings } = this.generator;
    switch (storage) {
      case StorageClass.PhysicalStorageBuffer:
        return mapper.physical(pointee);
      case StorageClass.StorageBuffer:
      case StorageClass.Uniform: {
        const kind = storage === buffers.storageBufferClass ? BufferKind.Storage : BufferKind.Uniform;
        return types.pointer(buffers.of(bindings.layouts.of(pointee, kind)), storage);
      }
      case StorageClass.Function:
      case StorageClass.Private:
        // The optimizer follows every pointer of these classes to its variable, which it cannot do for this one.
        return types.inline({ opcode: Op.TypePointer, operands: [storage, mapper.plain(pointee)], size: 0 });
      default:
        return types.pointer(mapper.plain(pointee), storage);
    }
  }
}

/** The words of a literal operand. Unlike a constant's, a bool's is one. */
export function literalWords(value: number | bigint, scalar: Scalar): number[] {
  return scalar === Scalar.Bool ? [Number(value)] : scalarWords(value, storedAs(scalar));
}
