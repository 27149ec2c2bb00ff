import { expect, test } from "vitest";
import { analyze } from "../api/index.js";

const SOURCE = `// A comment
// of two lines.
#define COUNT 4
namespace scene {
struct Light {
  float3 color;
  float power() { return color.x; }
};
}
enum Mode { Flat, Smooth = 4 };
cbuffer Frame : register(b1) { float2 size; float3 sun, moon; };
StructuredBuffer<scene::Light> lights : register(t2);
static const int TOTAL = COUNT * 2;
#if COUNT > 4
int unused;
#else
template <typename T> T same(T x) { return x; }
#endif
[numthreads(1, 1, 1)] void run() {}
`;

const analysis = analyze(SOURCE, { dialect: "dxc" });
const lineOf = (offset) => SOURCE.slice(0, offset).split("\n").length;

test("outline", () => {
  const show = ({ kind, name, children }) =>
    `${kind} ${name}${children.length ? `(${children.map(show).join(", ")})` : ""}`;
  expect(analysis.outline().map(show)).toEqual([
    "macro COUNT",
    "namespace scene(struct Light(field color, method power))",
    "enum Mode(enumerator Flat, enumerator Smooth)",
    "buffer Frame(field size, field sun, field moon)",
    "variable lights",
    "variable TOTAL",
    "function same",
    "function run",
  ]);
  const { start, end } = analysis.outline().at(-1);
  expect(SOURCE.slice(start, end)).toBe("[numthreads(1, 1, 1)] void run() {}");
});

test("folding and inactive code", () => {
  const folds = analysis.foldingRanges().map(({ kind, start, end }) => `${kind} ${lineOf(start)}-${lineOf(end)}`);
  expect(folds).toEqual(["comment 1-2", "block 4-9", "block 5-8", "region 14-16", "region 16-18"]);
  expect(analysis.inactiveRanges().map(({ start, end }) => SOURCE.slice(start, end))).toEqual(["\nint unused;\n"]);
});

test("code is inactive only if every reading of its file leaves it out", () => {
  const header = "#ifdef A\nint a;\n#endif\n#ifdef B\nint b;\n#endif\n";
  const twice = analyze('#include "h"\n#define A\n#include "h"', { include: () => header, document: "h" });
  expect(twice.inactiveRanges().map(({ start, end }) => header.slice(start, end).trim())).toEqual(["int b;"]);
});

test("inlay hints", () => {
  expect(analysis.inlayHints().map(({ offset, text }) => `${/\S+$/.exec(SOURCE.slice(0, offset))} ${text}`)).toEqual([
    "color offset 0, size 12",
    "Flat = 0",
    "Frame set 0, binding 1",
    "size offset 0, size 8",
    "sun offset 16, size 12",
    "moon offset 32, size 12",
    "register(t2) set 0, binding 2",
    "2 = 8",
  ]);
});

test("each word has its kind", () => {
  const kinds = Object.fromEntries(analysis.occurrences().map(({ name, kind }) => [name, kind]));
  expect(kinds).toMatchObject({ COUNT: "macro", scene: "namespace", Light: "struct", color: "field", power: "method" });
  expect(kinds).toMatchObject({
    Mode: "enum",
    Flat: "enumerator",
    TOTAL: "constant",
    T: "typeParameter",
    x: "parameter",
  });
});

test("the entry point under the cursor", () => {
  expect(analysis.entryPointAt(SOURCE.indexOf("run"))).toEqual({ name: "run", stage: "compute" });
  expect(analysis.entryPointAt(SOURCE.indexOf("power"))).toBeUndefined();
});
