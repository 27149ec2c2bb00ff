// The tables in docs/ that come from the source. `npx vitest run test/docs.test.ts -u` writes them again.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../src/base/limits.js";
import { flagsAsMarkdown } from "../src/cli/flags/help.js";
import { SPIRV_LIMITS } from "../src/spirv/limits.js";
import { ROOT } from "./support/folder.js";

const MARK = "<!-- The rest of this page is generated: see test/docs.test.ts. -->\n";

async function expectGenerated(page, text) {
  const path = join(ROOT, "docs", page);
  await expect(`${readFileSync(path, "utf8").split(MARK)[0]}${MARK}\n${text}`).toMatchFileSnapshot(path);
}

const sources = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"))
  .sort();
const catalogFolders = sources.filter((path) => path.endsWith("messages.ts")).map(dirname);
// The text is searched, since a few messages stand beside their one use.
const messages = sources.flatMap((path) => {
  const definitions = readFileSync(join(ROOT, "src", path), "utf8").matchAll(
    /[=:] (error|warning)\(\s*"([a-z\d-]+)",/g,
  );
  return Array.from(definitions, ([, severity, code]) => ({ severity, code }));
});

test("docs/cli.md lists every flag", () => expectGenerated("cli.md", flagsAsMarkdown()));

test("docs/limits.md lists every limit", () => {
  const table = (title, limits) => {
    const rows = Object.values(limits).map(({ what, max }) => `| ${what} | ${max.toLocaleString("en")} |\n`);
    return `## ${title}\n\n| Limit on | Most |\n| --- | --- |\n${rows.join("")}`;
  };
  return expectGenerated(
    "limits.md",
    `${table("The compiler's limits", LIMITS)}\n${table("SPIR-V's limits", SPIRV_LIMITS)}`,
  );
});

test("docs/diagnostics.md lists every code", () => {
  const list = (title, wanted) => {
    const codes = messages.filter(({ severity }) => severity === wanted).map(({ code }) => `\`${code}\``);
    return `## ${title}\n\n${codes
      .sort()
      .join(", ")
      .replace(/(.{90,}?,) /g, "$1\n")}\n`;
  };
  return expectGenerated("diagnostics.md", `${list("Warning codes", "warning")}\n${list("Error codes", "error")}`);
});

test("no two messages share a code", () => {
  expect(messages.map(({ code }) => code).filter((code, i, codes) => codes.indexOf(code) < i)).toEqual([]);
});

test.each(catalogFolders)("a test pins the messages of %s", (folder) => {
  const tests = readdirSync(join(ROOT, "src", folder)).filter((name) => name.endsWith(".test.ts"));
  expect(tests.some((name) => readFileSync(join(ROOT, "src", folder, name), "utf8").includes("pinMessages("))).toBe(
    true,
  );
});
