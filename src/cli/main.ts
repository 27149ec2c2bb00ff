// The command, as a function.

import { compile, link } from "../api/index.js";
import { locate } from "../host/paths.js";
import { FileReader, readSource } from "../host/reader.js";
import { DISK } from "../host/writer.js";
import { checkBatchFlags, isJob, planInvocation } from "./build.js";
import { refuseCollisions } from "./collisions.js";
import type { Command } from "./command.js";
import { readDatabase } from "./database.js";
import { describeFailure, Status, worseOf } from "./failure.js";
import { helpText } from "./flags/help.js";
import { parseCommand } from "./flags/parse.js";
import { type FullIo, type Io, type ProgramIo, show, withDefaults } from "./io.js";
import { contextOnDisk, type JobContext, runJob } from "./job.js";
import type { KeptWork } from "./kept-work.js";
import { permutationsOf } from "./permutations.js";
import { planJobs } from "./plan.js";
import { Progress } from "./progress.js";
import { serveHost } from "./serve/serve.js";
import { loadServer } from "./server.js";
import { settleShapes } from "./shapes.js";
import { Threads } from "./threads.js";
import { Watcher } from "./watch.js";

export type { Io };

/** Resolves to the exit status, and never exits the process. */
export async function main(argv: readonly string[], io: ProgramIo = {}, kept?: KeptWork): Promise<number> {
  const fullIo = withDefaults(io);
  try {
    const command = parseCommand(argv, fullIo.cwd);
    if (command.action === "serve" && fullIo.tuner) settleShapes();
    if (command.action === "serve") return await serveHost(fullIo.cwd);
    const color = command.color ?? (fullIo.terminal && !process.env.NO_COLOR);
    if (command.action === "check") return loadServer().checkFiles(argv, fullIo, color);
    if (command.action === "lsp") return await loadServer().serveOnStandardStreams();
    const context = kept?.contextOnDisk(color) ?? contextFor(command, fullIo, color);
    return await runCommand(command, argv, fullIo, context);
  } catch (thrown) {
    return reportFailure(thrown, fullIo);
  }
}

function contextFor(command: Command, { tuner }: FullIo, color: boolean): JobContext {
  const isSingle = isSelfContained(command) && command.inputs.length * permutationsOf(command).length === 1;
  if (!isSingle) return contextOnDisk(color);
  const reader = new FileReader((path) => {
    const file = readSource(path);
    tuner?.countSource(file.text);
    return file;
  });
  // One job has nothing to share with another, so it needs no `Compiler`.
  return { compiler: { compile, link }, reader, writer: DISK, color };
}

export function reportFailure(thrown: unknown, io: FullIo): Status {
  const { text, status } = describeFailure(thrown);
  if (text) io.stderr(text);
  return status;
}

const FINITE_ACTIONS: readonly Command["action"][] = [
  "compile",
  "preprocess",
  "dependencies",
  "help",
  "version",
  "bare-version",
];

/** Whether a command ends by itself and needs neither standard input nor threads, so that a service can run it. */
export function isSelfContained({ action, batch, watch, inputs }: Command): boolean {
  return FINITE_ACTIONS.includes(action) && batch === undefined && !watch && inputs.every(({ path }) => path !== "-");
}

/** `command` is what `argv` says. */
export function runCommand(
  command: Command,
  argv: readonly string[],
  io: FullIo,
  context: JobContext,
): Status | Promise<Status> {
  const answer = answerTo(command);
  if (answer !== undefined) {
    io.stdout(answer);
    return Status.Success;
  }
  if (command.batch !== undefined) {
    checkBatchFlags(command);
    return runBuild(argv, command, io, context);
  }
  const jobs = planJobs(command, io.cwd);
  if (jobs.length > command.inputs.length || command.watch) return runBuild(argv, command, io, context);

  refuseCollisions(jobs, context);
  let status = Status.Success;
  for (const job of jobs) {
    const result = runJob(job, context);
    show(result, io);
    status = worseOf(status, result.status);
  }
  return status;
}

function answerTo({ action }: Command): string | undefined {
  if (action === "help") return helpText();
  if (action === "version") return `hlslang ${HLSLANG_VERSION}\n`;
  return action === "bare-version" ? `${HLSLANG_VERSION}\n` : undefined;
}

/** A batch, permutations, or anything that is watched. */
async function runBuild(argv: readonly string[], command: Command, io: FullIo, context: JobContext): Promise<Status> {
  const { batch, watch, jsonDiagnostics } = command;
  const started = Date.now();
  const invocations = batch === undefined ? [{ argv, cwd: io.cwd, file: undefined }] : readDatabase(batch, io.cwd);
  const shared = batch === undefined ? undefined : { argv, cwd: io.cwd };
  const threads = await Threads.start(command.threads, invocations.length, io.tuner);
  const groups = invocations.map((invocation) => planInvocation(invocation, shared));
  const tasks = groups.flat();
  const terse = jsonDiagnostics || command.silent;
  const progress = new Progress(tasks.length, io, terse);
  try {
    refuseCollisions(tasks.filter(isJob), context, batch && locate(io.cwd, batch));
    const plan = { invocations, shared, color: context.color };
    await threads.run(plan, groups, context, (index, result) => progress.record(index, result));
  } finally {
    threads.close();
  }
  const status = progress.close(io.terminal);
  if (!watch) return status;
  io.tuner?.enter("long");
  await new Watcher(tasks, progress.results, context, io, terse).run(started);
  return Status.Success;
}
