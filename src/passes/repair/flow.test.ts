// Random tangles of jumps, written in what HLSL and JavaScript share, so that JavaScript gives the right answer.
import { expect } from "vitest";
import { Dice, times } from "../../../test/random/dice.js";
import { gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr } from "../../../test/support/ir.js";

const SEEDS = Number(process.env.SEEDS ?? 12);
/** In both, one switch is left for two different places. */
const SEEDS_THAT_FAILED = [165, 248];
const CALLS = 12;

class Tangle {
  counters = 0;

  constructor(seed) {
    this.dice = new Dice(seed);
  }

  value(callee) {
    const { dice } = this;
    const choices = ["x", "y", "x + y", "p[x & 3]", `${dice.below(5)}`, "y * 3 + 1"];
    return `(${callee && dice.chance(10) ? `${callee}(y, x)` : dice.pick(choices)})`;
  }

  block(depth, jumps, callee) {
    const body = times(1 + this.dice.below(3), () => this.statement(depth, jumps, callee));
    const end = this.dice.chance(30) ? this.dice.pick([...jumps, `return ${this.value(callee)} + p[0]`]) : "";
    return `{ ${body.join(" ")} ${end}; }`;
  }

  statement(depth, jumps, callee) {
    const { dice } = this;
    const value = () => this.value(callee);
    const test = () => `(${value()} & 3) ${dice.pick(["<", "==", ">"])} ${dice.below(3)}`;
    const inner = (more = []) => this.block(depth - 1, [...jumps, ...more], callee);
    const [i, bound] = [`i${this.counters++}`, dice.pick(["1", "3", "(y & 3)"])];
    const hint = dice.chance(50) ? "[unroll] " : "";
    const step = () => (callee && dice.chance(20) ? `1 + (${callee}(x, y) & 1)` : 1);
    const arm = (label) => `${label}: ${inner(["break", "break"])}`;
    const loopBody = () => `{ y = (y + ${i}) & 255; ${inner(["break", "continue"])} }`;
    const makers = [
      () => `${dice.pick(["x", "y"])} = (${value()} + ${value()}) & 255;`,
      () => `p = ${dice.pick(["A", "B", "x > y ? A : p"])};`,
      () => `if (${test()}) ${inner()}`,
      () => `if (${test()} ${dice.pick(["&&", "||"])} ${test()}) ${inner()} else ${inner()}`,
      () => `${hint}for (int ${i} = 0; ${i} < 3 && ${i} < ${bound}; ${i} += ${step()}) ${loopBody()}`,
      () => `int ${i} = 0; ${hint}do ${loopBody()} while (++${i} < ${bound});`,
      () => `switch (${value()} & 3) { ${["case 2", "default", "case 0"].map(arm).join(" ")} }`,
    ];
    return dice.pick(depth > 0 ? makers : makers.slice(0, 2))();
  }

  function(name, depth, callee) {
    return `int ${name}(int x, int y) { Buffer p = A; ${this.block(depth, [], callee)} return x * 256 + y + p[1]; }`;
  }
}

gpuTest.each([...times(SEEDS, (seed) => seed), ...SEEDS_THAT_FAILED])("seed %i", (seed) => {
  const tangle = new Tangle(seed);
  const text = `${tangle.function("inner", 1, "")}\n${tangle.function("outer", 3, "inner")}`;
  const script = text
    .replace(/int (\w+)\(int x, int y\)/g, "function $1(x, y)")
    .replace(/\b(int|Buffer) /g, "var ")
    .replaceAll("[unroll]", "");
  const [A, B] = [Int32Array.of(1, 2, 3, 4), Int32Array.of(50, 61, 72, 83)];
  const outer = new Function("A", "B", `${script}; return outer;`)(A, B);
  const source = kernel(
    `for (int i = 0; i < ${CALLS}; i++) I[i] = outer(I[i], i / 3);`,
    `StructuredBuffer<int> A, B; ${text.replaceAll("Buffer", "StructuredBuffer<int>")}`,
  );
  const options = { optimization: seed % 4 === 3 ? "legal" : "speed" };
  optimizedIr(source, options);
  const { I } = runCompute(source, { A, B, I: Int32Array.from(times(CALLS, (i) => i)) }, options);
  expect(I).toEqual(times(CALLS, (i) => outer(i, Math.floor(i / 3))));
});
