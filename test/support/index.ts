export { compileOk, disassemble, errorsOf, pinMessages, validate } from "./compile.js";
export { gpuTest, runCompute } from "./run.js";
export { findTool } from "./tools.js";
