import { expect, test } from "vitest";
import { compile, listEntryPoints } from "./index.js";

test("the entry points are listed with their stages, without helpers", () => {
  const source = `struct V { float4 p : SV_Position; float size() { return 1; } };
    V make() { return (V)0; } float unused() { return 1; }
    V VSMain() { return make(); } float4 PSMain(V v) : SV_Target { return 1; }`;
  expect(listEntryPoints(source)).toEqual([
    { name: "VSMain", stage: "vertex" },
    { name: "PSMain", stage: "pixel" },
  ]);
  expect(listEntryPoints("void run() {}")).toEqual([{ name: "run", stage: undefined }]);
  expect(listEntryPoints("void run() { missing; }")).toBeUndefined();
});

test("a diagnostic after #line also says where the text is", () => {
  const source = '#line 40 "a.h"\nint a = x;\n#line 4 "shader.hlsl"\nint b = y;';
  const [renumbered, plain] = compile(source, { warnings: "off" }).diagnostics;
  expect(renumbered).toMatchObject({ file: "a.h", line: 40, physical: { file: "shader.hlsl", line: 2 } });
  expect(plain).not.toHaveProperty("physical");
});
