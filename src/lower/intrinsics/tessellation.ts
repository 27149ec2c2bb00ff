// The Process...TessFactors helpers, which clamp and round factors as the hull shader's partitioning does.

import { Operator } from "../../base/operator.js";
import { Scalar } from "../../base/scalar.js";
import { Func, findAttribute } from "../../tree/declarations.js";
import type { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import type { Node } from "../../tree/nodes.js";
import { withScalar } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { storeAll } from "./outputs.js";

const MAX_SEGMENTS = 64;
const FLOAT_MANTISSA = 0x007fffff;
const FLOAT_EXPONENT = 0x7f800000;

/** The entry point's, or else that of the first function that has one. */
function partitioningOf({ program, session }: Lowering): string {
  const modeOf = (func: Func): unknown => findAttribute(func.traits.attributes, "partitioning")?.args[0];
  const hulls = program.declarations.filter((each) => each instanceof Func).filter(modeOf);
  const hull = hulls.find((func) => func.name === session.settings.entryPoint) ?? hulls.at(0);
  return hull ? String(modeOf(hull)).toLowerCase() : "integer";
}

function clampFactors(build: FormulaBuilder, factors: Node, mode: string): Node {
  const least = mode === "fractional_even" ? 2 : 1;
  return build.apply("clamp", factors, least, mode === "fractional_odd" ? MAX_SEGMENTS - 1 : MAX_SEGMENTS);
}

function roundFactors(build: FormulaBuilder, factors: Node, mode: string): Node {
  if (mode.startsWith("fractional")) return factors;
  const whole = build.apply("ceil", factors);
  if (mode !== "pow2") return whole;
  // Adding a full mantissa carries into the exponent unless the number is a power of two already.
  const bits = build.call("asuint", withScalar(whole.type, Scalar.Uint), whole);
  return build.call(
    "asfloat",
    whole.type,
    build.operate(build.operate(bits, Operator.Add, FLOAT_MANTISSA), Operator.BitAnd, FLOAT_EXPONENT),
  );
}

function combine(build: FormulaBuilder, name: string, edges: readonly Node[]): Node {
  if (name.endsWith("Avg")) return build.operate(build.chain(Operator.Add, edges), Operator.Divide, edges.length);
  return edges.reduce((a, b) => build.apply(name.endsWith("Max") ? "max" : "min", a, b));
}

export function lowerTessFactors(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const { name } = node.data;
  const mode = partitioningOf(lowering);
  const [given, second, ...targets] = node.operands;
  const clamped = build.hold(clampFactors(build, given, mode));
  if (name === "ProcessIsolineTessFactors") {
    const density = build.hold(clampFactors(build, second, "integer"));
    return storeAll(lowering, build, targets, [
      roundFactors(build, clamped, mode),
      roundFactors(build, density, "integer"),
    ]);
  }
  const edges = build.components(clamped);
  // Edges 1 and 3 of a quad run along U, and the others along V.
  const groups = name.includes("2D") ? [1, 0].map((first) => [edges[first], edges[first + 2]]) : [edges];
  const combined = build.construct(targets[1].type, ...groups.map((group) => combine(build, name, group)));
  const inside = build.hold(build.operate(combined, Operator.Multiply, build.apply("clamp", second, 0, 1)));
  const rounded = [clamped, clampFactors(build, inside, mode)].map((factors) => roundFactors(build, factors, mode));
  return storeAll(lowering, build, targets, [...rounded, inside]);
}
