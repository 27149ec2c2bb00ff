import { expect, test } from "vitest";
import { compileOk, errorsOf, pinMessages } from "../../test/support/index.js";
import * as messages from "./stage-messages.js";

const vertex = (isPixel) => `
  float fade(float a, bool isPixel) {
    if (isPixel) { clip(a); return fwidth(a); }
    return a;
  }
  float4 main(float a : A) : SV_Position { return fade(a, ${isPixel}); }`;

pinMessages(messages, {
  discardStage: [vertex(true), "vertex shaders have no pixel to discard"],
  derivativeStage: [vertex(true), "vertex shaders have no derivatives"],
  meshCounts: [
    `struct V { float4 p : SV_Position; };
    [outputtopology("triangle")] [numthreads(1, 1, 1)]
    void main(out vertices V v[3], out indices uint3 i[1]) { SetMeshOutputCounts(3, 2); }`,
    "a count is larger than the mesh shader's array of vertices or of primitives",
    { target: "vulkan1.3" },
  ],
  meshOutputRead: [
    `[numthreads(1, 1, 1)] [outputtopology("line")]
    void main(out indices uint2 lines[2]) { SetMeshOutputCounts(0, 2); lines[0] = lines[1]; }`,
    "the outputs of a mesh shader can be written, but not read",
    { target: "vulkan1.2" },
  ],
  derivativeGroups: [
    "RWBuffer<float> b; [numthreads(3, 1, 1)] void main() { b[0] = ddx(b[1]); }",
    "derivatives need [numthreads] with an even x and y, or with a multiple of 4 threads",
  ],
});

test("pixel operations may stay in a branch that is never taken", () => {
  expect(compileOk(vertex(false)).stage).toBe("vertex");
});

test("the error names the operation's line", () => {
  expect(errorsOf(vertex(true)).map(({ line }) => line)).toEqual([3, 3]);
});
