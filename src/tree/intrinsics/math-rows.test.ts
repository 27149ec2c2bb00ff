import { expectValues } from "../../../test/support/expressions.js";
import { gpuTest } from "../../../test/support/index.js";

const ONE_ARGUMENT = {
  acos: Math.acos,
  asin: Math.asin,
  atan: Math.atan,
  cos: Math.cos,
  cosh: Math.cosh,
  degrees: (x) => (x * 180) / Math.PI,
  exp: Math.exp,
  exp2: (x) => 2 ** x,
  log: Math.log,
  log10: Math.log10,
  log2: Math.log2,
  radians: (x) => (x * Math.PI) / 180,
  rcp: (x) => 1 / x,
  rsqrt: (x) => x ** -0.5,
  sin: Math.sin,
  sinh: Math.sinh,
  sqrt: Math.sqrt,
  tan: Math.tan,
  tanh: Math.tanh,
};

gpuTest.each(["float", "half"])("real functions of %s in every shape", (scalar) => {
  const inputs = [0.125, 0.25, 0.5, 0.625, 0.75, 0.875];
  const shapes = { "": 1, 1: 1, 3: 3, "1x2": 2, "2x1": 2, "2x3": 6 };
  expectValues(
    Object.entries(ONE_ARGUMENT).flatMap(([name, exact]) =>
      Object.entries(shapes).map(([size, count]) => {
        const values = inputs.slice(0, count);
        return `${name}(${scalar}${size}[${values.join(" ")}]) ~ ${scalar}${size}[${values.map(exact).join(" ")}]`;
      }),
    ),
  );
});

gpuTest.each(["float", "half"])("rounding, blending and geometry of %s", (scalar) => {
  expectValues(
    `
    ceil(T3[-1.5 0.25 2]) = T3[-1 1 2]
    floor(T3[-1.5 0.25 2]) = T3[-2 0 2]
    trunc(T2x2[-1.5 0.25 2 7.75]) = T2x2[-1 0 2 7]
    round(T4[0.5 1.5 2.5 -3.5]) = T4[0 2 2 -4]
    frac(T3[-1.25 0.25 3]) = T3[0.75 0.25 0]
    fmod(T4[5.5 -5.5 5.5 -5.5], T4[2 2 -2 -2]) = T4[1.5 -1.5 1.5 -1.5]
    atan2(T3[1 1 -1], T3[1 -1 -1]) ~ T3[0.785398 2.356194 -2.356194]
    pow(T3[2 9 4], T3[3 0.5 -1]) ~ T3[8 3 0.25]
    ldexp(T2[3 5], T2[2 -1]) ~ T2[12 2.5]
    lerp(T2[1 10], T2[3 20], T[0.25]) = T2[1.5 12.5]
    step(T[1], T3[0.5 1 2]) = T3[0 1 1]
    smoothstep(T[1], T[3], T3[0 1.5 4]) ~ T3[0 0.15625 1]
    saturate(T2x2[-1 0.5 2 nan]) = T2x2[0 0.5 1 0]
    isnan(T3[nan inf 1]) = bool3[1 0 0]
    isinf(T2x2[nan inf -inf 1]) = bool2x2[0 1 1 0]
    isfinite(T2x2[nan inf -inf 1]) = bool2x2[0 0 0 1]
    isnormal(T4[nan inf 0 -1]) = bool4[0 0 0 1]
    length(T2[3 4]) ~ T[5]
    length(T[-3]) ~ T[3]
    distance(T2[1 1], T2[4 5]) ~ T[5]
    normalize(T2[3 4]) ~ T2[0.6 0.8]
    cross(T3[1 2 3], T3[4 5 6]) = T3[-3 6 -3]
    reflect(T2[1 -1], T2[0 1]) = T2[1 1]
    refract(T2[0.6 -0.8], T2[0 1], T[0.5]) ~ T2[0.3 -0.953939]
    refract(T2[0.8 -0.6], T2[0 1], T[2]) = T2[0 0]
    faceforward(T2[1 2], T2[1 0], T2[1 0]) = T2[-1 -2]
    faceforward(T2[1 2], T2[-1 0], T2[1 0]) = T2[1 2]
    determinant(T1x1[7]) = T[7]
    determinant(T2x2[1 2 3 4]) = T[-2]
    determinant(T3x3[2 0 1 1 3 2 1 1 4]) = T[18]
    determinant(T4x4[1 0 2 -1 3 0 0 5 2 1 4 -3 1 0 5 0]) = T[30]
    lit(T[0.5], T[0.5], T[3]) ~ T4[1 0.5 0.125 1]
    lit(T[-0.5], T[0.5], T[3]) = T4[1 0 0 1]
    dst(T4[1 2 3 4], T4[5 6 7 8]) = T4[1 12 3 8]
    T2 s, c; sincos(T2[0 1], s, c); T4(s, c) ~ T4[0 0.841471 1 0.540302]
    T s = T[1], c; sincos(s, s, c); T2(s, c) ~ T2[0.841471 0.540302]
    T2 whole; T2 part = modf(T2[2.75 -2.75], whole); T4(part, whole) = T4[0.75 -0.75 2 -2]
    int whole; modf(T[-2.75], whole); whole = int[-2]
    T2 power; T2 part = frexp(T2[12 0.25], power); T4(part, power) = T4[0.75 0.5 4 -1]
    T2x2 power; T2x2 part = frexp(T2x2[12 0.25 1 3], power); part + power = T2x2[4.75 -0.5 1.5 2.75]
  `.replace(/\bT(?=\b|\d)/g, scalar),
  );
});

gpuTest.each(["half", "float", "double", "int16_t", "int", "int64_t"])("signed arithmetic of %s", (scalar) => {
  expectValues(
    `
    abs(T2x2[-3 0 4 -5]) = T2x2[3 0 4 5]
    sign(T3[-3 0 4]) = int3[-1 0 1]
    min(T2[-3 4], T[1]) = T2[-3 1]
    max(T2[-3 4], T[1]) = T2[1 4]
    clamp(T3[-9 0 9], T[-2], T[2]) = T3[-2 0 2]
    mad(T2[-2 3], T2[4 5], T[1]) = T2[-7 16]
    dot(T3[1 -2 3], T3[4 5 6]) = T[12]
    dot(T[-2], T[3]) = T[-6]
    any(T2x2[0 0 -1 0]) = bool[1]
    any(T3[0 0 0]) = bool[0]
    all(T2x2[1 2 0 3]) = bool[0]
    all(T[-2]) = bool[1]
    select(bool2[1 0], T2[1 2], T[-3]) = T2[1 -3]
    select(int2x2[0 2 0 1], T2x2[1 2 3 4], T2x2[5 6 7 8]) = T2x2[5 2 7 4]
  `.replace(/\bT(?=\b|\d)/g, scalar),
  );
});

gpuTest.each([16, 32, 64])("unsigned arithmetic in %i bits", (bits) => {
  const scalar = bits === 32 ? "uint" : `uint${bits}_t`;
  expectValues(
    `
    abs(T2[BIG 3]) = T2[BIG 3]
    sign(T3[BIG 0 4]) = int3[1 0 1]
    min(T2[BIG 0], T[1]) = T2[1 0]
    max(T2[BIG 0], T[1]) = T2[BIG 1]
    clamp(T3[BIG 0 5], T[2], T[7]) = T3[7 2 5]
    mad(T[BIG], T[2], T[5]) = T[3]
    dot(T2[BIG 2], T2[1 3]) = T[5]
  `
      .replace(/\bT(?=\b|\d)/g, scalar)
      .replaceAll("BIG", String(2n ** BigInt(bits) - 1n)),
  );
});

gpuTest.each(["float", "half", "double", "int", "uint64_t"])("mul and transpose of %s in every shape", (scalar) => {
  const cells = (count, first) => Array.from({ length: count }, (_, i) => first + ((i * 3) % 7));
  const lines = [`mul(${scalar}[2], ${scalar}2x2[1 2 3 4]) = ${scalar}2x2[2 4 6 8]`];
  const spell = (size, values) => `${scalar}${size}[${values.join(" ")}]`;
  const add = (left, a, right, b, result, values) =>
    lines.push(`mul(${spell(left, a)}, ${spell(right, b)}) = ${spell(result, values)}`);
  for (const [rows, inner, columns] of [1, 2].flatMap((r) => [1, 3].flatMap((k) => [1, 4].map((c) => [r, k, c])))) {
    const [a, b] = [cells(rows * inner, 1), cells(inner * columns, 2)];
    const cell = (row, column) =>
      a.slice(row * inner, (row + 1) * inner).reduce((sum, x, i) => sum + x * b[i * columns + column], 0);
    const product = Array.from({ length: rows * columns }, (_, i) => cell(Math.floor(i / columns), i % columns));
    add(`${rows}x${inner}`, a, `${inner}x${columns}`, b, `${rows}x${columns}`, product);
    if (rows === 1) add(inner, a, `${inner}x${columns}`, b, columns, product);
    if (columns === 1) add(`${rows}x${inner}`, a, inner, b, rows, product);
    if (rows === 1 && columns === 1) add(inner, a, inner, b, "", product);
  }
  lines.push(
    `transpose(${scalar}2x3[1 2 3 4 5 6]) = ${scalar}3x2[1 4 2 5 3 6]`,
    `transpose(${scalar}1x2[1 2]) = ${scalar}2x1[1 2]`,
  );
  expectValues(lines);
});

gpuTest("arguments meet in one type", () => {
  expectValues(`
    sqrt(int[16]) ~ float[4]
    floor(double[2.5]) = float[2]
    saturate(double2[0.1 3]) = double2[0.1 1]
    rcp(double[4]) = double[0.25]
    fma(double2[2 3], double[4], double[0.1]) = double2[8.1 12.1]
    max(bool[1], bool[0]) = int[1]
    max(int[-1], uint[1]) = uint[4294967295]
    max(half[1], 2.5) = half[2.5]
    max(int[1], 2.5) = float[2.5]
    min(float4[1 5 3 4], float2[2 2]) = float2[1 2]
    min(float2[nan 1], float2[2 nan]) = float2[2 1]
    mul(float3[1 2 9], float2x2[1 2 3 4]) = float2[7 10]
    mul(int2[1 2], float[0.5]) = float2[0.5 1]
    half[3] * sqrt(4) = half[6]
    double[1] * select(bool[1], 0.1, 2) = double[0.1]
    and(int2[2 0], bool[1]) = bool2[1 0]
    or(bool2x2[1 0 0 1], bool2x2[0 0 1 1]) = bool2x2[1 0 1 1]
    transpose(bool2x2[1 1 0 0]) = bool2x2[1 0 1 0]
  `);
});

gpuTest("each argument is evaluated once, from left to right", () => {
  expectValues(`
    int n = 0; float s, c; sincos(n++, s, c); n = int[1]
    int n = 0; isfinite(n++); isnormal(n++); f16tof32(uint2(n++, 1)); countbits((uint64_t)n++); n = int[4]
    float n = 0; lit(n++, n++, n++); dst(n++, n++); n = float[5]
    float n = 1; mul(float2(n++, 0), float2x2(n++ * 10, 0, 0, 0)) = float2[20 0]
    float2 v = float2[1 2]; mul(v, float2x2(v *= 2, 0, 0)) = float2[2 4]
    int n = 0; float a[2] = {0, 0}; modf(2.5, a[n++]); float3(a[0], a[1], n) = float3[2 0 1]
  `);
});
