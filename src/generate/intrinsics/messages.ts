// The diagnostics of generating built-in functions and methods.
import { error, warning } from "../../base/diagnostics.js";

export const privateAtomic = error(
  "private-atomic",
  () => "this atomic operation needs its argument to be groupshared or in a buffer",
);
export const matrixAtomic = error("matrix-atomic", () => "this atomic operation needs its matrix to be 'row_major'");
export const noQuads = warning(
  "no-quads",
  () => "this samples level 0: derivatives need [numthreads] to be a multiple of 4 threads",
);
