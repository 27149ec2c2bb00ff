// Starts the server, apart from the build that needs it.
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { PID_FILE, retire } from "./folder.js";

/** Of clients that race, the one that makes the folder starts the server. The others get an exception. */
export function startServer(folder: string): void {
  mkdirSync(folder, { mode: 0o700 });
  const notePid = (pid: number): void => {
    writeFileSync(`${folder}/${PID_FILE}.new`, String(pid));
    renameSync(`${folder}/${PID_FILE}.new`, `${folder}/${PID_FILE}`);
  };
  notePid(process.pid);

  const { spawn }: typeof import("node:child_process") = require("node:child_process");
  // These would give the server a debugger's port, or another program's hooks.
  const { NODE_OPTIONS, NODE_EXTRA_CA_CERTS, NODE_V8_COVERAGE, ...env } = process.env;
  env.NODE_OPTIONS = `--v8-pool-size=${helperThreads()}`;
  const nothing = process.platform === "win32" ? undefined : openSync("/dev/null", "r+");
  const server = spawn(process.execPath, [`${__dirname}/hlslangd-server.cjs`], {
    cwd: folder,
    env,
    detached: true,
    windowsHide: true,
    stdio: nothing === undefined ? "ignore" : inPlaceOfAll(nothing),
  });
  if (nothing !== undefined) closeSync(nothing);
  server.on("error", () => retire(folder)).unref();
  if (server.pid !== undefined) notePid(server.pid);
}

/** V8 optimizes on four threads by default. On fewer cores they would take turns with the job that a client waits for. */
function helperThreads(): number {
  const { availableParallelism }: typeof import("node:os") = require("node:os");
  return Math.min(Math.max(availableParallelism() - 1, 1), 4);
}

/**
 * A build tool waits until every holder of its pipes has closed them, and may have passed them on under any number.
 * Node can only keep a descriptor from a child by giving it another.
 */
function inPlaceOfAll(nothing: number): (number | "ignore")[] {
  const open = new Set(existsSync("/dev/fd") ? readdirSync("/dev/fd").map(Number) : []);
  return Array.from({ length: Math.max(2, ...open) + 1 }, (_, each) => (open.has(each) ? nothing : "ignore"));
}
