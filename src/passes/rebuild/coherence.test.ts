import { expect, test } from "vitest";
import { disassemble } from "../../../test/support/index.js";
import { kernel } from "../../../test/support/ir.js";

const WAIT = "while (b[0] == 0) {}";

test.each(
  ["RWStructuredBuffer<uint>", "RWBuffer<uint>"].flatMap((type) => [
    [WAIT, `globallycoherent ${type} b;`],
    [`globallycoherent ${type} b = ResourceDescriptorHeap[0]; ${WAIT}`, ""],
    [`globallycoherent ${type} c[1] = { A }; ${type} b = c[0]; ${WAIT}`, `${type} A;`],
    ["wait(ResourceDescriptorHeap[1]);", `void wait(globallycoherent ${type} b) { ${WAIT} }`],
    [`${type} b = get(); ${WAIT}`, `globallycoherent ${type} get() { return ResourceDescriptorHeap[1]; }`],
    [`S s; s.b = A; ${type} b = s.b; ${WAIT}`, `${type} A; struct S { globallycoherent ${type} b; };`],
    [`${type} b = s.b; ${WAIT}`, `struct S { globallycoherent ${type} b; } s;`],
    [WAIT, `static globallycoherent ${type} b = ResourceDescriptorHeap[1];`],
    [`${type} b = A; for (int i = 0; i < I[0]; i++) b = B; ${WAIT}`, `globallycoherent ${type} A, B;`],
  ]),
)("a loop waits on coherent memory: %s %s", (body, declarations) => {
  const text = disassemble(kernel(body, declarations), { target: "vulkan1.2" });
  expect(text).toMatch(/OpDecorate %\w+ Coherent/);
  expect(text.match(/OpLoopMerge/g)).toHaveLength(body.includes("for (") ? 2 : 1);
});

test("every global that a coherent local may be is coherent, and no other", () => {
  const body = "globallycoherent RWBuffer<int> b = A; for (int i = 0; i < I[0]; i++) { b[i] = 1; b = B; } C[0] = 1;";
  const text = disassemble(kernel(body, "RWBuffer<int> A, B, C;"));
  expect(text.match(/%\w+(?= Coherent)/g).sort()).toEqual(["%A", "%B"]);
});
