import { expect, test } from "vitest";
import { compileOk, gpuTest, runCompute } from "../../../test/support/index.js";

const compute = (globals, body) => `${globals}\n[numthreads(1, 1, 1)] void main() { ${body} }`;
const ints = (...values) => new Int32Array(values);

gpuTest("Append writes at the count, and Consume reads below it", () => {
  const source = compute(
    "ConsumeStructuredBuffer<int> from; AppendStructuredBuffer<int> to;",
    "to.Append(from.Consume()); to.Append(from.Consume());",
  );
  const buffers = { from: ints(5, 6, 7), "from@count": ints(3), to: ints(0, 0, 0), "to@count": ints(1) };
  expect(runCompute(source, buffers)).toMatchObject({ to: [0, 7, 6], "from@count": [1], "to@count": [3] });
});

gpuTest("a counter follows its buffer through structs, parameters and results", () => {
  const source = compute(
    `RWStructuredBuffer<int> a, b;
    struct Holder { RWStructuredBuffer<int> held; uint next() { return held.IncrementCounter(); } };
    RWStructuredBuffer<int> pass(RWStructuredBuffer<int> buffer) { return buffer; }`,
    "Holder h; h.held = pass(b); a[0] = h.next(); h.held = a; b[0] = h.held.DecrementCounter();",
  );
  const buffers = { a: ints(0), "a@count": ints(10), b: ints(0), "b@count": ints(20) };
  expect(runCompute(source, buffers)).toEqual({ a: [20], "a@count": [9], b: [9], "b@count": [21] });
});

test("only a buffer that is counted has a counter", () => {
  const source = compute("RWStructuredBuffer<int> plain, counted[2];", "plain[0] = counted[1].IncrementCounter();");
  const names = compileOk(source).reflection.resources.map(({ name }) => name);
  expect(names.sort()).toEqual(["counted", "counted@count", "plain"]);
});

gpuTest("GetDimensions gives the count and the stride", () => {
  const source = compute(
    "RWStructuredBuffer<int2> b;",
    "uint count; float stride; b.GetDimensions(count, stride); b[0] = int2(count, stride);",
  );
  expect(runCompute(source, { b: new Int32Array(6) }).b.slice(0, 2)).toEqual([3, 8]);
});
