// The WGSL types of values. Memory that the host sees, or that holds atomics, has types of its own (shapes.ts).
import { SCALARS, Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import type { IrType } from "../ir/types.js";
import { Names } from "./names.js";
import type { Unit } from "./unit.js";

const SCALAR_NAMES: ReadonlyMap<Scalar, string> = new Map([
  [Scalar.Bool, "bool"],
  [Scalar.Int, "i32"],
  [Scalar.Uint, "u32"],
  [Scalar.Float, "f32"],
  [Scalar.Float16, "f16"],
]);

const LONGEST_ARRAY = 65535;

export class TypeNames {
  private readonly known = new Map<IrType, string>();
  private readonly members = new Map<IrType, string[]>();
  private readonly structsByText = new Map<string, string>();

  constructor(private readonly unit: Unit) {}

  of(type: IrType): string {
    let name = this.known.get(type);
    if (name === undefined) {
      name = this.spell(type);
      this.known.set(type, name);
    }
    return name;
  }

  /** A scalar, or a vector of `count` of them. */
  lanes(scalar: Scalar, count: number): string {
    const name = SCALAR_NAMES.get(scalar) ?? this.unit.refuse(`'${SCALARS[scalar].name}'`);
    if (scalar === Scalar.Float16) this.unit.enable("f16");
    if (count === 1) return name;
    return scalar === Scalar.Bool ? `vec${count}<bool>` : `vec${count}${scalar === Scalar.Float16 ? "h" : name[0]}`;
  }

  array(element: string, count: number): string {
    if (count > LONGEST_ARRAY)
      this.unit.refuse(`arrays of more than ${LONGEST_ARRAY} elements outside storage buffers`);
    return `array<${element}, ${count}>`;
  }

  memberNames(struct: IrType): readonly string[] {
    let names = this.members.get(struct);
    if (names === undefined) {
      const scope = new Names(true);
      names = struct.members.map((member) => scope.unique(member.name || "field"));
      this.members.set(struct, names);
    }
    return names;
  }

  /** Declares a struct, unless an equal one has been. WGSL has no empty struct. */
  struct(wanted: string, members: readonly string[]): string {
    const body = (members.length > 0 ? members : ["empty: u32"]).map((member) => `  ${member},\n`).join("");
    let name = this.structsByText.get(wanted + body);
    if (name === undefined) {
      name = this.unit.names.unique(wanted);
      this.structsByText.set(wanted + body, name);
      this.unit.structs.push(`struct ${name} {\n${body}}\n`);
    }
    return name;
  }

  private spell(type: IrType): string {
    switch (type.op) {
      case Op.TypeBool:
      case Op.TypeInt:
      case Op.TypeFloat:
      case Op.TypeVector:
        return this.lanes(type.scalar, type.count);
      case Op.TypeMatrix:
        return `mat${type.count}x${this.of(type.element).slice("vec".length)}`;
      case Op.TypeArray:
        return this.array(this.of(type.element), type.count);
      case Op.TypeStruct: {
        const names = this.memberNames(type);
        const members = type.members.map((member, i) => `${names[i]}: ${this.of(member.type)}`);
        return this.struct(structName(type), members);
      }
      case Op.TypeRayQueryKHR:
      case Op.TypeAccelerationStructureKHR:
        return this.unit.refuse("ray tracing");
      case Op.TypePointer:
        return this.unit.refuse("buffer addresses");
      default:
        return this.unit.refuse("resources or unsized arrays as values");
    }
  }
}

/** Without the prefix that a block's type has for SPIR-V's sake, as in `type.ConstantBuffer.Light`. */
export function structName(type: IrType): string {
  return type.name.slice(type.name.lastIndexOf(".") + 1) || "Struct";
}

export const isAggregate = (type: IrType): boolean =>
  type.op === Op.TypeStruct || type.op === Op.TypeArray || type.op === Op.TypeRuntimeArray;
