// V8's settings for the processes that run many compiles and are ours alone.

const FOR_MANY_COMPILES = [
  // Much survives its first collection while a compile lasts, and V8 would conclude that it lives for ever.
  "--no-allocation-site-pretenuring",
  "--semi-space-growth-factor=16",
  // With only small functions inlined, optimized code arrives sooner and is hardly slower.
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=200",
];

const FLAGS = {
  batch: [
    ...FOR_MANY_COMPILES,
    // In a short build on every core, optimizing lukewarm functions costs more than it saves, and large ones most.
    "--interrupt-budget=700000",
    "--bytecode-size-allowance-per-tick=60",
    // Nor do these phases of the optimizing compiler earn their time.
    "--no-turbo-loop-peeling",
    "--no-turbo-loop-variable",
    "--no-turbo-store-elimination",
    "--no-turbo-move-optimization",
    "--no-turbo-splitting",
    "--no-turbo-cf-optimization",
    // No core is free to help.
    "--no-parallel-scavenge",
  ],
  longBatch: ["--interrupt-budget=150000"],
  // A client waits for each job, the first ones too, so functions leave the interpreter early.
  resident: [...FOR_MANY_COMPILES, "--baseline-batch-compilation-threshold=256"],
};

/**
 * A batch that has lasted this long is likely to repay more optimizing. By then it has nearly always loaded its code,
 * whose cache fits only the first flags.
 */
export const LONG_BATCH_MS = 750;

/**
 * They were measured on Node 20, whose V8 has only a slow optimizing compiler. Later versions have a quick one in
 * between, and would complain on standard error of a flag that they no longer have.
 */
export function tuneFor(use: keyof typeof FLAGS): void {
  if (process.version.startsWith("v20.")) require("node:v8").setFlagsFromString(FLAGS[use].join(" "));
}
