// Interval analysis of integers, for leaving out the bounds checks that cannot fail. Its user walks the code in order
// and tells it of each instruction and of each condition that holds.

import { bitsOf, isInteger, isSigned } from "../../base/scalar.js";
import { BuiltIn, Decoration, Glsl, Op } from "../../grammar/enums.generated.js";
import { Flow, type Inst, type Opcode } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";
import { decorationOf } from "../unit.js";

/** The least and the greatest value of an integer, or of any lane of a vector of them. */
export interface Range {
  readonly low: number;
  readonly high: number;
}

const SIGNED: Range = { low: -(2 ** 31), high: 2 ** 31 - 1 };
const UNSIGNED: Range = { low: 0, high: 2 ** 32 - 1 };

const range = (low: number, high: number): Range => ({ low, high });
const hull = (a: Range, b: Range): Range => range(Math.min(a.low, b.low), Math.max(a.high, b.high));
const lesser = (a: Range, b: Range): Range => range(Math.min(a.low, b.low), Math.min(a.high, b.high));
const greater = (a: Range, b: Range): Range => range(Math.max(a.low, b.low), Math.max(a.high, b.high));
const allOf = (type: IrType): Range => (isSigned(type.scalar) ? SIGNED : UNSIGNED);
const isTracked = ({ scalar }: IrType): boolean => isInteger(scalar) && bitsOf(scalar) === 32;

/** Values that do not fit wrap around, and may then be anything. */
const within = (given: Range, all: Range): Range => (given.low >= all.low && given.high <= all.high ? given : all);

function product(a: Range, b: Range): Range {
  const corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
  return range(Math.min(...corners), Math.max(...corners));
}

function quotient(a: Range, b: Range): Range | undefined {
  return a.low >= 0 && b.low > 0 ? range(Math.floor(a.low / b.high), Math.floor(a.high / b.low)) : undefined;
}

function remainder(a: Range, b: Range): Range | undefined {
  return a.low >= 0 && b.low > 0 ? range(0, Math.min(a.high, b.high - 1)) : undefined;
}

/** What a shift by a count in the range multiplies or divides by. */
const powerOfTwo = ({ low, high }: Range): Range =>
  low >= 0 && high < 32 ? range(2 ** low, 2 ** high) : range(1, 2 ** 31);

function anyBits(a: Range, b: Range): Range {
  return range(0, 2 ** (32 - Math.clz32(Math.max(a.high, b.high))) - 1);
}

interface Rule {
  /** How it sees its operands. Default: as its result's type. */
  readonly operands?: Range;
  readonly result: (a: Range, b: Range, c: Range) => Range | undefined;
}

const RULES: ReadonlyMap<Opcode, Rule> = new Map<Opcode, Rule>([
  [Op.Bitcast, { result: (a) => a }],
  [Op.CopyObject, { result: (a) => a }],
  [Op.VectorShuffle, { result: hull }],
  [Op.Select, { result: (_, a, b) => hull(a, b) }],
  [Op.IAdd, { result: (a, b) => range(a.low + b.low, a.high + b.high) }],
  [Op.ISub, { result: (a, b) => range(a.low - b.high, a.high - b.low) }],
  [Op.IMul, { result: product }],
  [Op.UDiv, { operands: UNSIGNED, result: quotient }],
  [Op.SDiv, { operands: SIGNED, result: quotient }],
  [Op.UMod, { operands: UNSIGNED, result: remainder }],
  [Op.SRem, { operands: SIGNED, result: remainder }],
  [Op.ShiftLeftLogical, { result: (a, b) => product(a, powerOfTwo(b)) }],
  [Op.ShiftRightLogical, { operands: UNSIGNED, result: (a, b) => quotient(a, powerOfTwo(b)) }],
  [Op.ShiftRightArithmetic, { operands: SIGNED, result: (a, b) => quotient(a, powerOfTwo(b)) }],
  [Op.BitwiseAnd, { operands: UNSIGNED, result: (a, b) => range(0, Math.min(a.high, b.high)) }],
  [Op.BitwiseOr, { operands: UNSIGNED, result: anyBits }],
  [Op.BitwiseXor, { operands: UNSIGNED, result: anyBits }],
  [Op.BitFieldUExtract, { operands: UNSIGNED, result: (_, __, bits) => range(0, 2 ** bits.high - 1) }],
  [Glsl.UMin, { operands: UNSIGNED, result: lesser }],
  [Glsl.SMin, { operands: SIGNED, result: lesser }],
  [Glsl.UMax, { operands: UNSIGNED, result: greater }],
  [Glsl.SMax, { operands: SIGNED, result: greater }],
  [Glsl.UClamp, { operands: UNSIGNED, result: (a, low, high) => lesser(greater(a, low), high) }],
  [Glsl.SClamp, { operands: SIGNED, result: (a, low, high) => lesser(greater(a, low), high) }],
]);

/** A comparison as `smaller + gap <= larger`, where `smaller` is the index of one operand. */
interface Ordering {
  readonly operands: Range;
  readonly smaller: 0 | 1;
  readonly gap: 0 | 1;
}

const ORDERINGS: ReadonlyMap<Opcode, Ordering> = new Map<Opcode, Ordering>([
  [Op.ULessThan, { operands: UNSIGNED, smaller: 0, gap: 1 }],
  [Op.ULessThanEqual, { operands: UNSIGNED, smaller: 0, gap: 0 }],
  [Op.UGreaterThan, { operands: UNSIGNED, smaller: 1, gap: 1 }],
  [Op.UGreaterThanEqual, { operands: UNSIGNED, smaller: 1, gap: 0 }],
  [Op.SLessThan, { operands: SIGNED, smaller: 0, gap: 1 }],
  [Op.SLessThanEqual, { operands: SIGNED, smaller: 0, gap: 0 }],
  [Op.SGreaterThan, { operands: SIGNED, smaller: 1, gap: 1 }],
  [Op.SGreaterThanEqual, { operands: SIGNED, smaller: 1, gap: 0 }],
]);

const builtInOf = (value: Inst): number | undefined =>
  value.op === Op.Load ? decorationOf(value.args[0].details, Decoration.BuiltIn) : undefined;

export class Ranges {
  private readonly known = new Map<Inst, Range>();
  /** For each index, the buffers whose run-time length it is known to be below. */
  private readonly belowLengthOf = new Map<Inst, readonly Inst[]>();
  /** What takes back each assumption, latest last. */
  private readonly undo: (() => void)[] = [];

  /** `groupSize` is undefined unless it is fixed. */
  constructor(private readonly groupSize: readonly number[] | undefined) {}

  /** Whether the index is below `count` and not negative. */
  isBelow(index: Inst, count: number): boolean {
    return this.of(index, UNSIGNED).high < count;
  }

  isBelowLengthOf(index: Inst, buffer: Inst): boolean {
    return this.belowLengthOf.get(index)?.includes(buffer) ?? false;
  }

  /** Forgets afterwards what was assumed in `walk`. */
  scoped(walk: () => void): void {
    const start = this.undo.length;
    walk();
    while (this.undo.length > start) this.undo.pop()?.();
  }

  note(inst: Inst): void {
    const found = isTracked(inst.type) && !inst.type.opaque ? this.resultOf(inst) : undefined;
    if (found) this.known.set(inst, within(found, allOf(inst.type)));
  }

  assume(condition: Inst, holds: boolean): void {
    const { op, args } = condition;
    if (op === Op.LogicalNot) this.assume(args[0], !holds);
    else if (op === (holds ? Op.LogicalAnd : Op.LogicalOr)) for (const arg of args) this.assume(arg, holds);
    else if (op === (holds ? Op.IEqual : Op.INotEqual)) this.narrow(args[0], this.of(args[1], UNSIGNED), UNSIGNED);
    const ordering = ORDERINGS.get(op);
    if (!ordering) return;
    const { operands } = ordering;
    const at = holds ? ordering.smaller : 1 - ordering.smaller;
    const gap = holds ? ordering.gap : 1 - ordering.gap;
    const [smaller, larger] = [args[at], args[1 - at]];
    this.narrow(smaller, range(operands.low, this.of(larger, operands).high - gap), operands);
    this.narrow(larger, range(this.of(smaller, operands).low + gap, operands.high), operands);
    if (larger.op === Op.ArrayLength && gap === 1 && operands === UNSIGNED) this.assumeBelowLength(smaller, larger);
  }

  /**
   * Call it just after assuming a test that every iteration of the loop passes. A variable that moves one way, and
   * that the test keeps from wrapping around, stays on that side of its first value.
   */
  boundInductionVariables(loop: Inst): void {
    const [body, continuing] = loop.blocks;
    const repeat = continuing.insts.at(-1);
    if (repeat?.op !== Flow.Repeat) return;
    body.params.forEach((variable, i) => {
      const { op, args } = repeat.args[i];
      const other = args[0] === variable ? args[1] : op === Op.IAdd && args[1] === variable ? args[0] : undefined;
      if (!other || !isTracked(variable.type)) return;
      const all = allOf(variable.type);
      const [now, first] = [this.of(variable, all), this.of(loop.args[i], all)];
      const next = RULES.has(op) && args.length === 2 ? this.resultOf(repeat.args[i]) : undefined;
      if (!next || within(next, all) !== next) return;
      const step = this.of(other, SIGNED);
      const shrinks = op === Op.ShiftRightLogical || op === Op.ShiftRightArithmetic || op === Op.UDiv;
      const rises = op === Op.IAdd && step.low >= 0;
      const falls =
        (op === Op.IAdd && step.high <= 0) || (op === Op.ISub && step.low >= 0) || (shrinks && now.low >= 0);
      if (rises) this.narrow(variable, range(first.low, all.high), all);
      if (falls) this.narrow(variable, range(all.low, first.high), all);
    });
  }

  /** The range of a value's bits, taken as signed or as unsigned. */
  private of(value: Inst, all: Range): Range {
    if (!isTracked(value.type)) return all;
    if (value.op === Op.Constant) {
      const number = all === SIGNED ? Number(value.value) | 0 : Number(value.value) >>> 0;
      return range(number, number);
    }
    if (value.op === Op.ConstantComposite) return value.args.map((lane) => this.of(lane, all)).reduce(hull);
    return within(this.known.get(value) ?? all, all);
  }

  private resultOf(inst: Inst): Range | undefined {
    const { op, args, type } = inst;
    const size = this.groupSize;
    if (size && builtInOf(inst) === BuiltIn.LocalInvocationIndex) return range(0, size[0] * size[1] * size[2] - 1);
    if (size && builtInOf(inst) === BuiltIn.LocalInvocationId) return range(0, Math.max(...size) - 1);
    if (op === Op.CompositeConstruct) return args.map((part) => this.of(part, allOf(type))).reduce(hull);
    if (op === Op.CompositeExtract) {
      const isThread = size && builtInOf(args[0]) === BuiltIn.LocalInvocationId;
      return isThread ? range(0, size[inst.literals[0]] - 1) : this.of(args[0], allOf(type));
    }
    const rule = RULES.get(op);
    if (!rule) return undefined;
    const [a, b, c] = args.map((arg) => this.of(arg, rule.operands ?? allOf(type)));
    return rule.result(a, b, c);
  }

  /** Assumes that the value, taken as signed or as unsigned, is in `bounds`. */
  private narrow(value: Inst, bounds: Range, all: Range): void {
    if (!isTracked(value.type) || value.op === Op.Constant) return;
    const { low, high } = this.of(value, all);
    const narrowed = range(Math.max(low, bounds.low), Math.min(high, bounds.high));
    if (narrowed.low > narrowed.high || within(narrowed, allOf(value.type)) !== narrowed) return;
    const before = this.known.get(value) ?? allOf(value.type);
    this.known.set(value, narrowed);
    this.undo.push(() => this.known.set(value, before));
    if (value.op === Op.Bitcast) this.narrow(value.args[0], narrowed, all);
  }

  private assumeBelowLength(index: Inst, length: Inst): void {
    const before = this.belowLengthOf.get(index) ?? [];
    this.belowLengthOf.set(index, [...before, length.args[0]]);
    this.undo.push(() => this.belowLengthOf.set(index, before));
  }
}
