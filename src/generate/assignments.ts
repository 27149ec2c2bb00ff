import { isPostfix, isShift, Operator } from "../base/operator.js";
import { Scalar } from "../base/scalar.js";
import type { Inst } from "../ir/instruction.js";
import { Kind, type NodeOf } from "../tree/nodes.js";
import { isNumeric, type Type, withScalar } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { operateOn } from "./operators.js";
import { holderOf, type Place, placeOf } from "./places.js";

export function generateAssignment(generator: Generator, node: NodeOf<Kind.Assign>): Inst {
  const left = node.operands[0];
  const right = node.operands[1];
  if (node.data === Operator.None && left.kind === Kind.Variable && isNumeric(left.type)) {
    // A plain store to a variable is so common that it is worth skipping the Place.
    const holder = holderOf(generator, left.data);
    const result = generator.value(right);
    generator.write(holder, generator.adapt(result, holder.type.element));
    return result;
  }
  const place = placeOf(generator, left, true);
  const isCompound = node.data !== Operator.None;
  return writeAndGet(generator, place, isCompound ? compoundValue(generator, place, node) : generator.value(right));
}

/** What a compound assignment stores in `place`, its target. */
export function compoundValue(generator: Generator, place: Place, node: NodeOf<Kind.Assign>): Inst {
  const target = node.operands[0].type;
  const right = node.operands[1];
  const value = generator.value(right);
  const type = isShift(node.data) ? arithmeticType(target) : withScalar(target, right.type.scalar);
  const old = generator.convert(generator.memory.read(place), type);
  return generator.convert(operateOn(generator, node.data, type, old, value), target);
}

export function stepPlace(generator: Generator, place: Place, node: NodeOf<Kind.Unary>): Inst {
  const type = arithmeticType(node.type);
  const old = generator.memory.read(place);
  const operand = generator.convert(old, type);
  const one = generator.values.step(operand.type.scalar);
  const isUp = node.data === Operator.PreIncrement || node.data === Operator.PostIncrement;
  const stepped = operateOn(generator, isUp ? Operator.Add : Operator.Subtract, type, operand, one);
  const value = writeAndGet(generator, place, generator.convert(stepped, node.type));
  return isPostfix(node.data) ? old : value;
}

/** Stores the value, and gives what the place then holds. A bit-field cuts the value short, so it is read back. */
export function writeAndGet(generator: Generator, place: Place, value: Inst): Inst {
  generator.memory.write(place, value);
  return place.bitField ? generator.memory.read(place) : value;
}

const arithmeticType = (type: Type): Type => (type.scalar === Scalar.Bool ? withScalar(type, Scalar.Int) : type);
