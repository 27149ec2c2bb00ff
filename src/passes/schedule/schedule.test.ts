import { describe, expect, test } from "vitest";
import { kernel, optimizedIr, workIn } from "../../../test/support/ir.js";

const work = (body, options = {}) => workIn(optimizedIr(kernel(body, "float U;"), options)).join(" ");
const pixelWork = (body) =>
  workIn(
    optimizedIr(`Texture2D T; SamplerState S; float U;
      float4 main(float4 p : P) : SV_Target { ${body} }`),
  ).join(" ");

describe("sinking", () => {
  test("work goes into the branch that uses it", () => {
    expect(work("float x = sin(F[1]); if (I[0]) F[0] = x;")).toBe("INotEqual If Sin Store Exit Exit");
    expect(work("float x = sin(F[1]); if (I[0]) F[0] = x;", { optimization: "size" })).toMatch(/^Sin/);
  });

  test("and past an early exit", () => {
    expect(
      work(
        "float x = sin(F[1]); for (int i = 0; i < 9; i++) { float y = cos(F[i]); if (I[i]) continue; F[i] = y; } F[9] = x;",
      ),
    ).toMatch(/If .*Cos Store/);
  });

  test("but not into a loop", () => {
    expect(work("float x = sin(F[1]); for (int i = 0; i < I[0]; i++) F[i] = x;")).toMatch(/^Sin Loop/);
  });

  test("a load stays before a write that may change it", () => {
    const text = optimizedIr(kernel("float x = F[1]; V[0] = 0; if (I[0]) F[0] = x;"));
    expect(text).toMatch(/@F, 0, 1\n.*Load.*\n.*@V.*\n.*Store/);
  });

  test("what takes derivatives goes only where its whole quad goes", () => {
    const sample = "float4 c = T.Sample(S, p.xy), r = 0;";
    expect(pixelWork(`${sample} [branch] if (U > 0) r = c; return r;`)).toMatch(/If .*ImageSampleImplicitLod/);
    expect(pixelWork(`${sample} [branch] if (p.z > 0) r = c; return r;`)).toMatch(/ImageSampleImplicitLod.* If/);
    expect(pixelWork(`${sample} if (p.z > 0) discard; [branch] if (U > 0) r = c; return r;`)).toMatch(
      /ImplicitLod.* If.* If/,
    );
    expect(pixelWork("float4 d = ddx(p), r = 0; [branch] if (p.z > 0) r = d; return r;")).toMatch(/DPdx.* If/);
  });

  test("a texel is fetched before a varying branch, beside the fetch that decides it", () => {
    const fetch = "float4 c = T[p.xy], r = 0;";
    expect(pixelWork(`${fetch} if (T[p.zw].x > 0) r = sin(c); return r;`)).toMatch(/ImageFetch.*ImageFetch.* If Sin/);
    expect(pixelWork(`${fetch} if (U > 0) r = sin(c); return r;`)).toMatch(/If .*ImageFetch/);
    expect(pixelWork("return select(p.x > 0, T[p.xy] * T[p.zw], p);")).not.toContain("If");
  });

  test("a sum of many lookups stays, since in the branch it would hold them all at once", () => {
    const sum = (count) => {
      const terms = Array.from({ length: count }, (_, i) => `T[p.xy + ${i}]`).join(" + ");
      return pixelWork(`float4 c = ${terms}, r = 0; [branch] if (p.z > 0) r = c; return r;`).split(" If ")[1];
    };
    expect(sum(2)).toContain("FAdd");
    expect(sum(4)).not.toContain("FAdd");
  });

  test("a coordinate that is computed before a varying branch stays there", () => {
    const body = "float4 uv = sin(p), r = 0; [branch] if (p.z > 0) r = T.Sample(S, uv.zw); return r;";
    expect(pixelWork(body)).toMatch(/Sin.* If/);
  });
});

describe("hoisting", () => {
  const loop = (statement) => work(`for (int i = 0; i < I[0]; i++) ${statement}`);

  test("a costly invariant leaves its loop, and a cheap one stays", () => {
    expect(loop("F[i] = sin(U);")).toMatch(/^Sin Loop/);
    expect(loop("F[i] = -U;")).toMatch(/^Loop .*FNegate/);
  });

  test("only a few registers are spent on each loop", () => {
    const [before] = loop("V[i] = float4(sin(U), cos(U), tan(U), exp(U)) * log(U) * F[i] + sqrt(U) * i;").split("Loop");
    expect(before.trim().split(" ")).toHaveLength(4);
  });

  test("what may fault, or is in a branch, stays", () => {
    expect(loop("I[i] = 100 / (int)U;")).toMatch(/Loop .*SDiv/);
    expect(loop("if (F[i] > 0) F[i] = sin(U);")).toMatch(/If Sin/);
  });
});

describe("selects", () => {
  test("one with a costly side becomes a branch, and sooner if its condition is uniform", () => {
    expect(pixelWork("return select(U > 0, sin(p), p);")).toMatch(/If Sin Exit/);
    expect(pixelWork("return select(p.x > 0, sin(p), p);")).not.toContain("If");
    expect(pixelWork("return select(p.x > 0, sin(cos(p)), p);")).toMatch(/If Cos Sin Exit/);
  });

  test("[flatten] is obeyed, so that derivatives in it are defined", () => {
    expect(pixelWork("[flatten] if (U > 0) p = sin(cos(p)); return p;")).not.toContain("If");
    expect(pixelWork("[flatten] if (p.z > 0) p = T.Sample(S, p.xy * 2) + ddx(p); return p;")).not.toContain("If");
  });
});
