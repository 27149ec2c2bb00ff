// Optimized code may not know a variable's value, but it must never show a wrong one. Random programs run in the
// debugger with and without optimization, and what it shows is compared at each write to the buffer.
import { expect, test } from "vitest";
import { Debugger } from "../support/debugger.js";
import { compileOk } from "../support/index.js";
import { Dice } from "./dice.js";

const PLACES = ["a", "b", "v.x", "v.z", "s.x", "s.inner.y", "s.list[1]", "s.list[a & 1]", "counter"];
const LOCALS = "int b = data[3]; int3 v = int3(a, b, data[2]); S s = { 1, b, a, data[2], 7 };";

function randomProgram(dice) {
  const value = () => dice.pick([dice.pick(PLACES), dice.pick(PLACES), "3", "data[2]"]);
  const sum = () => `${value()} ${dice.pick(["+", "-", "*"])} ${value()}`;
  const condition = () => `${value()} ${dice.pick(["<", ">"])} ${value()}`;
  const block = (depth, callees, jumps) =>
    `{\n${Array.from({ length: dice.pick([1, 2, 3, 4]) }, () => statement(depth + 1, callees, jumps)).join("\n")}\n}`;
  const statement = (depth, callees, jumps) => {
    const inner = (more = jumps) => block(depth, callees, more);
    const simple = [
      () => `${dice.pick(PLACES)} = ${sum()};`,
      () => `v = v.zxy + ${value()};`,
      () => `data[next++] = ${sum()};`,
      () => `data[next++] = ${value()};`,
      () => `if (${condition()}) ${dice.pick(jumps)}`,
      ...callees.map((callee) => () => `${callee}(${dice.pick(["b", "s.x", "v.y"])}, ${value()});`),
    ];
    const nested = [
      () => `if (${condition()}) ${inner()} else ${inner()}`,
      () =>
        `${dice.pick(["", "[unroll] "])}for (int i${depth} = 0; i${depth} < 2; i${depth}++) ${inner([...jumps, "break;", "continue;"])}`,
      () => `switch (${value()} & 1) { case 0: ${inner()} ${dice.pick(["", "break;"])} default: ${inner()} }`,
    ];
    return dice.pick(depth < 3 ? [...simple, ...nested] : simple)();
  };
  const body = (callees) =>
    `{\n${LOCALS}\n${block(0, callees, ["return;"])}\n${block(0, callees, ["return;"])}\ndata[next++] = ${sum()};\n}`;
  return `RWStructuredBuffer<int> data;
static int counter = 5, next = 4;
struct S { int x; int2 inner; int list[2]; };
void leaf(inout int a, int unused) ${body([])}
void middle(inout int a, int unused) ${body(["leaf"])}
void top(int a) ${body(["leaf", "middle"])}
[numthreads(1, 1, 1)] void main() { top(data[0]); }`;
}

const isPartOf = (shown, truth) =>
  Array.isArray(shown) ? shown.every((part, i) => isPartOf(part, truth?.[i])) : shown === undefined || shown === truth;

const seeds = Array.from({ length: Number(process.env.RANDOM_COUNT ?? 12) }, (_, i) => i + 1);

test.each(seeds)("program %i", (seed) => {
  const source = randomProgram(new Dice(seed));
  const [plain, optimized] = ["legal", "speed"].map((optimization) => {
    const { spirv } = compileOk(source, { optimization, debug: { lines: true, nonSemantic: true } });
    return new Debugger(spirv, [seed - 6, 0, 4, 9 - seed]).watchBuffer();
  });
  expect(
    optimized.map(({ stack }) => stack),
    source,
  ).toEqual(plain.map(({ stack }) => stack));
  for (const [i, { locals, line }] of optimized.entries()) {
    const truth = { ...plain[i].globals, ...plain[i].locals };
    const wrong = Object.keys(locals).filter((name) => !isPartOf(locals[name], truth[name]));
    expect(wrong, `at line ${line}, ${JSON.stringify([locals, truth])} in\n${source}`).toEqual([]);
  }
});
