// Builds dist/. With --quick, only the command.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { buildPlugin } from "./build-plugin.js";
import { buildResident } from "./build-resident.js";
import { buildTypes } from "./build-types.js";

const { version, exports } = JSON.parse(readFileSync("package.json", "utf8"));

function bundle(entry, outfile, options) {
  const shared = { bundle: true, target: "es2023", logLevel: "error", minifySyntax: true };
  return build({ ...shared, entryPoints: [entry], outfile, ...options }).catch(() => process.exit(1));
}

/** One script that is a function, so that `vm` can cache its code, and two small files that load it. */
async function buildCommand() {
  await bundle("src/cli/program.ts", "dist/command.js", {
    platform: "node",
    // Names stay, for internal errors and profiles.
    minifyWhitespace: true,
    lineLimit: 500,
    supported: { "dynamic-import": false },
    define: { HLSLANG_VERSION: JSON.stringify(version) },
    banner: { js: '(function (module, require, HLSLANG_PROGRAM) {"use strict";' },
    footer: { js: "})" },
  });
  const digest = createHash("sha256").update(readFileSync("dist/command.js")).digest("hex").slice(0, 12);
  const loader = { platform: "node", define: { HLSLANG_DIGEST: JSON.stringify(digest) } };
  await bundle("src/cli/launch.ts", "dist/hlslang.cjs", { ...loader, banner: { js: "#!/usr/bin/env node" } });
  await bundle("src/cli/index.ts", "dist/cli.js", { ...loader, format: "esm" });
  chmodSync("dist/hlslang.cjs", 0o755);
  await buildResident(bundle, digest);
}

rmSync("dist", { recursive: true, force: true });
await buildCommand();
if (!process.argv.includes("--quick")) {
  await bundle("src/api/index.ts", "dist/index.js", { format: "esm", minify: true });
  await buildPlugin();
  buildTypes(exports);
  // A first run makes each code cache.
  for (const flags of [[], ["--batch", "none"]])
    execFileSync(process.execPath, ["dist/hlslang.cjs", "--version", ...flags]);
}
