// Builds dist/. With --quick, only the command.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { buildPlugin } from "./build-plugin.js";

const quick = process.argv.includes("--quick");
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const shared = { bundle: true, target: "es2023", logLevel: "error", minifySyntax: true };
const forNode = { ...shared, platform: "node" };

const command = [
  {
    ...forNode,
    entryPoints: ["src/cli/program.ts"],
    outfile: "dist/command.js",
    format: "cjs",
    minifyWhitespace: true,
    lineLimit: 500,
    supported: { "dynamic-import": false },
    define: { HLSLANG_VERSION: JSON.stringify(version) },
    banner: { js: '(function (module, require, HLSLANG_PROGRAM) {"use strict";' },
    footer: { js: "})" },
  },
  {
    ...forNode,
    entryPoints: ["src/cli/launch.ts"],
    outfile: "dist/hlslang.cjs",
    format: "cjs",
    banner: { js: "#!/usr/bin/env node" },
  },
  { ...forNode, entryPoints: ["src/cli/index.ts"], outfile: "dist/cli.js", format: "esm" },
];
const library = [
  { ...shared, entryPoints: ["src/api/index.ts"], outfile: "dist/index.js", format: "esm", minify: true },
];

if (!quick) rmSync("dist", { recursive: true, force: true });
await Promise.all([...command, ...(quick ? [] : library)].map(build)).catch(() => process.exit(1));
chmodSync("dist/hlslang.cjs", 0o755);
if (!quick) {
  await buildPlugin();
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
}
