// What a built-in function does: how a call of it is lowered, and the instructions that it becomes.
import { isFloat, isSigned, type Scalar } from "../../base/scalar.js";
import type { BuiltIn, Glsl, GroupOperation, MemorySemantics, Op, Scope } from "../../grammar/enums.generated.js";

export const enum IntrinsicForm {
  Formula,
  Lanes,
  Whole,
  Reduce,
  Dot,
  Product,
  Transpose,
  Bitcast,
  Derivative,
  Interpolate,
  SystemValue,
  WaveArithmetic,
  Wave,
  Quad,
  VoteCount,
  NonUniform,
  Query,
  Command,
  TessFactors,
  Interlocked,
  MemoryAtomic,
  ImageAtomic,
  Barrier,
  Instruction,
  Transfer,
  Terminator,
  Frexp,
  Print,
}

/** The instruction for each kind of operand, or undefined where there is none. A bool counts as unsigned. */
export interface OpcodesByKind {
  readonly float: Op | Glsl | undefined;
  readonly signed: Op | Glsl | undefined;
  readonly unsigned: Op | Glsl | undefined;
}

export const forAllKinds = (opcode: Op | Glsl): OpcodesByKind => ({ float: opcode, signed: opcode, unsigned: opcode });
export const forIntegers = (opcode: Op): OpcodesByKind => ({ float: undefined, signed: opcode, unsigned: opcode });

export function opcodeFor(opcodes: OpcodesByKind, scalar: Scalar): Op | Glsl | undefined {
  return isFloat(scalar) ? opcodes.float : isSigned(scalar) ? opcodes.signed : opcodes.unsigned;
}

/** For a call that the checker and the formulas have let through. */
export function requiredOpcode(opcodes: OpcodesByKind, scalar: Scalar): Op | Glsl {
  const opcode = opcodeFor(opcodes, scalar);
  if (opcode === undefined) throw new Error("a built-in function has no instruction for its operands");
  return opcode;
}

interface WithOpcode {
  readonly opcode: Op | Glsl;
}

interface WithOpcodes {
  readonly opcodes: OpcodesByKind;
}

interface LaneExchange {
  readonly opcode: Op;
  /** The last operand of a quad's swap, which the source does not give. */
  readonly direction?: number;
}

type NoFields = Record<never, never>;

/** The fields that each form has. */
interface Fields {
  /** Always expanded, by its formula. */
  [IntrinsicForm.Formula]: NoFields;
  /** One instruction for each row, with scalars spread over the row. */
  [IntrinsicForm.Lanes]: WithOpcodes;
  /** One instruction on the operands as they are. */
  [IntrinsicForm.Whole]: WithOpcode;
  /** `any` and `all`: `opcode` reduces a vector, and `joinRows` first makes one vector of a matrix. */
  [IntrinsicForm.Reduce]: { readonly opcode: Op; readonly joinRows: Op };
  [IntrinsicForm.Dot]: NoFields;
  /** Its operands are in SPIR-V's order, which is the reverse of `mul`'s. */
  [IntrinsicForm.Product]: NoFields;
  [IntrinsicForm.Transpose]: NoFields;
  [IntrinsicForm.Bitcast]: NoFields;
  [IntrinsicForm.Derivative]: WithOpcode;
  /** It takes the input's value, which legalization traces back to the variable. */
  [IntrinsicForm.Interpolate]: WithOpcode;
  /** It reads a built-in input, whose variable is named after the function unless `variable` says otherwise. */
  [IntrinsicForm.SystemValue]: { readonly builtIn: BuiltIn; readonly variable?: string };
  [IntrinsicForm.WaveArithmetic]: WithOpcodes & { readonly group: GroupOperation };
  [IntrinsicForm.Wave]: LaneExchange;
  /** As Wave, but among the four threads of a quad. */
  [IntrinsicForm.Quad]: LaneExchange;
  /** A ballot, whose bits the primitive `counter` counts. */
  [IntrinsicForm.VoteCount]: { readonly counter: string };
  [IntrinsicForm.NonUniform]: NoFields;
  /** Always expanded, by lowering. */
  [IntrinsicForm.Query]: NoFields;
  /** As Query, but with effects. */
  [IntrinsicForm.Command]: NoFields;
  [IntrinsicForm.TessFactors]: NoFields;
  /** It becomes one of two primitives, by what it changes. */
  [IntrinsicForm.Interlocked]: WithOpcodes & { readonly onMemory: string; readonly onTexel: string };
  /** Operands: the place, a comparand if any, and the value, whose type picks the opcode. It gives the old value. */
  [IntrinsicForm.MemoryAtomic]: WithOpcodes;
  /** As MemoryAtomic, with an image and a coordinate for the place. */
  [IntrinsicForm.ImageAtomic]: WithOpcodes;
  /** It orders `memory` among the threads of `scope`. The threads of `waitsFor`, if given, also wait for each other. */
  [IntrinsicForm.Barrier]: { readonly scope: Scope; readonly memory: MemorySemantics; readonly waitsFor?: Scope };
  [IntrinsicForm.Instruction]: { readonly opcode: Op };
  /** Its last operand is a variable. */
  [IntrinsicForm.Transfer]: { readonly opcode: Op };
  /** It ends the block. Its last operand, if any, is a variable. */
  [IntrinsicForm.Terminator]: { readonly opcode: Op };
  [IntrinsicForm.Frexp]: NoFields;
  [IntrinsicForm.Print]: NoFields;
}

export type OperationOf<F extends IntrinsicForm> = { readonly form: F } & Fields[F];
export type IntrinsicOperation = { [F in IntrinsicForm]: OperationOf<F> }[IntrinsicForm];

/** "pure" folds when its operands are constant; "reads" depends on more than its operands; "writes" has effects. */
export const PURITY: Readonly<Record<IntrinsicForm, "pure" | "reads" | "writes">> = {
  [IntrinsicForm.Formula]: "pure",
  [IntrinsicForm.Lanes]: "pure",
  [IntrinsicForm.Whole]: "pure",
  [IntrinsicForm.Reduce]: "pure",
  [IntrinsicForm.Dot]: "pure",
  [IntrinsicForm.Product]: "pure",
  [IntrinsicForm.Transpose]: "pure",
  [IntrinsicForm.Bitcast]: "pure",
  [IntrinsicForm.Derivative]: "reads",
  [IntrinsicForm.Interpolate]: "reads",
  [IntrinsicForm.SystemValue]: "reads",
  [IntrinsicForm.WaveArithmetic]: "reads",
  [IntrinsicForm.Wave]: "reads",
  [IntrinsicForm.Quad]: "reads",
  [IntrinsicForm.VoteCount]: "reads",
  [IntrinsicForm.NonUniform]: "reads",
  [IntrinsicForm.Query]: "reads",
  [IntrinsicForm.Command]: "writes",
  [IntrinsicForm.TessFactors]: "writes",
  [IntrinsicForm.Interlocked]: "writes",
  [IntrinsicForm.MemoryAtomic]: "writes",
  [IntrinsicForm.ImageAtomic]: "writes",
  [IntrinsicForm.Barrier]: "writes",
  [IntrinsicForm.Instruction]: "writes",
  [IntrinsicForm.Transfer]: "writes",
  [IntrinsicForm.Terminator]: "writes",
  [IntrinsicForm.Frexp]: "writes",
  [IntrinsicForm.Print]: "writes",
};
