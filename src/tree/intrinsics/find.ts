// Searches a function, and all that it calls, for a built-in function.
import type { Func } from "../declarations.js";
import { Kind, type Node } from "../nodes.js";

export function findIntrinsicIn(node: Node, name: string): Node | undefined {
  if (node.kind === Kind.Intrinsic && node.data.name === name) return node;
  for (const operand of node.operands) {
    const found = findIntrinsicIn(operand, name);
    if (found) return found;
  }
  return undefined;
}

export function findIntrinsicCall(entry: Func, name: string): Node | undefined {
  const functions = new Set([entry]);
  for (const func of functions) {
    const found = func.body && findIntrinsicIn(func.body, name);
    if (found) return found;
    for (const callee of func.callees) functions.add(callee);
  }
  return undefined;
}
