// A compiling thread of the server. It runs a request as `hlslang` would, or declines it.
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { realPath } from "../../host/paths.js";
import { FileReader } from "../../host/reader.js";
import { DISK, isReplaced, type OutputFiles, writeWhole } from "../../host/writer.js";
import type { Command } from "../command.js";
import type { Status } from "../failure.js";
import { parseCommand } from "../flags/parse.js";
import { type FullIo, STDERR, STDOUT } from "../io.js";
import { KeptWork } from "../kept-work.js";
import { isSelfContained, reportFailure, runCommand } from "../main.js";
import { permutationsOf } from "../permutations.js";
import { settleShapes } from "../shapes.js";
import { DECLINED, isRunning, PID_FILE, type Reply, type Request } from "./folder.js";

/** More are built sooner by a process of their own, which spreads them over threads. */
const MAX_PERMUTATIONS = 32;

/** Names that mean something else in each process. Standard output and error are passed on by name. */
const PROCESS_PATH = /\/dev\/(stdin|fd\/|tty)|\/proc\/self\//;

export async function serveRequests(): Promise<void> {
  const { parentPort } = await import("node:worker_threads");
  settleShapes();
  const kept = new KeptWork();
  parentPort?.on("message", async (request: Request) => parentPort.postMessage(await answer(request, kept)));
  parentPort?.postMessage(DECLINED);
}

async function answer(request: Request, { compiler, sources }: KeptWork): Promise<Reply> {
  const { argv, screen } = request;
  const cwd = realPath(request.cwd);
  const command = isAbsolute(request.cwd) ? admit(argv, cwd) : undefined;
  if (!command) return DECLINED;

  let isDeclined = false;
  const decline = (): never => {
    isDeclined = true;
    throw new Error("left to the client");
  };
  // Reading or writing a pipe or a device could wait for ever, or reach the server's own.
  const reader = new FileReader((path, stats) => sources.read(path, stats) ?? decline());
  const writer: OutputFiles = {
    destinationOf: DISK.destinationOf,
    write(destination, contents) {
      if (!isReplaced(destination) && destination.path !== "/dev/null") decline();
      // A client that was interrupted, or gave this server up, must not find its output changed afterwards.
      if (!isRunning(request.pid) || !existsSync(PID_FILE)) decline();
      writeWhole(destination, contents, request.umask);
    },
  };

  const output: [number, string][] = [];
  const print = (descriptor: number) => (data: string | Uint8Array) => {
    const bytes = Buffer.from(data).toString("latin1");
    const last = output.at(-1);
    if (last?.[0] === descriptor) last[1] += bytes;
    else output.push([descriptor, bytes]);
  };
  const terminal = screen !== "none";
  const io: FullIo = { cwd, stdout: print(STDOUT), stdoutBytes: print(STDOUT), stderr: print(STDERR), terminal };
  let status: Status;
  try {
    status = await runCommand(command, argv, io, { compiler, reader, writer, color: screen === "color" });
  } catch (thrown) {
    status = reportFailure(thrown, io);
  }
  return isDeclined ? DECLINED : { status, output };
}

/** Undefined for what needs a process of its own. That process also explains a wrong command line. */
function admit(argv: readonly string[], cwd: string): Command | undefined {
  if (argv.some((word) => PROCESS_PATH.test(word))) return undefined;
  try {
    const command = parseCommand(argv, cwd);
    command.threads = 1;
    return isSelfContained(command) && permutationsOf(command).length <= MAX_PERMUTATIONS ? command : undefined;
  } catch {
    return undefined;
  }
}
