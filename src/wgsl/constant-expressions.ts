// WGSL rejects a shader in which constants divide by zero, overflow or are otherwise out of range, even in code that
// never runs, and a pipeline in which overrides do. An operand that has gone through a `let` is hidden from that.

import { isFloat } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import type { Inst, Opcode } from "../ir/instruction.js";
import { movesParts } from "../ir/opcodes.js";
import { isWrittenAsLiteral } from "./literals.js";

/** A condition that WGSL puts on operands that are constant. */
interface Constraint {
  /** The indices of the operands. It applies only if they are all constant. */
  readonly operands: readonly number[];
  /** It is asked about one lane at a time. */
  readonly holds: (...lanes: number[]) => boolean;
}

const DIVISOR: Constraint = { operands: [1], holds: (divisor) => Math.abs(divisor) > 0 };
const SHIFT_COUNT: Constraint = { operands: [1], holds: (count) => count >= 0 && count < 32 };
const fitsWord = (offset: number, count: number): boolean => offset >= 0 && count >= 0 && offset + count <= 32;

const CONSTRAINTS: ReadonlyMap<Opcode, Constraint> = new Map<Opcode, Constraint>([
  [Op.UDiv, DIVISOR],
  [Op.SDiv, DIVISOR],
  [Op.UMod, DIVISOR],
  [Op.SRem, DIVISOR],
  [Op.ShiftLeftLogical, SHIFT_COUNT],
  [Op.ShiftRightLogical, SHIFT_COUNT],
  [Op.ShiftRightArithmetic, SHIFT_COUNT],
  [Op.BitFieldInsert, { operands: [2, 3], holds: fitsWord }],
  [Op.BitFieldSExtract, { operands: [1, 2], holds: fitsWord }],
  [Op.BitFieldUExtract, { operands: [1, 2], holds: fitsWord }],
]);

/** Whether it has a result for all operands. A float operation may overflow. */
function cannotFail({ op, type, args }: Inst): boolean {
  if (movesParts(op) || op === Op.CopyObject || op === Op.Select) return true;
  return !(isFloat(type.scalar) || isFloat(args[0].type.scalar) || CONSTRAINTS.has(op));
}

/** NaN stands for a lane whose value is not at hand. */
function lanesOf(value: Inst): number[] {
  if (value.op === Op.ConstantComposite) return value.args.flatMap(lanesOf);
  return new Array(value.type.count).fill(value.op === Op.Constant ? Number(value.value) : Number.NaN);
}

export class ConstantExpressions {
  private readonly derived = new Set<Inst>();

  /** Call it for each instruction in turn. */
  note(inst: Inst): void {
    if (this.hasOnlyConstants(inst) && cannotFail(inst)) this.derived.add(inst);
  }

  /** Whether WGSL may work the value out before the shader runs. */
  has(value: Inst): boolean {
    return isWrittenAsLiteral(value) || this.derived.has(value);
  }

  /** The index of the operand that must be hidden, or -1. */
  operandToHide(inst: Inst): number {
    const { op, args } = inst;
    const constraint = CONSTRAINTS.get(op);
    const last = constraint?.operands.at(-1) ?? args.length - 1;
    if (this.hasOnlyConstants(inst)) return cannotFail(inst) ? -1 : last;
    if (!constraint?.operands.every((at) => this.has(args[at]))) return -1;
    const operands = constraint.operands.map((at) => lanesOf(args[at]));
    return operands[0].every((_, lane) => constraint.holds(...operands.map((lanes) => lanes[lane]))) ? -1 : last;
  }

  private hasOnlyConstants({ args }: Inst): boolean {
    return args.length > 0 && args.every((arg) => this.has(arg));
  }
}
