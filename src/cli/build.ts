// A build is a list of command lines. Every thread plans the same jobs from it, so that a number names a job.
import type { Command } from "./command.js";
import type { Invocation } from "./database.js";
import { describeFailure, Failure } from "./failure.js";
import { parseCommand, type SharedFlags } from "./flags/parse.js";
import { type JobContext, type JobResult, runJob } from "./job.js";
import { type Job, planJobs } from "./plan.js";

/** A job, or the refusal of a command line that gave none. */
export type Task = Job | JobResult;

export interface BuildPlan {
  readonly invocations: readonly Invocation[];
  /** The command line that has `--batch`, if the invocations come from a database. */
  readonly shared: SharedFlags | undefined;
  readonly color: boolean;
}

export function planInvocation({ argv, cwd, file }: Invocation, shared: SharedFlags | undefined): Task[] {
  try {
    const command = parseCommand(argv, cwd, shared);
    if (file !== undefined && command.inputs.length === 0) command.addInput(file);
    if (command.inputs.some(({ path }) => path === "-")) throw new Failure("a build cannot read standard input");
    command.quiet = true;
    return planJobs(command, cwd);
  } catch (thrown) {
    const { text, status } = describeFailure(thrown);
    return [{ status, stdout: [], stderr: file ? `${file}: ${text}` : text, watched: [] }];
  }
}

/** Refuses what cannot hold for every entry of a database. */
export function checkBatchFlags({ inputs, style, options, output, extraOutputs, errorFile }: Command): void {
  if (inputs.length > 0) throw new Failure("--batch takes its inputs from the database");
  if (style !== "plain")
    throw new Failure(`--batch takes whose flags they are from each entry; --dialect overrides them all`);
  if (output !== undefined || extraOutputs.length > 0 || errorFile !== undefined)
    throw new Failure("--batch takes the outputs' names from the database");
  if (options.entryPoint !== undefined || options.stage !== undefined)
    throw new Failure("--batch takes each entry point and stage from the database");
}

export const isJob = (task: Task): task is Job => "command" in task;

export function runTask(task: Task, context: JobContext): JobResult {
  return isJob(task) ? runJob(task, context) : task;
}
