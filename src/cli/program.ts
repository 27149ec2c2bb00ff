// The command as a process.
import { fstatSync } from "node:fs";
import { STDERR } from "./io.js";
import { main } from "./main.js";
import type { BuildTuner } from "./tuning.js";

export { KeptWork } from "./kept-work.js";
export { serveRequests } from "./resident/worker.js";
export { serveBuild } from "./threads.js";
export { main };

export async function runProgram(tuner: BuildTuner): Promise<void> {
  const terminal = fstatSync(STDERR).isCharacterDevice() && (await import("node:tty")).isatty(STDERR);
  process.exitCode = await main(process.argv.slice(2), { terminal, tuner });
}
