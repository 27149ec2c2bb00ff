// The `hlslang` program, which is also what the threads of a batch and of the resident compiler run.
import { loadCommand } from "./load.js";
import { LONG_BATCH_MS, tuneFor } from "./tuning.js";

const role = process.argv[2];
if (role === "--serve-requests") void loadCommand(__dirname, "resident", true).serveRequests();
else if (role === "--serve-build") void loadCommand(__dirname, "batch", false).serveBuild();
else if (process.argv.includes("--batch")) {
  tuneFor("batch");
  setTimeout(tuneFor, LONG_BATCH_MS, "longBatch").unref();
  void loadCommand(__dirname, "batch", true).runProgram();
} else void loadCommand(__dirname, "single", true).runProgram();
