// The diagnostics of generating built-in functions and methods.
import { error, warning } from "../../base/diagnostics.js";

export const messages = {
  privateAtomic: error(
    "private-atomic",
    () => "this atomic operation changes a parameter whose argument is neither groupshared nor in a buffer",
  ),
  matrixAtomic: error("matrix-atomic", () => "an atomic operation on a matrix in a buffer needs it to be 'row_major'"),
  noQuads: warning(
    "no-quads",
    () => "this samples level 0: derivatives need [numthreads] to be a multiple of 4 threads",
  ),
};
