// Component-wise operations: their text, their meaning, and for floats how large the result can be.
const larger = (...bounds) => Math.max(...bounds);
const sum = (a, b) => a + b;
const product = (a, b) => a * b;
const infix = (symbol, apply, bound = undefined) => ({ symbol, text: (a, b) => `(${a} ${symbol} ${b})`, apply, bound });
const call = (name, apply, bound = larger) => ({ text: (...args) => `${name}(${args.join(", ")})`, apply, bound });
const countBits = (a) => (a >>> 0).toString(2).replaceAll("0", "").length;

const NUMERIC = [
  infix("+", sum, sum),
  infix("-", (a, b) => a - b, sum),
  call("min", (a, b) => Math.min(a, b)),
  call("max", (a, b) => Math.max(a, b)),
];
const SIGNED = [{ text: (a) => `(-${a})`, apply: (a) => -a, bound: larger }, call("abs", (a) => Math.abs(a))];

function integer(suffix, shiftRight) {
  const divisor = (b) => `((${b} & 7${suffix}) + 1${suffix})`;
  return [
    ...NUMERIC,
    infix("*", (a, b) => Math.imul(a, b)),
    infix("&", (a, b) => a & b),
    infix("|", (a, b) => a | b),
    infix("^", (a, b) => a ^ b),
    infix("<<", (a, b) => a << b),
    infix(">>", shiftRight),
    { text: (a) => `(~${a})`, apply: (a) => ~a },
    { text: (a, b) => `(${a} / ${divisor(b)})`, apply: (a, b) => a / ((b & 7) + 1) },
    { text: (a, b) => `(${a} % ${divisor(b)})`, apply: (a, b) => a % ((b & 7) + 1) },
    call("mad", (a, b, c) => Math.imul(a, b) + c),
  ];
}

export const OPERATIONS = {
  int: [...integer("", (a, b) => a >> b), ...SIGNED],
  uint: [...integer("u", (a, b) => a >>> b), call("countbits", countBits)],
  float: [
    ...NUMERIC,
    ...SIGNED,
    infix("*", product, product),
    infix("*", product, product),
    infix("+", sum, sum),
    call("saturate", (a) => Math.min(Math.max(a, 0), 1)),
    call(
      "step",
      (a, b) => Number(b >= a),
      () => 1,
    ),
    call(
      "mad",
      (a, b, c) => a * b + c,
      (a, b, c) => a * b + c,
    ),
    { text: (a) => `floor(${a} * 0.5f)`, apply: (a) => Math.floor(a / 2), bound: larger },
  ],
  bool: [call("and", (a, b) => a && b), call("or", (a, b) => a || b), { text: (a) => `(!${a})`, apply: (a) => !a }],
};

export const COMPARISONS = [
  infix("<", (a, b) => a < b),
  infix("<=", (a, b) => a <= b),
  infix(">", (a, b) => a > b),
  infix(">=", (a, b) => a >= b),
  infix("==", (a, b) => a === b),
  infix("!=", (a, b) => a !== b),
];

export const SHORT_CIRCUITS = [infix("&&", (a, b) => a && b), infix("||", (a, b) => a || b)];
