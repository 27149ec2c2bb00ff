import { expect, test } from "vitest";
import { compileOk, disassemble, errorsOf, gpuTest } from "../../test/support/index.js";
import { dispatch } from "../../test/support/vulkan.js";
import { Op } from "../grammar/enums.generated.js";

const kernel = (declarations, body) => `
  [[vk::binding(0)]] RWStructuredBuffer<int> result;
  [[vk::constant_id(0)]] const int Count = 2;
  ${declarations}
  [numthreads(1, 1, 1)] void main() { ${body} }`;

/** The module with another value for its one specialization constant. */
function specialize(module, value) {
  const words = module.slice();
  for (let at = 5; at < words.length; at += words[at] >>> 16)
    if ((words[at] & 0xffff) === Op.SpecConstant) words[at + 3] = value;
  return words;
}

gpuTest.each(["speed", "legal"])("an array has the length that the host gives it (%s)", (optimization) => {
  const declarations = `
    static const uint Twice = Count > 0 ? Count * 2u : 1;
    groupshared int grid[Count][Twice];
    static int zeros[Count];
    int sum(int values[Count + 1]) { int total = 0; for (int i = 0; i <= Count; i++) total += values[i]; return total; }`;
  const body = `
    int a[Count + 1];
    a[0] = 1; a[1] = 2; a[2] = 3;
    for (int i = 3; i <= Count; i++) a[i] = 10;
    int b[Count + 1] = a;
    for (int j = 0; j < Count * Twice; j++) grid[j / Twice][j % Twice] = j;
    zeros[0] = 7;
    result[0] = sum(b); result[1] = grid[3][9]; result[2] = grid[0].Length; result[3] = zeros[4] + zeros[0];`;
  const words = specialize(compileOk(kernel(declarations, body), { optimization }).spirv, 5);
  const [result] = dispatch({ words, buffers: [{ set: 0, binding: 0, element: 0, data: new Int32Array(4) }] });
  expect([...result]).toEqual([36, 39, 10, 7]);
});

test.each(["direct3d", "dxc", "glslang"])("it may size resources, and the last member of a buffer (%s)", (dialect) => {
  const declarations = `
    struct Light { float3 colour; float range; float2 cone; };
    cbuffer Lights : register(b1) { int used; Light lights[Count]; };
    Texture2D maps[Count] : register(t2);`;
  const text = disassemble(kernel(declarations, "result[0] = lights[used].cone.y + maps[3][0..xx].x;"), { dialect });
  expect(text.match(/OpTypeArray %\w+ %Count/g)).toHaveLength(2);
});

test.each([
  ["an initialiser list", "", "int a[Count] = { 1, 2 };"],
  ["a cast from a scalar", "", "int a[Count] = (int[Count])0;"],
  ["a member that another follows", "cbuffer B { int a[Count]; int b; };", "result[0] = b;"],
  ["a copy out of a buffer", "cbuffer B { int a[Count]; };", "int b[Count] = a;"],
  ["a buffer's element", "struct S { int a[Count]; }; StructuredBuffer<S> s;", "result[0] = s[0].a[0];"],
  ["a load of bytes", "struct S { int a[Count]; }; ByteAddressBuffer s;", "result[0] = s.Load<S>(0).a[0];"],
])("what would depend on the default length is refused: %s", (_, declarations, body) => {
  expect(errorsOf(kernel(declarations, body))[0]?.code).toBe("specialized-length");
});
