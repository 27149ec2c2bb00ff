// Finds the outside programs that some tests use. Without one they are skipped, except in CI.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** A conda prefix with spirv-tools, glslang, shaderc and lavapipe. What it lacks is looked for on the PATH. */
export const TOOLS = process.env.HLSLANG_TOOLS ?? join(homedir(), ".cache", "hlslang-tools");

const reported = new Set();

/** Passes `found` through, and says once if it is missing. */
export function needed(name, found) {
  if (found) return found;
  if (process.env.CI) throw new Error(`${name} is missing, and tests may not be skipped in CI`);
  if (!reported.has(name)) console.warn(`${name} is missing, so the checks that need it are skipped`);
  reported.add(name);
  return undefined;
}

export function findTool(name) {
  const folders = [join(TOOLS, "bin"), ...(process.env.PATH ?? "").split(delimiter)];
  return needed(name, folders.map((folder) => join(folder, name)).find(existsSync));
}
