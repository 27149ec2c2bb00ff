// SPIR-V's universal limits, past which no consumer has to accept a module.
import type { Limit } from "../base/limits.js";
import { MOST_WORDS } from "./section.js";

export const SPIRV_LIMITS = {
  ids: { what: "ids in a module", most: 4_194_303 },
  operands: { what: "operands of an instruction, such as the elements of an array value", most: MOST_WORDS - 3 },
  stringBytes: { what: "bytes in a name or string", most: 65_535 },
  nesting: { what: "nesting of control flow", most: 1023 },
  globals: { what: "global variables", most: 65_535 },
  locals: { what: "local variables", most: 524_287 },
  indices: { what: "indices in one access", most: 255 },
  parameters: { what: "parameters of a function", most: 255 },
  cases: { what: "cases of a switch", most: 16_383 },
  members: { what: "members of a struct", most: 16_383 },
  structDepth: { what: "nesting of structs", most: 255 },
} as const satisfies Record<string, Limit>;
