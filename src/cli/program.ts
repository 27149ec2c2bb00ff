// The command as a process: its streams, signals and exit status.
import { fstatSync, writeSync } from "node:fs";
import { main } from "./main.js";

export { serveBuild } from "./threads.js";
export { main };

const STDOUT = 1;
const STDERR = 2;

/** Writes straight to the descriptor: Node's streams take longer to start than a compile takes. */
function writeAll(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (thrown) {
      // A pipe that is full is waited for. One that is closed has no reader left to tell.
      if ((thrown as NodeJS.ErrnoException).code !== "EAGAIN") return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export async function runProgram(): Promise<void> {
  process.exitCode = await main(process.argv.slice(2), {
    stdout: (text) => writeAll(STDOUT, text),
    stdoutBytes: (bytes) => writeAll(STDOUT, bytes),
    stderr: (text) => writeAll(STDERR, text),
    terminal: fstatSync(STDERR).isCharacterDevice() && (await import("node:tty")).isatty(STDERR),
  });
}
