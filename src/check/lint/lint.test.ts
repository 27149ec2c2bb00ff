import { describe, expect, test } from "vitest";
import { pinMessages } from "../../../test/support/index.js";
import { compile } from "../../api/index.js";
import * as messages from "./messages.js";

const pixel = (body, before = "") =>
  `Texture2D t; SamplerState s; float u; ${before}
  float4 main(float2 uv : UV, nointerpolation float flat : FLAT) : SV_Target { ${body} }`;

const compute = (body, before = "") =>
  `RWStructuredBuffer<uint> data; groupshared uint total; ${before}
  [numthreads(64, 1, 1)] void main(uint id : SV_DispatchThreadID, uint group : SV_GroupID) { ${body} }`;

const SYNC = "GroupMemoryBarrierWithGroupSync();";

function codesOf(source, options = {}) {
  const { ok, diagnostics } = compile(source, options);
  expect(ok).toBe(true);
  return diagnostics.map(({ code }) => code);
}

pinMessages(messages, {
  uninitialized: [pixel("float4 c; c.x = 1; return c.y;"), "'c.y' is read before it is given a value"],
  selfInitialization: [
    pixel("float x = 1; { float x = x * 2; return x; }"),
    "'x' is used in its own initializer, where it means the outer 'x'; rename one of them",
  ],
  unwrittenOutput: [
    "struct O { float4 p : SV_Position; float2 uv : UV; }; O main() { O o; o.p = 1; return o; }",
    "the output 'o.uv' is never given a value",
  ],
  assignedCondition: [
    pixel("float a = u; if (a = 0) return 0; return a;"),
    "this condition assigns; write '==' to compare, or put it in more parentheses",
  ],
  unusedValue: [pixel("normalize(uv); return uv.x;"), "this value is computed and then not used"],
  droppedByComma: [
    pixel("float3 c = (1, .5, .25); return c.x;"),
    "the comma drops this value; a vector needs its type, as in 'float3(x, y, z)'",
  ],
  emptyBody: [
    pixel("if (u > 0); return 1;"),
    "this ';' is the whole body of the 'if', which does not control what follows",
  ],
  comparisonFirst: [pixel("uint f = u; return f & 1 == 0;"), "'==' is evaluated before '&'; add parentheses"],
  changedLiteral: [pixel("int n = 0.5; return n;"), "0.5 becomes 0 as 'int'"],
  integerDivision: [pixel("return u * (1 / 2);"), "'1 / 2' divides integers and gives 0; write '1.0' for a fraction"],
  integerOverload: [
    pixel("return least(u, 1);", "int least(int a, int b) { return a; } float least(float a, float b) { return a; }"),
    "this calls 'least(int, int)', which drops a fraction; cast the arguments for 'least(float, float)'",
  ],
  divergentBarrier: [
    compute(`if (id > 9) return; ${SYNC}`),
    "'GroupMemoryBarrierWithGroupSync' waits for the whole group, but only some threads may reach it",
  ],
  divergentDerivative: [
    pixel("if (uv.x > 0) return ddx(uv.y * uv.y); return 0;"),
    "'ddx' compares neighbouring pixels, but some of them may not have computed this value",
  ],
});

describe("warns of", () => {
  test.each([
    ["uninitialized", pixel("float4 c; c += uv.x; return c;")],
    ["uninitialized", pixel("float x = x * 2; return x;")],
    ["uninitialized", pixel("float sum; for (int i = 0; i < 4; i++) if (u > i) sum += u; return sum;")],
    ["uninitialized", pixel("S v; v.a = 1; return v.b;", "struct S { float a, b; };")],
    ["unwritten-output", pixel("float a, b; f(a, b); return a;", "void f(out float a, out float b) { a = 1; }")],
    ["unused-value", pixel("uv.x == 1; return 1;")],
    ["literal-conversion", pixel("return f(-1.5);", "int f(int n) { return n; }")],
    ["integer-division", pixel("return pow(u, 1 / 3);")],
    ["integer-division", pixel("return THIRD;", "static const float THIRD = 1 / 3;")],
    ["barrier-in-divergent-flow", compute("uint i = id * 2; if (i < 8) wait();", `void wait() { ${SYNC} }`)],
    ["barrier-in-divergent-flow", compute("step(id);", `void step(uint i) { for (; i < 9; i++) ${SYNC} }`)],
    ["derivative-in-divergent-flow", pixel("while (t.Sample(s, uv).x > 0) uv += 0.1; return uv.x;")],
  ])("%s: %#", (code, source) => expect(codesOf(source)).toEqual([code]));
});

describe("says nothing of", () => {
  test.each([
    ["a write on some path", pixel("float x; if (u > 0) x = 1; return x;")],
    [
      "a float for the only overload that fits",
      pixel("return f(u);", "int f(int a) { return a; } void f(float a, float b) {}"),
    ],
    [
      "a write by an earlier iteration",
      pixel("float a = 0, b; for (int i = 0; i < 4; i++) { if (i) a += b; b = i; } return a;"),
    ],
    [
      "writes by built-ins",
      pixel("float a, b; uint w, h; sincos(u, a, b); t.GetDimensions(w, h); return a + b + w + h;"),
    ],
    ["a vector that is written in parts", pixel("float4 c; c.xy = uv; c.zw = c.yx; return c;")],
    [
      "a struct that its method fills",
      pixel("S v; v.init(); return v.a;", "struct S { float a; void init() { a = 1; } };"),
    ],
    ["an assignment in more parentheses", pixel("float a; if ((a = u)) return a; return 0;")],
    ["a macro that expands to nothing", pixel("if (u > 0) LOG(u); return 1;", "\n#define LOG(x)\n")],
    ["comparisons that are joined", pixel("uint f = u; return (uv.x < 1 & uv.y < 1) + (f & (u == 0));")],
    ["commas between effects", pixel("int i, j; for (i = 0, j = 4; i < j; i++, j--) {} return i;")],
    ["casts and whole numbers", pixel("int n = (int)0.5, m = 2.0, half = 7 / 2; return n + m + half + u * (5 / 2);")],
    ["a barrier that whole groups skip", compute(`if (group > 3 || id / 64 > 5 || total > 0) return; ${SYNC}`)],
    ["a barrier after threads have met again", compute(`for (uint i = id; i < 9; i++) if (data[i]) break; ${SYNC}`)],
    [
      "a barrier after a function returns early",
      compute(`f(id); ${SYNC}`, "void f(uint i) { if (i) return; data[0] = 1; }"),
    ],
    ["a derivative of what all pixels have", pixel("float y = uv.y * 2; if (uv.x > 0) return ddx(y); return 0;")],
    ["a derivative under a flat condition", pixel("if (flat > u) return ddx(uv.y * 2); return 0;")],
  ])("%s", (_, source) => expect(codesOf(source)).toEqual([]));
});

test.each(["dxc", "glslang"])("they are off in the dialect of %s", (dialect) => {
  expect(codesOf(pixel("float4 c; return c;"), { dialect, warnings: "error" })).toEqual([]);
});
