// Shares a build's jobs among threads. Neighbouring jobs tend to include the same headers, which each thread checks
// once, so a thread keeps to a run of neighbours for as long as it can. Two threads work through a run from its two
// ends, which parts it only where they meet.

/** A job's byte. Once it is taken, it tells in which direction its thread goes on. */
const enum Mark {
  Free = 0,
  Forwards = 1,
  Backwards = -1,
}

/** One thread's view of which jobs are taken. */
export class JobQueue {
  /** The job to try next, which may be taken or out of range. Undefined once none is left. */
  private wanted: number | undefined;
  private direction = Mark.Forwards;

  /** `marks` has a byte for each job, and is shared. The thread that `leads` starts at the first job. */
  constructor(
    private readonly marks: Int8Array,
    leads: boolean,
  ) {
    this.wanted = leads ? 0 : -1;
  }

  static share(count: number): Int8Array {
    return new Int8Array(new SharedArrayBuffer(count));
  }

  /** Undefined when every job is taken. */
  next(): number | undefined {
    while (this.wanted !== undefined && !this.take(this.wanted)) this.joinLongestRun();
    const taken = this.wanted;
    if (taken !== undefined) this.wanted = taken + this.direction;
    return taken;
  }

  private take(index: number): boolean {
    const { marks, direction } = this;
    return marks[index] === Mark.Free && Atomics.compareExchange(marks, index, Mark.Free, direction) === Mark.Free;
  }

  /** Goes to an end of it that no thread is working from, or else to its middle. */
  private joinLongestRun(): void {
    const { marks } = this;
    let longest = 0;
    this.wanted = undefined;
    for (let start = marks.indexOf(Mark.Free), end = start; start >= 0; start = marks.indexOf(Mark.Free, end)) {
      for (end = start + 1; marks[end] === Mark.Free; ) end++;
      if (end - start <= longest) continue;
      longest = end - start;
      this.direction = marks[end] === Mark.Backwards ? Mark.Forwards : Mark.Backwards;
      if (this.direction === Mark.Backwards) this.wanted = end - 1;
      else this.wanted = marks[start - 1] === Mark.Backwards ? start : Math.floor((start + end) / 2);
    }
  }
}
