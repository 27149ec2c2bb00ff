// SPIR-V cannot copy a ray query, so a copy is another name for it, and a result is built where its caller wants it.

import { Modifier } from "../../base/modifier.js";
import { isStatement } from "../../tree/categories.js";
import { type Func, NO_TRAITS, Storage, Variable } from "../../tree/declarations.js";
import { assign, EMPTY, Kind, NO_OPERANDS, type Node, reference, sequence, withOperands } from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import { innermost, type Type, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import * as messages from "./messages.js";

export const isRayQuery = (type: Type): boolean => type.object?.family === Family.RayQuery;

export function holdsRayQuery(type: Type): boolean {
  const inner = innermost(type);
  return isRayQuery(inner) || (inner.hasObjects && inner.fields.some((field) => holdsRayQuery(field.type)));
}

/** Whether a call may build its query in the target: it must be one that no caller or argument can see. */
export function buildsInPlace({ type, operands: [target, value] }: Node): boolean {
  if (value.kind !== Kind.Call || !isRayQuery(type)) return false;
  if (target.kind !== Kind.Variable) return true;
  const isLent = target.data.storage === Storage.Parameter && !(target.data.traits.modifiers & Modifier.Out);
  return !isLent && value.operands.every((arg) => arg.data !== target.data);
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
  const traits = { ...NO_TRAITS, modifiers: Modifier.In | Modifier.Out };
  func.parameters = [...func.parameters, new Variable("@result", func.result, Storage.Parameter, func.pos, traits)];
  func.result = VOID;
}
