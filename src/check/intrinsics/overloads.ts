// Chooses among the built-in functions of one name, which differ in how many arguments they take.
import type { Position } from "../../base/position.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import type { Node } from "../../tree/nodes.js";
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
    report.note(pos, `'${each.declaration.replace("(", ` ${each.name}(`)}' ${whyNot(each, args.length)}`);
  }
  return INVALID;
}

function whyNot({ name, declaration, signature }: Intrinsic, given: number): string {
  const count = signature.parameters.length;
  if (count !== given) return `takes ${count} ${count === 1 ? "argument" : "arguments"}, not ${given}`;
  if (name === "determinant") return "takes a square matrix";
  if (name === "transpose") return "takes a matrix";
  return /N\b/.test(declaration) ? "takes scalars, vectors or matrices of one shape" : "takes other types";
}
