// The command, as a function.
import { locate } from "../host/paths.js";
import { checkBatchFlags, isJob, planBuild } from "./build.js";
import { refuseCollisions } from "./collisions.js";
import type { Command } from "./command.js";
import { readDatabase } from "./database.js";
import { describeFailure, Status } from "./failure.js";
import { helpText } from "./flags/help.js";
import { parseCommand } from "./flags/parse.js";
import { type FullIo, type Io, show, withDefaults } from "./io.js";
import { runJob, Workspace } from "./job.js";
import { planJobs } from "./plan.js";
import { Progress } from "./progress.js";
import { runOnThreads } from "./threads.js";
import { Watcher } from "./watch.js";

export type { Io };

/** Runs a command line (without the program's name), and resolves to its exit status. It never exits the process. */
export async function main(argv: readonly string[], io: Io = {}): Promise<number> {
  const fullIo = withDefaults(io);
  try {
    return await run(argv, fullIo);
  } catch (thrown) {
    const { text, status } = describeFailure(thrown);
    if (text) fullIo.stderr(text);
    return status;
  }
}

function run(argv: readonly string[], io: FullIo): Status | Promise<Status> {
  const command = parseCommand(argv, io.cwd);
  const answer = answerTo(command);
  if (answer !== undefined) {
    io.stdout(answer);
    return Status.Success;
  }
  if (command.batch !== undefined) {
    checkBatchFlags(command);
    return runBuild(argv, command, io);
  }
  const jobs = planJobs(command, io.cwd);
  if (jobs.length > command.inputs.length || command.watch) return runBuild(argv, command, io);

  const workspace = new Workspace(jobs.length > 1, wantsColor(command, io));
  refuseCollisions(jobs, workspace);
  let status = Status.Success;
  for (const job of jobs) {
    const result = runJob(job, workspace);
    show(result, io);
    status = Math.max(status, result.status);
  }
  return status;
}

function answerTo({ action }: Command): string | undefined {
  if (action === "help") return helpText();
  if (action === "version") return `hlslang ${HLSLANG_VERSION}\n`;
  return action === "bare-version" ? `${HLSLANG_VERSION}\n` : undefined;
}

function wantsColor(command: Command, io: FullIo): boolean {
  return command.color ?? (io.terminal && !process.env.NO_COLOR);
}

/** A batch, permutations, or anything that is watched. */
async function runBuild(argv: readonly string[], command: Command, io: FullIo): Promise<Status> {
  const { batch, watch, jsonDiagnostics } = command;
  const started = Date.now();
  const invocations = batch === undefined ? [{ argv, cwd: io.cwd, file: undefined }] : readDatabase(batch, io.cwd);
  const shared = batch === undefined ? undefined : { argv, cwd: io.cwd };
  const plan = { invocations, shared, color: wantsColor(command, io) };
  const tasks = planBuild(plan);
  const workspace = new Workspace(true, plan.color);
  refuseCollisions(tasks.filter(isJob), workspace, batch && locate(io.cwd, batch));
  const terse = jsonDiagnostics || command.silent;
  const progress = new Progress(tasks.length, io, terse);
  await runOnThreads(plan, tasks, workspace, command.threads, (index, result) => progress.record(index, result));
  const status = progress.close(io.terminal);
  if (!watch) return status;
  await new Watcher(tasks, progress.results, workspace, io, terse).run(started);
  return Status.Success;
}
