// The order in which DXC gives bindings to the counters of RWStructuredBuffers. It visits each function after the one
// that first calls it. A buffer gets a counter when it is first counted with, passed, assigned or returned, whether or
// not that counter is ever used.
import { Func, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { Family, globalOf } from "../tree/objects.js";
import type { LoweredShader } from "../tree/shader.js";
import { innermost } from "../tree/types.js";

export function buffersWithCounters(shader: LoweredShader): Set<Variable> {
  const buffers = new Set<Variable>();
  const functions = new Set<Func>([...shader.entryPoints.map(({ wrapper }) => wrapper), ...shader.exports]);
  const handOn = (node: Node | undefined): void => {
    const buffer = node?.type.hasObjects ? globalOf(node) : undefined;
    if (buffer && canCount(buffer)) buffers.add(buffer);
  };
  const visit = (node: Node): void => {
    const { operands } = node;
    if (node.kind === Kind.If && operands[0].kind === Kind.Constant) visit(operands[operands[0].data[0] ? 1 : 2]);
    else if (node.kind === Kind.Assign) operands.toReversed().forEach(visit);
    else operands.forEach(visit);
    if (node.kind === Kind.Variable && node.data.counterOf) buffers.add(node.data.counterOf);
    else if (node.kind === Kind.Assign || node.kind === Kind.Return) handOn(operands.at(-1));
    else if (node.kind === Kind.Method && node.type.object?.family === Family.Counter) handOn(operands[0]);
    else if (node.kind === Kind.Call) {
      operands.forEach(handOn);
      functions.add(node.data);
    }
  };
  for (const declaration of shader.declarations) {
    if (!(declaration instanceof Variable || declaration instanceof Func)) visit(declaration);
  }
  for (const { body } of functions) if (body) visit(body);
  return buffers;
}

function canCount({ type }: Variable): boolean {
  const info = innermost(type).object;
  return info?.family === Family.StructuredBuffer && info.writable;
}
