// RANDOM_FIRST and RANDOM_COUNT choose the seeds of a longer run.

import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { runWgsl } from "../support/dawn.js";
import { gpuTest, runCompute } from "../support/index.js";
import { irSteps } from "../support/ir.js";
import { times } from "./dice.js";
import { RandomProgram } from "./program.js";

const FIRST = Number(process.env.RANDOM_FIRST ?? 0);
const COUNT = Number(process.env.RANDOM_COUNT ?? 100);
const VARIANTS = [
  [runCompute, "speed"],
  [runCompute, "legal"],
  [runWgsl, "speed"],
];

/** Why the program fails, or undefined. */
async function faultOf(program, run, options) {
  try {
    const { In, Out, Scratch } = await run(program.source(), program.buffers(), options);
    const [actual, expected] = [{ In, Out, Scratch }, program.expected()];
    // This verifies the IR after every round.
    if (run === runCompute) irSteps(program.source(), options);
    return isDeepStrictEqual(actual, expected) ? undefined : JSON.stringify({ actual, expected });
  } catch (thrown) {
    return thrown.actual || thrown.message;
  }
}

gpuTest.each(times(COUNT, (i) => FIRST + i))("random program %i computes what its generator does", async (seed) => {
  const dialect = ["direct3d", "dxc", "direct3d", "glslang"][seed % 4];
  const program = new RandomProgram(seed, dialect === "direct3d");
  for (const [run, optimization] of VARIANTS) {
    const options = {
      optimization,
      dialect,
      target: seed % 3 ? "vulkan1.0" : "vulkan1.3",
    };
    const fault = () => faultOf(program, run, options);
    if (!(await fault())) continue;
    await program.reduce(fault);
    expect.fail(`${run.name} ${JSON.stringify(options)}\n${await fault()}\n${program.source()}`);
  }
});
