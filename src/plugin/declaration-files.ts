// Keeps a shader's TypeScript declarations in a file beside it.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import type { ImportRequest } from "./request.js";

/** Gives the path if a file that was not generated is in the way. Installed packages are left alone. */
export function saveDeclarations({ path, query }: ImportRequest, text: string): string | undefined {
  if (path.replaceAll(sep, "/").includes("/node_modules/")) return undefined;
  const variant = query ? `.${createHash("sha256").update(query).digest("hex").slice(0, 8)}` : "";
  const target = `${path}${variant}.d.ts`;
  const known = existsSync(target) ? readFileSync(target, "utf8") : undefined;
  const [mark] = text.split("\n", 1);
  if (known !== undefined && !known.startsWith(mark)) return target;
  // A watcher would take even the same text for an edit.
  if (known !== text) writeFileSync(target, text);
  return undefined;
}
