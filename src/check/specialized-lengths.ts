// Array lengths that depend on specialization constants, and so are known only when a pipeline is made.
import { isIncrementOrDecrement } from "../base/operator.js";
import { bitsOf, isFloat } from "../base/scalar.js";
import { convertScalar } from "../tree/build.js";
import { findAttribute, Storage } from "../tree/declarations.js";
import { fold } from "../tree/evaluate.js";
import { Kind, makeNode, type Node, withOperands } from "../tree/nodes.js";
import { type SpecializedLength, TypeKind } from "../tree/types.js";
import { concrete } from "./promotions.js";

/** Constants that are defined by one another can double an expression at each step. */
const MAX_NODES = 256;

/**
 * Undefined unless `node` is made of 32-bit integer and bool constants, specialization constants, `const` variables
 * with such values, and the operators that a driver can apply to them.
 */
export function specializedLength(node: Node): SpecializedLength | undefined {
  let budget = MAX_NODES;
  const resolve = (part: Node): Node | undefined => {
    const { type } = part;
    if (--budget < 0 || type.kind !== TypeKind.Scalar || isFloat(type.scalar) || bitsOf(type.scalar) !== 32)
      return undefined;
    if (part.kind === Kind.Constant) return part;
    if (part.kind === Kind.Variable) {
      const { storage, value } = part.data;
      return storage === Storage.SpecConstant ? part : value ? resolve(value) : undefined;
    }
    const isOperation = part.kind === Kind.Binary || part.kind === Kind.Convert || part.kind === Kind.Select;
    if (!isOperation && !(part.kind === Kind.Unary && !isIncrementOrDecrement(part.data))) return undefined;
    const operands = part.operands.map(resolve);
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    return part.kind === Kind.Select
      ? makeNode(Kind.Select, type, part.pos, operands, { lazy: false })
      : withOperands(part, operands);
  };
  const expression = resolve(concrete(node));
  const name = node.kind === Kind.Variable ? node.data.name : "specialized";
  return expression && { expression, key: keyOf(expression), name };
}

/** The expression with each specialization constant's default, folded. */
export function defaultValue(node: Node): Node {
  if (node.kind === Kind.Variable) return node.data.value ?? node;
  if (node.kind === Kind.Convert) return convertScalar(defaultValue(node.operands[0]), node.type.scalar);
  return node.kind === Kind.Constant ? node : fold(withOperands(node, node.operands.map(defaultValue)));
}

function keyOf(node: Node): string {
  if (node.kind === Kind.Constant) return String(node.data[0]);
  if (node.kind === Kind.Variable) return `#${findAttribute(node.data.traits.attributes, "vk::constant_id")?.args[0]}`;
  const operator = node.kind === Kind.Binary || node.kind === Kind.Unary ? node.data : "";
  return `${node.type.name} ${node.kind} ${operator}(${node.operands.map(keyOf).join()})`;
}
