// Checks calls of built-in functions, and folds those whose arguments are constant.
import type { Position } from "../../base/position.js";
import { foldPrimitive } from "../../tree/intrinsics/fold.js";
import { expandFormula } from "../../tree/intrinsics/formulas.js";
import { Form, type Intrinsic, isFoldable } from "../../tree/intrinsics/intrinsic.js";
import { intrinsicTable } from "../../tree/intrinsics/table.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import type { Type } from "../../tree/types.js";
import type { Checker, TemplateArgument } from "../checker.js";
import { IMPOSSIBLE } from "../conversions.js";
import { checkObjectFunction, isObjectFunction, objectFunctionNames } from "../objects/functions.js";
import { callCost, passArguments } from "../overloads.js";
import { checkAtomicCall } from "./atomics.js";
import { instantiate } from "./instances.js";
import { messages } from "./messages.js";
import { overloadFor, rejectCall } from "./overloads.js";
import { checkSpecialCall } from "./special.js";
import { UNSUPPORTED_FUNCTIONS } from "./unsupported.js";

export function isIntrinsic(name: string): boolean {
  return intrinsicTable().has(name) || isObjectFunction(name) || UNSUPPORTED_FUNCTIONS.has(name);
}

export function intrinsicNames(): string[] {
  return [...intrinsicTable().keys(), ...objectFunctionNames()].filter((name) => !name.startsWith("@"));
}

/** What a call would cost in conversions, or IMPOSSIBLE, to weigh it against the source's own overloads. */
export function intrinsicCost(checker: Checker, name: string, args: readonly Node[]): number {
  const intrinsic = overloadFor(intrinsicTable().get(name), args.length);
  const instance = intrinsic && intrinsic.form !== Form.Print ? instantiate(checker, intrinsic, args) : undefined;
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
    const why = UNSUPPORTED_FUNCTIONS.get(name);
    if (why !== undefined) return checker.fail(messages.unsupportedFunction, pos, name, why);
    return checkObjectFunction(checker, name, templateArgs, args, pos);
  }
  if (templateArgs.length > 0) return checker.fail(messages.notGeneric, pos, name);
  if (first.form === Form.Interlocked) return checkAtomicCall(checker, name, args, pos);
  const special = checkSpecialCall(checker, first, args, pos);
  if (special !== undefined) return special;

  const intrinsic = overloadFor(first, args.length);
  const instance = intrinsic && instantiate(checker, intrinsic, args);
  if (intrinsic === undefined || instance === undefined) return rejectCall(checker, first, args, pos);
  const { parameters, result } = instance;
  let isExact = !intrinsic.hasEffects;
  for (let i = 0; i < args.length && isExact; i++) isExact = args[i].type === parameters[i].type;
  if (isExact) return makeCall(intrinsic, result, args, pos);
  return passArguments(checker, parameters, args, (operands) => makeCall(intrinsic, result, operands, pos));
}

function makeCall(intrinsic: Intrinsic, type: Type, operands: readonly Node[], pos: Position): Node {
  const call = makeNode(Kind.Intrinsic, type, pos, operands, intrinsic);
  if (!isFoldable(intrinsic)) return call;
  for (let i = 0; i < operands.length; i++) if (operands[i].kind !== Kind.Constant) return call;
  const folded = expandFormula(call, null) ?? foldPrimitive(call);
  return folded.kind === Kind.Constant ? folded : call;
}
