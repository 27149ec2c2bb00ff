// The private folder through which `hlslangd` and its server talk. There is no socket: a shell cannot open one, and
// Node takes longer to load its network modules than a warm compile takes. hlslangd.sh knows these names too.
//
//   pid            the server's process
//   bell           a named pipe, on which a client writes "ring NAME PID" or "done NAME PID"
//   NAME.request   the client's process, folder, colour, arguments and umask, each but the last ended by a zero byte
//   NAME.reply     for a shell, whose NAME is a slot's number: a named pipe of lines. For Node: a file of JSON
//   NAME.N         output that is too long or too odd for a shell to read by lines
import { renameSync, rmSync, type Stats } from "node:fs";

export const PID_FILE = "pid";
export const BELL = "bell";
export const REQUEST = ".request";
export const REPLY = ".reply";

/** The one flag that `hlslangd` has and `hlslang` does not. */
export const STOP_FLAG = "--stop-server";

/** How often the server shows each waiting client that it is alive. */
export const PULSE_MS = 500;
/** A client that hears nothing for this long gives the server up, and compiles by itself. */
export const PATIENCE_MS = 5000;

export interface Request {
  readonly pid: number;
  readonly cwd: string;
  /** Whether standard error is a terminal, and then whether it wants colour. */
  readonly screen: "none" | "plain" | "color";
  readonly argv: readonly string[];
  readonly umask: number;
}

export interface Reply {
  /** Undefined if the client must run the command itself. */
  readonly status: number | undefined;
  /** What goes to descriptors 1 and 2, in order. Each character is a byte. */
  readonly output: readonly (readonly [descriptor: number, bytes: string])[];
}

export const DECLINED: Reply = { status: undefined, output: [] };

export function encodeRequest({ pid, cwd, screen, argv, umask }: Request): string {
  return [pid, cwd, screen, ...argv, `${umask.toString(8)}\n`].join("\0");
}

/** Undefined until the whole request has been written. */
export function decodeRequest(text: string): Request | undefined {
  const [pid, cwd, screen, ...argv] = text.split("\0");
  const umask = argv.pop() ?? "";
  if (!/^[1-9]\d*$/.test(pid) || !/^[0-7]+\n$/.test(umask)) return undefined;
  return { pid: Number(pid), cwd, screen: screen as Request["screen"], argv, umask: Number.parseInt(umask, 8) };
}

/** Each user has a folder for each build of the package. */
export function folderPath(): string {
  const { HLSLANGD_DIR, XDG_RUNTIME_DIR, TMPDIR, LOCALAPPDATA, USER, LOGNAME } = process.env;
  const usual = process.platform === "win32" ? LOCALAPPDATA : XDG_RUNTIME_DIR || TMPDIR || "/tmp";
  return `${HLSLANGD_DIR || usual}/hlslangd-${USER || LOGNAME || ""}-${HLSLANG_DIGEST}`;
}

/** Windows has no owners' numbers. There the folder is in the user's profile, which others cannot enter. */
export function isOwnerOnly(stats: Stats): boolean {
  return stats.isDirectory() && (!process.geteuid || (stats.uid === process.geteuid() && (stats.mode & 0o077) === 0));
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Frees the name at once for another server. The folder's own server ends when it notices. */
export function retire(folder: string): void {
  const aside = `${folder}-${process.pid}.old`;
  try {
    renameSync(folder, aside);
    rmSync(aside, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Someone else has retired it, or Windows will not move a folder that a process is in.
    rmSync(`${folder}/${PID_FILE}`, { force: true });
  }
}
