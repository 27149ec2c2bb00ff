// In Direct3D 9 a plain `sampler` carries its texture, so its real type shows only in how it is sampled.

import { isLocal } from "../../tree/categories.js";
import type { Func, Variable } from "../../tree/declarations.js";
import { REINTERPRET } from "../../tree/methods.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import type { Type } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { retyped } from "./flatten.js";

/** Replaces each plain sampler among the parameters and locals of `func` that is used as one combined type only. */
export function retypeSamplers(lowering: Lowering, func: Func): void {
  const wanted = new Map<Variable, Type>();
  const typeOf = (node: Node): Type => (node.kind === Kind.Variable && wanted.get(node.data)) || node.type;
  const useOf = (user: Node, at: number): Type => {
    if (user.kind === Kind.Call) return lowering.copyOf(user.data).parameters[at].type;
    if (user.kind === Kind.Assign && at === 1) return typeOf(user.operands[0]);
    return user.data === REINTERPRET ? user.type : user.operands[at].type;
  };
  // Backwards, so that a local's uses are known when its assignment is met.
  const visit = (node: Node, isStatement: boolean): void => {
    for (let at = node.operands.length - 1; at >= 0; at--) {
      const operand = node.operands[at];
      if (operand.kind !== Kind.Variable)
        visit(operand, node.kind === Kind.Sequence || node.kind === Kind.If || node.kind === Kind.Loop);
      else if (isLocalSampler(operand.data) && !(isStatement && node.kind === Kind.Assign && at === 0)) {
        const type = useOf(node, at);
        wanted.set(operand.data, (wanted.get(operand.data) ?? type) === type ? type : operand.type);
      }
    }
  };
  if (func.body) visit(func.body, true);
  for (const [variable, type] of wanted) {
    if (type !== variable.type) lowering.replacements.set(variable, retyped(variable, type));
  }
}

function isLocalSampler({ type, storage }: Variable): boolean {
  return type.object?.family === Family.Sampler && isLocal(storage);
}
