import { expect, test } from "vitest";
import { compileOk, errorsOf } from "../../../test/support/index.js";
import { valuesTest } from "../../../test/support/values.js";

const shader = (body) => `float f(int i) { ${body} } float main(int i : I) : SV_Target { return f(i); }`;

const ALWAYS_RETURN = [
  ["switch (i) { case 0: return 1; break; default: return 2; break; }", 2],
  ["switch (i) { case 5: { return 1; } break; default: if (i > 1) return 2; else return 3; break; }", 1],
  ["switch (i) { case 5: i++; default: return i; i++; }", 6],
  ["while (true) { if (i++ > 6) return i; if (false) break; }", 8],
  ["do { return 1; continue; } while (i > 0);", 1],
  ["for (;;) { switch (i++) { case 5: continue; default: break; } return i; break; }", 7],
  ["switch (1) { case 0: break; case 1: i++; case 2: return i; case 3: break; }", 6],
  ["switch (7u) { case 0: break; default: return 2; }", 2],
  ["switch (7u) { case 7: return 3; default: break; }", 3],
  ["if (i > 9 || true) return 1;", 1],
  ["if (i > 0 && false) {} else return 1;", 1],
  ["if (!(i > 0 && false) && (i > 9 || 1)) return 1;", 1],
  ["while (i > 0 || true) if (i++ > 6) return i;", 8],
];

test.each(ALWAYS_RETURN)("%s needs no further return", (body) => {
  for (const year of [2018, 2021]) expect(compileOk(shader(body), { rules: { language: { year } } }).ok).toBe(true);
});

valuesTest("functions that return on every path that can be taken give their values", {
  declarations: ALWAYS_RETURN.map(([body], n) => `float f${n}(int i) { ${body} }`).join("\n"),
  values: Object.fromEntries(ALWAYS_RETURN.map(([, value], n) => [`f${n}(In[5])`, value])),
});

test.each([
  "switch (i) { case 0: break; default: return 2; }",
  "switch (i) { case 0: return 1; case 1: return 2; }",
  "switch (i) { default: return 1; case 1: i++; }",
  "switch (i) { default: if (i > 1) break; return 1; }",
  "switch (3) { case 0: return 1; }",
  "switch (0) { case 0: break; default: return 1; }",
  "do { switch (i) { case 0: continue; } return 1; } while (i > 0);",
  "while (true) { if (i > 0) break; return 1; }",
  "if (i > 0 && true) return 1;",
  "if (i > 0 || false) return 1;",
  "if (!(i > 0 || true)) return 1;",
])("%s lacks a return", (body) => {
  for (const year of [2018, 2021])
    expect(errorsOf(shader(body), { rules: { language: { year } } })).toMatchObject([{ code: "missing-return" }]);
});
