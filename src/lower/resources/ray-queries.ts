// SPIR-V cannot copy a ray query, so a copy is another name for it, and a result is built where its caller wants it.
import { Modifier } from "../../base/modifier.js";
import { type Func, NO_TRAITS, Storage, Variable } from "../../tree/declarations.js";
import { assign, EMPTY, Kind, NO_OPERANDS, type Node, reference, sequence, withOperands } from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import { innermost, type Type, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { messages } from "./messages.js";

export const isRayQuery = (type: Type): boolean => type.object?.family === Family.RayQuery;

export function holdsRayQuery(type: Type): boolean {
  const inner = innermost(type);
  return isRayQuery(inner) || (inner.hasObjects && inner.fields.some((field) => holdsRayQuery(field.type)));
}

/** `target` and `value` are the lowered operands of `assignment`. */
export function aliasRayQuery(lowering: Lowering, assignment: Node, target: Node, value: Node): Node {
  if (value.kind === Kind.Variable && value.data === target.data) return EMPTY;
  // A local that is another name already cannot become a third, for the two may be in different branches.
  const isFree = target === assignment.operands[0] && isRayQuery(target.type);
  if (
    isFree &&
    target.kind === Kind.Variable &&
    target.data.storage === Storage.Local &&
    value.kind === Kind.Variable
  ) {
    lowering.replacements.set(target.data, value.data);
  } else if (value.kind !== Kind.Construct || value.operands.length > 0) {
    lowering.session.diagnostics.report(messages.copiedRayQuery, assignment.pos);
  }
  return EMPTY;
}

/** The checked `body` of the lowered `func`, changed to leave its result in the parameter that was added for it. */
export function returnInPlace(lowering: Lowering, func: Func, body: Node): Node {
  const result = func.parameters[func.parameters.length - 1];
  let isTaken = false;
  const visit = (node: Node): Node => {
    if (node.kind < Kind.Sequence) return node;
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
