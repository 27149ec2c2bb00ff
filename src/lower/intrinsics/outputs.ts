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
  build: FormulaBuilder,
  targets: readonly Node[],
  values: readonly Node[],
): Node {
  const stores = targets.map((target, i) => storeToPlace(lowering, target, values[i], build.pos));
  return sequence([...build.steps.splice(0), ...stores], build.pos, VOID);
}

/** Whether a store to `target` may change `value`. */
function mayOverlap(target: Node, value: Node): boolean {
  if (isPathStep(value)) return value.kind === Kind.Contents || value.operands.some((part) => mayOverlap(target, part));
  return isPathStep(target) ? mayOverlap(target.operands[0], value) : target.data === value.data;
}

export function lowerSincos(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const [value, sine, cosine] = node.operands;
  const angle = mayOverlap(sine, value) ? build.hold(value) : build.once(value);
  return storeAll(lowering, build, [sine, cosine], [build.apply("sin", angle), build.apply("cos", angle)]);
}

export function lowerModf(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const value = build.hold(node.operands[0]);
  const whole = build.hold(build.apply("trunc", value));
  build.steps.push(storeToPlace(lowering, node.operands[1], whole, build.pos));
  return build.operate(value, Operator.Subtract, whole);
}

/** The primitive takes a scalar or vector, and a place in memory. */
export function lowerFrexp(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const [value, target] = node.operands;
  if (value.type.kind !== TypeKind.Matrix && !texelOf(target)) return node;
  const exponents = lowering.temporary("@exponent", target.type, build.pos);
  const places = build.rows(exponents);
  const mantissas = build.hold(
    build.construct(node.type, ...build.rows(value).map((row, i) => build.apply("frexp", row, places[i]))),
  );
  build.steps.push(storeToPlace(lowering, target, exponents, build.pos));
  return mantissas;
}

export function lowerSplitDouble(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const [value, ...targets] = node.operands;
  const pairs = build
    .components(value)
    .map((part) => build.hold(build.call("@splitWords", vectorType(Scalar.Uint, 2), part)));
  const words = targets.map((target, i) => build.construct(target.type, ...pairs.map((pair) => build.at(pair, i))));
  return storeAll(lowering, build, targets, words);
}
