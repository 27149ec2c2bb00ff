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

/** Optimizing a function pays in proportion to how long the build still runs. */
export const BUILD_PHASES = {
  single: [...BUILD, ...optimizeAfter(400_000, 3, 150, 81), LARGE_YOUNG_GENERATION],
  early: [...BUILD, ...optimizeAfter(100_000, 3, 60, 81)],
  long: [...BUILD, ...optimizeAfter(160_000, 2, 150, 81), LARGE_YOUNG_GENERATION],
  // What is very hot is still optimized, since the last jobs may be larger than the estimate has them.
  ending: [...BUILD, ...optimizeAfter(300_000, 20, 60, 0)],
};

export type BuildPhase = keyof typeof BUILD_PHASES;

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
    if (phase !== this.phase) setFlags(BUILD_PHASES[phase]);
    this.phase = phase;
  }
}

export const tuneResident = (): void => setFlags(RESIDENT);

/**
 * The flags were measured on Node 20, whose V8 has only a slow optimizing compiler. Later versions have a quick one in
 * between, and would complain on standard error of a flag that they no longer have.
 */
function setFlags(flags: readonly string[]): void {
  if (process.version.startsWith("v20.")) require("node:v8").setFlagsFromString(flags.join(" "));
}
