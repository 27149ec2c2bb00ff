// Every JavaScript and TypeScript snippet in the docs type-checks under `--strict`, against the packed package. An HLSL
// snippet that starts with a comment naming a file is that file, and the plugin writes its declarations.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { installedProject, writeFiles } from "./support/package.js";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

const snippets = PAGES.flatMap((page) => {
  const text = readFileSync(page, "utf8");
  return Array.from(text.matchAll(/^```(js|ts|hlsl)\n(.*?)^```/gms), ({ 1: language, 2: code, index }) => {
    const line = text.slice(0, index).split("\n").length;
    return { language, code, name: `${page.replace(/\W/g, "-")}-line-${line}.${language}` };
  });
});

test("the snippets type-check", () => {
  const scripts = snippets.filter(({ language }) => language !== "hlsl");
  const shaders = new Map(
    snippets.flatMap(({ code }) => Array.from(code.matchAll(/^\/\/ (\w+\.hlsl)\n/g), ([, name]) => [name, code])),
  );
  const imports = scripts.flatMap(({ code }) => Array.from(code.matchAll(/from "\.\/(\w+\.hlsl)[^"]*"/g)));
  const known = imports.filter(([, name]) => shaders.has(name));
  const compilerOptions = {
    strict: true,
    checkJs: true,
    noEmit: true,
    target: "es2023",
    module: "preserve",
    types: ["hlslang/client"],
  };
  const root = installedProject(["esbuild", "typescript"]);
  const node = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  try {
    writeFiles(root, {
      ...Object.fromEntries(Array.from(shaders, ([name, code]) => [`snippets/${name}`, code])),
      ...Object.fromEntries(scripts.map(({ name, code }) => [`snippets/${name}`, code])),
      "snippets/imports.mjs": known.map(([from], i) => `export { default as shader${i} } ${from};`).join("\n"),
      "tsconfig.json": JSON.stringify({ compilerOptions, include: ["snippets"] }),
    });
    const build = `import { build } from "esbuild"; import hlsl from "hlslang/esbuild";
      await build({ plugins: [hlsl()], entryPoints: ["snippets/imports.mjs"], bundle: true, write: false });`;
    expect(node("--input-type=module", "-e", build).stderr).toBe("");
    expect(scripts.length).toBeGreaterThan(8);
    expect(node("node_modules/typescript/bin/tsc", "--pretty", "false").stdout).toBe("");
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}, 120_000);
