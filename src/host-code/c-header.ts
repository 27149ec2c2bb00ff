// Writes the structs of a pipeline's buffers, its constants and its bindings as a header for C11 and C++11. Every gap is a
// member, so that no compiler's own padding matters, and assertions check each offset.
import { roundUp } from "../base/alignment.js";
import type { ConstantValue, DataMember, DataType, ScalarName, StructData } from "../bind/reflection-types.js";
import type { PipelineReflection } from "../pipeline/types.js";
import { GENERATED_MARK } from "./declarations.js";
import { Identifiers } from "./identifiers.js";

/** Keywords, and what compilers and the standard headers define. */
const RESERVED =
  "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const consteval " +
  "constexpr constinit const_cast continue decltype default delete do double dynamic_cast else enum explicit export " +
  "extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or " +
  "or_eq private protected public register reinterpret_cast requires restrict return short signed sizeof static " +
  "static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename typeof " +
  "union unsigned using virtual void volatile wchar_t while xor xor_eq char8_t char16_t char32_t co_await co_return " +
  "co_yield typeof_unqual _Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Static_assert " +
  "_Thread_local assert offsetof NULL errno linux unix size_t ptrdiff_t max_align_t nullptr_t SIZE_MAX";

/** The types and limits of `<stdint.h>`. */
const INTEGER_NAMES = /^(u?int((_least|_fast)?\d+|ptr|max)_t|U?INT((_LEAST|_FAST)?\d+|PTR|MAX)_(MIN|MAX|WIDTH))$/;

/** A 16-bit float is given as its bits. */
const SCALARS: Readonly<Record<ScalarName, readonly [type: string, size: number]>> = {
  bool: ["uint32_t", 4],
  int16: ["int16_t", 2],
  uint16: ["uint16_t", 2],
  float16: ["uint16_t", 2],
  int32: ["int32_t", 4],
  uint32: ["uint32_t", 4],
  float32: ["float", 4],
  int64: ["int64_t", 8],
  uint64: ["uint64_t", 8],
  float64: ["double", 8],
};

const ROW = 16;

/** A C type, as what stands before and after a member's name. */
interface CType {
  readonly base: string;
  readonly dimensions: string;
  readonly size: number;
  readonly alignment: number;
}

interface CMember {
  readonly name: string;
  readonly offset: number;
  readonly type: CType;
  readonly comment?: string | undefined;
}

const repeated = (type: CType, count: number): CType => ({
  ...type,
  dimensions: `[${count}]${type.dimensions}`,
  size: type.size * count,
});

function scalarType(scalar: ScalarName): CType {
  const [base, size] = SCALARS[scalar];
  return { base, dimensions: "", size, alignment: size };
}

/** `prefix` goes before every name, so that the headers of several shaders can be included together. */
export function printCHeader(reflection: PipelineReflection, prefix = ""): string {
  const writer = new Writer(prefix);
  const { resources, pushConstants, shaderRecords } = reflection;
  for (const { dataType, counterOf, kind } of resources) {
    if (dataType && !counterOf) writer.buffer(dataType, kind === "uniformBuffer" ? ROW : 1);
  }
  for (const { dataType } of [...pushConstants, ...shaderRecords]) writer.buffer(dataType, 1);
  const definitions = constantsOf(reflection).flatMap((constant) => writer.constant(constant) ?? []);
  const includes = "#pragma once\n#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>";
  return `${[`${GENERATED_MARK}\n${includes}`, ...writer.declarations, definitions.join("\n")].join("\n\n").trimEnd()}\n`;
}

interface Constant {
  readonly name: string;
  readonly value: ConstantValue | readonly ConstantValue[];
  readonly scalar: ScalarName;
}

function constantsOf({ constants, constantScalars, enums, resources }: PipelineReflection): Constant[] {
  const integer = (name: string, value: ConstantValue): Constant => ({
    name,
    value,
    scalar: Number(value) < 0 ? "int64" : "uint64",
  });
  return [
    ...Object.entries(constants).map(([name, value]) => ({ name, value, scalar: constantScalars[name] })),
    ...Object.entries(enums).flatMap(([name, members]) =>
      Object.entries(members).map(([member, value]) => integer(`${name}_${member}`, value)),
    ),
    ...resources.flatMap(({ name, set, binding }) => [
      integer(`${name}_set`, set),
      integer(`${name}_binding`, binding),
    ]),
  ];
}

function numberText(value: number | string, scalar: ScalarName): string {
  const text = Object.is(value, -0) ? "-0" : String(value);
  if (scalar.startsWith("float")) return `${text}${/[.e]/.test(text) ? "" : ".0"}${scalar === "float64" ? "" : "f"}`;
  if (scalar.startsWith("uint")) return `${text}u`;
  // C reads a minus sign and then a number, which for the least one is too large.
  return text === String(-(2n ** 63n)) ? "INT64_MIN" : text;
}

class Writer {
  readonly declarations: string[] = [];
  private readonly identifiers = new Identifiers(RESERVED, INTEGER_NAMES);
  /** By a struct's name, size and members. One that has two layouts is declared twice. */
  private readonly known = new Map<string, CType>();

  constructor(private readonly prefix: string) {}

  /** A block's size is a multiple of `unit`. */
  buffer(type: DataType, unit: number): void {
    if (type.kind === "struct") this.struct(type, roundUp(type.size, unit));
    else if (type.kind === "array" && type.element.kind === "struct") this.struct(type.element, type.stride);
  }

  /** An integer that fits an `int` is an enumerator, which C can use as an array's size. Infinities and NaN are left out. */
  constant({ name, value, scalar }: Constant): string | undefined {
    const all = [value].flat().map((each) => (typeof each === "boolean" ? Number(each) : each));
    if (all.some((each) => !Number.isFinite(Number(each)))) return undefined;
    const identifier = this.identifiers.add(this.prefix + name);
    const type = SCALARS[scalar === "float16" ? "float32" : scalar][0];
    const texts = all.map((each) => numberText(each, scalar));
    if (Array.isArray(value)) return `static const ${type} ${identifier}[] = { ${texts.join(", ")} };`;
    const isEnumerator = !scalar.startsWith("float") && Math.abs(Number(all[0])) < 2 ** 31;
    return isEnumerator ? `enum { ${identifier} = ${all[0]} };` : `static const ${type} ${identifier} = ${texts[0]};`;
  }

  /** With `room` bytes before the next member. Undefined if the padding that ends its last row or element does not fit. */
  private type(type: DataType, room: number): CType | undefined {
    const whole = this.paddedType(type);
    return whole.size <= room ? whole : undefined;
  }

  private paddedType(type: DataType): CType {
    switch (type.kind) {
      case "scalar":
        return scalarType(type.scalar);
      case "vector":
        return repeated(scalarType(type.scalar), type.count);
      case "matrix": {
        const cell = scalarType(type.scalar);
        return repeated(repeated(cell, type.stride / cell.size), type.rowMajor ? type.rows : type.columns);
      }
      case "array":
        return repeated(this.element(type.element, type.stride), type.count);
      case "struct":
        return this.struct(type, type.size);
    }
  }

  /** An element that is smaller than the stride becomes the `value` of a padded struct. */
  private element(type: DataType, stride: number): CType {
    if (type.kind === "struct") return this.struct(type, stride);
    const own = this.paddedType(type);
    if (own.size === stride) return own;
    const name = `Padded_${own.base}${own.dimensions}`;
    return this.declare(name, this.members({ name: "value", offset: 0, type }, stride), stride);
  }

  private struct({ name, members }: StructData, size: number): CType {
    const words = members.filter((member, i) => members.findIndex(({ offset }) => offset === member.offset) === i);
    const sorted = words.toSorted((a, b) => a.offset - b.offset);
    const own = sorted.flatMap((member, i) => {
      const sharing = members.filter(({ offset, bits }) => bits && offset === member.offset);
      const comment = sharing
        .map(({ name, bits }) => bits && `${name} is bits ${bits.offset} to ${bits.offset + bits.width - 1}`)
        .join(", ");
      const placed = this.members(member, (sorted.at(i + 1)?.offset ?? size) - member.offset);
      return comment
        ? placed.map((each) => ({ ...each, name: sharing.map(({ name }) => name).join("_"), comment }))
        : placed;
    });
    return this.declare(name, own, size);
  }

  /** Direct3D may put the next member in the last row of an array or matrix. That row is then a member of its own. */
  private members({ name, offset, type }: DataMember, room: number): CMember[] {
    const whole = this.type(type, room);
    const comment = type.kind === "matrix" ? (type.rowMajor ? "[row][column]" : "[column][row]") : undefined;
    if (whole) return [{ name, offset, type: whole, comment }];
    if (type.kind === "struct") {
      const inner = type.members.map((each) => ({
        ...each,
        name: `${name}_${each.name}`,
        offset: offset + each.offset,
      }));
      return inner.flatMap((each, i) => this.members(each, (inner.at(i + 1)?.offset ?? offset + room) - each.offset));
    }
    if (type.kind !== "array" && type.kind !== "matrix") return [];
    const rows = type.kind === "array" ? type : asArray(type);
    const last = rows.count - 1;
    const padded = this.paddedType(type);
    const others = { ...padded, dimensions: padded.dimensions.replace(/\d+/, String(last)), size: last * rows.stride };
    const final = this.members(
      { name: `${name}_${last}`, offset: offset + others.size, type: rows.element },
      room - others.size,
    );
    return last === 0 ? final : [{ name, offset, type: others, comment }, ...final];
  }

  private declare(name: string, members: readonly CMember[], least: number): CType {
    const alignment = Math.max(1, ...members.map(({ type }) => type.alignment));
    const size = roundUp(least, alignment);
    const signature = JSON.stringify([name, size, members]);
    const known = this.known.get(signature);
    if (known) return known;
    const base = this.identifiers.add(this.prefix + name);
    const names = new Identifiers(RESERVED, INTEGER_NAMES);
    const own = members.map((member) => names.add(member.name));
    const lines: string[] = [];
    let end = 0;
    const padTo = (offset: number): void => {
      if (offset > end) lines.push(`  uint8_t ${names.add("padding")}[${offset - end}];`);
    };
    for (const [i, { offset, type, comment }] of members.entries()) {
      padTo(offset);
      lines.push(`  ${type.base} ${own[i]}${type.dimensions};${comment ? ` // ${comment}` : ""}`);
      end = offset + type.size;
    }
    padTo(size);
    const checks = members.map(
      ({ offset }, i) => `static_assert(offsetof(${base}, ${own[i]}) == ${offset}, "${base}.${own[i]}");`,
    );
    const sizeCheck = `static_assert(sizeof(${base}) == ${size}, "${base}");`;
    if (size > 0)
      this.declarations.push([`typedef struct ${base} {`, ...lines, `} ${base};`, ...checks, sizeCheck].join("\n"));
    const type = { base: `struct ${base}`, dimensions: "", size, alignment };
    this.known.set(signature, type);
    return type;
  }
}

function asArray({
  scalar,
  rows,
  columns,
  rowMajor,
  stride,
  size,
}: Extract<DataType, { kind: "matrix" }>): Extract<DataType, { kind: "array" }> {
  const [count, lanes] = rowMajor ? [rows, columns] : [columns, rows];
  return {
    kind: "array",
    element: { kind: "vector", scalar, count: lanes, size: lanes * SCALARS[scalar][1] },
    count,
    stride,
    size,
  };
}
