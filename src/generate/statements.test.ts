import { expect, test } from "vitest";
import { disassemble } from "../../test/support/index.js";
import { testValues } from "../../test/support/values.js";

testValues(
  "cases fall through, and continue leaves a switch for its loop",
  {
    body: `for (int i = n(0); i < 5; i++) {
      int r = 0;
      switch (i) { case 0: r += 1; default: r += 10; case 1: r += 100; break; case 2: continue; case 3: r = 7; }
      put(r);
    }`,
  },
  [111, 100, 7, 110],
);

testValues(
  "code after a jump does not run",
  {
    declarations: "int f(int x) { do { if (x > 0) return 1; else break; put(9); } while (true); return 2; put(9); }",
    body: "put(f(n(1))); put(f(n(0))); int i = n(0); do { i++; continue; put(9); } while (i < 3); put(i);",
  },
  [1, 2, 3],
);

testValues(
  "&&, || and ?: evaluate only what they need",
  { body: "int i = 0; n(0) && i++; n(1) || i++; put(i); put(n(0) ? i++ : i--); put(i);" },
  [0, 0, -1],
);

testValues(
  "before HLSL 2021 they evaluate everything",
  { body: "int i = 0; n(0) && i++; n(0) ? i++ : i++; put(i);", options: { rules: { language: { year: 2018 } } } },
  [3],
);

testValues(
  "statics are initialised in order, and to zero if not at all",
  { declarations: "static int a = n(2), b = a * 3, c;", body: "put(b); put(c);" },
  [6, 0],
);

test.each([
  [{}, "OpKill"],
  [{ target: "vulkan1.3" }, "OpDemoteToHelperInvocation"],
  [{ extensions: ["SPV_EXT_demote_to_helper_invocation"] }, "OpDemoteToHelperInvocation"],
  [{ target: "vulkan1.3", rules: { code: { discardTerminates: true } } }, "OpTerminateInvocation"],
])("discard with %j is %s", (options, op) => {
  expect(disassemble("float4 main(float x : X) : SV_Target { if (x < 0) discard; return x; }", options)).toContain(op);
});
