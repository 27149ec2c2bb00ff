import { expect, test } from "vitest";
import { compileOk, disassemble, errorsOf, pinMessages } from "../../../test/support/index.js";
import { intrinsicTable } from "../../tree/intrinsics/table.js";
import * as messages from "./messages.js";

const compute = (body, globals = "") => `${globals} [numthreads(1, 1, 1)] void main() { ${body} }`;

pinMessages(messages, {
  unsupportedFunction: [
    compute("GetRemainingRecursionLevels();"),
    "'GetRemainingRecursionLevels' is not supported: work graphs are not implemented",
  ],
  clockScope: [
    compute("vk::ReadClock(vk::WorkgroupScope);"),
    "a clock belongs to vk::DeviceScope or vk::SubgroupScope",
  ],
  atomicPlace: [
    compute("uint x; InterlockedAdd(x, 1);"),
    "'InterlockedAdd' needs a groupshared variable or an element of a writable resource",
  ],
  atomicType: [
    compute("InterlockedOr(x, 1);", "groupshared float x;"),
    "'InterlockedOr' cannot change a value of type 'float'",
  ],
});

test("every declaration in the table parses", () => {
  for (const { declaration, signature } of intrinsicTable().values()) {
    const names = [signature.result, ...signature.parameters].map(({ name }) => name);
    for (const name of names) expect(name, declaration).toMatch(/^(T|bool|u?int|float|double|void|struct|string|Ray)/);
  }
});

test.each([
  ["dot(1)", "'dot' takes 2 arguments, not 1"],
  ["determinant((float2x3)0)", "'determinant' takes a square matrix"],
  ["transpose((float2)0)", "'transpose' takes a matrix"],
  ["abs((S)0)", "'abs' takes a scalar, vector or matrix as argument 1"],
  ["min((float3)0, (float2x2)0)", "'min' takes arguments of one shape"],
  ["CallShader(0, 1)", "'CallShader' takes a struct as argument 2"],
])("a note says why %s is refused", (call, note) => {
  const [error] = errorsOf(compute(`${call};`, "struct S { float x; };"));
  expect(error.notes.map(({ message }) => message)).toEqual([note]);
});

test.each([
  "float x; sincos(1, x, 2.0);",
  "cross((float2)0, (float2)0);",
  "printf(1);",
  "max<float>(1, 2);",
  "uint x; Barrier(x, 0);",
  "InterlockedAdd(texels[0].y, 1);",
  "InterlockedAdd(readOnly[0], 1);",
])("%s is one error", (body) => {
  expect(errorsOf(compute(body, "RWBuffer<uint2> texels; StructuredBuffer<uint> readOnly;"))).toHaveLength(1);
});

test("calls on constants are constants", () => {
  const sizes = [
    "max(2, 3)",
    "countbits(7ull)",
    "(int)saturate(4.0) + 2",
    "dot(int2(1, 1), int2(1, 2))",
    "unpack_u8u32(3).x",
  ];
  compileOk(compute(sizes.map((size, i) => `int a${i}[${size}] = {1, 2, 3};`).join("")));
});

test("the source's overloads compete with a built-in function", () => {
  const globals = `RWStructuredBuffer<float> data; struct S { float x; };
    float sin(S s) { return 1; } float cos(float x) { return 2; } float noise(float2 x) { return 3; }`;
  const text = disassemble(compute("data[0] = sin((S)0) + sin(data[1]) + cos(data[2]) + noise(data[3]);", globals));
  expect(text).toMatch(/ Sin /);
  expect(text).not.toMatch(/ Cos /);
});
