/** Spelt as in `[shader("...")]`. */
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
