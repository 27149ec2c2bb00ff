// WGSL rejects a shader in which constants divide by zero, overflow or are otherwise out of range, even in code that
// never runs, and a pipeline in which overrides do. An operand that has gone through a `let` is hidden from that.

import { isFloat } from "../base/scalar.js";
import { Glsl, Op } from "../grammar/enums.generated.js";
import type { Inst, Opcode } from "../ir/instruction.js";
import { isIntegerDivision } from "../passes/draft/effects.js";
import { isLiteral } from "./literals.js";

const isClamp = (op: Opcode): boolean => (op >= Glsl.FClamp && op <= Glsl.SClamp) || op === Glsl.NClamp;

/** The number of an instruction's last operands that count bits, and so are unsigned. */
export function countOperands(op: Opcode): number {
  if (op >= Op.BitFieldInsert && op <= Op.BitFieldUExtract) return 2;
  return op >= Op.ShiftRightLogical && op <= Op.ShiftLeftLogical ? 1 : 0;
}

/** Whether it only moves values about, or works on integers and bools in a way that has a result for all of them. */
function cannotFail({ op, type, args }: Inst): boolean {
  if ((op >= Op.VectorShuffle && op <= Op.CopyObject) || op === Op.Select) return true;
  if (isFloat(type.scalar) || isFloat(args[0].type.scalar)) return false;
  return !isIntegerDivision(op) && !isClamp(op) && countOperands(op) === 0;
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
    return isLiteral(value) || this.derived.has(value);
  }

  /** The index of the operand that must be hidden, or -1. */
  operandToHide(inst: Inst): number {
    const { op, args } = inst;
    const last = op === Glsl.SmoothStep ? 1 : args.length - 1;
    if (!this.has(args[last])) return -1;
    if (this.hasOnlyConstants(inst)) return cannotFail(inst) ? -1 : last;
    const counts = countOperands(op);
    const isPair = counts === 2 || op === Glsl.SmoothStep || isClamp(op);
    if (isPair ? !this.has(args[last - 1]) : counts === 0 && !isIntegerDivision(op)) return -1;
    const before = lanesOf(args[last - 1]);
    const isSafe = lanesOf(args[last]).every((lane, i) => {
      if (counts === 2) return before[i] >= 0 && lane >= 0 && before[i] + lane <= 32;
      if (counts === 1) return lane >= 0 && lane < 32;
      return !isPair ? lane : isClamp(op) ? before[i] <= lane : before[i] < lane;
    });
    return isSafe ? -1 : last;
  }

  private hasOnlyConstants({ args }: Inst): boolean {
    return args.length > 0 && args.every((arg) => this.has(arg));
  }
}
