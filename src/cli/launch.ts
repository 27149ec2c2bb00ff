// The `hlslang` program, which is also what its worker threads run.
import { loadCommand } from "./load.js";

const command = loadCommand(__dirname);
void (process.argv[2] === "--serve-build" ? command.runWorker() : command.runProgram());
