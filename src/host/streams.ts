// Reads and writes descriptors directly: Node's streams take longer to start than a compile takes, and fail late.
import { readSync, writeSync } from "node:fs";

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A pipe that is full or empty is waited for, even if whoever made it asked it not to block. */
function retryWhileBusy(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (thrown) {
      const { code } = thrown as NodeJS.ErrnoException;
      // Windows reports the end of a pipe as an error.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw thrown;
      pause(1);
    }
  }
}

export function writeAll(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    const count = retryWhileBusy(() => writeSync(descriptor, bytes, done));
    if (count === 0) throw Object.assign(new Error("the reader has gone"), { code: "EPIPE" });
    done += count;
  }
}

/** Waits for at least one byte. Gives 0 at the end. */
export function readSome(descriptor: number, into: Uint8Array): number {
  return retryWhileBusy(() => readSync(descriptor, into));
}
