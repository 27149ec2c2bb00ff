// The writers of code for a host. scripts/parts.js says where they are loaded.
export { printCHeader } from "../../host-code/c-header.js";
export { printDeclarations } from "../../host-code/declarations.js";
export { printModule } from "../../host-code/javascript.js";
