// The IR is structured SSA with SPIR-V's opcodes. verify.ts checks these invariants:
//
// - A construct (If, Loop, Switch, Region) owns its blocks. Each block ends in one terminator and holds no other.
// - Dominance is nesting. A value may be used later in its own block and in the blocks nested there.
// - A value leaves a block only as an argument of a jump, which passes one value of the right type for each phi.
// - A jump stands inside the construct that it names, and an If is left only from the ends of its own blocks.
// - Every opcode has a row in opcode-table.ts.
//
// A legal module also has no Region, no phi of a resource, and no Exit that leaves more than one Loop or Switch.
import { blankList } from "../base/lists.js";
import { NO_POSITION, type Position } from "../base/position.js";
import type { Value } from "../base/scalar.js";
import type { Decoration, Glsl, Op } from "../grammar/enums.generated.js";
import type { IrFunction } from "./module.js";
import type { IrType } from "./types.js";

/** The IR's own instructions. SPIR-V's labels, merges and branches appear only in the writer. */
export const enum Flow {
  // Constructs. An Exit from one continues after it, with its arguments in `results`. `id` is the merge label.
  /** args [condition]; blocks [then, else]; literals [selection control]. */
  If = 0x2100,
  /**
   * args [first value of each parameter of the body]; blocks [body, continuing]; literals [loop control, ...its
   * parameters]. The continuing block sees the body's parameters and its own, but no other value of the body.
   */
  Loop,
  /**
   * args [selector, ...values]; one block for each run of labels, exactly one being the default; literals [selection
   * control]. A block that is fallen into may have parameters. `values` holds what a direct entry passes for them:
   * those of the first such block, then those of the next.
   */
  Switch,
  /** blocks [body]. An inlined function: its returns are Exits. Legalization removes every one. */
  Region,

  // Jumps, each with a `target` construct. Every block ends in one, or in Return, ReturnValue, Kill,
  // TerminateInvocation, Unreachable or another of SPIR-V's terminators.
  /**
   * Leaves the target; args are its results. An If is left only from the end of its own blocks. In legal IR any other
   * Exit is C's `break`: it leaves the innermost Switch or Loop.
   */
  Exit,
  /** From a loop's body to its continuing block; args are that block's parameters. */
  Continue,
  /** Ends a continuing block; args are the body's next parameters. */
  Repeat,
  /** From a switch block to the next; args are that block's parameters. */
  Fallthrough,

  /**
   * A loop's test; args [condition, ...results]. It does not end its block: `id` labels what follows it. It stands
   * directly in the target's body, or just before the Repeat.
   */
  ExitUnless,

  /** args [pointer to a structured buffer]: the pointer to its counter block. Legalization resolves it. */
  CounterOf,
  /** args [value]: the same value, as a descriptor index that may vary. passes/non-uniform.ts removes every one. */
  NonUniform,
  /** args [a resource, or an array of them]: whichever global it is must be Coherent. Legalization resolves it. */
  Coherent,
  /** NonSemantic.DebugPrintf; args [Op.String, ...values]. */
  Printf,
  /** NonSemantic.DebugBreak. */
  DebugBreak,
  /** Inline SPIR-V; literals [its place in `Module.templates`]. It may read and write any memory. */
  Inline,
  /** Likewise, for an opcode that is known to compute its result and do nothing else. */
  InlineValue,
}

export type Opcode = Op | Glsl | Flow;

/** Decorations common enough to be bits. */
export const enum InstFlag {
  None = 0,
  /** NoContraction: neither we nor the driver may fuse or reorder it. On a variable: all that is stored in it. */
  Precise = 1,
  /** The generator gives it to a copy of a marked index. In optimized code, only passes/non-uniform.ts sets it. */
  NonUniform = 2,
  RelaxedPrecision = 4,
  /** On a Select: the source asked for it with `[flatten]`, so it must not become a branch again. */
  Flattened = 8,
}

export interface Decorated {
  readonly decoration: Decoration;
  /** A literal, string or id, if the decoration takes one. */
  readonly operands: readonly (number | string | Inst)[];
}

/** What only some instructions have: variables, parameters, specialization constants and strings. */
export class Details {
  decorations: Decorated[] = [];
  /** For a structured buffer, its counter: a block, or an array of them like the buffer's. */
  counter: Inst | null = null;

  /** The source's name, or the text of an Op.String. */
  constructor(public name: string | undefined) {}
}

export const NO_ARGS: Inst[] = blankList(0);
export const NO_LITERALS: readonly number[] = [];
const NO_BLOCKS: Block[] = blankList(0);

/** Every value and instruction: constants, variables and block parameters (Op.Phi) too. */
export class Inst {
  /** Literal operands. The writer knows where among the ids each opcode has them. */
  literals: readonly number[] = NO_LITERALS;
  pos: Position = NO_POSITION;
  flags: InstFlag = InstFlag.None;
  /** Of a scalar Op.Constant or Op.SpecConstant. A bool is one too, 0 or 1. */
  value: Value = 0;
  blocks: Block[] = NO_BLOCKS;
  /** A construct's Op.Phi values. */
  results: Inst[] = NO_ARGS;
  /** The construct that a jump, or a phi of a draft, belongs to. */
  target: Inst | null = null;
  /** Of an Op.FunctionCall. */
  callee: IrFunction | null = null;
  details: Details | null = null;
  /** Belongs to the SPIR-V writer, which keeps the instruction's number in the output here. */
  outputId = 0;

  // The rest are results of analyses that are read too often to be kept in maps. They mean nothing outside the
  // passes that their comments name.
  /** How often it is an operand. Counted by passes/finish/liveness.ts, and again by the WGSL writer. */
  uses = 0;
  /** In a draft, the lanes that are needed, as a mask; 0 if it is dead. Set by passes/finish/liveness.ts. */
  liveLanes = 0;
  /** The value that stands for it in the draft being built. Set by the walk and by the steps that finish a draft. */
  replacement: Inst | null = null;
  /** In a draft, the block that it is in; null for a declaration. */
  home: Block | null = null;
  /** Of a load in a draft, the last write that may have changed what it reads. See passes/simplify/memory.ts. */
  memoryVersion = 0;
  /** Of a local variable or pointer parameter, its place in the table of passes/rebuild/survey.ts. */
  localIndex = 0;

  /**
   * `id` is given at creation, and is 0 if it has none. The writer may give it another number.
   * An instruction without a result has the void type. Never push to the shared NO_ARGS.
   */
  constructor(
    public op: Opcode,
    public type: IrType,
    public args: Inst[],
    public id: number,
  ) {}
}

export function findDecoration({ details }: Inst, wanted: Decoration): Decorated | undefined {
  return details?.decorations.find(({ decoration }) => decoration === wanted);
}

export const enum BlockState {
  /** Being filled, so its values may be used. */
  Open,
  /** Open, but it stands for a loop's header, and holds nothing but the loop's parameters. */
  Header,
  /** Finished, so its values may not be used from the current block. */
  Closed,
  /** Its construct came to nothing, and its instructions now belong to its parent. */
  Dissolved,
}

export class Block {
  insts: Inst[] = [];
  /** Op.Phi values, which jumps to the block supply. */
  params: Inst[] = NO_ARGS;
  /** In a Switch, the labels' values. */
  cases: readonly Value[] = NO_LITERALS;
  isDefault = false;
  /** In a generated loop's body, the label of the header that comes before it. */
  headerId = 0;
  // These three are set only in a draft.
  parent: Block | null = null;
  /** The construct that it is a block of. */
  owner: Inst | null = null;
  state: BlockState = BlockState.Open;

  /** `id` is its label. As generated, an else or default that the source lacks has 0. */
  constructor(public id: number) {}
}
