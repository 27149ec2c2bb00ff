// IR types are SPIR-V's. All but structs are interned, so `===` compares them.

import { areSame, blankList } from "../base/lists.js";
import { isFloat, SCALARS, Scalar } from "../base/scalar.js";
import { type Dim, type ImageFormat, Op, StorageClass } from "../grammar/enums.generated.js";
import { operandKey, type TypeTemplate } from "./inline.js";
import type { Decorated, Inst } from "./instruction.js";
import type { Module } from "./module.js";

export interface Member {
  readonly name: string;
  readonly type: IrType;
  /** In bytes; undefined outside buffers. */
  readonly offset: number | undefined;
  /** For a matrix, or array of them, in a buffer; else 0. */
  readonly matrixStride: number;
  /** SPIR-V's RowMajor, which is HLSL's column_major. */
  readonly rowMajor: boolean;
  /** Any others, such as NonWritable. */
  readonly decorations: readonly Decorated[];
}

export interface ImageShape {
  readonly dim: Dim;
  /** 0, 1, or 2 for unknown. */
  readonly depth: number;
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  /** 1 for a sampled image, 2 for storage. */
  readonly sampled: number;
  readonly format: ImageFormat;
}

const NONE = blankList<never>(0);

export class IrType {
  /** Of a scalar, vector or matrix: from Bool to Double. */
  scalar: Scalar = Scalar.Bool;
  /** A component, column, element, pointee, texel component, image or function result. Else the type itself. */
  element: IrType = this;
  /** Components, columns or elements; 1 for a scalar. */
  count = 1;
  /** The constant that holds an array's `count`. An Op.TypeRuntimeArray has one if its length is specialized. */
  length: Inst | null = null;
  /** ArrayStride; 0 outside buffers. */
  stride = 0;
  storage: StorageClass = StorageClass.Function;
  name = "";
  members: readonly Member[] = NONE;
  /** A function type's. */
  parameters: readonly IrType[] = NONE;
  image: ImageShape | null = null;
  /** Of an Op.TypeOpaque, which stands for any type of inline SPIR-V that the IR has no form for. */
  template: TypeTemplate | null = null;
  /** Block or BufferBlock. */
  decorations: readonly Decorated[] = NONE;
  /** Whether it is or contains an image, sampler, acceleration structure or logical pointer. */
  opaque = false;
  /** How deeply structs nest in it, directly. */
  depth = 0;
  /** Types made from this one, for interning. */
  derived: IrType[] = NONE;
  /** Its constants, for interning. */
  constants: Map<number | bigint | string, Inst> | null = null;
  undef: Inst | null = null;
  /** Of a struct or array, the result of `leafCount` once that has been asked for. */
  leafCount = 0;
  /** Belongs to the SPIR-V writer, which keeps the type's number in the output here. */
  outputId = 0;

  constructor(
    readonly op: Op,
    public id: number,
  ) {}
}

export class Types {
  private readonly scalars: (IrType | undefined)[] = blankList(SCALARS.length);
  readonly void: IrType;
  hasAddresses = false;
  hasSpecializedArrays = false;

  constructor(private readonly module: Module) {
    this.void = new IrType(Op.TypeVoid, module.newId());
    module.declarations.push(this.void);
  }

  scalar(scalar: Scalar): IrType {
    let type = this.scalars[scalar];
    if (!type) {
      type = this.declare(scalar === Scalar.Bool ? Op.TypeBool : isFloat(scalar) ? Op.TypeFloat : Op.TypeInt, null);
      type.scalar = scalar;
      this.scalars[scalar] = type;
    }
    return type;
  }

  /** A scalar for a count of 1. */
  vector(component: IrType, count: number): IrType {
    return count === 1 ? component : this.repeated(Op.TypeVector, component, count, 0);
  }

  matrix(column: IrType, count: number): IrType {
    return this.repeated(Op.TypeMatrix, column, count, 0);
  }

  /** `anew` declares it even if there is one like it. */
  array(element: IrType, count: number, stride = 0, anew = false): IrType {
    const length = this.module.constants.uint(count);
    const type = this.repeated(Op.TypeArray, element, count, stride, anew);
    type.length = length;
    return type;
  }

  runtimeArray(element: IrType, stride = 0, anew = false): IrType {
    return this.repeated(Op.TypeRuntimeArray, element, 0, stride, anew);
  }

  /** No pass knows its length, so to them it is a run-time array. It is written as an array of `length`. */
  specializedArray(element: IrType, length: Inst, stride: number): IrType {
    const known = element.derived.find((type) => type.length === length && type.stride === stride);
    const type = known ?? this.repeated(Op.TypeRuntimeArray, element, 0, stride, true);
    type.length = length;
    this.hasSpecializedArrays = true;
    return type;
  }

  /** An array with the length of `array`, or of a vector or matrix, whichever kind of length that is. */
  arrayLike(array: IrType, element: IrType, stride = 0): IrType {
    if (array.op !== Op.TypeRuntimeArray) return this.array(element, array.count, stride);
    return array.length ? this.specializedArray(element, array.length, stride) : this.runtimeArray(element, stride);
  }

  pointer(pointee: IrType, storage: StorageClass): IrType {
    const { derived } = pointee;
    for (let i = 0; i < derived.length; i++) {
      if (derived[i].op === Op.TypePointer && derived[i].storage === storage) return derived[i];
    }
    const type = this.declare(Op.TypePointer, pointee);
    type.storage = storage;
    this.hasAddresses ||= storage === StorageClass.PhysicalStorageBuffer;
    type.opaque = storage !== StorageClass.PhysicalStorageBuffer;
    return type;
  }

  /** A device address whose pointee is not yet made, because it holds such an address itself. */
  forwardPointer(): IrType {
    const type = this.declare(Op.TypePointer, null);
    type.storage = StorageClass.PhysicalStorageBuffer;
    this.hasAddresses = true;
    return type;
  }

  completePointer(pointer: IrType, pointee: IrType): void {
    pointer.element = pointee;
    pointee.derived = [pointer, ...pointee.derived];
  }

  /** Always a new type. */
  struct(name: string, members: readonly Member[], decorations: readonly Decorated[] = NONE): IrType {
    const type = this.declare(Op.TypeStruct, null);
    type.name = name;
    type.members = members;
    type.count = members.length;
    type.decorations = decorations;
    type.depth = 1;
    for (let i = 0; i < members.length; i++) {
      type.opaque ||= members[i].type.opaque;
      type.depth = Math.max(type.depth, members[i].type.depth + 1);
    }
    return type;
  }

  image(component: IrType, shape: ImageShape): IrType {
    for (const type of component.derived) if (type.image && sameShape(type.image, shape)) return type;
    const type = this.declare(Op.TypeImage, component);
    type.image = shape;
    type.opaque = true;
    return type;
  }

  sampledImage(image: IrType): IrType {
    return this.repeated(Op.TypeSampledImage, image, 1, 0);
  }

  /** A type without operands: TypeSampler, TypeAccelerationStructureKHR or TypeRayQueryKHR. */
  handle(op: Op): IrType {
    const type = this.repeated(op, this.void, 1, 0);
    type.opaque = op !== Op.TypeRayQueryKHR;
    return type;
  }

  inline(template: TypeTemplate): IrType {
    const key = operandKey(template.operands);
    for (const type of this.void.derived) {
      if (type.template?.opcode === template.opcode && operandKey(type.template.operands) === key) return type;
    }
    const type = this.declare(Op.TypeOpaque, this.void);
    type.template = template;
    // Like any logical pointer, it cannot be kept in a variable.
    type.opaque = template.opcode === Op.TypePointer;
    return type;
  }

  function(result: IrType, parameters: readonly IrType[]): IrType {
    for (const type of result.derived) {
      if (type.op === Op.TypeFunction && areSame(type.parameters, parameters)) return type;
    }
    const type = this.declare(Op.TypeFunction, result);
    type.parameters = parameters;
    return type;
  }

  private repeated(op: Op, element: IrType, count: number, stride: number, anew = false): IrType {
    for (let i = 0; i < element.derived.length && !anew; i++) {
      const type = element.derived[i];
      if (type.op === op && type.count === count && type.stride === stride && !isSpecializedArray(type)) return type;
    }
    const type = this.declare(op, element);
    type.scalar = element.scalar;
    type.count = unboxed(count);
    type.stride = unboxed(stride);
    type.opaque = element.opaque;
    return type;
  }

  private declare(op: Op, element: IrType | null): IrType {
    const type = new IrType(op, this.module.newId());
    this.module.declarations.push(type);
    if (element) {
      type.element = element;
      if (element.derived === NONE) element.derived = [type];
      else element.derived.push(type);
    }
    return type;
  }
}

/** A small integer that came from a double would make its field, and all that it is copied to, hold boxed doubles. */
export const unboxed = (value: number): number => (Object.is(value | 0, value) ? value | 0 : value);

function sameShape(a: ImageShape, b: ImageShape): boolean {
  return (
    a.dim === b.dim &&
    a.depth === b.depth &&
    a.arrayed === b.arrayed &&
    a.multisampled === b.multisampled &&
    a.sampled === b.sampled &&
    a.format === b.format
  );
}

export const isSpecializedArray = (type: IrType): boolean => type.op === Op.TypeRuntimeArray && type.length !== null;

export function holdsSpecializedArray(type: IrType): boolean {
  if (type.op === Op.TypeArray) return holdsSpecializedArray(type.element);
  return isSpecializedArray(type) || type.members.some((member) => holdsSpecializedArray(member.type));
}

/** The type of one part of a vector, matrix, array or struct. */
export function partType(type: IrType, index: number): IrType {
  return type.op === Op.TypeStruct ? type.members[index].type : type.element;
}
