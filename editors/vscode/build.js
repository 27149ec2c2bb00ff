// Builds the extension's dist/, for the desktop and the web. Run it from the repository's root.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { buildServer, licencesOf, PROTOCOL_PACKAGES, SERVER_PACKAGES } from "../../scripts/build-server.js";

const HOME = "editors/vscode";
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

const CLIENT_PACKAGES = [
  ...PROTOCOL_PACKAGES,
  ["vscode-languageclient", "License.txt"],
  ["minimatch", "LICENSE.md"],
  ["semver", "LICENSE"],
];

function buildClient(entry, outfile, platform) {
  return build({
    entryPoints: [`${HOME}/src/${entry}`],
    outfile: `${HOME}/dist/${outfile}`,
    platform,
    bundle: true,
    format: "cjs",
    target: "es2022",
    minify: true,
    logLevel: "error",
    external: ["vscode"],
    banner: licencesOf(CLIENT_PACKAGES),
  });
}

await Promise.all([
  buildClient("extension.ts", "extension.cjs", "node"),
  buildClient("web/extension.ts", "web-extension.cjs", "browser"),
  buildServer(version, { entryPoints: [`${HOME}/src/server.ts`], outfile: `${HOME}/dist/server.cjs` }),
  buildServer(version, {
    entryPoints: [`${HOME}/src/web/server.ts`],
    outfile: `${HOME}/dist/web-server.js`,
    platform: "browser",
    format: "iife",
    alias: {
      "node:fs": resolve(HOME, "src/web/file-system.ts"),
      "node:util": resolve(HOME, "src/web/util.ts"),
      "node:path": "path-browserify",
    },
    inject: [`${HOME}/src/web/globals.ts`],
    banner: licencesOf([...SERVER_PACKAGES, ["path-browserify", "LICENSE"]]),
  }),
]);
