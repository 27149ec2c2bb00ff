// Questions about an opcode, answered from opcode-table.ts.
import { GLSL_BASE } from "../grammar/enums.generated.js";
import { Flow, type Opcode } from "./instruction.js";
import { Effect, OPCODE_ROWS, Trait } from "./opcode-table.js";

// The table's columns by 16-bit opcode, since they are read several times for each instruction.
const EFFECTS = new Uint8Array(0x10000).fill(Effect.Writes);
const TRAITS = new Int32Array(0x10000);
for (const [effect, traits, opcodes] of OPCODE_ROWS) {
  for (const op of opcodes) {
    EFFECTS[op] = effect;
    TRAITS[op] = traits;
  }
}

export const hasRow = (op: Opcode): boolean => OPCODE_ROWS.some((row) => row[2].includes(op));

export const effectOf = (op: Opcode): Effect => EFFECTS[op];

/** Whether it has any of `traits`. */
export const hasTrait = (op: Opcode, traits: Trait): boolean => (TRAITS[op] & traits) !== 0;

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
