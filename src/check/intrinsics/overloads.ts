// Chooses among the built-in functions of one name, which differ in how many arguments they take.
import type { Position } from "../../base/position.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { Shape } from "../../tree/intrinsics/signature.js";
import type { Node } from "../../tree/nodes.js";
import { isNumeric, TypeKind } from "../../tree/types.js";
import { type Checker, INVALID } from "../checker.js";
import { messages } from "../messages.js";
import { describeArguments } from "../overloads.js";

export function overloadFor(first: Intrinsic | undefined, count: number): Intrinsic | undefined {
  for (let each = first ?? null; each !== null; each = each.overload) {
    if (each.signature.parameters.length === count) return each;
  }
  return undefined;
}

/** Reports that no function of this name takes the arguments, with a note on each. */
export function rejectCall(checker: Checker, first: Intrinsic, args: readonly Node[], pos: Position): Node {
  const report = checker.report(messages.noOverload, pos, first.name, describeArguments(args));
  for (let each: Intrinsic | null = first; each !== null; each = each.overload) {
    report.note(pos, `'${each.name}' ${whyNot(each, args)}`);
  }
  return INVALID;
}

const NEEDS: ReadonlyMap<string, string> = new Map([
  ["determinant", "a square matrix"],
  ["transpose", "a matrix"],
  ["printf", "a string, and then numbers"],
]);

function whyNot({ name, signature: { parameters } }: Intrinsic, args: readonly Node[]): string {
  const count = parameters.length;
  if (NEEDS.has(name)) return `takes ${NEEDS.get(name)}`;
  if (count !== args.length) return `takes ${count} ${count === 1 ? "argument" : "arguments"}, not ${args.length}`;
  for (const [i, term] of parameters.entries()) {
    const { type } = args[i];
    if (term.name === "struct" && type.kind !== TypeKind.Struct) return `takes a struct as argument ${i + 1}`;
    if (term.shape !== Shape.Named && !isNumeric(type)) return `takes a scalar, vector or matrix as argument ${i + 1}`;
  }
  return "takes arguments of one shape";
}
