// Calls every built-in function with arguments of many types. What the checker accepts must give a valid module.
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileOk, errorsOf } from "../../../test/support/index.js";
import { intrinsicTable } from "../../tree/intrinsics/table.js";

const SCALARS = "bool int uint float half double int16_t uint16_t int64_t uint64_t min16float min16uint".split(" ");
const SIZES = ["", "", "1", "2", "3", "4", "1x1", "1x3", "2x1", "2x2", "3x2"];
const LITERALS = ["1", "-2", "0.5", "4000000000", "true", "Second", "(input[0] ? 1 : 2.5)"];
const CALLS_EACH = Number(process.env.CALLS_EACH ?? 6);

const GLOBALS = `
  enum Choice { First, Second }; RWStructuredBuffer<int> input;
  template <typename T> void keep(T value) { input[1] += any(value); }`;

const type = fc.tuple(fc.constantFrom(...SCALARS), fc.constantFrom(...SIZES)).map((parts) => parts.join(""));

/** Most arguments of a call share a type, so that most calls are accepted. */
function callOf({ name, signature }) {
  const argument = fc.tuple(fc.nat(5), type, fc.constantFrom(...LITERALS));
  const count = signature.parameters.length;
  return fc.tuple(type, fc.array(argument, { minLength: count, maxLength: count })).map(([common, choices]) => {
    const locals = choices.map(([way, own], i) => `${way === 0 ? own : common} a${i} = input[${i}];`);
    const args = choices.map(([way, , literal], i) => (way === 1 ? literal : way === 2 ? `(${common})3` : `a${i}`));
    const call = `${name}(${args.join(", ")})`;
    return `{ ${locals.join(" ")} ${signature.result.name === "void" ? call : `keep(${call})`}; }`;
  });
}

const shaderOf = (calls) => `${GLOBALS} float4 main() : SV_Target {\n${calls.join("\n")}\nreturn 0; }`;

test.each([
  ["dxc", true, "speed"],
  ["dxc", false, "legal"],
  ["glslang", false, "speed"],
])("calls under %s rules, 16-bit types %s, optimized for %s", (dialect, native16BitTypes, optimization) => {
  const options = {
    dialect,
    optimization,
    stage: "pixel",
    target: "vulkan1.1",
    rules: { language: { native16BitTypes } },
  };
  const intrinsics = [...intrinsicTable().values()].filter(({ name, stages }) => !name.startsWith("@") && !stages);
  const calls = intrinsics.flatMap((each, seed) => fc.sample(callOf(each), { seed, numRuns: CALLS_EACH }));
  const accepted = calls.filter((call) => {
    const codes = errorsOf(shaderOf([call]), options).map(({ code }) => code);
    expect.soft(codes, call).not.toContain("internal");
    return codes.length === 0;
  });
  expect(accepted.length).toBeGreaterThan(calls.length / 3);
  for (let i = 0; i < accepted.length; i += 200) compileOk(shaderOf(accepted.slice(i, i + 200)), options);
});
