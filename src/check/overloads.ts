// Weighs a parameter list against the arguments of a call, and passes them to it.

import type { Report } from "../base/diagnostics.js";
import { blankList, mapList } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { NO_POSITION, type Position } from "../base/position.js";
import { hasEffects, withSetup } from "../tree/build.js";
import { placeRoot } from "../tree/categories.js";
import { Storage } from "../tree/declarations.js";
import { assign, Kind, makeNode, type Node, reference } from "../tree/nodes.js";
import { Family } from "../tree/objects.js";
import { type Type, VOID } from "../tree/types.js";
import { castAsPlace, checkAssignable, isAssignable } from "./assignable.js";
import { type Checker, INVALID, isInvalid } from "./checker.js";
import { Cost, conversionCost, IMPOSSIBLE } from "./conversion-costs.js";
import { convert, givesSize, toBase } from "./conversions.js";
import * as messages from "./messages.js";
import { hold, pinTarget, spill } from "./temporaries.js";

export interface Parameter {
  readonly type: Type;
  /** With Out, the argument is written. It is read unless there is Out without In. */
  readonly modifiers: Modifier;
}

export interface Signature {
  readonly parameters: readonly Parameter[];
  /** How many arguments a call must give. */
  readonly required: number;
  /** NO_POSITION for a built-in. */
  readonly pos: Position;
}

const MAX_CANDIDATE_NOTES = 8;

const isWritten = (parameter: Parameter): boolean => (parameter.modifiers & Modifier.Out) !== 0;
const isRead = (parameter: Parameter): boolean => (parameter.modifiers & (Modifier.In | Modifier.Out)) !== Modifier.Out;

const isReference = (parameter: Parameter): boolean => (parameter.modifiers & Modifier.GroupShared) !== 0;

/** Whether a reference can be made to it: it is groupshared, and no swizzle or bit-field. */
function isGroupSharedPlace(arg: Node): boolean {
  if (arg.kind === Kind.Member || arg.kind === Kind.Index) return isGroupSharedPlace(arg.operands[0]);
  return (
    arg.kind === Kind.Variable &&
    (arg.data.storage === Storage.GroupShared || (arg.data.storage === Storage.Parameter && isReference(arg.data)))
  );
}

export const isBufferOf = ({ object }: Type, contents: Type): boolean =>
  object?.family === Family.ConstantBuffer && object.element === contents;

/**
 * Whether the call goes to a copy of the function in which the parameter has the argument's type. That gives an unsized
 * array its size, and lets a `ConstantBuffer` take push constants or a shader record, which are plain structs here.
 */
export function takesArgumentType(arg: Node, parameter: Type): boolean {
  if (!isBufferOf(parameter, arg.type)) return givesSize(arg.type, parameter);
  if (arg.kind !== Kind.Variable) return false;
  const { storage } = arg.data;
  return storage === Storage.PushConstant || storage === Storage.ShaderRecord || storage === Storage.Parameter;
}

function argumentCost(checker: Checker, arg: Node, parameter: Parameter): number {
  if (isReference(parameter)) {
    const fits = givesSize(arg.type, parameter.type) || toBase(arg, parameter.type) !== undefined;
    if (!fits || !isGroupSharedPlace(arg)) return IMPOSSIBLE;
    return arg.type === parameter.type ? Cost.Reference : Cost.Trivial;
  }
  const cost = valueCost(checker, arg, parameter);
  return isWritten(parameter) && !isAssignable(castAsPlace(arg)) && !isSharedResource(arg)
    ? cost + Cost.Unwritable
    : cost;
}

function valueCost(checker: Checker, arg: Node, parameter: Parameter): number {
  if (arg.type === parameter.type) return Cost.Exact;
  if (takesArgumentType(arg, parameter.type)) return Cost.Trivial;
  const toParameter = conversionCost(checker, arg.type, parameter.type);
  if (!isWritten(parameter) || toBase(arg, parameter.type) !== undefined) return toParameter;
  return conversionCost(checker, parameter.type, arg.type) + (isRead(parameter) ? toParameter : 0);
}

/** The sum of the arguments' conversion costs, or IMPOSSIBLE. */
export function callCost(checker: Checker, signature: Signature, args: readonly Node[]): number {
  const parameters = signature.parameters;
  if (args.length < signature.required || args.length > parameters.length) return IMPOSSIBLE;
  let cost = 0;
  for (let i = 0; i < args.length && cost !== IMPOSSIBLE; i++) cost += argumentCost(checker, args[i], parameters[i]);
  return cost;
}

/** Reports that no candidate takes the arguments, with the reason for each. */
export function reportNoOverload(
  checker: Checker,
  name: string,
  candidates: readonly Signature[],
  args: readonly Node[],
  pos: Position,
): Report {
  const report = checker.report(messages.noOverload, pos, name, describeArguments(args));
  for (const candidate of candidates.slice(0, MAX_CANDIDATE_NOTES)) {
    const text = `'${describeSignature(name, candidate)}' ${whyNot(checker, candidate, args)}`;
    report.note(candidate.pos === NO_POSITION ? pos : candidate.pos, text);
  }
  return report;
}

export const describeArguments = (args: readonly Node[]): string => args.map((arg) => arg.type.name).join(", ");

export function describeSignature(name: string, { parameters }: Signature): string {
  const direction = (parameter: Parameter): string => {
    if (!isWritten(parameter)) return "";
    if (isReference(parameter)) return "groupshared ";
    return isRead(parameter) ? "inout " : "out ";
  };
  return `${name}(${parameters.map((each) => direction(each) + each.type.name).join(", ")})`;
}

function whyNot(checker: Checker, { parameters, required }: Signature, args: readonly Node[]): string {
  if (args.length < required || args.length > parameters.length) {
    const count = required === parameters.length ? `${required}` : `${required} to ${parameters.length}`;
    return `takes ${count} ${count === "1" ? "argument" : "arguments"}, not ${args.length}`;
  }
  const i = args.findIndex((arg, at) => argumentCost(checker, arg, parameters[at]) === IMPOSSIBLE);
  if (i < 0) return "is not a template";
  if (isReference(parameters[i])) return `needs a groupshared '${parameters[i].type.name}' as argument ${i + 1}`;
  return `cannot take '${args[i].type.name}' as argument ${i + 1}`;
}

/**
 * Converts each argument to its parameter's type and gives them to `makeCall`. A written argument of another type
 * goes through a temporary, so the result may be a Comma around the call.
 */
export function passArguments(
  checker: Checker,
  parameters: readonly Parameter[],
  args: readonly Node[],
  makeCall: (operands: Node[]) => Node,
): Node {
  const operands = blankList<Node>(args.length);
  const setup: Node[] = [];
  let needsTemporaries = false;
  for (let i = 0; i < args.length; i++) {
    const arg = isWritten(parameters[i]) ? castAsPlace(args[i]) : args[i];
    const type = parameters[i].type;
    if (!isWritten(parameters[i])) operands[i] = convert(checker, arg, type);
    else if (isReference(parameters[i])) operands[i] = toBase(arg, type) ?? arg;
    else if (isSharedResource(arg)) operands[i] = convert(checker, spill(checker, arg, setup), type);
    else operands[i] = checkAssignable(checker, arg, arg.pos) ? (toBase(arg, type) ?? arg) : INVALID;
    if (isInvalid(operands[i])) return INVALID;
    if (operands[i].type !== type) needsTemporaries = true;
  }
  const call = needsTemporaries ? passThroughTemporaries(checker, parameters, operands, makeCall) : makeCall(operands);
  return isInvalid(call) ? call : withSetup(setup, call);
}

/** People declare a parameter `inout` to write to the resource, not to replace it, so a global one is taken too. */
function isSharedResource(arg: Node): boolean {
  const root = placeRoot(arg);
  return arg.type.hasObjects && root.kind === Kind.Variable && root.data.storage === Storage.Resource;
}

function passThroughTemporaries(
  checker: Checker,
  parameters: readonly Parameter[],
  args: readonly Node[],
  makeCall: (operands: Node[]) => Node,
): Node {
  const steps: Node[] = [];
  const copiesBack: Node[] = [];
  // Arguments are evaluated from left to right, which moving only some of them ahead of the call would upset.
  const keepOrder = args.some(hasEffects);
  const operands = mapList(args, (arg, i) => {
    const parameter = parameters[i];
    if (!isWritten(parameter)) return keepOrder ? hold(checker, arg, steps) : arg;
    if (arg.type === parameter.type && !keepOrder) return arg;
    const target = pinTarget(checker, arg, steps);
    if (arg.type === parameter.type) return target;
    const temporary = reference(checker.temporary("tempArg", parameter.type, arg.pos), arg.pos);
    if (isRead(parameter)) steps.push(assign(temporary, convert(checker, target, parameter.type), arg.pos));
    copiesBack.push(assign(target, convert(checker, temporary, arg.type), arg.pos));
    return temporary;
  });
  const call = makeCall(operands);
  if (isInvalid(call)) return call;
  if (call.type === VOID) return makeNode(Kind.Comma, VOID, call.pos, [...steps, call, ...copiesBack], null);
  const result = spill(checker, call, steps, "tempReturn");
  return withSetup([...steps, ...copiesBack], result);
}
