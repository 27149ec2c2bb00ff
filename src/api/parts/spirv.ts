// The SPIR-V back end. scripts/parts.js says where it is loaded.
export { deviceNeeds } from "../../spirv/device-needs.js";
export { writeSpirv } from "../../spirv/write.js";
