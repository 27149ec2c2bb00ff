import { expect, test } from "vitest";
import { disassemble } from "../../test/support/index.js";

const shader = (
  body,
  functions = "",
) => `Texture2D T[4]; SamplerState S; struct M { uint id; }; ConstantBuffer<M> B[4]; uint U;
${functions}
float4 main(uint i : I, float2 uv : UV) : SV_Target { ${body} }`;

/** Whether the pointer to the descriptor is NonUniform, as Vulkan requires. */
function isMarked(body, functions) {
  const text = disassemble(shader(body, functions), { target: "vulkan1.2" });
  const chains = [...text.matchAll(/(%\w+) = OpAccessChain %\w+ %[TB] /g)].map(([, id]) => id);
  expect(chains).not.toEqual([]);
  return chains.some((id) => text.includes(`OpDecorate ${id} NonUniform`));
}

test.each([
  `return T[NonUniformResourceIndex(i)].Load(0);`,
  `return T[(uint)(NonUniformResourceIndex(i) * 0.5f)].Load(0);`,
  `uint k = NonUniformResourceIndex(0); [unroll] for (uint n = 1; n < 4; n++) if (i >= n) k = NonUniformResourceIndex(n); return B[k].id;`,
  `uint k = 0; for (uint n = 0; n < U; n++) k = NonUniformResourceIndex(i); return T[k].Load(0);`,
  `uint k = 0; [branch] if (NonUniformResourceIndex(i) > 1) k = 2; return T[k].Load(0);`,
  `uint a[2] = { 0, 0 }; a[U] = NonUniformResourceIndex(i); return T[a[1]].Load(0);`,
  `Texture2D t = T[1]; if (i) t = T[2]; return t.Load(0);`,
  `Texture2D t; [branch] if (i) t = T[1]; else t = T[2]; return t.Load(0);`,
  `Texture2D t = T[1]; for (uint n = 0; n < 3; n++) { if (n == i) break; t = T[n]; } return t.Load(0);`,
  `Texture2D a[2] = { T[0], T[1] }; return a[i].Load(0);`,
  `Texture2D a[2] = { T[3], T[1] }; return a[i].Load(0);`,
  "ConstantBuffer<M> b = B[0]; if (i) b = B[1]; return b.id;",
])("it is marked: %s", (body) => expect(isMarked(body)).toBe(true));

test.each([
  `return T[i].Load(0);`,
  `return T[NonUniformResourceIndex(U)].Load(0);`,
  `Texture2D t = T[1]; if (U) t = T[2]; return t.Load(0);`,
  `Texture2D a[2] = { T[0], T[1] }; float4 s = 0; for (uint n = 0; n < U; n++) { if (n == i) break; s += a[n].Load(0); } return s;`,
  "uint ids[2] = { B[0].id, B[1].id }; return ids[i];",
])("it is not marked: %s", (body) => expect(isMarked(body)).toBe(false));

test.each([
  [`return T[f(i)].Load(0);`, "uint f(uint i) { return NonUniformResourceIndex(i); }"],
  [`uint k; f(i, k); return T[k].Load(0);`, "void f(uint i, out uint k) { k = NonUniformResourceIndex(i); }"],
  ["return f(NonUniformResourceIndex(i));", `float4 f(uint k) { return T[k].Load(0); }`],
])("the mark passes through a function that stays: %s", (body, func) => {
  expect(isMarked(body, `[noinline] ${func}`)).toBe(true);
});
