import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../src/api/index.js";
import { Dice } from "../random/dice.js";
import { ROOT } from "../support/folder.js";
import { validate } from "../support/index.js";
import { mutate } from "./mutate.js";

const example = (name) => readFileSync(join(ROOT, "examples", name), "utf8");
const NAMES = readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".hlsl"));

test.each(NAMES)("damaged copies of %s give a diagnostic or a valid module", (name) => {
  const source = example(name).replace(/#include "(.*)"/, (_, header) => example(header));
  for (let seed = 0; seed < 400; seed++) {
    const damaged = mutate(source, new Dice(seed));
    const { spirv, diagnostics } = compile(damaged, { dialect: seed % 2 ? "glslang" : "dxc" });
    expect(
      diagnostics.filter(({ code }) => code === "internal"),
      `seed ${seed}`,
    ).toEqual([]);
    if (spirv) validate(spirv);
    else
      expect(
        diagnostics.map(({ severity }) => severity),
        `seed ${seed}`,
      ).toContain("error");
  }
});
