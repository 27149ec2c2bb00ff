// The WGSL types of values. Memory that the host sees, or that holds atomics, has types of its own (shapes.ts).

import { remember } from "../base/maps.js";
import { SCALARS, Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { IrType } from "../ir/types.js";
import { Names } from "./names.js";
import type { TranslationUnit } from "./unit.js";

/** Each scalar's name, and the letter that the short name of a vector or matrix of it ends in. */
const SCALAR_NAMES: ReadonlyMap<Scalar, { readonly name: string; readonly suffix: string }> = new Map([
  [Scalar.Bool, { name: "bool", suffix: "<bool>" }],
  [Scalar.Int, { name: "i32", suffix: "i" }],
  [Scalar.Uint, { name: "u32", suffix: "u" }],
  [Scalar.Int16, { name: "i32", suffix: "i" }],
  [Scalar.Uint16, { name: "u32", suffix: "u" }],
  [Scalar.Float, { name: "f32", suffix: "f" }],
  [Scalar.Float16, { name: "f16", suffix: "h" }],
]);

const LONGEST_ARRAY = 65535;

export class TypeNames {
  private readonly known = new Map<IrType, string>();
  private readonly members = new Map<IrType, string[]>();
  private readonly structsByText = new Map<string, string>();

  constructor(private readonly unit: TranslationUnit) {}

  of(type: IrType): string {
    return this.known.get(type) ?? remember(this.known, type, this.spell(type));
  }

  /** A scalar, or a vector of `count` of them. */
  lanes(scalar: Scalar, count: number): string {
    const { name, suffix } = this.scalarNames(scalar);
    return count === 1 ? name : `vec${count}${suffix}`;
  }

  array(element: string, count: number): string {
    if (count > LONGEST_ARRAY)
      this.unit.refuse(`arrays of more than ${LONGEST_ARRAY} elements outside storage buffers`);
    return `array<${element}, ${count}>`;
  }

  memberNames(struct: IrType): readonly string[] {
    const known = this.members.get(struct);
    if (known) return known;
    const scope = new Names(true);
    return remember(
      this.members,
      struct,
      struct.members.map((member) => scope.unique(member.name || "field")),
    );
  }

  /** Declares a struct, unless an equal one has been. WGSL has no empty struct. */
  struct(wanted: string, members: readonly string[]): string {
    const body = ` {\n  ${members.join(",\n  ") || "empty: u32"},\n}`;
    let name = this.structsByText.get(wanted + body);
    if (name === undefined) {
      name = remember(this.structsByText, wanted + body, this.unit.names.unique(wanted));
      this.unit.structs.push(`struct ${name}${body}`);
    }
    return name;
  }

  private scalarNames(scalar: Scalar): { readonly name: string; readonly suffix: string } {
    if (scalar === Scalar.Float16) this.unit.enable("f16");
    return SCALAR_NAMES.get(scalar) ?? this.unit.refuse(`'${SCALARS[scalar].name}'`);
  }

  private spell(type: IrType): string {
    if (isScalarOrVector(type)) return this.lanes(type.scalar, type.count);
    switch (type.op) {
      case Op.TypeMatrix:
        return `mat${type.count}x${type.element.count}${this.scalarNames(type.scalar).suffix}`;
      case Op.TypeArray:
        return this.array(this.of(type.element), type.count);
      case Op.TypeStruct: {
        const names = this.memberNames(type);
        const members = type.members.map((member, i) => `${names[i]}: ${this.of(member.type)}`);
        return this.struct(structName(type), members);
      }
      case Op.TypeRayQueryKHR:
        return this.unit.refuse("ray tracing");
      case Op.TypePointer:
        return this.unit.refuse("buffer addresses");
      default:
        return this.unit.refuse("values of this type");
    }
  }
}

/** Without the prefix that a block's type has for SPIR-V's sake, as in `type.ConstantBuffer.Light`. */
export function structName(type: IrType): string {
  return type.name.slice(type.name.lastIndexOf(".") + 1) || "Struct";
}
