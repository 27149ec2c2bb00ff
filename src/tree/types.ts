// Types are interned, so `===` compares them. They carry no qualifiers: those belong to declarations.
import { NONE } from "../base/lists.js";
import type { Position } from "../base/position.js";
import { SCALARS, Scalar, type Value } from "../base/scalar.js";
import type { Attribute, Traits } from "./declarations.js";
import type { Node } from "./nodes.js";
import type { ObjectInfo } from "./objects.js";

export const enum TypeKind {
  /** Of an expression whose error is already reported. It converts to anything, in silence. */
  Error,
  Void,
  String,
  /** Also an enum, which is a scalar type of its own with a name. */
  Scalar,
  /** 1 to 4 components. */
  Vector,
  Matrix,
  Array,
  Struct,
  /** A texture, buffer, sampler, patch, stream and so on. */
  Object,
}

export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly pos: Position;
  readonly traits: Traits;
  /** Holds the base struct, whose members the source names as its own. Bases come first. */
  readonly isBase: boolean;
  /** The named bit-fields that it stores, if it stores bit-fields. */
  readonly bitFields?: readonly NamedBitField[];
}

export interface NamedBitField {
  readonly name: string;
  readonly type: Type;
  readonly offset: number;
  readonly width: number;
}

export interface EnumDefinition {
  readonly type: Type;
  readonly isNamed: boolean;
  readonly enumerators: readonly { readonly name: string; readonly value: Value }[];
}

/** The `length` of an array whose size is known only at run time. */
export const UNSIZED = -1;

/** An array's length that the host sets, through specialization constants, when it makes a pipeline. */
export interface SpecializedLength {
  /** Of constants, specialization constants and operators alone. */
  readonly expression: Node;
  /** Equal for equal expressions. */
  readonly key: string;
  /** What stands between the brackets in the name of the type. */
  readonly name: string;
}

export class Type {
  scalar: Scalar = Scalar.Bool;
  /** A vector is one row. */
  rows = 1;
  columns = 1;
  /** An array's element. For other types, the type itself. */
  element: Type = this;
  /** A count, or UNSIZED. If the length is specialized, this is its default. */
  length = 0;
  specialized: SpecializedLength | null = null;
  /** Whether it is or contains an array whose length is specialized, so that its parts cannot be counted. */
  hasSpecializedLength = false;
  /** Neighbouring bit-fields are already merged into the one field that stores them. */
  fields: readonly Field[] = NONE;
  object: ObjectInfo | null = null;
  /** How many scalars it holds, which is the length of a constant's values. An object counts as one. */
  components = 1;
  /** How many items an initialiser list gives it: as `components`, but each bit-field is one. */
  leaves = 1;
  /** For the limits: how many parts it has, where an empty struct is one, and how deeply structs and arrays nest. */
  extent = 1;
  depth = 0;
  /** Whether it is or contains the error type, so that its components are unknown. */
  isDamaged = false;
  /** Whether it is or contains an object. */
  hasObjects = false;
  /** An array that stands for a vector of more than four components. Only the checker tells the two apart. */
  isLongVector = false;
  /** Whether it is or contains one. */
  hasLongVectors = false;

  /** `name` is as HLSL spells it: `float3`, `Texture2D<float4>`, `Light[4]`. */
  constructor(
    readonly kind: TypeKind,
    readonly name: string,
  ) {}
}

export const ERROR_TYPE: Type = new Type(TypeKind.Error, "<error>");
ERROR_TYPE.isDamaged = true;
export const VOID: Type = new Type(TypeKind.Void, "void");
export const STRING: Type = new Type(TypeKind.String, "string");

const MAX_DIMENSION = 4;
/** Each kind of scalar has a slot for itself, then for each size of vector, then for each matrix, row by row. */
const SHAPES = 1 + MAX_DIMENSION + MAX_DIMENSION * MAX_DIMENSION;
/** Filled on first use. Its entries never change, so compiles share them. */
const numericTypes: (Type | undefined)[] = new Array(SCALARS.length * SHAPES).fill(undefined);

function createNumeric(slot: number, kind: TypeKind, scalar: Scalar, rows: number, columns: number): Type {
  const size = kind === TypeKind.Matrix ? `${rows}x${columns}` : kind === TypeKind.Vector ? columns : "";
  const type = new Type(kind, SCALARS[scalar].name + size);
  type.scalar = scalar;
  type.rows = rows;
  type.columns = columns;
  type.components = type.leaves = type.extent = rows * columns;
  numericTypes[slot] = type;
  return type;
}

export function scalarType(scalar: Scalar): Type {
  const slot = scalar * SHAPES;
  return numericTypes[slot] ?? createNumeric(slot, TypeKind.Scalar, scalar, 1, 1);
}

export function vectorType(scalar: Scalar, size: number): Type {
  const slot = scalar * SHAPES + size;
  return numericTypes[slot] ?? createNumeric(slot, TypeKind.Vector, scalar, 1, size);
}

export function matrixType(scalar: Scalar, rows: number, columns: number): Type {
  const slot = scalar * SHAPES + rows * MAX_DIMENSION + columns;
  return numericTypes[slot] ?? createNumeric(slot, TypeKind.Matrix, scalar, rows, columns);
}

export function scalarOrVector(scalar: Scalar, size: number): Type {
  return size === 1 ? scalarType(scalar) : vectorType(scalar, size);
}

/** The numeric type of the same shape with other components. */
export function withScalar(type: Type, scalar: Scalar): Type {
  if (type.kind === TypeKind.Matrix) return matrixType(scalar, type.rows, type.columns);
  return type.kind === TypeKind.Vector ? vectorType(scalar, type.columns) : scalarType(scalar);
}

export const BOOL: Type = scalarType(Scalar.Bool);
export const INT: Type = scalarType(Scalar.Int);
export const UINT: Type = scalarType(Scalar.Uint);
export const FLOAT: Type = scalarType(Scalar.Float);

export const isNumeric = ({ kind }: Type): boolean =>
  kind === TypeKind.Scalar || kind === TypeKind.Vector || kind === TypeKind.Matrix;

/** What is left when every array dimension is taken off. */
export function innermost(type: Type): Type {
  let inner = type;
  while (inner.kind === TypeKind.Array) inner = inner.element;
  return inner;
}

export function structType(name: string, fields: readonly Field[]): Type {
  const type = new Type(TypeKind.Struct, name);
  setFields(type, fields);
  return type;
}

export function setFields(struct: Type, fields: readonly Field[]): void {
  struct.fields = fields;
  struct.components = struct.leaves = struct.extent = 0;
  for (let i = 0; i < fields.length; i++) addParts(struct, fields[i].type, 1);
  struct.extent ||= 1;
}

function addParts(whole: Type, part: Type, count: number): void {
  whole.components += part.components * count;
  whole.leaves += part.leaves * count;
  whole.extent += part.extent * (count || 1);
  whole.depth = Math.max(whole.depth, part.depth + 1);
  whole.isDamaged ||= part.isDamaged;
  whole.hasObjects ||= part.hasObjects;
  whole.hasSpecializedLength ||= part.hasSpecializedLength;
  whole.hasLongVectors ||= part.hasLongVectors;
}

function arrayType(name: string, element: Type, length: number): Type {
  const type = new Type(TypeKind.Array, name);
  type.element = element;
  type.length = length;
  type.components = type.leaves = type.extent = 0;
  addParts(type, element, Math.max(length, 0));
  return type;
}

/** Interns the array and object types of one program. */
export class TypeTable {
  /** In order of declaration. */
  readonly enums: EnumDefinition[] = [];
  /** Whether the source calls tex2D or its kin. */
  samplesLegacy = false;
  /** How many attributes have been given to types, so that the checker can tell whether a declaration gave any. */
  attributeCount = 0;
  /** The attributes of structs and of aliases, by the type that each names. */
  readonly attributes = new Map<Type, readonly Attribute[]>();
  private readonly derived = new Map<Type, Map<number | string, Type>>();

  array(element: Type, length: number, specialized: SpecializedLength | null = null): Type {
    return this.intern(element, specialized ? `length ${specialized.key}` : length, () => {
      // The new dimension is the outermost, so it is written before those that the element has.
      let base = element;
      while (base.kind === TypeKind.Array && !base.isLongVector) base = base.element;
      const size = specialized?.name ?? (length < 0 ? "" : length);
      const name = `${base.name}[${size}]${element.name.slice(base.name.length)}`;
      const type = arrayType(name, element, length);
      type.specialized = specialized;
      type.hasSpecializedLength ||= specialized !== null;
      return type;
    });
  }

  longVector(scalar: Scalar, length: number): Type {
    const element = scalarType(scalar);
    return this.intern(element, `vector ${length}`, () => {
      const type = arrayType(`vector<${element.name}, ${length}>`, element, length);
      type.isLongVector = type.hasLongVectors = true;
      return type;
    });
  }

  addAttributes(type: Type, added: readonly Attribute[]): void {
    if (added.length > 0) this.attributes.set(type, [...(this.attributes.get(type) ?? NONE), ...added]);
    this.attributeCount += added.length;
  }

  /** The one type for this pair of `element` and `key`. */
  intern(element: Type, key: number | string, create: () => Type): Type {
    let types = this.derived.get(element);
    if (!types) {
      types = new Map();
      this.derived.set(element, types);
    }
    let type = types.get(key);
    if (!type) {
      type = create();
      types.set(key, type);
    }
    return type;
  }
}
