// SPIR-V's universal limits, past which no consumer has to accept a module.
import type { Limit } from "../base/limits.js";
import { MAX_WORDS } from "./section.js";

export const SPIRV_LIMITS = {
  ids: { what: "ids in a module", max: 4_194_303 },
  operands: { what: "operands of an instruction, such as the elements of an array value", max: MAX_WORDS - 3 },
  stringBytes: { what: "bytes in a name or string", max: 65_535 },
  nesting: { what: "nesting of control flow", max: 1023 },
  globals: { what: "global variables", max: 65_535 },
  locals: { what: "local variables", max: 524_287 },
  indices: { what: "indices in one access", max: 255 },
  parameters: { what: "parameters of a function", max: 255 },
  cases: { what: "cases of a switch", max: 16_383 },
  members: { what: "members of a struct", max: 16_383 },
  structDepth: { what: "nesting of structs", max: 255 },
} as const satisfies Record<string, Limit>;
