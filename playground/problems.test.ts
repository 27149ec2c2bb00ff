import { expect, test } from "vitest";
import { answer } from "./src/answer.js";

const JOB = { entry: "main", stage: "", target: "vulkan1.0", dialect: "" };
const COLLIDING = `Texture2D t : register(t0); SamplerState s : register(s0);
  float4 main() : SV_Target { return t.Sample(s, 0); }`;

test.each([
  [
    "float4 main(float x : X) : SV_Target { return WaveActiveSum(x); }",
    {},
    "; choose Vulkan 1.1 or later under Target",
  ],
  ['struct Payload { int n; }; [shader("miss")] void main(inout Payload p) {}', {}, "choose Vulkan 1.2"],
  ["export float half_of(float x) { return x / 2; }", { stage: "library" }, "without an entry point"],
  [COLLIDING, { dialect: "dxc" }, "'t' is declared here"],
  [COLLIDING, { dialect: "glslang" }, "'t' is declared here"],
])("no flag is named for %s", (source, settings, words) => {
  const [{ text }] = answer({ ...JOB, ...settings, source }).problems;
  expect(text).toContain(words);
  expect(text).not.toMatch(/[ (]--?[a-z]/i);
});

test("the user's own words stay as they are", () => {
  expect(answer({ ...JOB, source: "#error no mode; pass -DMODE" }).problems[0].text).toBe(
    "#error no mode; pass -DMODE",
  );
});
