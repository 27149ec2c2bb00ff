// The body of one function, as it is written. A value that is used once is left pending, and is spelt inside its user.
// It gets a name earlier if it has read memory that a statement is about to change, or if a construct comes first.
import type { Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import { ConstantExpressions } from "./constant-expressions.js";
import { bitcastText } from "./conversions.js";
import type { Line } from "./lines.js";
import { isWrittenAsLiteral } from "./literals.js";
import type { Reference } from "./references.js";
import type { ModuleResources } from "./resources.js";
import type { StageIo } from "./stage-io.js";
import { type ExpressionText, isPath, path, transposeText } from "./text.js";
import type { TranslationUnit } from "./unit.js";

const LONGEST_UNNAMED = 88;

export class FunctionBody {
  lines: Line[] = [];
  readonly constants = new ConstantExpressions();
  readonly references = new Map<Inst, Reference>();
  /** The expression being built must be evaluated here: it reads memory that can change, or other threads' values. */
  isPinned = false;
  readonly values = new Map<Inst, ExpressionText>();
  private readonly pending = new Set<Inst>();
  /** The pending values that must be evaluated before the next statement. */
  private readonly pinned = new Set<Inst>();

  constructor(
    readonly unit: TranslationUnit,
    readonly resources: ModuleResources,
    readonly io: StageIo,
  ) {}

  value(inst: Inst): ExpressionText {
    if (isWrittenAsLiteral(inst)) return this.unit.literals.of(inst);
    if (this.pinned.delete(inst)) this.isPinned = true;
    else this.pending.delete(inst);
    return this.values.get(inst) ?? this.unit.refuse("way to choose a resource or pointer at run time");
  }

  /** An integer's value as the signed or unsigned `scalar`. */
  valueAs(inst: Inst, scalar: Scalar): ExpressionText {
    const { type } = inst;
    if (inst.op === Op.Constant && Number(inst.value) >= 0 && Number(inst.value) < 2 ** 31) {
      const { module } = this.unit;
      return this.value(module.constants.scalar(module.types.scalar(scalar), inst.value));
    }
    return bitcastText(this.unit, this.value(inst), type.scalar, scalar, type.count);
  }

  /** A value that can be spelt many times, and later on. */
  stable(inst: Inst): ExpressionText {
    const value = this.values.get(inst);
    if (this.pinned.has(inst) || (value && this.pending.has(inst) && !isPath(value))) this.name(inst);
    return this.value(inst);
  }

  readsChangingMemory(inst: Inst): boolean {
    return this.pinned.has(inst);
  }

  /** Gives an instruction the expression that was just built for it. */
  define(inst: Inst, expression: ExpressionText): void {
    this.values.set(inst, expression);
    this.constants.note(inst);
    if (isPath(expression) && !this.isPinned) return;
    if (inst.uses > 1 || expression.text.length > LONGEST_UNNAMED || sourceName(inst) !== undefined) this.name(inst);
    else (this.isPinned ? this.pinned : this.pending).add(inst);
  }

  /** Evaluates an expression now. WGSL does not fold what has gone through a `let`, so it cannot fail on it either. */
  named(expression: ExpressionText, wanted = "t"): ExpressionText {
    const name = this.unit.names.local(wanted);
    this.lines.push(`let ${name} = ${expression.text};`);
    return path(name);
  }

  /** Declares a variable for an instruction's value. */
  variable(inst: Inst, initial?: ExpressionText): ExpressionText {
    const name = this.unit.names.local(sourceName(inst) ?? "t");
    this.lines.push(this.unit.variable(name, inst.type, initial));
    return path(name);
  }

  /** Adds what may change memory. */
  statement(line: Line): void {
    this.namePinned();
    this.lines.push(line);
  }

  namePinned(): void {
    for (const inst of this.pinned) this.name(inst);
  }

  /** Names every pending value, before a construct. */
  nameAllPending(): void {
    this.namePinned();
    for (const inst of this.pending) this.name(inst);
  }

  /** The lines that `fill` writes. */
  nested(fill: () => void): Line[] {
    const outer = this.lines;
    const inner: Line[] = [];
    this.lines = inner;
    fill();
    this.lines = outer;
    return inner;
  }

  compound(head: string, body: readonly Line[], otherwise: readonly Line[] = []): Line {
    return { head, body, otherwise, pos: this.unit.pos };
  }

  private name(inst: Inst): void {
    const wasPinned = this.isPinned;
    const value = this.value(inst);
    // A product has no use for the transpose, so it is the original that is kept.
    const name = this.named(value.transposed ?? value, sourceName(inst));
    this.values.set(inst, value.transposed ? transposeText(name) : name);
    this.isPinned = wasPinned;
  }
}

/** The name of the variable that held the value, unless the compiler made that up. */
export function sourceName(inst: Inst): string | undefined {
  const name = inst.details?.name;
  return !name || name === "param" || name.startsWith("@") ? undefined : name;
}
