// The `hlslang` program, which is also what its worker threads run.
import { loadCommand } from "./load.js";

const isWorker = process.argv[2] === "--serve-build";
const command = loadCommand(__dirname, !isWorker);
void (isWorker ? command.runWorker() : command.runProgram());
