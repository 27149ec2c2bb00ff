import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A new project outside the checkout, with the packed package installed and the checkout's own `tools` linked in. */
export function installedProject(tools = []) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hlslang-project-")));
  const npm = (args, cwd) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" });
  const [{ filename }] = JSON.parse(npm(["pack", "--ignore-scripts", "--json", "--pack-destination", root], "."));
  writeFiles(root, { "package.json": '{ "type": "module", "private": true }' });
  npm(["install", "--offline", "--no-audit", "--no-fund", `./${filename}`], root);
  for (const tool of tools) symlinkSync(realpathSync(`node_modules/${tool}`), join(root, "node_modules", tool), "dir");
  return root;
}

export function writeFiles(root, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  }
}
