// A narrowing costs less than a change to a float, so `f(x, 1)` prefers `f(int, int)` even for a float `x`.
import { isFloat, isInteger } from "../../base/scalar.js";
import { isNumeric } from "../../tree/types.js";
import { Cost } from "../conversion-costs.js";
import type { CallSite } from "../expressions/call-site.js";
import { callCost, describeSignature } from "../overloads.js";
import type { Overload } from "../symbols.js";
import * as messages from "./messages.js";

/** Warns if the chosen overload drops an argument's fraction, and another would have taken the call without that. */
export function lintOverload({ checker, name, args, seen, pos }: CallSite, chosen: Overload): void {
  const dropsFraction = ({ parameters }: Overload): boolean =>
    args.some(({ type }, i) => isNumeric(type) && isFloat(type.scalar) && isInteger(parameters[i].type.scalar));
  if (!dropsFraction(chosen)) return;
  const other = seen
    .flatMap(({ overloads }) => overloads)
    .find((each) => callCost(checker, each, args) < Cost.Truncation && !dropsFraction(each));
  if (other === undefined) return;
  const [taken, passed] = [chosen, other].map((each) => describeSignature(name.text, each));
  checker.report(messages.integerOverload, pos, taken, passed);
}
