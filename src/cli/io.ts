import { writeAll } from "../host/streams.js";
import { Failure, Status, withFile } from "./failure.js";
import type { JobResult } from "./job.js";
import type { BuildTuner } from "./tuning.js";

export interface Io {
  /** Every relative path is taken from here. Default: the process's. */
  readonly cwd?: string;
  readonly stdout?: (text: string) => void;
  readonly stderr?: (text: string) => void;
  /** Takes a module that is written to `-`. Default: the process's standard output. */
  readonly stdoutBytes?: (bytes: Uint8Array) => void;
  /** Whether `stderr` is a terminal, which gets colour and progress. */
  readonly terminal?: boolean;
  /** Ends `--watch`. */
  readonly signal?: AbortSignal;
}

export interface ProgramIo extends Io {
  /** Only the `hlslang` program has one, since a host's process is not ours to tune. */
  readonly tuner?: BuildTuner;
}

export type FullIo = Required<Omit<Io, "signal">> & Pick<ProgramIo, "signal" | "tuner">;

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

function toStdout(data: string | Uint8Array): void {
  try {
    writeAll(STDOUT, data);
  } catch (thrown) {
    // A reader that has gone, such as `head`, wants no complaint.
    if ((thrown as NodeJS.ErrnoException).code === "EPIPE") throw new Failure("", Status.Failed);
    withFile("write", "standard output", () => {
      throw thrown;
    });
  }
}

function toStderr(data: string | Uint8Array): void {
  try {
    writeAll(STDERR, data);
  } catch {
    // There is nowhere left to say so.
  }
}

export function withDefaults(io: ProgramIo): FullIo {
  return {
    cwd: io.cwd ?? process.cwd(),
    stdout: io.stdout ?? toStdout,
    stderr: io.stderr ?? toStderr,
    stdoutBytes: io.stdoutBytes ?? toStdout,
    terminal: io.terminal ?? false,
    signal: io.signal,
    tuner: io.tuner,
  };
}

export function show({ stdout, stderr }: JobResult, io: FullIo): void {
  try {
    // glslang names the file before it reports on it.
    for (const part of stdout) {
      if (typeof part === "string") io.stdout(part);
      else io.stdoutBytes(part);
    }
  } finally {
    if (stderr) io.stderr(stderr);
  }
}
