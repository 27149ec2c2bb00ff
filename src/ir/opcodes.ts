// Questions about an opcode, answered from opcode-table.ts.
import { GLSL_BASE } from "../grammar/enums.generated.js";
import { Flow, type Opcode } from "./instruction.js";
import { Effect, OPCODE_ROWS, type OpcodeRow, Trait } from "./opcode-table.js";

/** The row of every opcode that the table does not list. */
const UNKNOWN: OpcodeRow = [Effect.Writes, Trait.None, []];
const ROWS: readonly OpcodeRow[] = [UNKNOWN, ...OPCODE_ROWS];

/** For each 16-bit opcode, its place in `ROWS`. */
const ROW_NUMBERS = new Uint8Array(0x10000);
for (let row = 0; row < ROWS.length; row++) for (const op of ROWS[row][2]) ROW_NUMBERS[op] = row;

export const hasRow = (op: Opcode): boolean => ROW_NUMBERS[op] > 0;

export const effectOf = (op: Opcode): Effect => ROWS[ROW_NUMBERS[op]][0];

/** Whether it has any of `traits`. */
export const hasTrait = (op: Opcode, traits: Trait): boolean => (ROWS[ROW_NUMBERS[op]][1] & traits) !== 0;

/** Whether the same operands always give the same result, and giving it is all that the instruction does. */
export function isRepeatable(op: Opcode): boolean {
  const effect = effectOf(op);
  return effect === Effect.Pure || effect === Effect.Pinned;
}

/** Whether it is an instruction of GLSL.std.450, whose numbers follow SPIR-V's own and come before the IR's. */
export const isExtended = (op: Opcode): boolean => op >= GLSL_BASE && op < Flow.If;
/** Whether it is one of the IR's own instructions. */
export const isFlow = (op: Opcode): boolean => op >= Flow.If;

export const isConstruct = (op: Opcode): boolean => hasTrait(op, Trait.Construct);
export const isTerminator = (op: Opcode): boolean => hasTrait(op, Trait.Terminator);
export const isLanewise = (op: Opcode): boolean => hasTrait(op, Trait.Lanewise);
export const isCommutative = (op: Opcode): boolean => hasTrait(op, Trait.Commutative);
export const movesParts = (op: Opcode): boolean => hasTrait(op, Trait.MovesParts);
export const isIntegerDivision = (op: Opcode): boolean => hasTrait(op, Trait.IntegerDivision);
export const isImageLookup = (op: Opcode): boolean => hasTrait(op, Trait.ImageLookup);
export const isGather = (op: Opcode): boolean => hasTrait(op, Trait.Gather);
export const isInterpolation = (op: Opcode): boolean => hasTrait(op, Trait.Interpolation);
