// Finds which parameters a function needs in memory. The others can be passed as values, or by reference.

import { repeated } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { isIncrementOrDecrement } from "../base/operator.js";
import { isLeaf, isPart } from "../tree/categories.js";
import { type Func, Storage, type Variable } from "../tree/declarations.js";
import { isReferenceParameter } from "../tree/inline-spirv.js";
import { IntrinsicForm } from "../tree/intrinsics/operations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { TypeKind } from "../tree/types.js";

export const enum Use {
  Read = 0,
  Written = 1,
  /** With an index that is not a constant. */
  Indexed = 2,
}

export function findParameterUses(func: Func): Use[] {
  const uses = repeated(Use.Read, func.parameters.length);
  if (func.body && uses.length > 0) scan(func.body, func.parameters, uses);
  return uses;
}

function scan(node: Node, parameters: readonly Variable[], uses: Use[]): void {
  const { operands } = node;
  switch (node.kind) {
    case Kind.Assign:
      note(operands[0], Use.Written, parameters, uses);
      break;
    case Kind.Unary:
      if (isIncrementOrDecrement(node.data)) note(operands[0], Use.Written, parameters, uses);
      break;
    case Kind.Index:
      if (operands[1].kind === Kind.Constant || operands[0].type.kind === TypeKind.Vector) break;
      note(operands[0], Use.Indexed, parameters, uses);
      break;
    case Kind.Call:
      for (let i = 0; i < operands.length; i++) {
        const parameter = node.data.parameters[i];
        if (parameter.traits.modifiers & Modifier.Out || isReferenceParameter(parameter))
          note(operands[i], Use.Written, parameters, uses);
      }
      break;
    case Kind.Intrinsic:
    case Kind.Method:
      if (!node.data.hasEffects) break;
      for (const operand of operands) if (!operand.type.hasObjects) note(operand, Use.Written, parameters, uses);
      break;
  }
  for (let i = 0; i < operands.length; i++) if (!isLeaf(operands[i])) scan(operands[i], parameters, uses);
}

function note(place: Node, use: Use, parameters: readonly Variable[], uses: Use[]): void {
  const root = rootVariable(place);
  if (root?.storage !== Storage.Parameter) return;
  const index = parameters.indexOf(root);
  if (index >= 0) uses[index] |= use;
}

/** The variable that an expression is a part of, if any. */
export function rootVariable(place: Node): Variable | null {
  let node = place;
  while (isPart(node)) node = node.operands[0];
  return node.kind === Kind.Variable ? node.data : null;
}

/** Whether an atomic operation, or a `vk::ext_reference`, takes a parameter, in its function or in one that it is passed on to. */
export function reachesAtomic(func: Func, parameter: Variable): boolean {
  const reached = new Map([[parameter, func]]);
  const isAtomicOn = (node: Node, variable: Variable): boolean =>
    node.operands.some((operand, i) => {
      if (rootVariable(operand) === variable) {
        if (node.kind === Kind.Intrinsic && node.data.form === IntrinsicForm.MemoryAtomic && i === 0) return true;
        if (node.kind === Kind.Call && isReferenceParameter(node.data.parameters[i])) return true;
        if (node.kind === Kind.Call) reached.set(node.data.parameters[i], node.data);
      }
      return isAtomicOn(operand, variable);
    });
  for (const [variable, { body }] of reached) if (body && isAtomicOn(body, variable)) return true;
  return false;
}
