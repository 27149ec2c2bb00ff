import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { errorsOf } from "../../test/support/index.js";
import { compile } from "../api/index.js";
import { ATTRIBUTES } from "./attributes.js";

function codeIn(folder) {
  if (folder.endsWith(".ts")) return readFileSync(new URL(`../${folder}`, import.meta.url), "utf8");
  const root = new URL(`../${folder}/`, import.meta.url);
  const files = readdirSync(root, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
  return files.map((file) => readFileSync(new URL(file, root), "utf8")).join("\n");
}

const warningsOf = (source) => compile(source).diagnostics.map(({ message }) => message);

test("the folder that an attribute's row names does read it", () => {
  const unread = Object.entries(ATTRIBUTES).filter(
    ([name, { use }]) => use.readBy && !codeIn(use.readBy).includes(`"${name}"`),
  );
  expect(unread.map(([name]) => name)).toEqual([]);
});

test("an attribute that stands where nothing reads it is reported", () => {
  expect(
    warningsOf(`
      [[vk::location(1)]] static int a;
      [numthreads(1, 1, 1)] struct S { [[vk::constant_id(0)]] int b; };
      [numthreads(1, 1, 1)] void main() { [[vk::binding(1)]] int c; }`),
  ).toEqual([
    "attribute 'vk::location' is ignored on a global variable",
    "attribute 'numthreads' is ignored on a struct",
    "attribute 'vk::constant_id' is ignored on a field",
    "attribute 'vk::binding' is ignored on a local variable",
  ]);
});

test("an attribute of a feature that is left out is an error that names the feature", () => {
  expect(errorsOf(`[NodeLaunch("thread")] [numthreads(1, 1, 1)] void main() {}`)[0].message).toContain("work graphs");
});
