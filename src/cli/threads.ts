// Spreads a build over threads, the main one among them.
// Node's modules for that are loaded on demand, so that a single compile does not wait for them.
import type { Worker } from "node:worker_threads";
import { lastAtOrBefore } from "../base/search.js";
import { type BuildPlan, planInvocation, runTask, type Task } from "./build.js";
import { contextOnDisk, type JobContext, type JobResult } from "./job.js";
import { JobQueue } from "./job-queue.js";
import { settleShapes } from "./shapes.js";
import { type BuildTuner, phaseOfBuild } from "./tuning.js";

interface Assignment {
  readonly plan: BuildPlan;
  /** The number of each invocation's first task, so that a thread need plan only those that it runs. */
  readonly firstTasks: readonly number[];
  readonly taken: Int8Array;
}

/** What a thread sends: that it has loaded its code, and then each task's number and result. */
type Message = typeof LOADED | [number, JobResult];
const LOADED = "loaded";

/** A new thread starts with cold code, so it pays only when this much work is left for each. */
const WORTH_A_THREAD_MS = 400;
/** So many jobs are that much work even if each is small. */
const WORTH_A_THREAD_JOBS = 150;
/** Settling shapes takes 5 ms, which fewer jobs do not win back. */
const WORTH_SETTLING_JOBS = 50;
/** How long the main thread works before it looks at messages, signals and its own pace. */
const TURN_MS = 50;

/** A large shader's trees and IR then die young, and are not copied. V8 grows to this only for such shaders. */
const HEAP = { maxYoungGenerationSizeMb: 192 };

export class Threads {
  private readonly workers: Worker[] = [];
  private running = 0;
  private loading = 0;
  private assignment: Assignment | undefined = undefined;
  private finish: (index: number, result: JobResult) => void = () => {};
  private wake = (): void => {};

  private constructor(
    private readonly startWorker: () => Worker,
    private readonly cores: number,
    /** So many threads start, even if they do not pay. */
    private readonly wanted: number | undefined,
    private readonly tuner: BuildTuner | undefined,
  ) {}

  /** The threads that are sure to pay start at once, while the build is still being planned. */
  static async start(wanted: number | undefined, invocationCount: number, tuner?: BuildTuner): Promise<Threads> {
    const [{ availableParallelism }, { Worker }] = await Promise.all([
      import("node:os"),
      import("node:worker_threads"),
    ]);
    const startWorker = (): Worker => new Worker(HLSLANG_PROGRAM, { argv: ["--serve-build"], resourceLimits: HEAP });
    const threads = new Threads(startWorker, availableParallelism(), wanted, tuner);
    threads.growTo(invocationCount / WORTH_A_THREAD_JOBS);
    return threads;
  }

  /** `groups` are the tasks of each of the plan's invocations. */
  async run(
    plan: BuildPlan,
    groups: readonly (readonly Task[])[],
    context: JobContext,
    done: (index: number, result: JobResult) => void,
  ): Promise<void> {
    const tasks: Task[] = [];
    const firstTasks: number[] = [];
    for (const group of groups) {
      firstTasks.push(tasks.length);
      for (const task of group) tasks.push(task);
    }
    const unfinished = new Set(tasks.keys());
    const finished: [number, JobResult][] = [];
    this.finish = (index, result) => finished.push([index, result]);
    // Results are shown from here, where a failure to print one ends the build.
    const showFinished = (): void => {
      for (const [index, result] of finished.splice(0)) if (unfinished.delete(index)) done(index, result);
    };
    const runHere = (index: number): void => {
      this.finish(index, runTask(tasks[index], context));
      showFinished();
    };
    this.assignment = { plan, firstTasks, taken: JobQueue.share(tasks.length) };
    for (const worker of this.workers) worker.postMessage(this.assignment);
    if (this.wanted !== undefined) this.growTo(tasks.length);
    if (this.tuner && tasks.length >= WORTH_SETTLING_JOBS) settleShapes();

    const queue = new JobQueue(this.assignment.taken, true);
    const started = Date.now();
    let turnStart = started;
    let jobsInTurn = 0;
    for (let index = queue.next(); index !== undefined; index = queue.next()) {
      runHere(index);
      jobsInTurn++;
      const elapsed = Date.now() - turnStart;
      if (elapsed < TURN_MS) continue;
      this.growTo(Math.min(unfinished.size, (unfinished.size * elapsed) / jobsInTurn / WORTH_A_THREAD_MS));
      await new Promise((resolve) => setImmediate(resolve));
      turnStart = Date.now();
      this.tune(turnStart - started, 1 - unfinished.size / tasks.length);
      jobsInTurn = 0;
    }
    showFinished();
    while (unfinished.size > 0 && this.running > 0) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      showFinished();
    }
    // These belonged to a thread that died.
    for (const index of unfinished) runHere(index);
  }

  close(): void {
    for (const worker of this.workers) void worker.terminate();
  }

  private tune(elapsedMs: number, shareDone: number): void {
    if (this.loading === 0) this.tuner?.enter(phaseOfBuild(elapsedMs, shareDone, this.running + 1 < this.cores));
  }

  /** `count` includes the main thread, and may be a fraction. */
  private growTo(count: number): void {
    const wantedWorkers = Math.floor(Math.min(count, this.wanted ?? this.cores)) - 1;
    while (this.workers.length < wantedWorkers) {
      const worker = this.startWorker();
      worker.on("error", () => {});
      worker.on("message", (message: Message) => {
        if (message === LOADED) this.loading--;
        else this.finish(...message);
        this.wake();
      });
      worker.on("exit", () => {
        this.running--;
        this.wake();
      });
      if (this.assignment) worker.postMessage(this.assignment);
      this.workers.push(worker);
      this.running++;
      this.loading++;
    }
  }
}

/** The body of a worker thread. */
export async function serveBuild(): Promise<void> {
  const { parentPort } = await import("node:worker_threads");
  parentPort?.postMessage(LOADED);
  settleShapes();
  parentPort?.once("message", ({ plan, firstTasks, taken }: Assignment) => {
    const context = contextOnDisk(plan.color);
    const groups: Task[][] = [];
    const queue = new JobQueue(taken, false);
    for (let index = queue.next(); index !== undefined; index = queue.next()) {
      const group = lastAtOrBefore(firstTasks, index);
      groups[group] ??= planInvocation(plan.invocations[group], plan.shared);
      parentPort.postMessage([index, runTask(groups[group][index - firstTasks[group]], context)]);
    }
  });
}
