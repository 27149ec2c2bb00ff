// The whole `-i` tree and `-H` listing of the shaders in golden/. After a change that is meant to alter them, run
// `npx vitest run src/dump -u` and review the difference.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileOk } from "../../test/support/compile.js";
import { printListing } from "./listing.js";

describe.each([
  ["skinning.vert", "vertex"],
  ["lighting.frag", "pixel"],
  ["histogram.comp", "compute"],
])("%s", (name, stage) => {
  const source = readFileSync(new URL(`golden/${name}.hlsl`, import.meta.url), "utf8");
  const compileWith = (options) => compileOk(source, { stage, dialect: "glslang", ...options });

  test("tree", async () => {
    const { tree } = compileWith({ optimization: "raw", dumps: { tree: true } });
    await expect(tree).toMatchFileSnapshot(`golden/${name}.tree.txt`);
  });

  test("listing", async () => {
    const { spirv } = compileWith({ optimization: "raw" });
    await expect(printListing(spirv)).toMatchFileSnapshot(`golden/${name}.listing.txt`);
  });

  test("asking for the tree changes no module", () => {
    expect(compileWith({ dumps: { tree: true } }).spirv).toEqual(compileWith({}).spirv);
  });
});
