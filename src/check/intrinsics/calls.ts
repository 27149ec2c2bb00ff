// Checks calls of built-in functions, and folds those whose arguments are constant.

import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import { foldPrimitive } from "../../tree/intrinsics/fold.js";
import { expandFormula } from "../../tree/intrinsics/formulas.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import { intrinsicTable } from "../../tree/intrinsics/table.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import type { Type } from "../../tree/types.js";
import { type Checker, INVALID, type TemplateArgument } from "../checker.js";
import { IMPOSSIBLE } from "../conversion-costs.js";
import { withPlacesLocatedFirst } from "../evaluation-order.js";
import { needsLanes } from "../long-vectors.js";
import * as core from "../messages.js";
import { MethodCall } from "../objects/call.js";
import { objectFunctions } from "../objects/functions.js";
import { callCost, passArguments } from "../overloads.js";
import { checkAtomicCall } from "./atomics.js";
import { instantiateIntrinsic } from "./instances.js";
import { checkLongVectorCall } from "./long-vectors.js";
import * as messages from "./messages.js";
import { overloadFor, rejectCall } from "./overloads.js";
import { checkSpecialCall } from "./special.js";
import { UNSUPPORTED_FUNCTIONS } from "./unsupported.js";

export function isIntrinsic(name: string): boolean {
  return intrinsicTable().has(name) || objectFunctions().has(name) || UNSUPPORTED_FUNCTIONS.has(name);
}

export function intrinsicNames(): string[] {
  return [...intrinsicTable().keys(), ...objectFunctions().keys()].filter((name) => !name.startsWith("@"));
}

/** What a call would cost in conversions, or IMPOSSIBLE, to weigh it against the source's own overloads. */
export function intrinsicCost(checker: Checker, name: string, args: readonly Node[]): number {
  const intrinsic = overloadFor(intrinsicTable().get(name), args.length);
  const instance =
    intrinsic && intrinsic.form !== IntrinsicForm.Print ? instantiateIntrinsic(checker, intrinsic, args) : undefined;
  return instance ? callCost(checker, instance, args) : IMPOSSIBLE;
}

export function checkIntrinsicCall(
  checker: Checker,
  name: string,
  templateArgs: readonly TemplateArgument[],
  args: readonly Node[],
  pos: Position,
): Node {
  const first = intrinsicTable().get(name);
  if (first === undefined) {
    const call = new MethodCall(checker, INVALID, name, templateArgs, args, pos);
    return (
      objectFunctions().get(name)?.(call) ??
      checker.fail(messages.unsupportedFunction, pos, name, UNSUPPORTED_FUNCTIONS.get(name) ?? "")
    );
  }
  if (templateArgs.length > 0) return checker.fail(core.notTemplate, pos, name);
  if (first.form === IntrinsicForm.Interlocked) return checkAtomicCall(checker, name, args, pos);
  const intrinsic = name === "printf" ? first : overloadFor(first, args.length);
  if (intrinsic !== undefined && intrinsic.form !== IntrinsicForm.Print && needsLanes(args)) {
    const checkLane = (lanes: Node[]): Node => checkIntrinsicCall(checker, name, templateArgs, lanes, pos);
    return checkLongVectorCall(checker, intrinsic, args, pos, checkLane) ?? rejectCall(checker, first, args, pos);
  }
  const special = intrinsic && checkSpecialCall(checker, intrinsic, args, pos);
  if (special) return special;
  const instance = intrinsic && instantiateIntrinsic(checker, intrinsic, args);
  if (intrinsic === undefined || instance === undefined) return rejectCall(checker, first, args, pos);
  const { parameters, result } = instance;
  let isExact = !intrinsic.hasEffects;
  for (let i = 0; i < args.length && isExact; i++) isExact = args[i].type === parameters[i].type;
  if (isExact) return makeCall(intrinsic, result, args, pos);
  return passArguments(checker, parameters, args, (operands) => {
    const call = makeCall(intrinsic, result, operands, pos);
    if (!intrinsic.hasEffects) return call;
    const places = operands.filter((_, i) => parameters[i].modifiers & Modifier.Out);
    return withPlacesLocatedFirst(checker, call, places);
  });
}

function makeCall(intrinsic: Intrinsic, type: Type, operands: readonly Node[], pos: Position): Node {
  const call = makeNode(Kind.Intrinsic, type, pos, operands, intrinsic);
  if (!intrinsic.isFoldable) return call;
  for (let i = 0; i < operands.length; i++) if (operands[i].kind !== Kind.Constant) return call;
  const folded = expandFormula(call, null) ?? foldPrimitive(call);
  return folded.kind === Kind.Constant ? folded : call;
}
