// Instructions and types that the source gives by their SPIR-V opcode. The IR knows only how to write them.
import type { Capability } from "../grammar/enums.generated.js";
import type { Inst } from "./instruction.js";
import type { IrType } from "./types.js";

/** What the source says that a module needs. */
export interface Requirements {
  readonly capabilities: Capability[];
  /** Whole names, with any `SPV_`. */
  readonly extensions: string[];
}

/** In a template, it stands for the id of the instruction's next argument. */
export const NEXT_ARGUMENT = null;

/** How to write a Flow.Inline or Flow.InlineValue, whose one literal is the template's place in the module's list. */
export interface InstructionTemplate extends Requirements {
  /** The extended instruction set, or null for an opcode of SPIR-V itself. */
  readonly set: string | null;
  readonly opcode: number;
  /** A number is a literal word, and a type stands for its id. */
  readonly operands: readonly (number | IrType | typeof NEXT_ARGUMENT)[];
}

/** How to write an Op.TypeOpaque. */
export interface TypeTemplate {
  readonly opcode: number;
  /** A number is a literal word. A type or a constant stands for its id. */
  readonly operands: readonly (number | IrType | Inst)[];
  /** In bytes, in a buffer; 0 if no buffer can hold it. */
  readonly size: number;
}

/** Equal for equal operands. */
export function operandKey(operands: readonly (number | IrType | Inst | null)[]): string {
  return operands.map((operand) => (typeof operand === "number" ? operand : `%${operand?.id ?? ""}`)).join();
}
