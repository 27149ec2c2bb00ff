// The IR before and after each step of the optimizer. Each text in steps/ starts with its source, and then has the IR
// after every step that changed it. `npx vitest run -u` writes them anew; read the difference before you commit it.
import { expect, test } from "vitest";
import { irSteps, kernel } from "../../test/support/ir.js";

const CASES = {
  // docs/architecture.md explains this one.
  example: `float scale(float x, bool twice) { if (twice) x *= 2; return x; }
float main(float a : A, float b : B) : SV_Target {
  float unused = sin(a);
  return scale(a, true) + scale(b, a > 0);
}`,
  "loop-phis": kernel("int sum = 0, k = 3; for (int i = 0; i < I[0]; i++) { sum += k + k; k = 3; } I[1] = sum;"),
  unrolling: kernel("float a[2]; [unroll] for (int i = 0; i < 2; i++) a[i] = F[i]; F[2] = a[0] * a[1];"),
  "array-in-memory": kernel("float a[2] = { 1, 2 }; a[I[0]] = 5; F[0] = a[1];"),
  "store-forwarding": kernel("F[0] = 1; F[0] = 2; F[1] = F[0] * 3;"),
  vectorizing: kernel("float4 a = V[1], b = V[2]; V[0] = float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);"),
  "repair-exits": kernel(
    "I[0] = find();",
    "int find() { for (int i = 0; i < 9; i++) if (F[i] > 0) return i; return -1; }",
  ),
  "repair-handles": kernel(
    "Buffer<float> b = A; for (int i = 0; i < I[0]; i++) b = B; F[0] = b[0];",
    "Buffer<float> A, B;",
  ),
  "repair-copies": kernel(
    "To[0] = from;",
    "struct S { float a[2]; }; cbuffer C { S from; }; RWStructuredBuffer<S> To;",
  ),
};

test.each(Object.entries(CASES))("%s", async (name, source) => {
  const steps = irSteps(source, { dialect: "dxc" });
  const changes = steps.filter(([, text], i) => text !== steps[i - 1]?.[1]);
  const texts = changes.map(([step, text]) => `== after ${step}\n${text}\n`);
  await expect([`${source}\n`, ...texts].join("\n")).toMatchFileSnapshot(`steps/${name}.txt`);
});
