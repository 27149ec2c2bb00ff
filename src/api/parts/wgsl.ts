// The WGSL back end. scripts/parts.js says where it is loaded.
export { writeWgsl } from "../../wgsl/write.js";
