/** Spelt as in `[shader("...")]`. The graphics stages are in the order in which they run. */
export const STAGES = [
  "vertex",
  "hull",
  "domain",
  "geometry",
  "amplification",
  "mesh",
  "pixel",
  "compute",
  "raygeneration",
  "intersection",
  "anyhit",
  "closesthit",
  "miss",
  "callable",
] as const;

export type Stage = (typeof STAGES)[number];

const GRAPHICS_STAGES: readonly Stage[] = ["vertex", "hull", "domain", "geometry", "amplification", "mesh", "pixel"];
export const WORKGROUP_STAGES: readonly Stage[] = ["compute", "mesh", "amplification"];

export const isGraphicsStage = (stage: Stage): boolean => GRAPHICS_STAGES.includes(stage);
export const hasWorkgroup = (stage: Stage): boolean => WORKGROUP_STAGES.includes(stage);

/** Sorts the stages of a pipeline into the order in which they run. */
export const compareStages = (a: Stage, b: Stage): number => STAGES.indexOf(a) - STAGES.indexOf(b);
