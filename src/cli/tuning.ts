// V8's settings for the processes that are ours alone.

// Much survives its first collection while a compile lasts, and V8 would conclude that it lives for ever.
const NO_PRETENURING = "--no-allocation-site-pretenuring";
const LARGE_YOUNG_GENERATION = "--semi-space-growth-factor=16";

const RESIDENT = [
  NO_PRETENURING,
  LARGE_YOUNG_GENERATION,
  // With only small functions inlined, optimized code arrives sooner and is hardly slower.
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=200",
  // An idle server would lose its bytecode, and parse its own source again for the next build.
  "--no-flush-bytecode",
  // A client waits for each job, the first ones too, so functions leave the interpreter early.
  "--baseline-batch-compilation-threshold=256",
];

/**
 * A build's flags are set while V8's other threads run, and some flags do not bear that: a change of
 * `--max-inlined-bytecode-size` or `--turbo-loop-variable` can abort the process. tuning.test.ts changes these under load.
 */
const BUILD = [
  NO_PRETENURING,
  "--baseline-batch-compilation-threshold=256",
  // No core is free to help. Marking would start long before the heap is at its limit, which a short build never is.
  "--no-parallel-scavenge",
  "--incremental-marking-hard-trigger=100",
  // Inlining and these phases of the optimizing compiler do not earn their time.
  "--max-inlined-bytecode-size-cumulative=40",
  "--no-turbo-escape",
  "--no-turbo-loop-peeling",
  "--no-turbo-store-elimination",
  "--no-turbo-move-optimization",
  "--no-turbo-splitting",
  "--no-turbo-cf-optimization",
];

/**
 * V8 counts a tick for each `budget` bytes of a function that have run. It optimizes the function after `ticks`, and
 * one more for each `bytesPerTick` of its size, or after one if it has fewer than `smallBytes`.
 */
const optimizeAfter = (budget: number, ticks: number, bytesPerTick: number, smallBytes: number): string[] => [
  `--interrupt-budget=${budget}`,
  `--ticks-before-optimization=${ticks}`,
  `--bytecode-size-allowance-per-tick=${bytesPerTick}`,
  `--max-bytecode-size-for-early-opt=${smallBytes}`,
];

/** Later versions of V8 count calls, of which a loop's iteration is a fraction. */
const optimizeAfterCalls = (calls: number): string[] => [`--invocation-count-for-turbofan=${calls}`];

export type BuildPhase = "single" | "early" | "long" | "ending";

/** When the slow optimizing compiler starts on a function. That pays in proportion to how long the work still runs. */
type Thresholds = Readonly<Record<BuildPhase | "resident", readonly string[]>>;

const NODE_20: Thresholds = {
  single: optimizeAfter(400_000, 3, 150, 81),
  early: optimizeAfter(100_000, 3, 60, 81),
  long: optimizeAfter(160_000, 2, 150, 81),
  // What is very hot is still optimized, since the last jobs may be larger than the estimate has them.
  ending: optimizeAfter(300_000, 20, 60, 0),
  resident: [],
};

const NODE_22: Thresholds = {
  single: optimizeAfterCalls(30_000),
  early: optimizeAfterCalls(20_000),
  long: optimizeAfterCalls(8000),
  ending: optimizeAfterCalls(100_000),
  resident: [],
};

/** From Node 24 on, a quick optimizing compiler comes first, and the slow one pays only for the hottest functions. */
const SELDOM = optimizeAfterCalls(150_000);
const NODE_24: Thresholds = { single: SELDOM, early: SELDOM, long: SELDOM, ending: SELDOM, resident: SELDOM };

/** Only the versions that were measured. Another might complain on standard error of a flag that it does not have. */
const THRESHOLDS: Readonly<Record<string, Thresholds | undefined>> = {
  20: NODE_20,
  22: NODE_22,
  24: NODE_24,
  26: NODE_24,
};

const thresholds = THRESHOLDS[process.versions.node.split(".")[0]];

/** For this version of Node. */
export function flagsFor(phase: BuildPhase): string[] {
  const isShort = phase === "early" || phase === "ending";
  return thresholds ? [...BUILD, ...thresholds[phase], ...(isShort ? [] : [LARGE_YOUNG_GENERATION])] : [];
}

const LONG_MS = 500;
const ENDING_MS = 800;
/** Setting flags takes 2 ms, and costs WGSL and the dumps their code cache. Fewer characters do not win that back. */
const LARGE_JOB = 75_000;

/** With a free core, optimizing takes no time from the jobs, so it never stops. */
export function phaseOfBuild(elapsedMs: number, shareDone: number, hasFreeCore: boolean): BuildPhase {
  if (!hasFreeCore && elapsedMs / shareDone - elapsedMs < ENDING_MS) return "ending";
  return elapsedMs < LONG_MS ? "early" : "long";
}

/** Node's cache of its own code, and ours, fit only V8's default flags. A build is therefore tuned once all is loaded. */
export class BuildTuner {
  /** Undefined while the flags are V8's own. */
  phase: BuildPhase | undefined = undefined;
  private characters = 0;

  /** For a process with one job, whose size shows only as its files are read. */
  countSource(text: string): void {
    this.characters += text.length;
    if (this.characters >= LARGE_JOB) this.enter("single");
  }

  enter(phase: BuildPhase): void {
    if (phase !== this.phase) setFlags(flagsFor(phase));
    this.phase = phase;
  }
}

export const tuneResident = (): void => setFlags([...RESIDENT, ...(thresholds?.resident ?? [])]);

function setFlags(flags: readonly string[]): void {
  if (thresholds) require("node:v8").setFlagsFromString(flags.join(" "));
}
