// Finds the globals that live code names. It is stricter than reaching: a branch under a constant condition is dead,
// and so is the initialiser of a static that nothing reads. Free bindings are numbered by it, so hosts depend on it.
import { Func, Storage, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import type { Shader } from "../tree/shader.js";

export function liveGlobals(shader: Shader): Set<Func | Variable> {
  const live = new Set<Func | Variable>();
  const initialisers = new Map<Variable, Node[]>();
  const pending: Node[] = [];
  for (const declaration of shader.declarations) {
    if (declaration instanceof Variable || declaration instanceof Func) continue;
    for (const statement of declaration.operands) {
      const target = assignedStatic(statement);
      if (!target) pending.push(statement);
      else if (!initialisers.get(target)?.push(statement)) initialisers.set(target, [statement]);
    }
  }
  for (const { wrapper } of shader.entryPoints) if (wrapper.body) pending.push(wrapper.body);
  for (const { body } of shader.exports) if (body) pending.push(body);

  for (let node = pending.pop(); node; node = pending.pop()) {
    const operands = node.operands;
    if (node.kind === Kind.Variable) {
      const variable = node.data;
      if (variable.storage <= Storage.Parameter || live.has(variable)) continue;
      live.add(variable);
      for (const statement of initialisers.get(variable) ?? operands) pending.push(statement);
    } else if ((node.kind === Kind.If || node.kind === Kind.Select) && isConstantBool(operands[0])) {
      pending.push(operands[operands[0].data[0] ? 1 : 2]);
    } else {
      if (node.kind === Kind.Call && node.data.body && !live.has(node.data)) {
        live.add(node.data);
        pending.push(node.data.body);
      }
      for (let i = 0; i < operands.length; i++) pending.push(operands[i]);
    }
  }
  return live;
}

function isConstantBool(node: Node): node is Node & { kind: Kind.Constant } {
  return node.kind === Kind.Constant && node.data.length === 1;
}

function assignedStatic(statement: Node): Variable | undefined {
  if (statement.kind !== Kind.Assign) return undefined;
  const target = statement.operands[0];
  return target.kind === Kind.Variable && target.data.storage === Storage.Static ? target.data : undefined;
}
