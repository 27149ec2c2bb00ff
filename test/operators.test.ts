// Every operator and conversion on every scalar type, against values that are worked out here.

import { expectValues } from "./support/expressions.js";
import { gpuTest } from "./support/index.js";

const INTEGERS = {
  int16_t: { bits: 16, wrap: BigInt.asIntN },
  uint16_t: { bits: 16, wrap: BigInt.asUintN },
  int: { bits: 32, wrap: BigInt.asIntN },
  uint: { bits: 32, wrap: BigInt.asUintN },
  int64_t: { bits: 64, wrap: BigInt.asIntN },
  uint64_t: { bits: 64, wrap: BigInt.asUintN },
};
const REALS = ["half", "float", "double"];

const ARITHMETIC = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};
const BITWISE = { "&": (a, b) => a & b, "|": (a, b) => a | b, "^": (a, b) => a ^ b };
const COMPARISONS = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

const value = (type, values) => `${type}[${values.join(" ")}]`;

/** As a matrix, a vector, a vector with a scalar, a scalar and, unless it compares, a compound assignment. */
function binaryLines(scalar, op, left, right, apply) {
  const result = op in COMPARISONS ? "bool" : scalar;
  const results = (others) =>
    left.map((a, i) => apply(a, others[i % others.length])).map((x) => (result === "bool" ? Number(x) : x));
  const lines = ["2x2", "4"].map(
    (size) =>
      `${value(scalar + size, left)} ${op} ${value(scalar + size, right)} = ${value(result + size, results(right))}`,
  );
  const vector = value(`${scalar}4`, left);
  lines.push(`${vector} ${op} ${value(scalar, [right[1]])} = ${value(`${result}4`, results([right[1]]))}`);
  lines.push(
    `${value(scalar, [left[0]])} ${op} ${value(scalar, [right[0]])} = ${value(result, results(right).slice(0, 1))}`,
  );
  if (result === scalar)
    lines.push(
      `${scalar}4 x = ${vector}; x ${op}= ${value(`${scalar}4`, right)}; x = ${value(`${scalar}4`, results(right))}`,
    );
  return lines;
}

function unaryLines(scalar, values, operators) {
  return ["2x2", "4"].flatMap((size) => {
    const type = scalar + size;
    const operand = value(type, values);
    const mapped = (op) => value(type, values.map(operators[op]));
    return [
      ...Object.keys(operators).map((op) => `${type} x = ${operand}; ${op}x = ${mapped(op)}`),
      `${type} x = ${operand}; x++ = ${operand}`,
      `${type} x = ${operand}; x--; x = ${mapped("--")}`,
      `!${operand} = ${value(
        `bool${size}`,
        values.map((x) => Number(!x)),
      )}`,
    ];
  });
}

gpuTest.each(Object.keys(INTEGERS))("operators on %s", (scalar) => {
  const { bits, wrap } = INTEGERS[scalar];
  const fit = (x) => wrap(bits, x);
  const left = [-7n, 7n, 2n ** BigInt(bits - 1) - 1n, -5n].map(fit);
  const right = [2n, -3n, 3n, -5n].map(fit);
  const counts = [1n, 3n, BigInt(bits) + 2n, BigInt(bits) - 1n];
  const mask = BigInt(bits - 1);
  expectValues([
    ...Object.entries({ ...ARITHMETIC, ...BITWISE }).flatMap(([op, apply]) =>
      binaryLines(scalar, op, left, right, (a, b) => fit(apply(a, b))),
    ),
    ...Object.entries(COMPARISONS).flatMap(([op, apply]) => binaryLines(scalar, op, left, right, apply)),
    ...binaryLines(scalar, "<<", left, counts, (a, b) => fit(a << (b & mask))),
    ...binaryLines(scalar, ">>", left, counts, (a, b) => a >> (b & mask)),
    ...unaryLines(scalar, [0n, ...left.slice(1)], {
      "-": (x) => fit(-x),
      "~": (x) => fit(~x),
      "++": (x) => fit(x + 1n),
      "--": (x) => fit(x - 1n),
    }),
  ]);
});

gpuTest.each(REALS)("operators on %s", (scalar) => {
  const left = [-7.5, 7.5, -7.5, 4];
  const right = [2, -2, -0.25, 4];
  expectValues([
    ...Object.entries({ ...ARITHMETIC, ...COMPARISONS }).flatMap(([op, apply]) =>
      binaryLines(scalar, op, left, right, apply),
    ),
    ...Object.entries(COMPARISONS).map(([op]) => `${scalar}[nan] ${op} ${scalar}[1] = bool[${Number(op === "!=")}]`),
    ...unaryLines(scalar, [0, 1.5, -2, 8], { "-": (x) => -x, "+": (x) => x, "++": (x) => x + 1, "--": (x) => x - 1 }),
  ]);
});

gpuTest("operators on bool work in int", () => {
  expectValues(`
    bool2[1 1] + bool2[1 0] = int2[2 1]
    bool[0] - bool[1] = int[-1]
    bool[1] * float[2.5] = float[2.5]
    -bool2[1 0] = int2[-1 0]
    ~bool[1] = int[-2]
    bool[1] << bool[1] = int[2]
    bool2[1 0] > bool2[0 0] = bool2[1 0]
    bool2x2[1 0 1 0] == bool2x2[1 1 0 0] = bool2x2[1 0 0 1]
    (bool2)(bool2[1 0] ^ bool2[1 1]) = bool2[0 1]
    bool x = bool[1]; x += bool[1]; x = bool[1]
    float[0.5] && int[2] = bool[1]
    float[0] || uint64_t[0] = bool[0]
  `);
});

gpuTest("operands of two types meet in the wider, which is unsigned if either is", () => {
  expectValues(`
    int[-1] + uint[0] = uint[4294967295]
    int[-1] < uint[1] = bool[0]
    int[-1] + int64_t[0] = int64_t[-1]
    uint[4294967295] + int64_t[1] = uint64_t[4294967296]
    int16_t[-1] + uint64_t[0] = uint64_t[18446744073709551615]
    uint16_t[65535] + int[1] = uint[65536]
    int[7] / float[2] = float[3.5]
    half[0.5] + float[4096] = float[4096.5]
    float[1] + double[1e-12] = double[1.000000000001]
    int[-8] >> uint64_t[1] = int[-4]
    uint64_t[1] << int[40] = uint64_t[1099511627776]
    int x = int[7]; x *= float[0.5]; x = int[3]
    uint x = uint[8]; x /= float[-16]; x = uint[0]
    half x = half[1]; x += double[0.5]; x = half[1.5]
  `);
});

gpuTest("conversions between every two types", () => {
  const samples = (scalar) => {
    if (scalar === "bool") return [0n, 1n, 1n, 0n];
    if (REALS.includes(scalar)) return [0, 0.75, 2.5, 200.5];
    const { bits, wrap } = INTEGERS[scalar];
    return [0n, -1n, 2n ** BigInt(bits - 1), 300n].map((x) => wrap(bits, x));
  };
  const converted = (x, to) => {
    if (to === "bool") return x ? 1 : 0;
    if (to in INTEGERS) return INTEGERS[to].wrap(INTEGERS[to].bits, typeof x === "bigint" ? x : BigInt(Math.trunc(x)));
    return to === "float" ? Math.fround(Number(x)) : Number(x);
  };
  const scalars = ["bool", ...Object.keys(INTEGERS), ...REALS];
  const lines = scalars.flatMap((from) =>
    scalars.flatMap((to) => {
      const values = samples(from).map((x) => (to === "half" && (x > 2048 || x < -2048) ? 5n : x));
      return ["4", "2x2"].map(
        (size) =>
          `(${to}${size})${value(from + size, values)} = ${value(
            to + size,
            values.map((x) => converted(x, to)),
          )}`,
      );
    }),
  );
  expectValues([
    ...lines,
    "(int2)float2[-2.75 -0.5] = int2[-2 0]",
    "(int64_t)double[-1e15] = int64_t[-1000000000000000]",
    "(bool2)float2[nan -0] = bool2[1 0]",
  ]);
});
