export { isGather, isIntegerDivision, isInterpolation } from "../../ir/opcodes.js";
