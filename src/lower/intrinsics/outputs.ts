// The mathematical functions that give results through `out` arguments, which have exactly the results' types.

import { Operator } from "../../base/operator.js";
import { Scalar } from "../../base/scalar.js";
import { isPathStep } from "../../tree/categories.js";
import type { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { Kind, type Node, sequence } from "../../tree/nodes.js";
import { TypeKind, VOID, vectorType } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { storeToPlace, texelOf } from "../resources/texels.js";

/** Stores each value in its target, in order, as the last steps of a void function. */
export function storeAll(
  lowering: Lowering,
  f: FormulaBuilder,
  targets: readonly Node[],
  values: readonly Node[],
): Node {
  const stores = targets.map((target, i) => storeToPlace(lowering, target, values[i], f.pos));
  return sequence([...f.steps.splice(0), ...stores], f.pos, VOID);
}

/** Whether a store to `target` may change `value`. */
function mayOverlap(target: Node, value: Node): boolean {
  if (isPathStep(value)) return value.kind === Kind.Contents || value.operands.some((part) => mayOverlap(target, part));
  return isPathStep(target) ? mayOverlap(target.operands[0], value) : target.data === value.data;
}

export function lowerSincos(lowering: Lowering, f: FormulaBuilder, node: IntrinsicCall): Node {
  const [value, sine, cosine] = node.operands;
  const angle = mayOverlap(sine, value) ? f.hold(value) : f.once(value);
  return storeAll(lowering, f, [sine, cosine], [f.apply("sin", angle), f.apply("cos", angle)]);
}

export function lowerModf(lowering: Lowering, f: FormulaBuilder, node: IntrinsicCall): Node {
  const value = f.hold(node.operands[0]);
  const whole = f.hold(f.apply("trunc", value));
  f.steps.push(storeToPlace(lowering, node.operands[1], whole, f.pos));
  return f.operate(value, Operator.Subtract, whole);
}

/** The primitive takes a scalar or vector, and a place in memory. */
export function lowerFrexp(lowering: Lowering, f: FormulaBuilder, node: IntrinsicCall): Node {
  const [value, target] = node.operands;
  if (value.type.kind !== TypeKind.Matrix && !texelOf(target)) return node;
  const exponents = lowering.temporary("@exponent", target.type, f.pos);
  const places = f.rows(exponents);
  const mantissas = f.hold(f.construct(node.type, ...f.rows(value).map((row, i) => f.apply("frexp", row, places[i]))));
  f.steps.push(storeToPlace(lowering, target, exponents, f.pos));
  return mantissas;
}

export function lowerSplitDouble(lowering: Lowering, f: FormulaBuilder, node: IntrinsicCall): Node {
  const [value, ...targets] = node.operands;
  const pairs = f.components(value).map((part) => f.hold(f.call("@splitWords", vectorType(Scalar.Uint, 2), part)));
  const words = targets.map((target, i) => f.construct(target.type, ...pairs.map((pair) => f.at(pair, i))));
  return storeAll(lowering, f, targets, words);
}
