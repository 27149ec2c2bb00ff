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

const MOST_SEGMENTS = 64;
const FLOAT_MANTISSA = 0x007fffff;
const FLOAT_EXPONENT = 0x7f800000;

/** The entry point's, or else that of the first function that has one. */
function partitioningOf({ program, session }: Lowering): string {
  const modeOf = (func: Func): unknown => findAttribute(func.traits.attributes, "partitioning")?.args[0];
  const hulls = program.declarations.filter((each) => each instanceof Func).filter(modeOf);
  const hull = hulls.find((func) => func.name === session.settings.entryPoint) ?? hulls.at(0);
  return hull ? String(modeOf(hull)).toLowerCase() : "integer";
}

function clampFactors(f: FormulaBuilder, factors: Node, mode: string): Node {
  const least = mode === "fractional_even" ? 2 : 1;
  return f.apply("clamp", factors, least, mode === "fractional_odd" ? MOST_SEGMENTS - 1 : MOST_SEGMENTS);
}

function roundFactors(f: FormulaBuilder, factors: Node, mode: string): Node {
  if (mode.startsWith("fractional")) return factors;
  const whole = f.apply("ceil", factors);
  if (mode !== "pow2") return whole;
  // Adding a full mantissa carries into the exponent unless the number is a power of two already.
  const bits = f.call("asuint", withScalar(whole.type, Scalar.Uint), whole);
  return f.call(
    "asfloat",
    whole.type,
    f.operate(f.operate(bits, Operator.Add, FLOAT_MANTISSA), Operator.BitAnd, FLOAT_EXPONENT),
  );
}

function combine(f: FormulaBuilder, name: string, edges: readonly Node[]): Node {
  if (name.endsWith("Avg")) return f.operate(f.chain(Operator.Add, edges), Operator.Divide, edges.length);
  return edges.reduce((a, b) => f.apply(name.endsWith("Max") ? "max" : "min", a, b));
}

export function lowerTessFactors(lowering: Lowering, f: FormulaBuilder, node: IntrinsicCall): Node {
  const { name } = node.data;
  const mode = partitioningOf(lowering);
  const [given, second, ...targets] = node.operands;
  const clamped = f.hold(clampFactors(f, given, mode));
  if (name === "ProcessIsolineTessFactors") {
    const density = f.hold(clampFactors(f, second, "integer"));
    return storeAll(lowering, f, targets, [roundFactors(f, clamped, mode), roundFactors(f, density, "integer")]);
  }
  const edges = f.components(clamped);
  // Edges 1 and 3 of a quad run along U, and the others along V.
  const groups = name.includes("2D") ? [1, 0].map((first) => [edges[first], edges[first + 2]]) : [edges];
  const combined = f.construct(targets[1].type, ...groups.map((group) => combine(f, name, group)));
  const inside = f.hold(f.operate(combined, Operator.Multiply, f.apply("clamp", second, 0, 1)));
  const rounded = [clamped, clampFactors(f, inside, mode)].map((factors) => roundFactors(f, factors, mode));
  return storeAll(lowering, f, targets, [...rounded, inside]);
}
