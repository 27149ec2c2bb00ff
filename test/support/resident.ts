import { spawn } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { Folder, ROOT } from "./folder.js";

export const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** A project folder with a resident compiler of its own, which ends with the test. */
export class Resident {
  constructor(client, files, env = {}) {
    this.client = client;
    this.home = new Folder();
    // A server ends when its folder goes, but one that is still starting may be adding to it.
    onTestFinished(() => soon(() => rmSync(this.home.path, { recursive: true, force: true })));
    this.folder = new Folder(files);
    // Each `hlslang` that runs in a client's own process leaves a mark. The server does not inherit the hook.
    this.home.write("hook.cjs", MARK_OWN_COMPILES);
    const NODE_OPTIONS = `--require=${join(this.home.path, "hook.cjs")}`;
    this.env = { ...process.env, HLSLANGD_DIR: this.home.path, HLSLANGD_THREADS: "2", NODE_OPTIONS, ...env };
  }

  /** The folders of the servers that have been started. */
  places() {
    return this.home.list().flatMap((name) => (/^hlslangd-.*\w{12}$/.test(name) ? join(this.home.path, name) : []));
  }

  pid() {
    return Number(readFileSync(join(this.places()[0], "pid"), "utf8"));
  }

  ownCompiles() {
    return this.home.list().filter((name) => name.endsWith(".mark")).length;
  }

  /** `line` is for a shell, in which `$H` is the client. */
  start(line, client = this.client) {
    const env = { ...this.env, H: join(ROOT, "dist", client) };
    const child = spawn("/bin/sh", ["-c", line], {
      cwd: this.folder.path,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"])
      child[stream].on("data", (bytes) => (printed[stream] += bytes.toString("latin1")));
    // `close` comes only when nothing holds the pipes any more.
    return { child, ended: new Promise((resolve) => child.on("close", (status) => resolve({ status, ...printed }))) };
  }

  run(line, client) {
    return this.start(line, client).ended;
  }

  async warm() {
    await this.run("$H --version");
    await soon(() => expect(existsSync(join(this.places()[0], "bell"))).toBe(true));
    return this;
  }

  /** Sends the server a signal. One that is stopped is woken at the end, so that it can go. */
  signal(name) {
    const pid = this.pid();
    process.kill(pid, name);
    if (name === "SIGSTOP") onTestFinished(() => void process.kill(pid, "SIGCONT"));
  }
}

const MARK_OWN_COMPILES = `process.on("exit", () => {
  if (Object.keys(require.cache).some((path) => path.endsWith("hlslang.cjs")))
    require("node:fs").writeFileSync(__dirname + "/" + process.pid + ".mark", "");
});`;
