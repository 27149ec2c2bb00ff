// The page's side of the worker. While it is busy only the newest job waits, and only that one's answer is shown.
import type { Answer, Job } from "./job.js";

/** How long a job waits for an outdated one, before that is given up for a new worker. */
const PATIENCE_MILLISECONDS = 3000;

export class BackgroundCompiler {
  private worker: Worker | undefined = undefined;
  private busy = false;
  private waiting: Job | undefined = undefined;
  private patience: number | undefined = undefined;

  constructor(
    private readonly onAnswer: (answer: Answer) => void,
    private readonly onFailure: () => void,
  ) {}

  compile(job: Job): void {
    this.waiting = job;
    if (!this.busy) this.sendNext();
    else this.patience ??= setTimeout(() => this.abandon(), PATIENCE_MILLISECONDS);
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => {
      if (!this.sendNext()) this.onAnswer(data);
    });
    worker.addEventListener("error", () => this.abandon());
    return worker;
  }

  private abandon(): void {
    this.worker?.terminate();
    this.worker = undefined;
    if (!this.sendNext()) this.onFailure();
  }

  private sendNext(): boolean {
    clearTimeout(this.patience);
    this.patience = undefined;
    this.busy = this.waiting !== undefined;
    if (this.waiting) {
      this.worker ??= this.startWorker();
      this.worker.postMessage(this.waiting);
    }
    this.waiting = undefined;
    return this.busy;
  }
}
