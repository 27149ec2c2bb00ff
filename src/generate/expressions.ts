// The value of each kind of expression.

import { Modifier } from "../base/modifier.js";
import { isIncrementOrDecrement } from "../base/operator.js";
import { Op, StorageClass } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import type { Inst } from "../ir/instruction.js";
import { isStatement } from "../tree/categories.js";
import { Kind, type Node } from "../tree/nodes.js";
import { isNumeric, type Type, TypeKind } from "../tree/types.js";
import { generateAssignment, stepPlace } from "./assignments.js";
import { generateCall } from "./calls.js";
import { generateConstruct } from "./constructors.js";
import type { Generator } from "./generator.js";
import { generateIntrinsic } from "./intrinsics/generate.js";
import { operateOn, operateUnary } from "./operators.js";
import { holderOf, placeOf, valuePlace } from "./places.js";
import { generateMethod } from "./resources/methods.js";
import { generateStatement } from "./statements.js";

export function generateExpression(generator: Generator, node: Node): Inst {
  const { operands } = node;
  switch (node.kind) {
    case Kind.Constant:
      return generator.values.of(node);
    case Kind.Variable: {
      if (node.data.traits.modifiers & Modifier.GloballyCoherent)
        return generator.memory.read(placeOf(generator, node));
      const holder = holderOf(generator, node.data);
      if (holder.type.op !== Op.TypePointer) return holder;
      if (holder.type.storage === StorageClass.Function) return generator.load(holder);
      return generator.memory.read(placeOf(generator, node));
    }
    case Kind.Unary:
      if (isIncrementOrDecrement(node.data)) return stepPlace(generator, placeOf(generator, operands[0], true), node);
      return operateUnary(generator, node.data, node.type, generator.value(operands[0]));
    case Kind.Binary:
      return operateOn(generator, node.data, node.type, generator.value(operands[0]), generator.value(operands[1]));
    case Kind.Assign:
      return generateAssignment(generator, node);
    case Kind.Convert:
      return generator.convert(generator.value(operands[0]), node.type);
    case Kind.Construct:
      return generateConstruct(generator, node);
    case Kind.Select:
      return node.data.lazy || node.type.kind === TypeKind.Void
        ? selectLazily(generator, node)
        : generateSelect(generator, node.type, generator.valuesOf(operands));
    case Kind.Call: {
      const result = generateCall(generator, node);
      if (node.type.hasObjects) generator.memory.noteCoherence(valuePlace(result, node), node.data.traits);
      return result;
    }
    case Kind.Intrinsic:
      return generateIntrinsic(generator, node);
    case Kind.Method:
      return generateMethod(generator, node);
    case Kind.Text:
      return generator.values.text(node.data);
    default:
      if (isStatement(node)) throw new Error("a statement is used as a value");
      return generator.memory.read(placeOf(generator, node));
  }
}

function selectLazily(generator: Generator, { type, operands }: Node): Inst {
  const condition = generator.value(operands[0]);
  const { reachable } = generator;
  const side = (operand: Node) => (): Inst | null => {
    if (type.kind !== TypeKind.Void) return generator.value(operand);
    generateStatement(generator, operand);
    // A side may discard.
    generator.reachable = reachable;
    return null;
  };
  return generator.branch(condition, side(operands[1]), side(operands[2])) ?? condition;
}

/** `values` are the condition and the two sides, all evaluated. */
export function generateSelect(generator: Generator, type: Type, values: Inst[]): Inst {
  if (!isNumeric(type)) {
    return generator.branch(
      values[0],
      () => values[1],
      () => values[2],
    );
  }
  return generator.mapRows(type, values, (rowType, rows) => {
    const widen = (value: Inst): Inst => (isScalar(value.type) ? generator.splat(value, rowType.count) : value);
    return generator.select(rows[0], widen(rows[1]), widen(rows[2]));
  });
}
