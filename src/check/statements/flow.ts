// Whether control can reach the end of a statement, which tells of a missing return.
import { Kind, type Node } from "../../tree/nodes.js";
import { isEnum } from "../conversions.js";

export function canComplete(node: Node): boolean {
  const operands = node.operands;
  switch (node.kind) {
    case Kind.Return:
    case Kind.Discard:
    case Kind.Break:
    case Kind.Continue:
      return false;
    case Kind.Sequence:
      for (let i = operands.length - 1; i >= 0; i--) if (!canComplete(operands[i])) return false;
      return true;
    case Kind.If:
      if (operands[0].kind === Kind.Constant) return canComplete(operands[operands[0].data[0] ? 1 : 2]);
      return canComplete(operands[1]) || canComplete(operands[2]);
    case Kind.Loop: {
      const [condition, body] = operands;
      if (jumpsOut(body, Kind.Break)) return true;
      if (condition.kind === Kind.Empty || (condition.kind === Kind.Constant && condition.data[0])) return false;
      return node.data.testFirst || canComplete(body) || jumpsOut(body, Kind.Continue);
    }
    case Kind.Switch: {
      const parts = operands[1].operands;
      const hasDefault = parts.some((part) => part.kind === Kind.Case && part.operands.length === 0);
      // As in C++, a switch on an enum is trusted to list its values.
      const isOnEnum = operands[0].kind === Kind.Convert && isEnum(operands[0].operands[0].type);
      return !(hasDefault || isOnEnum) || jumpsOut(operands[1], Kind.Break) || canComplete(parts[parts.length - 1]);
    }
    default:
      return true;
  }
}

/** Whether `node` has a jump of this kind that no statement within it catches. */
function jumpsOut(node: Node, jump: Kind.Break | Kind.Continue): boolean {
  if (node.kind === jump) return true;
  const passes =
    node.kind === Kind.Sequence || node.kind === Kind.If || (node.kind === Kind.Switch && jump === Kind.Continue);
  return passes && node.operands.some((operand) => jumpsOut(operand, jump));
}
