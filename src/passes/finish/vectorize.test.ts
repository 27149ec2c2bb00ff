// Random swizzled arithmetic on small whole numbers, for which every grouping gives the same value.
import { expect } from "vitest";
import { Dice, times } from "../../../test/random/dice.js";
import { gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel } from "../../../test/support/ir.js";

const SEEDS = Number(process.env.SEEDS ?? 12);
const RESULTS = 16;
const OPERATIONS = [
  [(a, b) => `(${a} + ${b})`, (a, b) => a + b],
  [(a, b) => `(${a} - ${b})`, (a, b) => a - b],
  [(a, b) => `(${a} * ${b})`, (a, b) => a * b],
  [(a, b) => `max(${a}, ${b})`, Math.max],
  [(a, b) => `select(${a} < ${b}, ${b}, -${a})`, (a, b) => (a < b ? b : -a)],
];

function swizzled(dice, { text, lanes }, width) {
  const isPrefix = width <= lanes.length && dice.chance(60);
  const indices = times(width, (i) => (isPrefix ? i : dice.below(lanes.length)));
  return { text: `(${text}).${indices.map((i) => "xyzw"[i]).join("")}`, lanes: indices.map((i) => lanes[i]) };
}

function combined([spell, apply], a, b) {
  return { text: spell(a.text, b.text), lanes: a.lanes.map((lane, i) => apply(lane, b.lanes[i % b.lanes.length])) };
}

function joined(parts) {
  const lanes = parts.flatMap((part) => part.lanes);
  return { text: `float${lanes.length}(${parts.map(({ text }) => text)})`, lanes };
}

function expression(dice, variables, width, depth) {
  const inner = (count) => expression(dice, variables, count, depth - 1);
  const operation = dice.pick(OPERATIONS);
  if (depth === 0 && dice.chance(20))
    return joined(times(width, () => dice.below(4)).map((n) => ({ text: n, lanes: [n] })));
  if (depth === 0) return swizzled(dice, dice.pick(variables), width);
  if (dice.chance(20)) return swizzled(dice, inner(1 + dice.below(4)), width);
  if (width === 1 && dice.chance(50))
    return times(2 + dice.below(3), () => inner(1)).reduce((a, b) => combined(OPERATIONS[0], a, b));
  if (width === 1 || dice.chance(50))
    return combined(
      operation,
      inner(width),
      inner(width > 1 && operation !== OPERATIONS[4] && dice.chance(25) ? 1 : width),
    );
  const split = 1 + dice.below(width - 1);
  return joined(
    [split, width - split].map((count) =>
      dice.chance(70) ? combined(operation, inner(count), inner(count)) : inner(count),
    ),
  );
}

gpuTest.each(times(SEEDS, (seed) => seed))("seed %i", (seed) => {
  const dice = new Dice(seed);
  const inputs = times(3, (i) => ({ text: `v${i}`, lanes: times(4, () => dice.below(5) - 2) }));
  const results = times(RESULTS, () => {
    const shared = expression(dice, inputs, 4, 1);
    return expression(dice, [...inputs, shared], 4, 1 + dice.below(2));
  });
  const loads = inputs.map(({ text }, i) => `float4 ${text} = V[${RESULTS + i}];`);
  const stores = results.map(({ text }, i) => `V[${i}] = ${text};`);
  const data = [...times(RESULTS * 4, () => 0), ...inputs.flatMap(({ lanes }) => lanes)];
  const { V } = runCompute(kernel([...loads, ...stores].join("\n")), { V: Float32Array.from(data) });
  // Adding zero makes both zeros alike.
  const expected = results.flatMap(({ lanes }) => lanes.map((lane) => lane + 0));
  expect(V.slice(0, RESULTS * 4).map((lane) => lane + 0)).toEqual(expected);
});
