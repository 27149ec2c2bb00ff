// The `hlslang` program, which is also what the threads of a batch and of the resident compiler run.
import { loadCommand } from "./load.js";
import { BuildTuner } from "./tuning.js";

const role = process.argv[2];
if (role === "--serve-requests") void loadCommand(__dirname, "resident", () => true).serveRequests();
else if (role === "--serve-build") void loadCommand(__dirname, "single", () => false).serveBuild();
else {
  const tuner = new BuildTuner();
  void loadCommand(__dirname, "single", () => tuner.phase === undefined).runProgram(tuner);
}
