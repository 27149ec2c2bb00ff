// Writes JavaScript values into a buffer's bytes, and reads them back. A type is turned into closures once.
import { halfFromBits, halfToBits } from "../base/bits.js";
import type { ArrayData, DataMember, DataType, MatrixData, ScalarName, StructData } from "../bind/reflection-types.js";
import { valueNamed } from "./named.js";

export interface Codec<Value = unknown> {
  write(view: DataView, offset: number, value: Value): void;
  read(view: DataView, offset: number): Value;
}

function accessor(type: "Int16" | "Uint16" | "Int32" | "Uint32" | "Float32" | "Float64"): Codec<number> {
  const [set, get] = [DataView.prototype[`set${type}`], DataView.prototype[`get${type}`]];
  return { write: (view, at, value) => set.call(view, at, value, true), read: (view, at) => get.call(view, at, true) };
}

const SCALARS: Readonly<Record<ScalarName, () => Codec<number> | Codec<bigint> | Codec<boolean>>> = {
  bool: (): Codec<boolean> => ({
    write: (view, at, value) => view.setUint32(at, Number(value), true),
    read: (view, at) => view.getUint32(at, true) !== 0,
  }),
  int16: () => accessor("Int16"),
  uint16: () => accessor("Uint16"),
  int32: () => accessor("Int32"),
  uint32: () => accessor("Uint32"),
  int64: (): Codec<bigint> => ({
    write: (view, at, value) => view.setBigInt64(at, value, true),
    read: (view, at) => view.getBigInt64(at, true),
  }),
  uint64: (): Codec<bigint> => ({
    write: (view, at, value) => view.setBigUint64(at, value, true),
    read: (view, at) => view.getBigUint64(at, true),
  }),
  float16: (): Codec<number> => ({
    write: (view, at, value) => view.setUint16(at, halfToBits(value), true),
    read: (view, at) => halfFromBits(view.getUint16(at, true)),
  }),
  // By far the most used, so it is called directly.
  float32: (): Codec<number> => ({
    write: (view, at, value) => view.setFloat32(at, value, true),
    read: (view, at) => view.getFloat32(at, true),
  }),
  float64: () => accessor("Float64"),
};

const sizeOf = (scalar: ScalarName): number => (scalar === "bool" ? 4 : Number(scalar.slice(-2)) / 8);

/** `name` stands for the value in errors. */
export function codecOf(type: DataType, name: string): Codec {
  switch (type.kind) {
    case "scalar":
      return SCALARS[type.scalar]();
    case "vector":
      return numbers(
        type.scalar,
        Array.from({ length: type.count }, (_, i) => i * sizeOf(type.scalar)),
        name,
      );
    case "matrix":
      return numbers(type.scalar, cellOffsets(type), name);
    case "array":
      return array(type, name);
    case "struct":
      return struct(type, name);
  }
}

/** In the order of memory: column by column, or row by row if the matrix is `row_major`. */
function cellOffsets({ scalar, rows, columns, rowMajor, stride }: MatrixData): number[] {
  const lanes = rowMajor ? columns : rows;
  return Array.from(
    { length: rows * columns },
    (_, i) => Math.floor(i / lanes) * stride + (i % lanes) * sizeOf(scalar),
  );
}

function numbers(scalar: ScalarName, offsets: readonly number[], name: string): Codec<ArrayLike<unknown>> {
  const component: Codec = SCALARS[scalar]();
  return {
    write(view: DataView, at: number, value: ArrayLike<unknown>): void {
      if (value.length !== offsets.length)
        throw new RangeError(`'${name}' takes ${offsets.length} numbers, not ${value.length}`);
      for (let i = 0; i < offsets.length; i++) component.write(view, at + offsets[i], value[i]);
    },
    read: (view, at) => offsets.map((offset) => component.read(view, at + offset)),
  };
}

/** A shorter list fills the first elements. An unsized array reaches to the end of the view. */
function array({ element, count, stride }: ArrayData, name: string): Codec<ArrayLike<unknown>> {
  const codec = codecOf(element, name);
  const lengthIn = (view: DataView, at: number): number => count || Math.floor((view.byteLength - at) / stride);
  return {
    write(view: DataView, at: number, value: ArrayLike<unknown>): void {
      const most = lengthIn(view, at);
      if (value.length > most) throw new RangeError(`'${name}' has ${most} elements, not ${value.length}`);
      for (let i = 0; i < value.length; i++) codec.write(view, at + i * stride, value[i]);
    },
    read: (view, at) => Array.from({ length: lengthIn(view, at) }, (_, i) => codec.read(view, at + i * stride)),
  };
}

/** A member that the value lacks keeps its bytes. */
function struct({ members }: StructData, name: string): Codec<Readonly<Record<string, unknown>>> {
  const codecs = members.map((member) =>
    member.bits ? bitField(member, member.bits) : codecOf(member.type, `${name}.${member.name}`),
  );
  const hasInheritedName = members.some((member) => member.name in Object.prototype);
  return {
    write(view: DataView, at: number, value: Readonly<Record<string, unknown>>): void {
      for (let i = 0; i < members.length; i++) {
        const part = hasInheritedName ? valueNamed(value, members[i].name) : value[members[i].name];
        if (part !== undefined) codecs[i].write(view, at + members[i].offset, part);
      }
    },
    read: (view, at) =>
      Object.fromEntries(members.map((member, i) => [member.name, codecs[i].read(view, at + member.offset)])),
  };
}

function bitField(
  { type }: DataMember,
  { offset, width }: NonNullable<DataMember["bits"]>,
): Codec<number | bigint | boolean> {
  const scalar = type.kind === "scalar" ? type.scalar : "uint32";
  const word: Codec<number | bigint> = SCALARS[`uint${(type.size * 8) as 16 | 32 | 64}`]() as Codec<number | bigint>;
  const native = type.size === 8 ? BigInt : Number;
  const shift = BigInt(offset);
  return {
    write(view: DataView, at: number, value: number | bigint | boolean): void {
      const others = BigInt(word.read(view, at)) & ~(BigInt.asUintN(width, -1n) << shift);
      word.write(view, at, native(others | (BigInt.asUintN(width, BigInt(value)) << shift)));
    },
    read(view: DataView, at: number): number | bigint | boolean {
      const bits = (scalar.startsWith("int") ? BigInt.asIntN : BigInt.asUintN)(
        width,
        BigInt(word.read(view, at)) >> shift,
      );
      return scalar === "bool" ? bits !== 0n : native(bits);
    },
  };
}
