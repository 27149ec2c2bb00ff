// Describes a laid-out type as plain data, so that a host never has to parse a type's name.

import { remember } from "../base/maps.js";
import { bitsOf, isFloat, isSigned, Scalar } from "../base/scalar.js";
import { ADDRESS_BYTES } from "../tree/measure.js";
import { scalarType, type Type, TypeKind } from "../tree/types.js";
import { type Layout, LayoutForm } from "./layout.js";
import type { DataMember, DataType, ScalarData, ScalarName } from "./reflection-types.js";

export class DataTypes {
  private readonly known = new Map<Layout, DataType>();

  of(layout: Layout): DataType {
    return this.known.get(layout) ?? remember(this.known, layout, this.describe(layout));
  }

  private describe(layout: Layout): DataType {
    const { form, type, end: size, stride } = layout;
    if (form === LayoutForm.Struct) return { kind: "struct", name: type.name, size, members: this.members(layout, 0) };
    if (form === LayoutForm.Array)
      return { kind: "array", element: this.of(layout.element), count: layout.count, stride, size };
    if (form !== LayoutForm.Plain) {
      const { rows, columns } = type;
      return { kind: "matrix", scalar: reflectedScalar(type), rows, columns, rowMajor: layout.rowMajor, stride, size };
    }
    return layout.lanes > 1
      ? { kind: "vector", scalar: reflectedScalar(type), count: layout.lanes, size }
      : scalarData(type);
  }

  /** The members of a base are the struct's own, and each bit-field is a member at the offset of its word. */
  private members({ type, members, offsets }: Layout, start: number): DataMember[] {
    return type.fields.flatMap(({ name, isBase, bitFields }, i): DataMember[] => {
      const offset = start + offsets[i];
      if (isBase || (name === "" && !bitFields)) return this.members(members[i], offset);
      if (!bitFields) return members[i].end > 0 ? [{ name, offset, type: this.of(members[i]) }] : [];
      return bitFields.map((each) => ({
        name: each.name,
        offset,
        type: scalarData(each.type),
        bits: { offset: each.offset, width: each.width },
      }));
    });
  }
}

function scalarData(type: Type): ScalarData {
  const data: ScalarData = {
    kind: "scalar",
    scalar: reflectedScalar(type),
    size: type.object ? ADDRESS_BYTES : bitsOf(type.scalar) / 8,
  };
  const isEnum = type.kind === TypeKind.Scalar && type !== scalarType(type.scalar);
  return isEnum ? { ...data, enum: type.name } : data;
}

/** The only object that takes room in a buffer is an address. */
export function reflectedScalar({ scalar, object }: Type): ScalarName {
  if (object) return "uint64";
  if (scalar === Scalar.Bool) return "bool";
  return `${isFloat(scalar) ? "float" : isSigned(scalar) ? "int" : "uint"}${bitsOf(scalar) as 16 | 32 | 64}`;
}
