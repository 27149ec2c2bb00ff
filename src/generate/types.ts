// The IR type of each tree type, as values and variables outside buffers have it.

import { mapList, NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { isFloat, Scalar, storedAs } from "../base/scalar.js";
import { StorageClass } from "../grammar/enums.generated.js";
import type { IrType, Member } from "../ir/types.js";
import { isValueType } from "../tree/categories.js";
import { Family, isBuffer, isPatch, objectOf } from "../tree/objects.js";
import { innermost, isNumeric, type Type, TypeKind, withScalar } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { addTypeRequirements } from "./inline/attributes.js";
import { SpirvTypes } from "./inline/types.js";
import { hasRows } from "./matrices.js";
import { handleType } from "./resources/types.js";
import { arrayType } from "./specialized-lengths.js";

export class TypeMapper {
  private readonly plainTypes = new Map<Type, IrType>();

  private spirvTypes: SpirvTypes | null = null;

  constructor(private readonly generator: Generator) {}

  plain(type: Type): IrType {
    if (isNumeric(type)) return this.numeric(type);
    if (!isValueType(type)) return this.generator.types.void;
    let known = this.plainTypes.get(type);
    if (!known) {
      known = this.create(type);
      this.plainTypes.set(type, known);
      addTypeRequirements(this.generator, type);
    }
    return known;
  }

  /** The type that passes between stages, where a bool is a uint. */
  varying(type: Type): IrType {
    if (!hasBools(type)) return this.plain(type);
    if (type.kind === TypeKind.Array) return arrayType(this.generator, type, this.varying(type.element));
    if (type.kind === TypeKind.Struct) return this.struct(type, (field) => this.varying(field));
    return this.plain(withScalar(type, Scalar.Uint));
  }

  /** The pointer type of a global resource or array of them. `name` and `modifiers` are the variable's. */
  resource(type: Type, name: string, modifiers: Modifier): IrType {
    const { types, buffers } = this.generator;
    const inner = innermost(type);
    if (!isBuffer(objectOf(inner))) return types.pointer(this.plain(type), StorageClass.UniformConstant);
    const block = buffers.ofObject(inner, name, modifiers);
    return types.pointer(this.withDimensions(block, type), buffers.storageOf(objectOf(inner)));
  }

  /** The type of a device address of a `type`. */
  physical(type: Type): IrType {
    return this.generator.buffers.address(type);
  }

  private withDimensions(element: IrType, type: Type): IrType {
    if (type.kind !== TypeKind.Array) return element;
    return arrayType(this.generator, type, this.withDimensions(element, type.element));
  }

  private numeric(type: Type): IrType {
    const { types } = this.generator;
    const scalar = types.scalar(storedAs(type.scalar));
    if (!hasRows(type)) return types.vector(scalar, type.components);
    const row = types.vector(scalar, type.columns);
    return isFloat(type.scalar) ? types.matrix(row, type.rows) : types.array(row, type.rows);
  }

  private create(type: Type): IrType {
    if (type.kind === TypeKind.Array) return arrayType(this.generator, type, this.plain(type.element));
    return type.kind === TypeKind.Struct ? this.struct(type, (field) => this.plain(field)) : this.object(type);
  }

  private struct(type: Type, typeOf: (field: Type) => IrType): IrType {
    const members = mapList(
      type.fields,
      (field): Member => ({
        name: field.name,
        type: typeOf(field.type),
        offset: undefined,
        matrixStride: 0,
        rowMajor: false,
        decorations: this.generator.memberDecorations(field, NONE),
      }),
    );
    return this.generator.types.struct(type.name, members);
  }

  private object(type: Type): IrType {
    const info = objectOf(type);
    if (info.spirv) {
      this.spirvTypes ??= new SpirvTypes(this.generator);
      return this.spirvTypes.of(type, info.spirv);
    }
    if (isBuffer(info)) return this.resource(type, "", Modifier.None);
    if (info.family === Family.BufferPointer) return this.physical(info.block ?? info.element);
    if (isPatch(info)) return this.generator.types.array(this.plain(info.element), info.count);
    return info.family === Family.Stream ? this.plain(info.element) : handleType(this.generator, type);
  }
}

export function hasBools(type: Type): boolean {
  const inner = innermost(type);
  if (inner.kind === TypeKind.Struct) return inner.fields.some((field) => hasBools(field.type));
  return inner.kind !== TypeKind.Object && inner.scalar === Scalar.Bool;
}
