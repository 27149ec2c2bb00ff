// Formulas that count, pack and rearrange bits. Vulkan has the bit instructions for 32-bit integers only.
import { Operator } from "../../base/operator.js";
import { bitsOf, isSigned, Scalar } from "../../base/scalar.js";
import type { Node } from "../nodes.js";
import { scalarType, UINT, vectorType } from "../types.js";
import type { FormulaBuilder } from "./builder.js";
import type { Formula } from "./formulas.js";

type Narrow = (build: FormulaBuilder, x: Node) => Node;
/** `low` and `high` are the results for the two words, and `top` is the high word itself. */
type Wide = (build: FormulaBuilder, low: Node, high: Node, top: Node) => Node;

/** The function `name` of 16 bits, by way of their zero-extension, and of 64, by way of their two words. */
function atOtherWidths(name: string, wide: Wide, narrow?: Narrow): Formula {
  return (build, [x], type) => {
    const bits = bitsOf(x.type.scalar);
    if (bits === 32) return undefined;
    if (bits === 16) {
      const result = build.apply(name, build.convert(build.convert(x, Scalar.Uint16), Scalar.Uint));
      return build.convert(narrow?.(build, result) ?? result, type.scalar);
    }
    const whole = build.once(build.convert(x, Scalar.Uint64));
    const low = build.once(build.convert(whole, Scalar.Uint));
    const high = build.once(build.convert(build.operate(whole, Operator.ShiftRight, 32), Scalar.Uint));
    return build.convert(wide(build, build.apply(name, low), build.apply(name, high), high), type.scalar);
  };
}

const countBits = atOtherWidths("countbits", (build, low, high) => build.operate(low, Operator.Add, high));

const reverseBits = atOtherWidths(
  "reversebits",
  (build, low, high) =>
    build.operate(
      build.operate(build.convert(low, Scalar.Uint64), Operator.ShiftLeft, 32),
      Operator.BitOr,
      build.convert(high, Scalar.Uint64),
    ),
  (build, reversed) => build.operate(reversed, Operator.ShiftRight, 16),
);

/** Adds 32 to a bit's position, but leaves "none", which is all ones, as it is. */
const inHighWord = (build: FormulaBuilder, position: Node): Node => build.operate(position, Operator.BitOr, 32);

const lowestBit = atOtherWidths("firstbitlow", (build, low, high) => build.apply("min", low, inHighWord(build, high)));

const highestSetBit = atOtherWidths("firstbithigh", (build, low, high, top) =>
  build.select(build.convert(top, Scalar.Bool), inHighWord(build, high), low),
);

/** Of a negative number, it is the highest clear bit. */
const highestBit: Formula = (build, args, type) => {
  const scalar = args[0].type.scalar;
  if (bitsOf(scalar) === 32 || !isSigned(scalar)) return highestSetBit(build, args, type);
  const x = build.once(args[0]);
  return highestSetBit(
    build,
    [build.operate(x, Operator.BitXor, build.operate(x, Operator.ShiftRight, bitsOf(scalar) - 1))],
    type,
  );
};

/** The float whose 16 bits are the low half of `word`. */
export function buildHalfFromBits(build: FormulaBuilder, word: Node): Node {
  return build.at(build.call("@unpackHalves", vectorType(Scalar.Float, 2), word), 0);
}

export function buildHalfToBits(build: FormulaBuilder, value: Node): Node {
  const pair = build.construct(
    vectorType(Scalar.Float, 2),
    build.convert(value, Scalar.Float),
    build.constant(Scalar.Float, 0),
  );
  return build.call("@packHalves", UINT, pair);
}

function eachComponent(make: Narrow): Formula {
  return (build, [x], type) => build.construct(type, ...build.components(x).map((part) => make(build, part)));
}

const joinWords: Formula = (build, args, type) => {
  const [low, high] = args.map((arg) => build.components(arg));
  const pairs = low.map((word, i) => build.construct(vectorType(Scalar.Uint, 2), word, high[i]));
  return build.construct(type, ...pairs.map((pair) => build.call("@joinWords", scalarType(Scalar.Double), pair)));
};

/** The four bytes of a word, lowest first, extended to `scalar`, which is int or uint. */
function bytesOf(build: FormulaBuilder, word: Node, scalar: Scalar): Node {
  const copies = build.construct(vectorType(scalar, 4), build.convert(word, scalar));
  // Each byte goes to the top of its lane and back down, which extends it as the scalar's sign asks.
  return build.operate(
    build.operate(copies, Operator.ShiftLeft, build.constant(scalar, 24, 16, 8, 0)),
    Operator.ShiftRight,
    24,
  );
}

function packBytes(build: FormulaBuilder, values: Node): Node {
  const bytes = build.operate(build.convert(values, Scalar.Uint), Operator.BitAnd, 0xff);
  const placed = build.operate(bytes, Operator.ShiftLeft, build.constant(Scalar.Uint, 0, 8, 16, 24));
  return build.chain(Operator.BitOr, build.components(placed));
}

const unpack: Formula = (build, [word], type) =>
  build.convert(bytesOf(build, word, isSigned(type.scalar) ? Scalar.Int : Scalar.Uint), type.scalar);

const packedDot: Formula = (build, [a, b, sum], type) =>
  build.operate(
    build.call("dot", type, bytesOf(build, a, type.scalar), bytesOf(build, b, type.scalar)),
    Operator.Add,
    sum,
  );

/** Slides the reference's bytes along the source's eight, summing the differences where the reference is not 0. */
const maskedDifferences: Formula = (build, [referenceWord, sourceWords, sums], type) => {
  const reference = build.components(bytesOf(build, referenceWord, Scalar.Uint));
  const source = build.components(sourceWords).flatMap((word) => build.components(bytesOf(build, word, Scalar.Uint)));
  const terms = reference.map((byte, i) => {
    const differences = build.operate(build.construct(type, ...source.slice(i, i + 4)), Operator.Subtract, byte);
    const distances = build.convert(build.apply("abs", build.convert(differences, Scalar.Int)), Scalar.Uint);
    return build.select(build.convert(byte, Scalar.Bool), distances, build.filled(type, 0));
  });
  return build.chain(Operator.Add, [sums, ...terms]);
};

/** Each pair of lanes is a 64-bit number, low word first. */
const addWithCarry: Formula = (build, args, type) => {
  const a = build.once(args[0]);
  const sums = build.components(build.operate(a, Operator.Add, args[1]));
  const carry = (i: number): Node => build.convert(build.operate(sums[i], Operator.Less, build.at(a, i)), Scalar.Uint);
  return build.construct(type, ...sums.map((sum, i) => (i % 2 ? build.operate(sum, Operator.Add, carry(i - 1)) : sum)));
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
    pack_clamp_s8: (build, [x]) => packBytes(build, build.apply("clamp", x, -128, 127)),
    pack_clamp_u8: (build, [x]) => packBytes(build, build.apply("clamp", x, 0, 255)),
    pack_s8: (build, [x]) => packBytes(build, x),
    pack_u8: (build, [x]) => packBytes(build, x),
    reversebits: reverseBits,
    unpack_s8s16: unpack,
    unpack_s8s32: unpack,
    unpack_u8u16: unpack,
    unpack_u8u32: unpack,
  };
}
