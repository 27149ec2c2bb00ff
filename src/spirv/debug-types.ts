// Describes types in NonSemantic.Shader.DebugInfo.100. Sizes and offsets are in bits. In a buffer they are the
// buffer's. Anywhere else a type has no layout, so its members are described as tightly packed.
import { NO_POSITION } from "../base/position.js";
import { bitsOf, SCALARS, Scalar, ScalarCategory } from "../base/scalar.js";
import { DebugOp, Op } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import type { ModuleDebugInfo } from "../ir/debug.js";
import type { IrType, Member } from "../ir/types.js";
import { type DebugEncoder, DebugFlag } from "./debug-encoder.js";

const STRUCTURE_TAG = 1;

const ENCODINGS: Record<ScalarCategory, number> = {
  [ScalarCategory.Bool]: 2,
  [ScalarCategory.Float]: 3,
  [ScalarCategory.Signed]: 4,
  [ScalarCategory.Unsigned]: 6,
};

const isArray = (type: IrType): boolean => type.op === Op.TypeArray || type.op === Op.TypeRuntimeArray;
const scalarBits = (scalar: Scalar): number => (scalar === Scalar.Bool ? 32 : bitsOf(scalar));

interface StructLayout {
  readonly offsets: readonly number[];
  readonly size: number;
}

export class DebugTypes {
  private readonly ids = new Map<IrType, number>();
  private readonly layouts = new Map<IrType, StructLayout>();

  constructor(
    private readonly out: DebugEncoder,
    private readonly debug: ModuleDebugInfo,
  ) {}

  of(type: IrType): number {
    const id = this.ids.get(type) ?? this.describe(type);
    this.ids.set(type, id);
    return id;
  }

  private describe(type: IrType): number {
    const { out } = this;
    if (type.op === Op.TypeVoid) return out.void;
    if (isScalar(type)) return this.basic(SCALARS[type.scalar].name, type.scalar);
    if (isArray(type)) return this.array(type);
    switch (type.op) {
      case Op.TypeVector:
        return out.declare(DebugOp.TypeVector, [this.of(type.element), out.number(type.count)]);
      case Op.TypeMatrix:
        return out.declare(DebugOp.TypeMatrix, [this.of(type.element), out.number(type.count), out.bool(true)]);
      case Op.TypePointer:
        // A buffer stands for its block. A device address is shown as a number, since its pointee may hold it again.
        return type.opaque ? this.of(type.element) : this.basic(this.nameOf(type), Scalar.Uint64);
      default:
        return this.composite(type);
    }
  }

  private basic(name: string, scalar: Scalar): number {
    const { out } = this;
    const traits = out.numbers(scalarBits(scalar), ENCODINGS[SCALARS[scalar].category], DebugFlag.None);
    return out.declare(DebugOp.TypeBasic, [out.string(name), ...traits]);
  }

  /** One instruction has all the dimensions. That of an unsized array is 0. */
  private array(type: IrType): number {
    const counts: number[] = [];
    let element = type;
    for (; isArray(element); element = element.element) counts.push(element.count);
    return this.out.declare(DebugOp.TypeArray, [this.of(element), ...this.out.numbers(...counts)]);
  }

  /** A struct, or a handle. By the specification a handle has no members or size, and a linkage name with an `@`. */
  private composite(type: IrType): number {
    const { out } = this;
    const positions = this.debug.types.get(type)?.memberPositions ?? [];
    const { offsets, size } = this.layoutOf(type);
    const members = type.members.map((member, i) => {
      const head = [out.string(member.name), this.of(member.type), ...out.place(positions[i] ?? NO_POSITION)];
      return out.declare(DebugOp.TypeMember, [
        ...head,
        ...out.numbers(offsets[i], this.sizeOf(member.type, member), DebugFlag.Public),
      ]);
    });
    const name = this.nameOf(type);
    const isStruct = type.op === Op.TypeStruct;
    return out.declare(DebugOp.TypeComposite, [
      out.string(name),
      out.number(STRUCTURE_TAG),
      ...out.place(positions[0] ?? NO_POSITION),
      out.unit,
      out.string(isStruct ? name : `@${name}`),
      isStruct ? out.number(size) : out.none(),
      out.number(DebugFlag.Public),
      ...members,
    ]);
  }

  private nameOf(type: IrType): string {
    return this.debug.types.get(type)?.name || type.name || "object";
  }

  private layoutOf(struct: IrType): StructLayout {
    const known = this.layouts.get(struct);
    if (known) return known;
    let size = 0;
    const offsets = struct.members.map((member) => {
      const offset = member.offset === undefined ? size : member.offset * 8;
      size = Math.max(size, offset + this.sizeOf(member.type, member));
      return offset;
    });
    this.layouts.set(struct, { offsets, size });
    return { offsets, size };
  }

  /** Up to the end of its last component. `member` has the strides of any matrix in the type. */
  private sizeOf(type: IrType, member: Member): number {
    const { op, count, element } = type;
    if (op === Op.TypeStruct) return this.layoutOf(type).size;
    if (op === Op.TypePointer) return type.opaque ? 0 : 64;
    if (isScalar(type) || op === Op.TypeVector) return count * scalarBits(type.scalar);
    if (op === Op.TypeMatrix) {
      const [vectors, lanes] = member.rowMajor ? [element.count, count] : [count, element.count];
      return spanOf(vectors, member.matrixStride, lanes * scalarBits(type.scalar));
    }
    return op === Op.TypeArray ? spanOf(count, type.stride, this.sizeOf(element, member)) : 0;
  }
}

/** The bits that `count` items take, `stride` bytes apart, or side by side if that is 0. */
const spanOf = (count: number, stride: number, bits: number): number =>
  Math.max(count - 1, 0) * (stride * 8 || bits) + bits;
