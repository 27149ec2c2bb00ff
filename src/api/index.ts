// What `hlslang` exports.
export type * from "../analysis/results.js";
export { type Analysis, type AnalyzeOptions, Analyzer, analyze } from "./analysis.js";
export * from "./core.js";
export { printAssembly, printListing } from "./parts/dumps.js";
