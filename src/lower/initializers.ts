// Picks the initialisers of statics that matter: those of a variable in use, and those that may change something else.
import { hasEffects } from "../tree/build.js";
import { type Declaration, Func, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { isPathStep, type Lowering, type Uses } from "./lowering.js";
import { Reach } from "./reach.js";
import { lowerInitializer, lowerPending } from "./rewrite.js";

export type Initializers = Map<Node, { readonly node: Node; readonly uses: Uses }>;

export const isInitializer = (declaration: Declaration): declaration is Node =>
  !(declaration instanceof Func || declaration instanceof Variable);

/** The variable that a statement sets, if it does nothing else. */
function onlyTarget(statement: Node): Variable | undefined {
  if (statement.kind !== Kind.Assign || statement.operands.some(hasEffects)) return undefined;
  let target = statement.operands[0];
  while (isPathStep(target)) target = target.operands[0];
  return target.kind === Kind.Variable ? target.data : undefined;
}

/** Lowers the initialisers that the lowered `roots` need, or all of them. */
export function lowerInitializers(lowering: Lowering, roots: readonly Func[], all: boolean): Initializers {
  const lowered: Initializers = new Map();
  const needed = new Set<Node>();
  const byTarget = new Map<Variable, Node[]>();
  for (const declaration of lowering.program.declarations) {
    if (!isInitializer(declaration)) continue;
    for (const statement of declaration.operands) {
      const target = all ? undefined : onlyTarget(statement);
      if (!target) needed.add(declaration);
      else if (!byTarget.get(target)?.push(declaration)) byTarget.set(target, [declaration]);
    }
  }
  if (needed.size === 0 && byTarget.size === 0) return lowered;

  const reach = new Reach(lowering);
  const keep = (initializer: Node): void => {
    if (lowered.has(initializer)) return;
    const result = lowerInitializer(lowering, initializer);
    lowered.set(initializer, result);
    lowerPending(lowering);
    reach.add(result.uses);
  };
  for (const root of roots) reach.addFunction(root);
  for (const initializer of needed) keep(initializer);
  // The loop also visits the variables that the initialisers kept in it add.
  for (const variable of reach.variables) byTarget.get(variable)?.forEach(keep);
  return lowered;
}
