// In Direct3D 9 a plain `sampler` carries its texture, so a parameter's real type shows only in how it is sampled.
import { Func, type Program, Variable } from "../../tree/declarations.js";
import { REINTERPRET } from "../../tree/methods.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import type { Type } from "../../tree/types.js";

export const isPlainSampler = (variable: Variable): boolean => variable.type.object?.family === Family.Sampler;

/** A stand-in, of the combined type, for each plain sampler parameter that is only ever used as one such type. */
export function retypeSamplerParameters(program: Program): Map<Variable, Variable> {
  const retyped = new Map<Variable, Variable>();
  const collect = (node: Node, parameter: Variable, uses: Set<Type>): Set<Type> => {
    node.operands.forEach((operand, i) => {
      if (operand.data !== parameter) collect(operand, parameter, uses);
      else if (node.data === REINTERPRET) uses.add(node.type);
      else uses.add((node.kind === Kind.Call && retyped.get(node.data.parameters[i])?.type) || parameter.type);
    });
    return uses;
  };
  for (const func of program.declarations) {
    if (!(func instanceof Func) || !func.body) continue;
    for (const parameter of func.parameters.filter(isPlainSampler)) {
      const [type, other] = collect(func.body, parameter, new Set());
      if (!type || other || type === parameter.type) continue;
      retyped.set(parameter, new Variable(parameter.name, type, parameter.storage, parameter.pos, parameter.traits));
    }
  }
  return retyped;
}
