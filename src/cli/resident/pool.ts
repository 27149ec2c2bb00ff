// The server's compiling threads. Its own thread never compiles, so that it can always tell clients that it is alive.
import { Worker } from "node:worker_threads";
import { DECLINED, type Reply, type Request } from "./folder.js";

/** Within this heap the compiler handles whatever is below its limits. A job that needs more is left to its client. */
export const THREAD_HEAP_MB = 1024;

export interface PoolJob {
  readonly request: Request;
  readonly finish: (reply: Reply) => void;
}

interface Thread {
  readonly worker: Worker;
  isReady: boolean;
  job: PoolJob | undefined;
}

export class Pool {
  /** The oldest first, which is the warmest: it gets every job that it is free for. */
  private threads: Thread[] = [];
  private queue: PoolJob[] = [];

  /** `onBroken` is called if a thread cannot even start, as when the package has been removed. */
  constructor(
    private readonly program: string,
    private readonly mostThreads: number,
    private readonly onBroken: () => void,
  ) {
    this.addThread();
  }

  submit(job: PoolJob): void {
    this.queue.push(job);
    this.dispatch();
  }

  /** Ending its thread is the only way to stop a compile. */
  cancel(job: PoolJob): void {
    this.queue = this.queue.filter((each) => each !== job);
    const thread = this.threads.find((each) => each.job === job);
    if (!thread) return;
    this.threads = this.threads.filter((each) => each !== thread);
    thread.job = undefined;
    void thread.worker.terminate();
    this.dispatch();
  }

  /** A job never waits for one thread to start: it goes to the first that is free. */
  private dispatch(): void {
    for (const thread of this.threads) {
      if (!thread.isReady || thread.job) continue;
      thread.job = this.queue.shift();
      if (thread.job) thread.worker.postMessage(thread.job.request);
    }
    const starting = this.threads.filter(({ isReady }) => !isReady).length;
    const wanted = Math.min(this.queue.length - starting, this.mostThreads - this.threads.length);
    for (let i = 0; i < wanted; i++) this.addThread();
  }

  private addThread(): void {
    const resourceLimits = { maxOldGenerationSizeMb: THREAD_HEAP_MB };
    const worker = new Worker(this.program, { argv: ["--serve-requests"], resourceLimits });
    const thread: Thread = { worker, isReady: false, job: undefined };
    const settle = (reply: Reply): void => {
      const { job } = thread;
      thread.job = undefined;
      job?.finish(reply);
      this.dispatch();
    };
    // The first message only says that the thread is ready.
    worker.on("message", (reply: Reply) => {
      thread.isReady = true;
      settle(reply);
    });
    worker
      .on("error", () => {})
      .on("exit", () => {
        this.threads = this.threads.filter((each) => each !== thread);
        if (thread.isReady) settle(DECLINED);
        else this.onBroken();
      });
    this.threads.push(thread);
  }
}
