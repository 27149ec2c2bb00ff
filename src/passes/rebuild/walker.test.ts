import { describe, expect, test } from "vitest";
import { compileOk, errorsOf, gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr, workIn } from "../../../test/support/ir.js";

const work = (body, declarations = "", options = {}) => workIn(optimizedIr(kernel(body, declarations), options));
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

describe("branches", () => {
  test("known conditions are pruned", () => {
    expect(work("int k = 2; if (k > 2) F[0] = 1; switch (k) { case 1: F[1] = 1; case 2: F[2] = 1; }")).toEqual([
      "Store",
    ]);
  });

  test("a function that is not inlined goes with its last call", () => {
    expect(work("int k = 2; if (k > 2) f();", "[noinline] void f() { F[0] = F[1] * F[2]; }")).toEqual([]);
  });

  test("a cheap branch is a selection, unless the source asks for a branch", () => {
    expect(work("float x = F[1]; if (x > 0) x *= 3; F[0] = x;")).toEqual([
      "FOrdGreaterThan",
      "FMul",
      "Select",
      "Store",
    ]);
    expect(work("float x = F[1]; [branch] if (x > 0) x *= 3; F[0] = x;")).toContain("If");
  });

  test("a guarded load stays guarded", () => {
    expect(work("int i = I[0]; F[0] = i < 4 ? In[i] : 0;", "StructuredBuffer<float> In;")).toContain("If");
  });

  gpuTest("values fall through a switch", () => {
    const source = kernel(`for (int i = 0; i < 5; i++) {
      int a = 1, b = 0;
      switch (I[i]) { case 0: a = 2; case 1: b += a; case 2: b += 10; break; case 3: continue; default: b = -1; }
      I[i] = a * 100 + b;
    }`);
    expect(runCompute(source, { I: Int32Array.of(0, 1, 2, 3, 4) }).I).toEqual([212, 111, 110, 3, 99]);
  });
});

describe("loops", () => {
  test("[unroll] unrolls, but not when size is asked for", () => {
    const body = "[unroll] for (int i = 0; i < 9; i++) F[i] = i;";
    expect(work(body)).toEqual(Array(9).fill("Store"));
    expect(work(body, "", { optimization: "size" })).toContain("Loop");
  });

  test.each(["I[0]", "1000000000"])("[unroll] up to %s stays one loop", (bound) => {
    const found = work(`[unroll] for (int i = 0; i < ${bound}; i++) F[i] += 1;`);
    expect(found).toEqual(["Loop", "SLessThan", "ExitUnless", "FAdd", "Store", "Continue", "IAdd", "Repeat"]);
  });

  test("a loop whose results are unused goes, and so does one that never repeats", () => {
    expect(work("float x = 0; for (int i = 0; i < I[0]; i++) x += F[i];")).toEqual([]);
    expect(work("do { F[0] = 1; } while (false); while (true) { F[1] = 2; break; }")).toEqual(["Store", "Store"]);
  });

  test("a member that a loop leaves alone is still a constant", () => {
    const body = "S s = { 2, 0 }; for (int i = 0; i < I[0]; i++) add(s); F[0] = s.sum;";
    const declarations = "struct S { float k, sum; }; void add(inout S s) { s.sum += s.k * s.k; }";
    expect(optimizedIr(kernel(body, declarations))).toMatch(/FAdd %\d+, 4/);
  });

  gpuTest("variables swap places round a loop", () => {
    const source = kernel("int a = 1, b = 2, n = 0; do { int t = a; a = b; b = t + b; } while (++n < I[0]); I[0] = a;");
    expect(runCompute(source, { I: Int32Array.of(4) }).I).toEqual([8]);
  });

  test("a call that discards may stand in a loop's step", () => {
    optimizedIr(`int step1(int i, float x) { clip(x - i); return i + 1; }
      float main(float x : X) : SV_Target { float s = 0; for (int i = 0; i < x; i = step1(i, x)) s += i; return s; }`);
  });
});

describe("calls", () => {
  gpuTest("[noinline] is kept, and sees the caller's statics", () => {
    const source = kernel(
      "float2 v = F[0]; count = 1; bump(v.y); bump(v.y); F[0] = v.y + count;",
      "static int count; [noinline] void bump(inout float x) { x *= 2; count++; }",
    );
    expect(optimizedIr(source).match(/FunctionCall/g)).toHaveLength(2);
    expect(runCompute(source, { F: Float32Array.of(5) }).F).toEqual([23]);
  });

  test("a long chain of calls needs no stack", () => {
    const chain = lines(1900, (i) => `float f${i + 1}(float x) { return f${i}(x * x) + x; }`);
    compileOk(kernel("F[0] = f1900(F[1]);", `float f0(float x) { return x; }\n${chain}`));
  });

  test("inlining past the limit is refused", () => {
    const tree = lines(40, (i) => `float f${i + 1}(float x) { return f${i}(f${i}(x)); }`);
    const [error] = errorsOf(kernel("F[0] = f40(F[1]);", `float f0(float x) { return x * x; }\n${tree}`));
    expect(error.message).toContain("instructions after inlining");
  });
});

test("code that is only made legal keeps what is unused", () => {
  expect(work("float x = sin(F[1]);", "", { optimization: "legal" })).toEqual(["FunctionCall", "Sin", "Store"]);
  expect(work("float x = sin(F[1]);")).toEqual([]);
  expect(work("bool b = false; if (b) F[0] = sin(F[1]);", "", { optimization: "legal" })).toContain("Sin");
  expect(work("Buffer<float> t; bool b = false; if (b) F[0] = t[0];", "", { optimization: "legal" })).not.toContain(
    "ImageFetch",
  );
});

describe("variables", () => {
  gpuTest("a struct that is written in parts is whole again on every path", () => {
    const source = kernel(
      `S s = { 1, { 2, 3 } }; I[1] = sum(s);
      [branch] if (I[0] > 0) { s.inner.b = 20; I[2] = sum(s); } else I[2] = sum(s);
      for (int i = 0; i < I[0]; i++) { I[3 + i] = sum(s); s.inner.a++; }
      I[5] = sum(s);`,
      "struct T { int a, b; }; struct S { int n; T inner; }; int sum(S s) { return s.n + s.inner.a + s.inner.b; }",
    );
    expect(runCompute(source, { I: Int32Array.of(2, 0, 0, 0, 0, 0) }).I).toEqual([2, 6, 23, 23, 24, 25]);
  });

  gpuTest("a long chain of arrays that index each other ends up in memory", () => {
    const source = kernel(`${lines(21, (i) => `int a${i}[2] = { 0, 0 };`)}
      ${lines(20, (i) => `a${i}[a${i + 1}[0]] = 1;`)} a20[I[0]] = 7; I[0] = a0[1]; I[1] = a19[0]; I[2] = a20[1];`);
    expect(runCompute(source, { I: Int32Array.of(1, 0, 0) }).I).toEqual([0, 1, 7]);
  });
});

test.each([
  ["unrolled", (loop) => `[unroll] for (int p = 0; p < 4096; p++) ${loop("p")}`],
  ["written out", (loop) => lines(1000, loop)],
])("many loops that write a large array, %s, do not each get a phi for every element", (_, repeat) => {
  const loops = repeat((p) => `for (int k = 0; k < I[0]; k++) sum[${p} & 511] += F[k];`);
  const { spirv } = compileOk(kernel(`float sum[512] = (float[512])0; ${loops} F[0] = sum[I[1]];`));
  expect(spirv.length).toBeLessThan(200_000);
});
