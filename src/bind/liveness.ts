// Finds the live code. That is less than what an entry point reaches: a branch under a constant condition is dead,
// and so is the initialiser of a static that nothing reads. Free bindings are numbered by it, so hosts depend on it.
import { isLocal } from "../tree/categories.js";
import { Func, Storage, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import type { LoweredShader } from "../tree/shader.js";

/** `visit` sees each node before its operands, but for the branches that a constant rules out. */
export function walkLive(node: Node, visit: (node: Node) => void): void {
  const { operands } = node;
  visit(node);
  const condition = node.kind === Kind.If || node.kind === Kind.Select ? operands[0] : null;
  if (condition?.kind === Kind.Constant && condition.data.length === 1) {
    walkLive(operands[condition.data[0] ? 1 : 2], visit);
  } else for (let i = 0; i < operands.length; i++) walkLive(operands[i], visit);
}

/** The live functions and global variables. */
export function findLive(shader: LoweredShader): Set<Func | Variable> {
  const live = new Set<Func | Variable>();
  const pending: Node[] = [];
  const initializers = initializersOf(shader, pending);
  const add = (used: Func | Variable): void => {
    if (live.has(used)) return;
    live.add(used);
    const code = used instanceof Func ? used.body : initializers.get(used);
    if (code) pending.push(code);
  };
  const visit = (node: Node): void => {
    if (node.kind === Kind.Call || (node.kind === Kind.Variable && !isLocal(node.data.storage))) add(node.data);
  };
  shader.exports.forEach(add);
  for (const { wrapper } of shader.entryPoints) add(wrapper);
  for (let node = pending.pop(); node; node = pending.pop()) walkLive(node, visit);
  return live;
}

/** The statement that initialises each static. Those that do anything else go in `others`. */
function initializersOf(shader: LoweredShader, others: Node[]): Map<Variable, Node> {
  const initializers = new Map<Variable, Node>();
  for (const declaration of shader.declarations) {
    if (declaration instanceof Variable || declaration instanceof Func) continue;
    for (const statement of declaration.operands) {
      const target = statement.kind === Kind.Assign ? statement.operands[0] : null;
      if (target?.kind === Kind.Variable && target.data.storage === Storage.Static && !initializers.has(target.data)) {
        initializers.set(target.data, statement);
      } else others.push(statement);
    }
  }
  return initializers;
}
