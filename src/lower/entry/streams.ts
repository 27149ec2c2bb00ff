// A geometry shader's `Append` writes the outputs of its stream and emits a vertex.
import { EMIT_VERTEX, END_PRIMITIVE, MethodOp } from "../../tree/methods.js";
import { constant, intConstant, Kind, makeNode, type Node, type NodeOf, sequence } from "../../tree/nodes.js";
import { FLOAT, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import type { Port } from "./port.js";
import { Transfer } from "./transfer.js";

export const isStreamMethod = (node: Node): boolean =>
  node.kind === Kind.Method && (node.data.op === MethodOp.StreamAppend || node.data.op === MethodOp.RestartStrip);

export function streamMethod(node: Node, port: Port): Node {
  const { pos, operands } = node;
  const stream = port.stream === undefined ? [] : [intConstant(port.stream, pos)];
  if (operands.length === 1) return makeNode(Kind.Method, VOID, pos, stream, END_PRIMITIVE);
  const steps: Node[] = [];
  new Transfer(pos, steps).store(port, operands[1]);
  steps.push(makeNode(Kind.Method, VOID, pos, stream, EMIT_VERTEX));
  return sequence(steps, pos);
}

/** An `Append` or `RestartStrip` that no specialization has traced to its stream. Its operands are already lowered. */
export function lowerStreamMethod(lowering: Lowering, node: NodeOf<Kind.Method>): Node {
  const port = lowering.onlyStream;
  if (port && node.operands[0].type.object?.element === port.type) return streamMethod(node, port);
  lowering.requireStage(node.data.name, [], node.pos);
  // That is an error if any entry point reaches the call, so this placeholder never runs.
  return constant(FLOAT, [0], node.pos);
}
