// How the server answers each kind of client. Paths are relative to its folder.
import { closeSync, constants, openSync, renameSync, rmSync, utimesSync, writeFileSync, writeSync } from "node:fs";
import { REPLY, REQUEST, type Reply } from "./folder.js";

export interface Channel {
  pulse(): void;
  send(reply: Reply): void;
  /** Removes the client's files, once it has no more use for them. */
  release(): void;
}

export const isSlot = (name: string): boolean => /^\d+$/.test(name);

/** A shell reads a byte at a time. Past this many, `cat` is quicker, and a reply might not fit in its pipe. */
const MAX_INLINE_BYTES = 2000;
const MAX_INLINE_LINES = 100;

export class ShellChannel implements Channel {
  private readonly files: string[] = [];

  constructor(
    private readonly slot: string,
    private readonly pid: number,
  ) {}

  pulse(): void {
    this.write(["busy"]);
  }

  send({ status, output }: Reply): void {
    const size = output.reduce((sum, [, bytes]) => sum + bytes.length, 0);
    const lines = output.flatMap(([descriptor, bytes], i) => {
      const parts = size <= MAX_INLINE_BYTES && /^[\t\n -~]*\n$/.test(bytes) ? bytes.split("\n").slice(0, -1) : [];
      if (parts.length > 0 && parts.length <= MAX_INLINE_LINES) return parts.map((line) => `${descriptor} ${line}`);
      const file = `${this.slot}.${i}`;
      this.files.push(file);
      writeFileSync(file, bytes, "latin1");
      return `file${descriptor} ${file}`;
    });
    this.write([...lines, `end ${status ?? "declined"}`]);
  }

  release(): void {
    for (const file of [...this.files, this.slot + REQUEST]) rmSync(file, { force: true });
  }

  /** The first line break ends whatever the slot's last client left half read. */
  private write(lines: readonly string[]): void {
    const pipe = openSync(this.slot + REPLY, constants.O_WRONLY | constants.O_NONBLOCK);
    try {
      writeSync(pipe, `\n${lines.map((line) => `${this.pid} ${line}\n`).join("")}`);
    } finally {
      closeSync(pipe);
    }
  }
}

export class NodeChannel implements Channel {
  constructor(private readonly name: string) {}

  pulse(): void {
    const now = new Date();
    utimesSync(this.name + REQUEST, now, now);
  }

  send(reply: Reply): void {
    writeFileSync(`${this.name}.draft`, JSON.stringify(reply));
    renameSync(`${this.name}.draft`, this.name + REPLY);
  }

  release(): void {
    for (const ending of [REQUEST, REPLY]) rmSync(this.name + ending, { force: true });
  }
}
