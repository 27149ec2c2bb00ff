// Builds the command: command.js, which every run loads, and parts.js, which has what few runs need. Each is one script
// that is a function, so that `vm` can cache its code.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { indexArrays } from "./index-arrays.js";
import { inlineCalls } from "./inline-calls.js";
import { listClasses } from "./list-classes.js";
import { loadOnDemand } from "./parts.js";

const ON_DEMAND = ["wgsl", "dumps", "host-code"];

const COMMON = { bundle: true, platform: "node", target: "es2023", logLevel: "error", write: false };

/** An esbuild plugin that serves `files` by name. Any other relative import of theirs is left to `require`. */
function fromMemory(files) {
  return {
    name: "from-memory",
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\/[\w-]+\.js$/ }, ({ path, namespace }) => {
        if (files.has(basename(path))) return { path: basename(path), namespace: "memory" };
        return namespace === "memory" ? { path, external: true } : undefined;
      });
      bundler.onLoad({ filter: /./, namespace: "memory" }, ({ path }) => ({
        contents: files.get(path),
        resolveDir: ".",
      }));
    },
  };
}

/**
 * Gives program.js, parts.js and shared.js as ES modules. The parts export the program too, so that all of the program's
 * code lands in shared.js, and no call within it crosses from one file to another.
 */
async function split(version) {
  const reexport = (path) => `export * from "${path}";`;
  const program = reexport("./src/cli/program.ts");
  const parts = program + ON_DEMAND.map((part) => reexport(`./src/api/parts/${part}.ts?real`)).join("");
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ["./program.js", "./parts.js"],
    outdir: "dist",
    chunkNames: "shared",
    format: "esm",
    splitting: true,
    minifySyntax: true,
    supported: { "dynamic-import": false },
    define: { HLSLANG_VERSION: JSON.stringify(version) },
    plugins: [
      fromMemory(new Map(Object.entries({ "program.js": program, "parts.js": parts }))),
      loadOnDemand(ON_DEMAND),
    ],
  });
  return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
}

async function asScript(entry, files) {
  const { outputFiles } = await build({
    ...COMMON,
    stdin: { contents: entry },
    format: "cjs",
    // Names stay, for internal errors and profiles.
    minifyWhitespace: true,
    lineLimit: 500,
    banner: { js: '(function (module, require, HLSLANG_PROGRAM, HLSLANG_LOAD_PARTS) {"use strict";' },
    footer: { js: "})" },
    plugins: [fromMemory(files)],
  });
  return indexArrays(inlineCalls(outputFiles[0].text));
}

/** Gives a digest of both scripts. */
export async function buildCommand(version) {
  const modules = await split(version);
  const entry = 'export * from "./program.js"; export * as shared from "./shared.js";';
  const command = listClasses(await asScript(entry, modules));
  const parts = await asScript('export * from "./parts.js";', new Map([["parts.js", modules.get("parts.js")]]));
  writeFileSync("dist/command.js", command);
  writeFileSync("dist/parts.js", parts);
  return createHash("sha256").update(command).update(parts).digest("hex").slice(0, 12);
}
