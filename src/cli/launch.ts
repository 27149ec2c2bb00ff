// The `hlslang` program, which is also what its worker threads run.
import { loadCommand } from "./load.js";

const isResident = process.argv[2] === "--serve-requests";
const isWorker = process.argv[2] === "--serve-build";
const isBatch = process.argv.includes("--batch");

// Node 20's V8 has only a slow optimizing compiler, and in a build of seconds it spends more on lukewarm functions than
// it saves. Later versions have a quick one in between, and not this flag.
if (isBatch && process.version.startsWith("v20.")) require("node:v8").setFlagsFromString("--interrupt-budget=600000");

const command = loadCommand(__dirname, isBatch || isWorker ? "batch" : "single", !isWorker && !isResident);
void (isResident ? command.serveRequests() : isWorker ? command.serveBuild() : command.runProgram());
