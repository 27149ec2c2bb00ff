// The changes of type and value between a stage variable as Vulkan has it and as the source declares it.
import { Operator } from "../../base/operator.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { convertScalar, swizzle } from "../../tree/build.js";
import { binary, constant, construct, intConstant, Kind, makeNode, type Node, reference } from "../../tree/nodes.js";
import { FLOAT, type Type } from "../../tree/types.js";
import { type Port, Route } from "./port.js";

/** Converts a scalar or vector, cutting it short or filling it up from (0, 0, 0, 1). */
export function resizeVector(value: Node, type: Type): Node {
  if (value.type === type) return value;
  const operands = [convertScalar(value, type.scalar)];
  if (operands[0].type === type) return operands[0];
  for (let lane = value.type.components; lane < type.components; lane++) {
    operands.push(convertScalar(intConstant(lane === 3 ? 1 : 0, NO_POSITION), type.scalar));
  }
  return construct(type, operands, NO_POSITION);
}

export function negated(value: Node, pos: Position): Node {
  return makeNode(Kind.Unary, value.type, pos, [value], Operator.Negate);
}

export function reciprocal(value: Node, pos: Position): Node {
  return binary(Operator.Divide, value.type, constant(value.type, [1], pos), value, pos);
}

/** An input as Direct3D would have it. */
export function adjusted({ base, route }: Port, input: Node, pos: Position): Node {
  const { type } = input;
  if (base) return binary(Operator.Subtract, type, input, resizeVector(reference(base, NO_POSITION), type), pos);
  if (route === Route.ReciprocalW) {
    return construct(type, [swizzle(input, [0, 1, 2], pos), reciprocal(swizzle(input, [3], pos), pos)], pos);
  }
  if (route !== Route.SignedFace) return input;
  return makeNode(Kind.Select, FLOAT, pos, [input, constant(FLOAT, [1], pos), constant(FLOAT, [-1], pos)], {
    lazy: false,
  });
}
