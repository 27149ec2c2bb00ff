// Shares a build's jobs among threads. Neighbouring jobs tend to include the same headers, which each thread checks
// once, so a thread keeps to a run of neighbours for as long as it can.

/** One thread's view of which jobs are taken. */
export class JobQueue {
  private last = -1;

  /** `taken` has a byte for each job, and is shared. The thread that `leads` starts at the first job. */
  constructor(
    private readonly taken: Uint8Array,
    private readonly leads: boolean,
  ) {}

  static share(count: number): Uint8Array {
    return new Uint8Array(new SharedArrayBuffer(count));
  }

  /** Undefined when every job is taken. */
  next(): number | undefined {
    const continues = (this.last >= 0 || this.leads) && this.last + 1 < this.taken.length;
    let wanted = continues ? this.last + 1 : this.middleOfLongestRun();
    while (wanted !== undefined && Atomics.exchange(this.taken, wanted, 1) !== 0) wanted = this.middleOfLongestRun();
    if (wanted !== undefined) this.last = wanted;
    return wanted;
  }

  /** The first half is left to the thread that is working towards it. */
  private middleOfLongestRun(): number | undefined {
    let middle: number | undefined;
    let longest = 0;
    for (let start = this.taken.indexOf(0); start >= 0; ) {
      const found = this.taken.indexOf(1, start + 1);
      const end = found < 0 ? this.taken.length : found;
      if (end - start > longest) {
        longest = end - start;
        middle = Math.floor((start + end) / 2);
      }
      start = this.taken.indexOf(0, end);
    }
    return middle;
  }
}
