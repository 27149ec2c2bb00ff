// The tables in docs/ that come from the source. `npx vitest run test/docs.test.ts -u` writes them again.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS, limitExceeded, uncountableLength } from "../src/base/limits.js";
import { flagsAsMarkdown } from "../src/cli/flags/help.js";
import { SPIRV_LIMITS } from "../src/spirv/limits.js";
import { ROOT } from "./support/folder.js";

const MARK = "<!-- The rest of this page is generated: see test/docs.test.ts. -->\n";

async function expectGenerated(page, text) {
  const path = join(ROOT, "docs", page);
  await expect(`${readFileSync(path, "utf8").split(MARK)[0]}${MARK}\n${text}`).toMatchFileSnapshot(path);
}

const catalogs = await Promise.all(
  readdirSync(join(ROOT, "src"), { recursive: true })
    .filter((path) => path.endsWith("messages.ts"))
    .sort()
    .map(async (path) => [dirname(path), Object.values(await import(join(ROOT, "src", path)))]),
);
const messages = [limitExceeded, uncountableLength, ...catalogs.flatMap(([, each]) => each)];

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

test.each(catalogs.map(([folder]) => folder))("a test pins the messages of %s", (folder) => {
  const tests = readdirSync(join(ROOT, "src", folder)).filter((name) => name.endsWith(".test.ts"));
  expect(tests.some((name) => readFileSync(join(ROOT, "src", folder, name), "utf8").includes("pinMessages("))).toBe(
    true,
  );
});
