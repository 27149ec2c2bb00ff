// Formulas that count, pack and rearrange bits. Vulkan has the bit instructions for 32-bit integers only.
import { Operator } from "../../base/operator.js";
import { bitsOf, isSigned, Scalar } from "../../base/scalar.js";
import type { Node } from "../nodes.js";
import { scalarType, UINT, vectorType } from "../types.js";
import type { FormulaBuilder } from "./builder.js";
import type { Formula } from "./formulas.js";

type Narrow = (f: FormulaBuilder, x: Node) => Node;
/** `low` and `high` are the results for the two words, and `top` is the high word itself. */
type Wide = (f: FormulaBuilder, low: Node, high: Node, top: Node) => Node;

/** The function `name` of 16 bits, by way of their zero-extension, and of 64, by way of their two words. */
function atOtherWidths(name: string, wide: Wide, narrow?: Narrow): Formula {
  return (f, [x], type) => {
    const bits = bitsOf(x.type.scalar);
    if (bits === 32) return undefined;
    if (bits === 16) {
      const result = f.apply(name, f.convert(f.convert(x, Scalar.Uint16), Scalar.Uint));
      return f.convert(narrow?.(f, result) ?? result, type.scalar);
    }
    const whole = f.once(f.convert(x, Scalar.Uint64));
    const low = f.once(f.convert(whole, Scalar.Uint));
    const high = f.once(f.convert(f.operate(whole, Operator.ShiftRight, 32), Scalar.Uint));
    return f.convert(wide(f, f.apply(name, low), f.apply(name, high), high), type.scalar);
  };
}

const countBits = atOtherWidths("countbits", (f, low, high) => f.operate(low, Operator.Add, high));

const reverseBits = atOtherWidths(
  "reversebits",
  (f, low, high) =>
    f.operate(
      f.operate(f.convert(low, Scalar.Uint64), Operator.ShiftLeft, 32),
      Operator.BitOr,
      f.convert(high, Scalar.Uint64),
    ),
  (f, reversed) => f.operate(reversed, Operator.ShiftRight, 16),
);

/** Adds 32 to a bit's position, but leaves "none", which is all ones, as it is. */
const inHighWord = (f: FormulaBuilder, position: Node): Node => f.operate(position, Operator.BitOr, 32);

const lowestBit = atOtherWidths("firstbitlow", (f, low, high) => f.apply("min", low, inHighWord(f, high)));

const highestSetBit = atOtherWidths("firstbithigh", (f, low, high, top) =>
  f.select(f.convert(top, Scalar.Bool), inHighWord(f, high), low),
);

/** Of a negative number, it is the highest clear bit. */
const highestBit: Formula = (f, args, type) => {
  const scalar = args[0].type.scalar;
  if (bitsOf(scalar) === 32 || !isSigned(scalar)) return highestSetBit(f, args, type);
  const x = f.once(args[0]);
  return highestSetBit(f, [f.operate(x, Operator.BitXor, f.operate(x, Operator.ShiftRight, bitsOf(scalar) - 1))], type);
};

/** The float whose 16 bits are the low half of `word`. */
export function buildHalfFromBits(f: FormulaBuilder, word: Node): Node {
  return f.at(f.call("@unpackHalves", vectorType(Scalar.Float, 2), word), 0);
}

export function buildHalfToBits(f: FormulaBuilder, value: Node): Node {
  const pair = f.construct(vectorType(Scalar.Float, 2), f.convert(value, Scalar.Float), f.constant(Scalar.Float, 0));
  return f.call("@packHalves", UINT, pair);
}

function eachComponent(make: Narrow): Formula {
  return (f, [x], type) => f.construct(type, ...f.components(x).map((part) => make(f, part)));
}

const joinWords: Formula = (f, args, type) => {
  const [low, high] = args.map((arg) => f.components(arg));
  const pairs = low.map((word, i) => f.construct(vectorType(Scalar.Uint, 2), word, high[i]));
  return f.construct(type, ...pairs.map((pair) => f.call("@joinWords", scalarType(Scalar.Double), pair)));
};

/** The four bytes of a word, lowest first, extended to `scalar`, which is int or uint. */
function bytesOf(f: FormulaBuilder, word: Node, scalar: Scalar): Node {
  const copies = f.construct(vectorType(scalar, 4), f.convert(word, scalar));
  // Each byte goes to the top of its lane and back down, which extends it as the scalar's sign asks.
  return f.operate(f.operate(copies, Operator.ShiftLeft, f.constant(scalar, 24, 16, 8, 0)), Operator.ShiftRight, 24);
}

function packBytes(f: FormulaBuilder, values: Node): Node {
  const bytes = f.operate(f.convert(values, Scalar.Uint), Operator.BitAnd, 0xff);
  const placed = f.operate(bytes, Operator.ShiftLeft, f.constant(Scalar.Uint, 0, 8, 16, 24));
  return f.chain(Operator.BitOr, f.components(placed));
}

const unpack: Formula = (f, [word], type) =>
  f.convert(bytesOf(f, word, isSigned(type.scalar) ? Scalar.Int : Scalar.Uint), type.scalar);

const packedDot: Formula = (f, [a, b, sum], type) =>
  f.operate(f.call("dot", type, bytesOf(f, a, type.scalar), bytesOf(f, b, type.scalar)), Operator.Add, sum);

/** Slides the reference's bytes along the source's eight, summing the differences where the reference is not 0. */
const maskedDifferences: Formula = (f, [referenceWord, sourceWords, sums], type) => {
  const reference = f.components(bytesOf(f, referenceWord, Scalar.Uint));
  const source = f.components(sourceWords).flatMap((word) => f.components(bytesOf(f, word, Scalar.Uint)));
  const terms = reference.map((byte, i) => {
    const differences = f.operate(f.construct(type, ...source.slice(i, i + 4)), Operator.Subtract, byte);
    const distances = f.convert(f.apply("abs", f.convert(differences, Scalar.Int)), Scalar.Uint);
    return f.operate(distances, Operator.Multiply, f.apply("min", byte, 1));
  });
  return f.chain(Operator.Add, [sums, ...terms]);
};

/** Each pair of lanes is a 64-bit number, low word first. */
const addWithCarry: Formula = (f, args, type) => {
  const a = f.once(args[0]);
  const sums = f.components(f.operate(a, Operator.Add, args[1]));
  const carry = (i: number): Node => f.convert(f.operate(sums[i], Operator.Less, f.at(a, i)), Scalar.Uint);
  return f.construct(type, ...sums.map((sum, i) => (i % 2 ? f.operate(sum, Operator.Add, carry(i - 1)) : sum)));
};

export function bitFormulas(): Record<string, Formula> {
  return {
    AddUint64: addWithCarry,
    asdouble: joinWords,
    countbits: countBits,
    dot4add_i8packed: packedDot,
    dot4add_u8packed: packedDot,
    f16tof32: eachComponent(buildHalfFromBits),
    f32tof16: eachComponent(buildHalfToBits),
    firstbithigh: highestBit,
    firstbitlow: lowestBit,
    msad4: maskedDifferences,
    pack_clamp_s8: (f, [x]) => packBytes(f, f.apply("clamp", x, -128, 127)),
    pack_clamp_u8: (f, [x]) => packBytes(f, f.apply("clamp", x, 0, 255)),
    pack_s8: (f, [x]) => packBytes(f, x),
    pack_u8: (f, [x]) => packBytes(f, x),
    reversebits: reverseBits,
    unpack_s8s16: unpack,
    unpack_s8s32: unpack,
    unpack_u8u16: unpack,
    unpack_u8u32: unpack,
  };
}
