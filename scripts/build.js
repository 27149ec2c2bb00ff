// Builds dist/. With --quick, only the command.

import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { buildCommand } from "./build-command.js";
import { buildPlugin } from "./build-plugin.js";
import { buildResident } from "./build-resident.js";
import { buildServer } from "./build-server.js";
import { buildTypes } from "./build-types.js";
import { leaveOut } from "./parts.js";

const { version, exports } = JSON.parse(readFileSync("package.json", "utf8"));

function bundle(entry, outfile, options) {
  const shared = { bundle: true, target: "es2023", logLevel: "error", minifySyntax: true };
  return build({ ...shared, entryPoints: [entry], outfile, ...options }).catch(() => process.exit(1));
}

/** The command, and the small files that load it. */
async function buildPrograms() {
  const digest = await buildCommand(version);
  const loader = { platform: "node", define: { HLSLANG_DIGEST: JSON.stringify(digest) } };
  await bundle("src/cli/launch.ts", "dist/hlslang.cjs", { ...loader, banner: { js: "#!/usr/bin/env node" } });
  await bundle("src/cli/index.ts", "dist/cli.js", { ...loader, format: "esm" });
  chmodSync("dist/hlslang.cjs", 0o755);
  await buildResident(bundle, digest);
  await buildServer(version, { entryPoints: ["src/server/node.ts"], outfile: "dist/server.cjs" });
}

/** The whole library, and a lean one for each target. Each is one file that imports nothing. */
async function buildLibraries() {
  const options = { format: "esm", minify: true };
  await bundle("src/api/index.ts", "dist/index.js", options);
  await bundle("src/runtime/index.ts", "dist/webgpu.js", { format: "esm" });
  for (const [target, other] of [
    ["spirv", "wgsl"],
    ["wgsl", "spirv"],
  ]) {
    const plugins = [leaveOut([other, "dumps"], `hlslang/${target}`)];
    await bundle("src/api/core.ts", `dist/${target}.js`, { ...options, plugins });
  }
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await buildPrograms();
if (!process.argv.includes("--quick")) {
  await buildLibraries();
  await buildPlugin();
  buildTypes(exports);
  // A first run makes the code cache.
  execFileSync(process.execPath, ["dist/hlslang.cjs", "--version"]);
}
