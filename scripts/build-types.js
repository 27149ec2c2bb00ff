// Writes dist/types: the declarations that the package's exports reach, and no others.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

const FOLDER = "dist/types";

export function buildTypes(exports) {
  const all = mkdtempSync(join(tmpdir(), "hlslang-types-"));
  try {
    const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", all];
    // The run-time helpers are a project of their own, since only they may name the types of a browser.
    for (const project of [".", "src/runtime"])
      execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", project, ...flags], {
        stdio: "inherit",
      });
    const roots = Object.values(exports).filter(({ types }) => types?.includes(FOLDER));
    const reached = new Set(roots.map(({ types }) => relative(FOLDER, types)));
    for (const path of reached) {
      cpSync(join(all, path), join(FOLDER, path));
      for (const [, name] of readFileSync(join(all, path), "utf8").matchAll(/"(\.[^"]+)\.js"/g)) {
        reached.add(join(dirname(path), `${name}.d.ts`));
      }
    }
  } finally {
    rmSync(all, { recursive: true });
  }
}
