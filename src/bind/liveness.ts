// Walks the live code. That is less than what an entry point reaches: a branch under a constant condition is dead,
// and so is the initialiser of a static that nothing reads. Free bindings are numbered by it, so hosts depend on it.
import { Func, Storage, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import type { Shader } from "../tree/shader.js";

/** Returns the live functions and global variables. `visit` sees each live node before its operands. */
export function walkLiveCode(shader: Shader, visit?: (node: Node) => void): Set<Func | Variable> {
  const live = new Set<Func | Variable>();
  const pending: Node[] = [];
  const initialisers = initialisersOf(shader, pending);
  for (const { body } of shader.exports) if (body) pending.push(body);
  for (const { wrapper } of shader.entryPoints) if (wrapper.body) pending.push(wrapper.body);

  const walk = (node: Node): void => {
    const operands = node.operands;
    visit?.(node);
    if (node.kind === Kind.Variable) {
      if (node.data.storage <= Storage.Parameter || live.has(node.data)) return;
      live.add(node.data);
      pending.push(...(initialisers.get(node.data) ?? []));
    } else if ((node.kind === Kind.If || node.kind === Kind.Select) && isConstantBool(operands[0])) {
      walk(operands[operands[0].data[0] ? 1 : 2]);
    } else {
      if (node.kind === Kind.Call && node.data.body && !live.has(node.data)) {
        live.add(node.data);
        pending.push(node.data.body);
      }
      for (let i = 0; i < operands.length; i++) walk(operands[i]);
    }
  };
  for (let node = pending.pop(); node; node = pending.pop()) walk(node);
  return live;
}

/** The statements that initialise each static. Those that do anything else go in `others`. */
function initialisersOf(shader: Shader, others: Node[]): Map<Variable, Node[]> {
  const initialisers = new Map<Variable, Node[]>();
  for (const declaration of shader.declarations) {
    if (declaration instanceof Variable || declaration instanceof Func) continue;
    for (const statement of declaration.operands) {
      const target = assignedStatic(statement);
      if (target) initialisers.set(target, [...(initialisers.get(target) ?? []), statement]);
      else others.push(statement);
    }
  }
  return initialisers;
}

function isConstantBool(node: Node): node is Node & { kind: Kind.Constant } {
  return node.kind === Kind.Constant && node.data.length === 1;
}

function assignedStatic(statement: Node): Variable | undefined {
  if (statement.kind !== Kind.Assign) return undefined;
  const target = statement.operands[0];
  return target.kind === Kind.Variable && target.data.storage === Storage.Static ? target.data : undefined;
}
