// What `hlslang` exports.
export type * from "../analysis/results.js";
export type { DeclarationOptions } from "../host-code/declarations.js";
export type { ModuleOptions, Variant, WholeModule } from "../host-code/javascript.js";
export { type Analysis, type AnalyzeOptions, Analyzer, analyze } from "./analysis.js";
export * from "./core.js";
export { printAssembly, printListing } from "./parts/dumps.js";
export { printCHeader, printDeclarations, printModule } from "./parts/host-code.js";
