import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A new project outside the checkout, with the packed package installed and the checkout's own `tools` linked in. */
export function installedProject(tools = []) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hlslang-project-")));
  const npm = (args, cwd) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" });
  // A copy is packed, without its scripts: npm 10 would build again, while other tests use dist/.
  const manifest = { ...JSON.parse(readFileSync("package.json", "utf8")), scripts: {} };
  writeFiles(root, { "built/package.json": JSON.stringify(manifest) });
  for (const path of ["dist", "client.d.ts"]) cpSync(path, join(root, "built", path), { recursive: true });
  const [{ filename }] = JSON.parse(npm(["pack", "--json", "--pack-destination", root], join(root, "built")));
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
