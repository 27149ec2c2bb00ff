// The notation of the intrinsic table: `boolN(TN)`, `T(TV, TV)`, `void(TN, out uintN)`.
// `T` is the scalar that the arguments have in common. `N` is their common shape, and `V` one that is not a matrix.
// After `N`, a `?` says that a scalar argument stays one.
import { SCALARS, Scalar } from "../../base/scalar.js";
import { matrixType, scalarOrVector, type Type, VOID, withScalar } from "../types.js";

/** What `T` may be. An argument outside it is converted to the nearest that is. */
export const enum Domain {
  Any,
  /** Not bool. */
  Number,
  Integer,
  Real,
  /** Real, but not double. */
  Single,
  /** Whatever is held in that many bits. */
  Bits16,
  Bits32,
}

export const enum TermShape {
  Fixed,
  Common,
  Vector,
  /** No numeric type, but the one that `name` describes. */
  Named,
}

export interface Term {
  /** Undefined for `T`. */
  readonly scalar: Scalar | undefined;
  readonly shape: TermShape;
  /** Has the shape, if that is Fixed. */
  readonly type: Type;
  readonly name: string;
  readonly isOut: boolean;
  readonly keepsScalar: boolean;
}

export interface IntrinsicSignature {
  readonly result: Term;
  readonly parameters: readonly Term[];
}

const TERM = /^(out )?(\w+?)(?:([NV])|([1-4])(?:x([1-4]))?)?(\?)?$/;

const SHAPES_BY_LETTER: Readonly<Record<string, TermShape>> = { N: TermShape.Common, V: TermShape.Vector };

function parseTerm(text: string): Term {
  const [, out, name, letter, size, columns, questionMark] = TERM.exec(text) ?? [];
  const found = SCALARS.findIndex((info) => info.name === name);
  const scalar = found < 0 ? undefined : found;
  const isNamed = scalar === undefined && name !== "T";
  const letteredShape = letter ? SHAPES_BY_LETTER[letter] : TermShape.Fixed;
  return {
    scalar,
    shape: isNamed ? TermShape.Named : letteredShape,
    // For `T` only the shape of this type is read, so any scalar will do.
    type: isNamed ? VOID : sizedType(scalar ?? Scalar.Bool, size, columns),
    name,
    isOut: Boolean(out),
    keepsScalar: Boolean(questionMark),
  };
}

function sizedType(scalar: Scalar, size: string | undefined, columns: string | undefined): Type {
  return columns ? matrixType(scalar, Number(size), Number(columns)) : scalarOrVector(scalar, Number(size ?? 1));
}

export function parseSignature(text: string): IntrinsicSignature {
  const [result, ...parameters] = text.split(/\(|, |\)/).filter(Boolean);
  return { result: parseTerm(result), parameters: parameters.map(parseTerm) };
}

/** The type that `term` stands for in a call whose arguments have `scalar` and the shape of `shape` in common. */
export function typeOfTerm(term: Term, scalar: Scalar, shape: Type): Type {
  if (term.shape === TermShape.Named) return term.type;
  return withScalar(term.shape === TermShape.Fixed ? term.type : shape, term.scalar ?? scalar);
}
