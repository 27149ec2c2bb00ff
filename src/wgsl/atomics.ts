// Atomic operations. What WGSL has no function for is a loop around its weak compare-and-exchange.

import { bitsOf, isFloat, type Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { FunctionBody } from "./body.js";
import { bitcastText } from "./conversions.js";
import { referenceTo } from "./memory.js";
import { ATOMICS } from "./operation-table.js";
import { atomicScalarOf } from "./shapes.js";
import { binaryText, call, type ExpressionText, memberText, path, unary } from "./text.js";

export function writeAtomic(body: FunctionBody, inst: Inst): void {
  const { unit } = body;
  const { op, args, type } = inst;
  if (bitsOf(type.scalar) !== 32) unit.refuse(`${bitsOf(type.scalar)}-bit atomics`);
  if (body.io.stage === "vertex") unit.refuse("atomics in vertex shaders");
  const pointer = unary("&", referenceTo(body, args[0]).at);
  const held = atomicScalarOf(type);
  const compares = op === Op.AtomicCompareExchange;
  const { name, scalar = held, combine = "" } = ATOMICS.get(op) ?? unit.refuse("such atomic operation");
  const value = operand(body, args[compares ? 4 : 3], scalar);
  let old: ExpressionText;
  if (compares || scalar !== held) {
    const given = body.named(value);
    old = path(unit.names.local("original"));
    const expected = compares ? body.named(operand(body, args[5], held), "expected") : old;
    const current = bitcastText(unit, old, held, scalar, 1);
    const combined = combine === "+" ? binaryText(current, "+", given) : call(combine, current, given);
    body.statement(`var ${old.text} = ${(compares ? expected : call("atomicLoad", pointer)).text};`);
    retry(body, pointer, old, expected, compares ? given : bitcastText(unit, combined, scalar, held, 1));
  } else {
    old = call(name, pointer, value);
    body.namePinned();
    if (inst.uses > 0) old = body.named(old, "original");
    else body.statement(`${old.text};`);
  }
  body.isPinned = false;
  if (inst.uses > 0) body.define(inst, bitcastText(unit, old, held, type.scalar, 1));
}

/** An operand as the given scalar. A constant float might have bits that WGSL will not fold. */
function operand(body: FunctionBody, value: Inst, scalar: Scalar): ExpressionText {
  if (!isFloat(value.type.scalar)) return body.valueAs(value, scalar);
  return bitcastText(body.unit, body.named(body.value(value)), value.type.scalar, scalar, 1);
}

/**
 * A weak exchange may fail for no reason, so it is tried until it succeeds. If `expected` is not `old` itself, the
 * source asked for a comparison, and a true difference ends the loop too.
 */
function retry(
  body: FunctionBody,
  pointer: ExpressionText,
  old: ExpressionText,
  expected: ExpressionText,
  value: ExpressionText,
): void {
  const lines = body.nested(() => {
    const attempt = body.named(call("atomicCompareExchangeWeak", pointer, expected, value), "attempt");
    const exchanged = memberText(attempt, "exchanged");
    const done = expected === old ? exchanged : binaryText(exchanged, "||", binaryText(old, "!=", expected));
    body.lines.push(`${old.text} = ${attempt.text}.old_value;`, body.compound(`if ${done.text}`, ["break;"]));
  });
  body.statement(body.compound("loop", lines));
}
