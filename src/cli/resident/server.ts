// The server behind `hlslangd`. It runs in its folder and names its files from there, so that once the folder is
// retired it cannot meddle with the one that takes its place.
import { spawnSync } from "node:child_process";
import {
  constants,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  watch,
} from "node:fs";
import { Socket } from "node:net";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import { linkText } from "../../host/paths.js";
import { tuneResident } from "../tuning.js";
import { type Channel, isSlot, NodeChannel, ShellChannel } from "./channels.js";
import {
  BELL,
  DECLINED,
  decodeRequest,
  isOwnerOnly,
  isRunning,
  PATIENCE_MS,
  PID_FILE,
  PULSE_MS,
  REPLY,
  REQUEST,
  type Reply,
  type Request,
  retire,
} from "./folder.js";
import { Pool, type PoolJob, THREAD_HEAP_MB } from "./pool.js";

const DEFAULT_IDLE_SECONDS = 120;
/** No compile takes this long. A thread that does is stuck, perhaps on a file system that does not answer. */
const LONGEST_JOB_MS = 300_000;

interface Client {
  readonly channel: Channel;
  readonly job: PoolJob;
  readonly since: number;
  isAnswered: boolean;
}

function positiveSetting(name: string): number | undefined {
  const value = Number(process.env[name]);
  return value > 0 ? value : undefined;
}

/** One a core, as far as their heaps fit in the memory that this process may have. */
function threadLimit(): number {
  const memoryMb = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / 2 ** 20;
  const usual = Math.min(availableParallelism(), memoryMb / THREAD_HEAP_MB);
  return Math.max(Math.floor(positiveSetting("HLSLANGD_THREADS") ?? usual), 1);
}

/** On Linux, a client in a sandbox or container may see other files under the same names. */
const filesSeenBy = (pid: number | "self"): string | undefined => linkText(`/proc/${pid}/ns/mnt`);

class Server {
  private readonly folder = process.cwd();
  private readonly identity = statSync(".").ino;
  private readonly ownView = filesSeenBy("self");
  private readonly program = join(__dirname, "hlslang.cjs");
  private readonly idleMs = (positiveSetting("HLSLANGD_IDLE") ?? DEFAULT_IDLE_SECONDS) * 1000;
  private readonly pool = new Pool(this.program, threadLimit(), () => this.stop());
  private readonly clients = new Map<string, Client>();
  private lastBusy = Date.now();

  listen(): void {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP", "uncaughtException"]) process.on(signal, () => this.stop());
    if (!this.openBellPipe())
      watch(".", (_, file) => file?.endsWith(REQUEST) && this.accept(file.slice(0, -REQUEST.length)));
    setInterval(() => this.pulse(), PULSE_MS);
    this.pulse();
  }

  /** False where there are no named pipes. The bell gets its name last, since it tells clients that all is ready. */
  private openBellPipe(): boolean {
    const draft = `${BELL}.new`;
    const replies = Array.from({ length: HLSLANG_SLOTS }, (_, slot) => slot + REPLY);
    if (process.platform === "win32" || spawnSync("mkfifo", ["-m", "600", draft, ...replies]).status !== 0)
      return false;
    const fd = openSync(draft, constants.O_RDWR | constants.O_NONBLOCK);
    let partial = "";
    new Socket({ fd, writable: false }).on("data", (bytes) => {
      const lines = (partial + bytes.toString()).split("\n");
      partial = lines.pop() ?? "";
      for (const line of lines) this.handleBellLine(line);
    });
    renameSync(draft, BELL);
    return true;
  }

  private handleBellLine(line: string): void {
    const [, verb, name, pid] = /^(ring|done) ([\w-]+) (\d+)$/.exec(line) ?? [];
    if (verb === "ring") this.accept(name);
    else if (verb === "done" && this.clients.get(name)?.job.request.pid === Number(pid)) this.release(name);
  }

  private accept(name: string): void {
    const request = this.clients.has(name) ? undefined : readRequest(name);
    if (!request) return;
    const finish = (reply: Reply): void => {
      client.isAnswered = true;
      this.lastBusy = Date.now();
      this.tell(name, () => client.channel.send(reply));
    };
    const channel = isSlot(name) ? new ShellChannel(name, request.pid) : new NodeChannel(name);
    const client: Client = { channel, job: { request, finish }, since: Date.now(), isAnswered: false };
    this.clients.set(name, client);
    if (!this.isInService()) {
      finish(DECLINED);
      this.stop();
    }
    if (filesSeenBy(request.pid) === this.ownView) this.pool.submit(client.job);
    else finish(DECLINED);
  }

  /** A client that cannot be reached has been interrupted, or will soon give up. */
  private tell(name: string, action: () => void): void {
    try {
      action();
    } catch (thrown) {
      const { code } = thrown as NodeJS.ErrnoException;
      if (code === "ENXIO" || code === "EPIPE" || code === "ENOENT") this.release(name);
      else this.stop();
    }
  }

  private release(name: string): void {
    const client = this.clients.get(name);
    if (!client) return;
    this.clients.delete(name);
    if (!client.isAnswered) this.pool.cancel(client.job);
    client.channel.release();
  }

  private pulse(): void {
    if (!this.isInService()) this.stop();
    const now = Date.now();
    for (const [name, { job, channel, since, isAnswered }] of this.clients) {
      if (!isRunning(job.request.pid) || !existsSync(name + REQUEST)) this.release(name);
      else if (isAnswered) continue;
      else if (now - since < LONGEST_JOB_MS) {
        this.lastBusy = now;
        this.tell(name, () => channel.pulse());
      } else {
        this.pool.cancel(job);
        job.finish(DECLINED);
      }
    }
    for (const file of readdirSync(".")) if (file.endsWith(REQUEST)) this.tidy(file.slice(0, -REQUEST.length), now);
    if (now - this.lastBusy > this.idleMs) this.stop();
  }

  /** A shell rings when its pipe is open, so only Node's requests are taken unannounced. */
  private tidy(name: string, now: number): void {
    if (!isSlot(name)) this.accept(name);
    const written = statSync(name + REQUEST, { throwIfNoEntry: false })?.mtimeMs ?? now;
    if (this.clients.has(name) || now - written < PATIENCE_MS) return;
    const request = readRequest(name);
    if (!request || !isRunning(request.pid)) rmSync(name + REQUEST, { force: true });
  }

  private isInService(): boolean {
    const stats = statSync(this.folder, { throwIfNoEntry: false });
    return stats?.ino === this.identity && isOwnerOnly(stats) && existsSync(PID_FILE) && existsSync(this.program);
  }

  private stop(): never {
    try {
      // Windows will not move a folder that a process is in.
      process.chdir("..");
      if (statSync(this.folder).ino === this.identity) retire(this.folder);
    } finally {
      process.exit();
    }
  }
}

function readRequest(name: string): Request | undefined {
  try {
    return decodeRequest(readFileSync(name + REQUEST, "utf8"));
  } catch {
    return undefined;
  }
}

process.title = "hlslangd";
// Each job's files get its own client's mask. The folder keeps the server's own private.
process.umask(0);
tuneResident();
new Server().listen();
