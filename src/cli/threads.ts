// Spreads a build over threads. Each, the main one too, takes the next job from a shared counter.
// Node's modules for that are loaded on demand, so that a single compile does not wait for them.
import type { Worker } from "node:worker_threads";
import { Compiler } from "../api/index.js";
import { type BuildPlan, planBuild, runTask, type Task } from "./build.js";
import { type JobResult, type Workspace, workspaceOnDisk } from "./job.js";

interface Assignment extends BuildPlan {
  readonly counter: Int32Array;
}

/** A new thread starts with cold code, so it pays only when this much work is left for each. */
const WORTH_A_THREAD_MS = 400;
/** How long the main thread works before it looks at messages, signals and its own pace. */
const TURN_MS = 50;

export async function runOnThreads(
  plan: BuildPlan,
  tasks: readonly Task[],
  workspace: Workspace,
  threads: number | undefined,
  done: (index: number, result: JobResult) => void,
): Promise<void> {
  const [{ availableParallelism }, { Worker }] = await Promise.all([import("node:os"), import("node:worker_threads")]);
  const counter = new Int32Array(new SharedArrayBuffer(4));
  const unfinished = new Set(tasks.keys());
  const finish = (index: number, result: JobResult): void => {
    if (unfinished.delete(index)) done(index, result);
  };
  const workers: Worker[] = [];
  let running = 0;
  let wake = (): void => {};
  const growTo = (count: number): void => {
    while (workers.length + 1 < Math.min(count, tasks.length)) {
      const worker = new Worker(HLSLANG_PROGRAM, { argv: ["--serve-build"], workerData: { ...plan, counter } });
      worker.on("message", ([index, result]: [number, JobResult]) => {
        finish(index, result);
        wake();
      });
      // The jobs of a thread that dies are run below.
      worker
        .on("error", () => {})
        .on("exit", () => {
          running--;
          wake();
        });
      workers.push(worker);
      running++;
    }
  };

  growTo(threads ?? 1);
  let turnStart = performance.now();
  let jobsInTurn = 0;
  for (let index = Atomics.add(counter, 0, 1); index < tasks.length; index = Atomics.add(counter, 0, 1)) {
    finish(index, runTask(tasks[index], workspace));
    jobsInTurn++;
    const elapsed = performance.now() - turnStart;
    if (elapsed < TURN_MS) continue;
    const remainingMs = ((tasks.length - index - 1) * elapsed) / jobsInTurn;
    if (threads === undefined) growTo(Math.min(availableParallelism(), Math.floor(remainingMs / WORTH_A_THREAD_MS)));
    await new Promise((resolve) => setImmediate(resolve));
    turnStart = performance.now();
    jobsInTurn = 0;
  }
  while (unfinished.size > 0 && running > 0) await new Promise<void>((resolve) => (wake = resolve));
  for (const index of unfinished) finish(index, runTask(tasks[index], workspace));
  for (const worker of workers) void worker.terminate();
}

/** The body of a worker thread. */
export async function serveBuild(): Promise<void> {
  const { parentPort, workerData } = await import("node:worker_threads");
  const { counter, ...plan }: Assignment = workerData;
  const tasks = planBuild(plan);
  const workspace = workspaceOnDisk(new Compiler(), plan.color);
  for (let index = Atomics.add(counter, 0, 1); index < tasks.length; index = Atomics.add(counter, 0, 1)) {
    parentPort?.postMessage([index, runTask(tasks[index], workspace)]);
  }
}
