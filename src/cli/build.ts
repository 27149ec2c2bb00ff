// A build is a list of command lines. Every thread plans the same jobs from it, so that a number names a job.
import type { Command } from "./command.js";
import type { Invocation } from "./database.js";
import { describeFailure, Failure } from "./failure.js";
import { parseCommand } from "./flags/parse.js";
import { type JobResult, runJob, type Workspace } from "./job.js";
import { type Job, planJobs } from "./plan.js";

/** A job, or the refusal of a command line that gave none. */
export type Task = Job | JobResult;

export function planBuild(
  invocations: readonly Invocation[],
  outer: Pick<Command, "watch" | "jsonDiagnostics">,
): Task[] {
  return invocations.flatMap(({ argv, cwd, file }): Task[] => {
    try {
      const command = parseCommand(argv, cwd);
      if (file !== undefined && command.inputs.length === 0) command.addInput(file);
      if (command.inputs.some(({ path }) => path === "-")) throw new Failure("a build cannot read standard input");
      command.quiet = true;
      command.watch = outer.watch;
      command.jsonDiagnostics ||= outer.jsonDiagnostics;
      return planJobs(command, cwd);
    } catch (thrown) {
      const { text, status } = describeFailure(thrown);
      return [{ status, stdout: [], stderr: file ? `${file}: ${text}` : text, watched: [] }];
    }
  });
}

export function runTask(task: Task, workspace: Workspace): JobResult {
  return "status" in task ? task : runJob(task, workspace);
}
