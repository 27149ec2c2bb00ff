// The `hlslangd` program. It loads no module but `fs` unless it must start the server. Whatever goes wrong between the
// two, it runs the command itself, as `hlslang`.
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readFileSync,
  statSync,
  unlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { pause, writeAll } from "../../host/streams.js";
import {
  BELL,
  encodeRequest,
  folderPath,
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
  STOP_FLAG,
} from "./folder.js";
import { startServer } from "./start.js";

const SHORTEST_PAUSE_MS = 0.1;
const LONGEST_PAUSE_MS = 20;

/** Undefined if the command is still to be run. */
function runOnServer(argv: readonly string[]): number | undefined {
  const folder = folderPath();
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (stats && !isOwnerOnly(stats)) return undefined;
  if (argv[0] === STOP_FLAG) {
    if (stats) retire(folder);
    return 0;
  }
  const reply = stats ? ask(folder, argv) : "no server";
  if (reply === "no server") {
    if (stats) retire(folder);
    startServer(folder);
    return undefined;
  }
  // If the output cannot be written, `hlslang` will fail in the same way, and say why.
  for (const [descriptor, bytes] of reply?.output ?? []) writeAll(descriptor, Buffer.from(bytes, "latin1"));
  return reply?.status;
}

function ask(folder: string, argv: readonly string[]): Reply | "no server" | undefined {
  const name = `node-${process.pid}-${Date.now()}`;
  const [request, reply] = [`${folder}/${name}${REQUEST}`, `${folder}/${name}${REPLY}`];
  writeFileSync(
    request,
    encodeRequest({ pid: process.pid, cwd: process.cwd(), screen: screen(), argv, umask: process.umask() }),
  );

  const started = Date.now();
  let [nextCheck, lastPulse, silentChecks] = [started, 0, 0];
  while (!existsSync(reply)) {
    const now = Date.now();
    if (now >= nextCheck) {
      // The server touches the request at each pulse. One that is gone went with a retired folder.
      const pulse = statSync(request, { throwIfNoEntry: false })?.mtimeMs;
      if (pulse === undefined) return undefined;
      silentChecks = pulse === lastPulse ? silentChecks + 1 : 0;
      if (!ring(folder, name) || silentChecks * PULSE_MS >= PATIENCE_MS) return "no server";
      [nextCheck, lastPulse] = [now + PULSE_MS, pulse];
    }
    // Looking again after a twentieth of the time so far adds little to a short compile or to a long one.
    pause(Math.min(Math.max((now - started) / 20, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS));
  }
  const text = readFileSync(reply, "utf8");
  unlinkSync(request);
  unlinkSync(reply);
  return JSON.parse(text);
}

/** False if the server is dead. One that has no bell, or none yet, finds requests by looking. */
function ring(folder: string, name: string): boolean {
  try {
    const bell = openSync(`${folder}/${BELL}`, constants.O_WRONLY | constants.O_NONBLOCK);
    try {
      return writeSync(bell, `ring ${name} ${process.pid}\n`) > 0;
    } finally {
      closeSync(bell);
    }
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== "ENOENT") return false;
    const pidFile = `${folder}/${PID_FILE}`;
    if (existsSync(pidFile)) return isRunning(Number(readFileSync(pidFile, "utf8")));
    // The client that made the folder is about to write it.
    pause(PULSE_MS / 5);
    return existsSync(pidFile);
  }
}

function screen(): Request["screen"] {
  if (!fstatSync(2).isCharacterDevice() || !require("node:tty").isatty(2)) return "none";
  return process.env.NO_COLOR ? "plain" : "color";
}

let status: number | undefined;
try {
  status = runOnServer(process.argv.slice(2));
} catch {
  // The folder cannot be made or written, or was retired meanwhile.
}
if (status === undefined) require(`${__dirname}/hlslang.cjs`);
else process.exit(status);
