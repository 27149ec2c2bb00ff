import { expect } from "vitest";
import { gpuTest, pinMessages, runCompute } from "../../../test/support/index.js";
import { messages } from "./messages.js";

const bumping = (body) => `
  RWStructuredBuffer<uint> Counts;
  void bump(inout uint count) { InterlockedAdd(count, 2); }
  [numthreads(8, 1, 1)] void main() { ${body} }`;

pinMessages(messages, {
  privateAtomic: [
    bumping("uint own = 0; bump(own);"),
    "this atomic operation changes a parameter whose argument is neither groupshared nor in a buffer",
  ],
  matrixAtomic: [
    "RWStructuredBuffer<int2x2> m; [numthreads(1, 1, 1)] void main() { InterlockedAdd(m[0][0][1], 1); }",
    "an atomic operation on a matrix in a buffer needs it to be 'row_major'",
  ],
});

gpuTest("an atomic reaches memory through an inout parameter", () => {
  expect(runCompute(bumping("bump(Counts[1]);"), { Counts: new Uint32Array(2) }).Counts).toEqual([0, 16]);
});
