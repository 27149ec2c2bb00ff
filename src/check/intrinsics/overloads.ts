// Chooses among the built-in functions of one name, which differ in how many arguments they take.
import type { Position } from "../../base/position.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { TermShape } from "../../tree/intrinsics/signature.js";
import type { Node } from "../../tree/nodes.js";
import { isNumeric, TypeKind } from "../../tree/types.js";
import { type Checker, INVALID } from "../checker.js";
import * as messages from "../messages.js";
import { describeArguments } from "../overloads.js";

export function overloadFor(first: Intrinsic | undefined, count: number): Intrinsic | undefined {
  return !first || first.signature.parameters.length === count ? first : overloadFor(first.overload, count);
}

/** Reports that no function of this name takes the arguments, with a note on each. */
export function rejectCall(checker: Checker, first: Intrinsic, args: readonly Node[], pos: Position): Node {
  const report = checker.report(messages.noOverload, pos, first.name, describeArguments(args));
  for (let each: Intrinsic | undefined = first; each; each = each.overload) {
    report.note(pos, `'${each.name}' takes ${NEEDS[each.name] ?? needs(each, args)}`);
  }
  return INVALID;
}

const NEEDS: Readonly<Record<string, string>> = {
  determinant: "a square matrix",
  transpose: "a matrix",
  printf: "a string, and then numbers",
};

function needs({ signature: { parameters } }: Intrinsic, args: readonly Node[]): string {
  const count = parameters.length;
  if (count !== args.length) return `${count} argument${count === 1 ? "" : "s"}, not ${args.length}`;
  for (const [i, term] of parameters.entries()) {
    const { type } = args[i];
    if (term.name === "struct" && type.kind !== TypeKind.Struct) return `a struct as argument ${i + 1}`;
    if (term.shape !== TermShape.Named && !isNumeric(type)) return `a scalar, vector or matrix as argument ${i + 1}`;
  }
  return "arguments of one shape";
}
