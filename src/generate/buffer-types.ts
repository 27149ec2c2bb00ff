// The IR types of what is in buffers, with offsets and strides. A bool is a uint there.
import { mapList, NONE } from "../base/lists.js";
import type { Modifier } from "../base/modifier.js";
import { bitsOf, Scalar, storedAs } from "../base/scalar.js";
import { SpirvVersion } from "../base/settings.js";
import { type Layout, LayoutForm } from "../bind/layout.js";
import { BufferKind } from "../bind/packing.js";
import { Decoration, StorageClass } from "../grammar/enums.generated.js";
import type { Decorated } from "../ir/instruction.js";
import type { IrType, Member } from "../ir/types.js";
import { Storage, type Variable } from "../tree/declarations.js";
import { naturalLayout } from "../tree/measure.js";
import { Family, type ObjectInfo, objectOf } from "../tree/objects.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";
import { decorated } from "./decorations.js";
import type { Generator } from "./generator.js";
import { addTypeRequirements } from "./inline/attributes.js";
import { hasRows } from "./matrices.js";
import { blockName, hasDxcNames, memberName, plainName } from "./names.js";
import { arrayType } from "./specialized-lengths.js";

/** One layout needs a block type for each combination of these, since they decide its decorations. */
export const enum BlockAccess {
  Uniform = 0,
  Storage = 1,
  ReadOnly = 2,
  Coherent = 4,
  Bytes = 8,
}

const FLOATS_BY_BITS = new Map([
  [16, Scalar.Float16],
  [64, Scalar.Double],
]);

export class BufferTypes {
  private readonly laidOut = new Map<Layout, IrType>();
  /** Indexed by `BlockAccess`. */
  private readonly blocks = new Map<Layout, IrType[]>();
  /** Null while the pointee is being made. */
  private readonly addresses = new Map<Type, IrType | null>();

  constructor(protected readonly generator: Generator) {}

  /** Before SPIR-V 1.3, a storage buffer is a Uniform variable of a BufferBlock type. */
  get storageBufferClass(): StorageClass {
    return this.generator.settings.target.spirv >= SpirvVersion.V1_3
      ? StorageClass.StorageBuffer
      : StorageClass.Uniform;
  }

  storageOf(info: ObjectInfo): StorageClass {
    return info.family === Family.ConstantBuffer ? StorageClass.Uniform : this.storageBufferClass;
  }

  /** The block of a buffer object. `name` and `modifiers` are those of a variable that has it. */
  ofObject(type: Type, name: string, modifiers: Modifier): IrType {
    const { bindings, settings } = this.generator;
    const info = objectOf(type);
    const typeName = settings.dialect.code.namedBlockVariables ? blockName(info) : name;
    return this.block(bindings.layouts.ofBuffer(type), this.accessOf(info, modifiers), typeName);
  }

  /** Coherence is left to the variable's decoration, so that a buffer has one type with the locals that refer to it. */
  protected accessOf(info: ObjectInfo, _modifiers: Modifier): BlockAccess {
    if (info.family === Family.ConstantBuffer) return BlockAccess.Uniform;
    const access = info.writable ? BlockAccess.Storage : BlockAccess.Storage | BlockAccess.ReadOnly;
    return info.family === Family.ByteAddressBuffer ? access | BlockAccess.Bytes : access;
  }

  /** The block of a cbuffer, tbuffer, push constant or shader record. */
  ofVariable(variable: Variable): IrType {
    const { bindings, settings } = this.generator;
    const access =
      variable.storage === Storage.TextureBlock ? BlockAccess.Storage | BlockAccess.ReadOnly : BlockAccess.Uniform;
    const prefix = variable.storage === Storage.PushConstant ? "type.PushConstant." : "type.";
    const { name } = variable.type;
    const typeName = settings.dialect.code.namedBlockVariables ? prefix + name : variable.name || name;
    return this.block(bindings.layouts.ofBlock(variable), access, typeName);
  }

  /** The type of a device address. A struct may hold the address of one like itself. */
  address(pointee: Type): IrType {
    const { types, bindings } = this.generator;
    const known = this.addresses.get(pointee);
    if (known) return known;
    this.addresses.set(pointee, known === null ? types.forwardPointer() : null);
    if (known === null) return this.address(pointee);
    const element = this.of(bindings.layouts.of(pointee, BufferKind.Storage));
    const forward = this.addresses.get(pointee);
    if (forward) types.completePointer(forward, element);
    const pointer = types.pointer(element, StorageClass.PhysicalStorageBuffer);
    this.addresses.set(pointee, pointer);
    return pointer;
  }

  of(layout: Layout): IrType {
    let type = this.laidOut.get(layout);
    if (type) return type;
    type = this.create(layout);
    this.laidOut.set(layout, type);
    return type;
  }

  private block(layout: Layout | undefined, access: BlockAccess, name: string): IrType {
    if (!layout) throw new Error("a block has no layout");
    const known = this.blocks.get(layout) ?? [];
    this.blocks.set(layout, known);
    if (known[access]) return known[access];
    const shared: Decorated[] = [];
    if (access & BlockAccess.ReadOnly) shared.push(decorated(Decoration.NonWritable));
    if (access & BlockAccess.Coherent) shared.push(decorated(Decoration.Coherent));
    const isBufferBlock = access & BlockAccess.Storage && this.storageBufferClass === StorageClass.Uniform;
    const decoration = decorated(isBufferBlock ? Decoration.BufferBlock : Decoration.Block);
    known[access] = this.generator.types.struct(name, this.members(layout, shared), [decoration]);
    return known[access];
  }

  private create(layout: Layout): IrType {
    const { types } = this.generator;
    const { type } = layout;
    if (layout.form === LayoutForm.Struct)
      return types.struct(
        hasDxcNames(this.generator.settings) ? plainName(type) : type.name,
        this.members(layout, NONE),
      );
    if (layout.form === LayoutForm.Array) {
      const element = this.of(layout.element);
      return arrayType(this.generator, type, element, layout.stride);
    }
    if (layout.form === LayoutForm.Matrix || type.kind === TypeKind.Object) return this.generator.type(type);
    if (isHeldAsFloats(layout)) {
      const float = types.scalar(FLOATS_BY_BITS.get(bitsOf(type.scalar)) ?? Scalar.Float);
      return types.matrix(types.vector(float, type.columns), type.rows);
    }
    const scalar = types.scalar(type.scalar === Scalar.Bool ? Scalar.Uint : storedAs(type.scalar));
    const vector = types.vector(scalar, layout.lanes);
    return layout.form === LayoutForm.Plain ? vector : types.array(vector, layout.count, layout.stride);
  }

  private members(layout: Layout, shared: readonly Decorated[]): Member[] {
    addTypeRequirements(this.generator, layout.type);
    return mapList(layout.type.fields, (field, i): Member => {
      const member = layout.members[i];
      let inner = member;
      while (inner.form === LayoutForm.Array) inner = inner.element;
      const matrixStride = isHeldAsFloats(inner) ? inner.stride : inner.matrixStride;
      return {
        name: hasDxcNames(this.generator.settings) ? memberName(field.name) : field.name,
        type: this.of(member),
        offset: layout.offsets[i],
        matrixStride,
        rowMajor: matrixStride !== 0 && !inner.rowMajor,
        decorations: this.generator.memberDecorations(field, shared),
      };
    });
  }
}

/** SPIR-V has column-major layouts only for float matrices, so an integer one is declared as floats and bit-cast. */
const isHeldAsFloats = (layout: Layout): boolean =>
  layout.form === LayoutForm.Vectors && !layout.rowMajor && hasRows(layout.type);

/** What an address is taken to be a multiple of when its type does not say: the size of its largest scalar. */
export function leastAlignment(type: Type): number {
  const inner = innermost(type);
  if (inner.kind !== TypeKind.Struct) return inner.object ? naturalLayout(inner).alignment : bitsOf(inner.scalar) / 8;
  return inner.fields.reduce((most, field) => Math.max(most, leastAlignment(field.type)), 2);
}
