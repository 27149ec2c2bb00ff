// Assignment, compound assignment, increment and decrement. The target's place is evaluated once.
import { fit } from "../base/arithmetic.js";
import { isShift, Operator } from "../base/operator.js";
import { Scalar } from "../base/scalar.js";
import type { Inst } from "../ir/instruction.js";
import { Kind, type NodeOf } from "../tree/nodes.js";
import { type Type, TypeKind, withScalar } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { readPlace, writePlace } from "./memory.js";
import { operateOn } from "./operators.js";
import { holderOf, type Place, placeOf } from "./places.js";

export function assign(generator: Generator, node: NodeOf<Kind.Assign>): Inst {
  const left = node.operands[0];
  const right = node.operands[1];
  if (node.data === Operator.None && left.kind === Kind.Variable && left.type.kind <= TypeKind.Matrix) {
    // The commonest statement needs no place.
    const holder = holderOf(generator, left.data);
    const result = generator.value(right);
    generator.write(holder, generator.adapt(result, holder.type.element));
    return result;
  }
  const place = placeOf(generator, left, true);
  let value = generator.value(right);
  if (node.data !== Operator.None) {
    const target = left.type;
    const type = isShift(node.data) ? arithmeticType(target) : withScalar(target, right.type.scalar);
    const old = generator.convert(readPlace(generator, place), type);
    value = generator.convert(operateOn(generator, node.data, type, old, value), target);
    if (generator.raw) place.pointer = null;
  }
  return writeAndGet(generator, place, value);
}

export function stepPlace(generator: Generator, place: Place, node: NodeOf<Kind.Unary>): Inst {
  const type = arithmeticType(node.type);
  const old = readPlace(generator, place);
  const operand = generator.convert(old, type);
  const scalar = generator.raw && operand.type.scalar === Scalar.Uint ? Scalar.Int : operand.type.scalar;
  const one = generator.constants.scalar(generator.types.scalar(scalar), fit(1, scalar));
  const isUp = node.data === Operator.PreIncrement || node.data === Operator.PostIncrement;
  const stepped = operateOn(generator, isUp ? Operator.Add : Operator.Subtract, type, operand, one);
  const value = writeAndGet(generator, place, generator.convert(stepped, node.type));
  return node.data >= Operator.PostIncrement ? old : value;
}

/** A bit-field holds less than it is given. */
function writeAndGet(generator: Generator, place: Place, value: Inst): Inst {
  writePlace(generator, place, value);
  return place.bitField ? readPlace(generator, place) : value;
}

const arithmeticType = (type: Type): Type => (type.scalar === Scalar.Bool ? withScalar(type, Scalar.Int) : type);
