// Builds the language server as one CommonJS file that needs nothing installed.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

/** An esbuild banner with the licences of the packages that a bundle holds. */
export function licencesOf(packages) {
  const texts = new Set(packages.map(([name, file]) => readFileSync(`node_modules/${name}/${file}`, "utf8").trim()));
  const names = packages.map(([name]) => name).join(", ");
  return { js: `/*! This file includes ${names}.\n\n${[...texts].join("\n\n").replaceAll("*/", "* /")}\n*/` };
}

export const PROTOCOL_PACKAGES = [
  ["vscode-jsonrpc", "License.txt"],
  ["vscode-languageserver-protocol", "License.txt"],
  ["vscode-languageserver-textdocument", "License.txt"],
  ["vscode-languageserver-types", "License.txt"],
];

export const SERVER_PACKAGES = [
  ...PROTOCOL_PACKAGES,
  ["vscode-languageserver", "License.txt"],
  ["vscode-uri", "LICENSE.md"],
];

export function buildServer(version, options) {
  return build({
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "es2023",
    logLevel: "error",
    minify: true,
    define: { HLSLANG_VERSION: JSON.stringify(version) },
    banner: licencesOf(SERVER_PACKAGES),
    ...options,
  });
}
