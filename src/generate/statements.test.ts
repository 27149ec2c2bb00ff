import { expect, test } from "vitest";
import { disassemble } from "../../test/support/index.js";
import { valuesTest } from "../../test/support/values.js";

valuesTest("cases fall through, and continue leaves a switch for its loop", {
  body: `int r[5] = (int[5])0;
    for (int i = In[0]; i < 5; i++) {
      switch (i) { case 0: r[i] += 1; default: r[i] += 10;
        case 1: r[i] += 100; break; case 2: continue; case 3: r[i] = 7; }
      r[i] *= 2;
    }`,
  values: { "r[0]": 222, "r[1]": 200, "r[2]": 0, "r[3]": 14, "r[4]": 220 },
});

valuesTest("code after a jump does not run", {
  declarations: "int f(int x) { do { if (x > 0) return 1; else break; x = 9; } while (true); return 2 + x; return 3; }",
  body: "int i = In[0]; do { i++; continue; i = 9; } while (i < 3);",
  values: { "f(In[1])": 1, "f(In[0])": 2, i: 3 },
});

valuesTest("&&, || and ?: evaluate only what they need", {
  body: "int i = 0; In[0] && i++; In[1] || i++;",
  values: { "In[0] ? i++ : i--": 0, i: -1 },
});

valuesTest("before HLSL 2021 they evaluate everything", {
  body: "int i = 0; In[0] && i++; In[0] ? i++ : i++;",
  rules: { language: { year: 2018 } },
  values: { i: 3 },
});

valuesTest("statics are initialised in order, and to zero if not at all", {
  declarations: "static int a = In[2], b = a * 3, c;",
  values: { b: 6, c: 0 },
});

test.each([
  [{}, "OpKill"],
  [{ target: "vulkan1.3" }, "OpDemoteToHelperInvocation"],
  [{ extensions: ["SPV_EXT_demote_to_helper_invocation"] }, "OpDemoteToHelperInvocation"],
  [{ target: "vulkan1.3", rules: { code: { discardTerminates: true } } }, "OpTerminateInvocation"],
])("discard with %j is %s", (options, op) => {
  expect(disassemble("float4 main(float x : X) : SV_Target { if (x < 0) discard; return x; }", options)).toContain(op);
});
