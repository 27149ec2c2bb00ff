// Shows a build's results in the jobs' order, whichever thread finishes first, under a line of progress.
import { Status } from "./failure.js";
import { type FullIo, show } from "./io.js";
import type { JobResult } from "./job.js";

const CLEAR_LINE = "\r\x1b[K";

export class Progress {
  readonly results: JobResult[] = [];
  private shown = 0;
  private finished = 0;
  private failed = 0;

  /** With `terse`, standard error holds nothing but the jobs' own diagnostics. */
  constructor(
    private readonly total: number,
    private readonly io: FullIo,
    private readonly terse: boolean,
  ) {}

  record(index: number, result: JobResult): void {
    const { io, results } = this;
    results[index] = result;
    this.finished++;
    if (result.status !== Status.Success) this.failed++;
    const live = io.terminal && !this.terse;
    if (live) io.stderr(CLEAR_LINE);
    while (results[this.shown]) show(results[this.shown++], io);
    if (live && this.finished < this.total) io.stderr(`[${this.finished}/${this.total}] compiling`);
  }

  /** Closes with a count of the failures, or with `announce` of the successes. */
  close(announce: boolean): Status {
    const { failed, total, io } = this;
    if (!this.terse && failed > 0 && total > 1) io.stderr(`hlslang: ${failed} of ${total} jobs failed\n`);
    else if (!this.terse && failed === 0 && announce) io.stderr(`hlslang: built ${total}\n`);
    return failed > 0 ? Status.Failed : Status.Success;
  }
}
