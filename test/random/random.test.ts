// RANDOM_FIRST and RANDOM_COUNT choose the seeds of a longer run.
import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { gpuTest, runCompute } from "../support/index.js";
import { times } from "./dice.js";
import { RandomProgram } from "./program.js";

const FIRST = Number(process.env.RANDOM_FIRST ?? 0);
const COUNT = Number(process.env.RANDOM_COUNT ?? 100);

/** Why the program fails, or undefined. */
function faultOf(program, options) {
  try {
    const [actual, expected] = [runCompute(program.source(), program.buffers(), options), program.expected()];
    return isDeepStrictEqual(actual, expected) ? undefined : JSON.stringify({ actual, expected });
  } catch (thrown) {
    return thrown.actual || thrown.message;
  }
}

gpuTest.each(times(COUNT, (i) => FIRST + i))("random program %i computes what its generator does", (seed) => {
  const program = new RandomProgram(seed);
  for (const optimization of ["speed", "legal"]) {
    const options = {
      optimization,
      dialect: seed % 2 ? "glslang" : "dxc",
      target: seed % 3 ? "vulkan1.0" : "vulkan1.3",
    };
    if (!faultOf(program, options)) continue;
    program.reduce(() => faultOf(program, options));
    expect.fail(`${JSON.stringify(options)}\n${faultOf(program, options)}\n${program.source()}`);
  }
});
