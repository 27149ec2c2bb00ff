// The text dumps, and the module that glslang's `-Od` asks for. scripts/parts.js says where they are loaded.
export { printAssembly } from "../../dump/assembly.js";
export { printListing } from "../../dump/listing.js";
export { printReflection } from "../../dump/reflection.js";
export { printTree } from "../../dump/tree/print.js";
export { generateRaw } from "../../raw/generator.js";
export { lowerForDump, lowerRaw } from "../../raw/lowering.js";
export { writeRaw } from "../../raw/writer.js";
