// The page's side of the worker. While it is busy only the newest job waits, and only that one's answer is shown.
import type { Answer, Job } from "./job.js";

export class BackgroundCompiler {
  private readonly worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  private busy = false;
  private waiting: Job | undefined = undefined;

  constructor(onAnswer: (answer: Answer) => void, onFailure: () => void) {
    this.worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => {
      if (!this.sendNext()) onAnswer(data);
    });
    this.worker.addEventListener("error", () => {
      if (!this.sendNext()) onFailure();
    });
  }

  compile(job: Job): void {
    this.waiting = job;
    if (!this.busy) this.sendNext();
  }

  private sendNext(): boolean {
    this.busy = this.waiting !== undefined;
    if (this.waiting) this.worker.postMessage(this.waiting);
    this.waiting = undefined;
    return this.busy;
  }
}
