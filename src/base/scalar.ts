export const enum Scalar {
  Bool,
  Int16,
  Uint16,
  Int,
  Uint,
  Int64,
  Uint64,
  Float16,
  Float,
  Double,
  // Types of their own to the checker, but held in 32 bits. With 16-bit types on, their names mean the 16-bit types.
  Half,
  Min16Float,
  Min10Float,
  Min16Int,
  Min12Int,
  Min16Uint,
  // Unsuffixed literals, until they meet a type. They never leave the checker.
  LiteralInt,
  LiteralFloat,
}

/** One component of a constant. A bool is 0 or 1. A bigint is a 64-bit integer, or a literal that no int holds. */
export type Value = number | bigint;

export const enum ScalarCategory {
  Bool,
  Signed,
  Unsigned,
  Float,
}

export interface ScalarInfo {
  readonly name: string;
  readonly category: ScalarCategory;
  readonly bits: number;
  /** The scalar, from Bool to Double, that holds it at run time. */
  readonly stored: Scalar;
  /** Whether a driver may compute it at lower precision. */
  readonly relaxed: boolean;
}

function row(name: string, category: ScalarCategory, bits: number, stored: Scalar, relaxed = false): ScalarInfo {
  return { name, category, bits, stored, relaxed };
}

/** Indexed by `Scalar`. */
export const SCALARS: readonly ScalarInfo[] = Object.values({
  [Scalar.Bool]: row("bool", ScalarCategory.Bool, 32, Scalar.Bool),
  [Scalar.Int16]: row("int16_t", ScalarCategory.Signed, 16, Scalar.Int16),
  [Scalar.Uint16]: row("uint16_t", ScalarCategory.Unsigned, 16, Scalar.Uint16),
  [Scalar.Int]: row("int", ScalarCategory.Signed, 32, Scalar.Int),
  [Scalar.Uint]: row("uint", ScalarCategory.Unsigned, 32, Scalar.Uint),
  [Scalar.Int64]: row("int64_t", ScalarCategory.Signed, 64, Scalar.Int64),
  [Scalar.Uint64]: row("uint64_t", ScalarCategory.Unsigned, 64, Scalar.Uint64),
  [Scalar.Float16]: row("float16_t", ScalarCategory.Float, 16, Scalar.Float16),
  [Scalar.Float]: row("float", ScalarCategory.Float, 32, Scalar.Float),
  [Scalar.Double]: row("double", ScalarCategory.Float, 64, Scalar.Double),
  [Scalar.Half]: row("half", ScalarCategory.Float, 32, Scalar.Float),
  [Scalar.Min16Float]: row("min16float", ScalarCategory.Float, 32, Scalar.Float, true),
  [Scalar.Min10Float]: row("min10float", ScalarCategory.Float, 32, Scalar.Float, true),
  [Scalar.Min16Int]: row("min16int", ScalarCategory.Signed, 32, Scalar.Int, true),
  [Scalar.Min12Int]: row("min12int", ScalarCategory.Signed, 32, Scalar.Int, true),
  [Scalar.Min16Uint]: row("min16uint", ScalarCategory.Unsigned, 32, Scalar.Uint, true),
  [Scalar.LiteralInt]: row("int", ScalarCategory.Signed, 64, Scalar.Int64),
  [Scalar.LiteralFloat]: row("float", ScalarCategory.Float, 64, Scalar.Double),
} satisfies Record<Scalar, ScalarInfo>);

export const isFloat = (scalar: Scalar): boolean => SCALARS[scalar].category === ScalarCategory.Float;
export const isSigned = (scalar: Scalar): boolean => SCALARS[scalar].category === ScalarCategory.Signed;
export const isUnsigned = (scalar: Scalar): boolean => SCALARS[scalar].category === ScalarCategory.Unsigned;
export const isInteger = (scalar: Scalar): boolean => isSigned(scalar) || isUnsigned(scalar);
export const isLiteral = (scalar: Scalar): boolean => scalar === Scalar.LiteralInt || scalar === Scalar.LiteralFloat;
export const bitsOf = (scalar: Scalar): number => SCALARS[scalar].bits;
export const storedAs = (scalar: Scalar): Scalar => SCALARS[scalar].stored;
