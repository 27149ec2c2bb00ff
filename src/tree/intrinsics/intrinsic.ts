// What is known of one built-in function: how to check a call of it, and how to turn that into instructions.
import { isFloat, isSigned, type Scalar } from "../../base/scalar.js";
import type { Stage } from "../../base/stage.js";
import type { Kind, NodeOf } from "../nodes.js";
import { type Domain, parseSignature, type Signature } from "./signature.js";

/** How a call is lowered and generated. The comments say what `codes` holds. */
export const enum Form {
  // Pure functions, which fold.
  /** Always expanded, by its formula. */
  Formula,
  /** One instruction for each row, scalars being spread over it. Opcodes: float, signed, unsigned. */
  Lanes,
  /** One instruction on the operands as they are. Opcodes: float, signed, unsigned. */
  Whole,
  /** `any` and `all`. The opcode for a vector, then the one that joins rows. */
  Reduce,
  Dot,
  /** Operands in SPIR-V's order, which is the reverse of `mul`'s. */
  Product,
  Transpose,
  Bitcast,

  // Without effects, but not constant.
  /** Opcode. */
  Derivative,
  /** Opcode. It takes the input's value, which legalization traces back to the variable. */
  Interpolate,
  /** The BuiltIn whose variable it reads. The label names that variable. */
  SystemValue,
  /** Opcodes: float, signed, unsigned; then the GroupOperation. */
  WaveArithmetic,
  /** Opcode; then a constant that is its last operand, if any. */
  Wave,
  /** As Wave, but among the four threads of a quad. */
  Quad,
  /** A ballot, and then the primitive that the label names. */
  VoteCount,
  NonUniform,
  /** Always expanded, by lowering. */
  Query,

  // With effects.
  /** Always expanded, by lowering. */
  Command,
  TessFactors,
  /** Opcodes: float, signed, unsigned. It becomes the MemoryAtomic or ImageAtomic whose name ends in its label. */
  Interlocked,
  /** [place, comparand if any, value]; gives the old value. The values' type picks the opcode. */
  MemoryAtomic,
  /** [image, coordinate, comparand if any, value]. */
  ImageAtomic,
  /** Memory scope, semantics, and the execution scope if threads wait. */
  Barrier,
  /** Opcode. */
  Instruction,
  /** Opcode. Its last operand is a variable. */
  Transfer,
  /** Opcode, which ends the block. Its last operand, if any, is a variable. */
  Terminator,
  Frexp,
  Print,
}

/** A built-in function, or a primitive that lowering expands one into. */
export class Intrinsic {
  readonly hasEffects: boolean;
  /** The one other function of this name, which takes another number of arguments. */
  overload: Intrinsic | undefined = undefined;
  private parsed: Signature | null = null;

  /** `label` is what the tree dump calls it. `stages` is null if every stage has it. */
  constructor(
    readonly name: string,
    readonly form: Form,
    readonly declaration: string,
    readonly domain: Domain,
    readonly label: string,
    readonly codes: readonly number[],
    readonly stages: readonly Stage[] | null,
  ) {
    this.hasEffects = form >= Form.Command;
  }

  get signature(): Signature {
    this.parsed ??= parseSignature(this.declaration);
    return this.parsed;
  }

  /** The opcode for operands of `scalar`, where they differ by kind. */
  opcodeFor(scalar: Scalar): number {
    if (this.codes.length < 3 || isFloat(scalar)) return this.codes[0];
    return this.codes[isSigned(scalar) ? 1 : 2];
  }
}

export type Call = NodeOf<Kind.Intrinsic>;

export const isFoldable = (intrinsic: Intrinsic): boolean => intrinsic.form <= Form.Bitcast;
