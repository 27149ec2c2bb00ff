// SPIR-V cannot copy a ray query, so a copy is another name for it, and a result is built where its caller wants it.

import { Modifier } from "../../base/modifier.js";
import { hasEffects } from "../../tree/build.js";
import { isPart, isStatement, placeRoot } from "../../tree/categories.js";
import { type Func, NO_TRAITS, Storage, traitsWith, Variable } from "../../tree/declarations.js";
import { assign, EMPTY, Kind, NO_OPERANDS, type Node, reference, sequence, withOperands } from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import { innermost, type Type, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { partOf } from "./flatten.js";
import * as messages from "./messages.js";

const isRayQuery = (type: Type): boolean => type.object?.family === Family.RayQuery;

export function containsRayQuery(type: Type): boolean {
  if (!type.hasObjects) return false;
  const inner = innermost(type);
  return isRayQuery(inner) || inner.fields.some((field) => containsRayQuery(field.type));
}

/** Whether a call may build its query in the target: it must be one that no caller or argument can see. */
export function buildsInPlace({ type, operands: [target, value] }: Node): boolean {
  if (value.kind !== Kind.Call || !containsRayQuery(type)) return false;
  const root = placeRoot(target);
  if (root.kind !== Kind.Variable) return true;
  const { storage, modifiers } = root.data;
  // An `in` parameter that holds a query is still the caller's own query, since none can be copied.
  const isCallers = storage === Storage.Parameter && !(modifiers & Modifier.Out);
  // The callee could read the other members of a static while it overwrites them.
  const isVisible = storage === Storage.Static && !isRayQuery(type);
  const isPassed = value.data.parameters.some((parameter, i) => {
    const isReference = parameter.modifiers & Modifier.Out || containsRayQuery(parameter.type);
    return isReference && mayOverlap(value.operands[i], target);
  });
  return !isCallers && !isVisible && !isPassed;
}

/** Two queries in one struct or array are taken to be different ones. */
const mayOverlap = (a: Node, b: Node): boolean =>
  placeRoot(a).data === placeRoot(b).data && !(isPart(a) && isRayQuery(a.type) && isRayQuery(b.type));

/** A checked assignment of a list or cast to something that holds queries, as an assignment for each member. */
export function memberAssignments(lowering: Lowering, { type, operands, pos }: Node): Node | undefined {
  const [target, given] = operands;
  const value = given.kind === Kind.Comma ? given.operands[given.operands.length - 1] : given;
  if (value.kind !== Kind.Construct || isRayQuery(type) || !containsRayQuery(type) || hasEffects(target))
    return undefined;
  const steps = given === value ? [] : given.operands.slice(0, -1);
  // The members may be computed from the target, so all are computed before any is stored.
  const members = value.operands.map((part) => (containsRayQuery(part.type) ? part : lowering.hold(part, steps)));
  return sequence([...steps, ...members.map((part, i) => assign(partOf(target, i, pos), part, pos))], pos);
}

/** `target` and `value` are the lowered operands of `copy`. */
export function aliasRayQuery(lowering: Lowering, copy: Node, target: Node, value: Node): Node {
  const isNew = value.kind === Kind.Construct && value.operands.length === 0;
  if (isNew || (value.kind === Kind.Variable && value.data === target.data)) return EMPTY;
  const isLocal = target === copy.operands[0] && target.kind === Kind.Variable && target.data.storage === Storage.Local;
  const isPlain = isLocal && value.kind === Kind.Variable && isRayQuery(target.type);
  if (isPlain && lowering.pending.every(({ body }) => !body || staysAlias(copy, body))) {
    lowering.replacements.set(target.data, value.data);
  } else lowering.session.diagnostics.report(messages.copiedRayQuery, copy.pos);
  return EMPTY;
}

/** Whether every use of the target comes by way of `copy`, and neither variable is assigned after it. */
function staysAlias(copy: Node, body: Node): boolean {
  const names = new Set<unknown>();
  let isCopied = false;
  const holds = (node: Node): boolean => {
    if (node === copy) {
      for (const { data } of copy.operands) names.add(data);
      isCopied = true;
      return true;
    }
    if (node.kind === Kind.Variable) return isCopied || node.data !== copy.operands[0].data;
    if (node.kind === Kind.Assign && names.has(node.operands[0].data)) return false;
    const wasCopied = isCopied;
    return node.operands.every((operand, i) => {
      const result = holds(operand) && (node.kind !== Kind.Call || !names.has(operand.data) || keeps(node.data, i));
      if (node.kind !== Kind.Sequence || operand.kind === Kind.Case) isCopied = wasCopied;
      return result;
    });
  };
  const keeps = ({ parameters, body }: Func, at: number): boolean => {
    if (names.has(parameters[at])) return true;
    names.add(parameters[at]);
    return !body || holds(body);
  };
  return holds(body);
}

/** The checked `body` of the lowered `func`, changed to leave its result in the parameter that was added for it. */
export function returnInPlace(lowering: Lowering, func: Func, body: Node): Node {
  const result = func.parameters[func.parameters.length - 1];
  let isTaken = false;
  const visit = (node: Node): Node => {
    if (node.kind !== Kind.Sequence && !isStatement(node)) return node;
    if (node.kind !== Kind.Return) return withOperands(node, node.operands.map(visit));
    const [value] = node.operands;
    if (!isTaken && value.kind === Kind.Variable && value.data.storage === Storage.Local) {
      lowering.replacements.set(value.data, result);
      isTaken = true;
    }
    return sequence([assign(reference(result, node.pos), value, node.pos), withOperands(node, NO_OPERANDS)], node.pos);
  };
  return visit(body);
}

export function addResultParameter(func: Func): void {
  const traits = traitsWith(NO_TRAITS, { modifiers: Modifier.In | Modifier.Out });
  func.parameters = [...func.parameters, new Variable("@result", func.result, Storage.Parameter, func.pos, traits)];
  func.result = VOID;
}
