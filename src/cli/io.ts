import type { JobResult } from "./job.js";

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

export type FullIo = Required<Omit<Io, "signal">> & Pick<Io, "signal">;

export function withDefaults(io: Io): FullIo {
  const toStdout = (data: string | Uint8Array): void => void process.stdout.write(data);
  return {
    cwd: io.cwd ?? process.cwd(),
    stdout: io.stdout ?? toStdout,
    stderr: io.stderr ?? ((text) => process.stderr.write(text)),
    stdoutBytes: io.stdoutBytes ?? toStdout,
    terminal: io.terminal ?? false,
    signal: io.signal,
  };
}

export function show({ stdout, stderr }: JobResult, io: FullIo): void {
  // glslang names the file before it reports on it.
  for (const part of stdout) typeof part === "string" ? io.stdout(part) : io.stdoutBytes(part);
  if (stderr) io.stderr(stderr);
}
