// Structured SSA with SPIR-V's opcodes. A construct owns its blocks, so dominance is nesting: a value may be used
// later in its own block and in the blocks nested there. It leaves a block only as an argument of a jump.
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
  /** NonSemantic.DebugPrintf; args [Op.String, ...values]. */
  Printf,
  /** NonSemantic.DebugBreak. */
  DebugBreak,
}

export type Opcode = Op | Glsl | Flow;

/** Decorations common enough to be bits. */
export const enum InstFlag {
  None = 0,
  /** NoContraction: neither we nor the driver may fuse or reorder it. On a variable: all that is stored in it. */
  Precise = 1,
  NonUniform = 2,
  RelaxedPrecision = 4,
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
  /** The construct that a jump belongs to. */
  target: Inst | null = null;
  /** Of an Op.FunctionCall. */
  callee: IrFunction | null = null;
  details: Details | null = null;
  // Scratch for the pass that is running, which may assume nothing of their old contents.
  mark = 0;
  uses = 0;
  link: Inst | null = null;
  /** The block that the optimizer has put it in; null for a declaration. */
  home: Block | null = null;

  /**
   * `id` is given at creation, in the order that the raw listing shows; 0 if it has none. The writer renumbers any
   * module that is not raw. An instruction without a result has the void type. Never push to the shared NO_ARGS.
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
  Closed,
  /** Its instructions now belong to its parent. */
  Dissolved,
}

export class Block {
  insts: Inst[] = [];
  /** Op.Phi values, which jumps to the block supply. */
  params: Inst[] = NO_ARGS;
  /** In a Switch, the labels' values. */
  cases: readonly Value[] = NO_LITERALS;
  isDefault = false;
  /** In a raw loop's body, the label of the header that comes before it. */
  headerId = 0;
  // Scratch for the optimizer.
  parent: Block | null = null;
  owner: Inst | null = null;
  state: BlockState = BlockState.Open;

  /** `id` is its label. In a raw module, 0 marks an else or default that the source lacks: it has no label. */
  constructor(public id: number) {}
}
