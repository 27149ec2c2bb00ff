// Evaluates the expression of an `#if`, in 64 bits as C does.

import { foldBinary, foldUnary } from "../base/arithmetic.js";
import { LIMITS, limitExceeded } from "../base/limits.js";
import { isComparison, isIncrementOrDecrement, isLogical, isShift, Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { isFloat, isUnsigned, Scalar } from "../base/scalar.js";
import { characterValue } from "./literals.js";
import * as messages from "./messages.js";
import { binaryOperator, precedenceOf, prefixOperator } from "./operators.js";
import type { Preprocessor } from "./preprocessor.js";
import { idOf, isWord, kindOf, Token } from "./token.js";
import type { TokenRun } from "./token-run.js";

interface Operand {
  readonly value: bigint;
  readonly scalar: Scalar;
}

const FALSE: Operand = { value: 0n, scalar: Scalar.Int64 };
const TRUE: Operand = { value: 1n, scalar: Scalar.Int64 };

function converted({ value }: Operand, scalar: Operand["scalar"]): Operand {
  return { value: scalar === Scalar.Uint64 ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value), scalar };
}

/** `end` is the position of the end of the line. A malformed condition is reported, and is false. */
export function evaluateCondition(preprocessor: Preprocessor, line: TokenRun, end: Position): boolean {
  preprocessor.expander.inCondition = true;
  const run = preprocessor.expander.expandRun(line);
  preprocessor.expander.inCondition = false;
  run.push(Token.End, end);
  return new Evaluator(preprocessor, run).evaluate();
}

class Evaluator {
  private index = 0;
  private depth = 0;
  private failed = false;

  constructor(
    private readonly preprocessor: Preprocessor,
    private readonly run: TokenRun,
  ) {}

  evaluate(): boolean {
    const result = this.conditional(true);
    if (this.kind() !== Token.End) this.fail("an operator");
    return !this.failed && result.value !== 0n;
  }

  /** `live` is false in an operand that `&&`, `||` or `?:` does not evaluate. */
  private conditional(live: boolean): Operand {
    this.enter();
    let result = this.binary(1, live);
    if (this.accept(Token.Question)) {
      const holds = result.value !== 0n;
      const first = this.conditional(live && holds);
      if (!this.accept(Token.Colon)) this.fail("':'");
      const second = this.conditional(live && !holds);
      result = converted(holds ? first : second, first.scalar === Scalar.Uint64 ? first.scalar : second.scalar);
    }
    this.depth--;
    return result;
  }

  private binary(lowest: number, live: boolean): Operand {
    let left = this.unary(live);
    for (let kind = this.kind(); precedenceOf(kind) >= lowest; kind = this.kind()) {
      const pos = this.pos();
      this.advance();
      const op = binaryOperator(kind);
      const logical = isLogical(op);
      const decided = logical && (left.value !== 0n) === (op === Operator.LogicalOr);
      const right = this.binary(precedenceOf(kind) + 1, live && !decided);
      if (logical) left = (decided ? left : right).value !== 0n ? TRUE : FALSE;
      else left = this.apply(op, left, right, pos, live);
    }
    return left;
  }

  private apply(op: Operator, left: Operand, right: Operand, pos: Position, live: boolean): Operand {
    const scalar = right.scalar === Scalar.Uint64 && !isShift(op) ? Scalar.Uint64 : left.scalar;
    const value = live ? foldBinary(op, scalar, converted(left, scalar).value, converted(right, scalar).value) : 0n;
    if (value === undefined && !this.failed) this.preprocessor.diagnostics.report(messages.conditionDividesByZero, pos);
    return { value: BigInt(value ?? 0), scalar: isComparison(op) ? Scalar.Int64 : scalar };
  }

  private unary(live: boolean): Operand {
    const op = prefixOperator(this.kind());
    if (op === Operator.None || isIncrementOrDecrement(op)) return this.primary(live);
    this.advance();
    this.enter();
    const operand = this.unary(live);
    this.depth--;
    if (op === Operator.LogicalNot) return operand.value === 0n ? TRUE : FALSE;
    return { value: BigInt(foldUnary(op, operand.scalar, operand.value)), scalar: operand.scalar };
  }

  private primary(live: boolean): Operand {
    const token = this.run[this.index];
    const names = this.preprocessor.names;
    if (this.accept(Token.LeftParen)) return this.closed(this.conditional(live));
    if (this.accept(Token.Defined)) return this.accept(Token.LeftParen) ? this.closed(this.defined()) : this.defined();
    if (this.accept(Token.True)) return TRUE;
    if (this.accept(Token.Character)) return { ...FALSE, value: BigInt(characterValue(names.textOf(token))) };
    if (isWord(this.kind())) {
      this.advance();
      return FALSE;
    }
    const number = this.kind() === Token.Number ? names.numberOf(token) : undefined;
    if (number === undefined || number.fault !== undefined || isFloat(number.scalar)) return this.fail("an integer");
    this.advance();
    const unsigned = isUnsigned(number.scalar) || number.value >= 2 ** 63;
    return { value: BigInt(number.value), scalar: unsigned ? Scalar.Uint64 : Scalar.Int64 };
  }

  private defined(): Operand {
    if (!isWord(this.kind())) return this.fail("a macro name");
    const macro = this.preprocessor.macros.at(idOf(this.run[this.index]));
    this.advance();
    return macro === undefined ? FALSE : TRUE;
  }

  private closed(operand: Operand): Operand {
    return this.accept(Token.RightParen) ? operand : this.fail("')'");
  }

  private kind(): Token {
    return kindOf(this.run[this.index]);
  }

  private pos(): Position {
    return this.run[this.index + 1];
  }

  private advance(): void {
    this.index += 2;
  }

  private accept(kind: Token): boolean {
    if (this.kind() !== kind) return false;
    this.advance();
    return true;
  }

  private enter(): void {
    if (++this.depth <= LIMITS.nesting.max) return;
    this.preprocessor.diagnostics.abort(limitExceeded, this.pos(), LIMITS.nesting);
  }

  private fail(wanted: string): Operand {
    if (!this.failed) this.preprocessor.malformed(this.pos(), "#if", wanted);
    this.failed = true;
    // The rest is skipped, up to the End.
    this.index = this.run.length - 2;
    return FALSE;
  }
}
