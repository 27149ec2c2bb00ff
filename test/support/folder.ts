import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { main } from "../../src/cli/main.js";
import { splitWords } from "../../src/cli/shell.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** The built command. */
export const PROGRAM = join(ROOT, "dist", "hlslang.cjs");

/** A folder of the given files, which lasts for one test. */
export class Folder {
  constructor(files = {}) {
    this.path = realpathSync(mkdtempSync(join(tmpdir(), "hlslang-")));
    onTestFinished(() => rmSync(this.path, { recursive: true, force: true }));
    for (const [name, contents] of Object.entries(files)) this.write(name, contents);
  }

  write(name, contents) {
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), contents);
  }

  text(name) {
    return readFileSync(join(this.path, name), "utf8");
  }

  words(name) {
    return new Uint32Array(new Uint8Array(readFileSync(join(this.path, name))).buffer);
  }

  list(inner = ".") {
    return readdirSync(join(this.path, inner)).sort();
  }

  /** Runs a command line here, in this process. */
  async run(line, io = {}) {
    const printed = { stdout: "", stderr: "" };
    const into = (stream) => (text) => (printed[stream] += text);
    const status = await main(splitWords(line), {
      cwd: this.path,
      stdout: into("stdout"),
      stderr: into("stderr"),
      ...io,
    });
    return { status, ...printed };
  }
}
