import { expect, test } from "vitest";
import { compile, link } from "./index.js";

const truncating = (name) => `float2 ${name}(float4 v) { return v; }\n`;
const MAIN = "float4 main() : SV_Target { return 1; }";
const verdicts = ({ diagnostics }) => diagnostics.map(({ severity, file, line }) => `${severity} ${file}:${line}`);
const severities = (source, options) => compile(source, options).diagnostics.map(({ severity }) => severity);

test.each([
  [{ warningFlags: ["error=conversion"] }, ["error"]],
  [{ warningFlags: ["error=other"] }, ["warning"]],
  [{ warnings: "error", warningFlags: ["no-error=conversion"] }, ["warning"]],
  [{ warnings: "error", warningFlags: ["no-everything"] }, []],
  [{ warningFlags: ["no-everything", "conversion"] }, ["warning"]],
  [{ warningFlags: ["no-conversion", "no-error=conversion"] }, []],
  [{ warnings: "error", dialect: "dxc" }, ["error"]],
  [{ warnings: "error", dialect: "glslang" }, ["warning"]],
])("%j makes a truncation %j", (options, expected) => {
  expect(severities(truncating("f") + MAIN, options)).toEqual(expected);
});

test("a warning that the peer lacks does not fail its -WX, unless it is named", () => {
  const source = "[WaveSize(32)] [numthreads(1, 1, 1)] void main() {}";
  expect(severities(source, { warnings: "error" })).toEqual(["error"]);
  expect(severities(source, { warnings: "error", dialect: "dxc" })).toEqual(["warning"]);
  expect(severities(source, { warningFlags: ["error=wave-size-ignored"], dialect: "dxc" })).toEqual(["error"]);
});

test("DXC's dialect warns of a shared binding too", () => {
  const source = `Texture2D t : register(t0); SamplerState s : register(s0);
float4 main() : SV_Target { return t.Sample(s, 0); }`;
  expect(severities(source, { warnings: "error", dialect: "dxc" })).toEqual(["warning"]);
});

test("DXC's name for a warning works as well as ours", () => {
  expect(severities(`float g = 1;\n${MAIN}`, { warningFlags: ["no-vk-ignored-features"] })).toEqual([]);
});

test("a pragma holds from where it stands, through includes and macros", () => {
  const headers = {
    "quiet.h": `${truncating("a")}#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored "-Wconversion"\n`,
    "other.h": truncating("b"),
  };
  const source = `#define MAKE ${truncating("c")}#include "quiet.h"
#include "other.h"
MAKE
#pragma dxc diagnostic pop
${truncating("d")}_Pragma("dxc diagnostic error \\"-Wconversion\\"")
${truncating("e")}${MAIN}`;
  expect(verdicts(compile(source, { fileName: "m", include: (name) => headers[name] })).sort()).toEqual([
    "error m:8",
    "warning m:6",
    "warning quiet.h:1",
  ]);
});

test("a pragma in the preamble holds for the file, and one in a linked stage for that stage alone", () => {
  const pragma = '#pragma dxc diagnostic ignored "-Wconversion"\n';
  expect(severities(truncating("f") + MAIN, { preamble: pragma })).toEqual([]);
  const vertex = { fileName: "v", source: `${pragma}${truncating("f")}float4 main() : SV_Position { return 1; }` };
  expect(verdicts(link([vertex, { fileName: "p", source: truncating("f") + MAIN }]))).toEqual(["warning p:1"]);
});

test.each(["no-unknown-attributes", "no-attributes"])("DXC's -W%s hides an unknown attribute", (flag) => {
  const options = { warnings: "error", dialect: "dxc" };
  expect(severities(`[novel] ${MAIN}`, options)).toEqual(["error"]);
  expect(severities(`[novel] ${MAIN}`, { ...options, warningFlags: [flag] })).toEqual([]);
});
