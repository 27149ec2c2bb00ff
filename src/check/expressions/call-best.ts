// Makes the call that overload resolution has chosen, and records it in the call graph.

import { appended } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import { isLiteral } from "../../base/scalar.js";
import { withSetup } from "../../tree/build.js";
import { placeRoot } from "../../tree/categories.js";
import { Storage } from "../../tree/declarations.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import { ERROR_TYPE } from "../../tree/types.js";
import { isAssignable, methodOf } from "../assignable.js";
import { type Checker, INVALID } from "../checker.js";
import { narrows } from "../conversion-costs.js";
import { toBase } from "../conversions.js";
import { checkBody } from "../declarations/bodies.js";
import { withArgumentTypes } from "../declarations/functions.js";
import { lintOverload } from "../lint/overloads.js";
import * as messages from "../messages.js";
import { describeArguments, describeSignature, passArguments, reportNoOverload } from "../overloads.js";
import { ScopeKind } from "../scope.js";
import type { Overload } from "../symbols.js";
import { checkInstanceNow, checkInstancesReached, deferInstance } from "../templates/deferred.js";
import { spill } from "../temporaries.js";
import { AUTO, requireComplete } from "../types.js";
import type { CallSite } from "./call-site.js";

/** Calls the best candidate, on `object` if it is a method, or reports why there is none. */
export function callBest(site: CallSite, object: Node | undefined): Node {
  const { checker, pos } = site;
  if (site.best === undefined || site.rival !== undefined) return reportFailure(site);
  checker.observer?.called(site.name, pos, site.best);
  if (checker.lints && narrows(site.cost)) lintOverload(site, site.best);
  const { owner, defaults } = site.best;
  const best = withArgumentTypes(checker, site.best, site.args);
  const { func } = best;
  const self = owner === null || object === undefined ? undefined : toBase(object, owner);
  if (owner !== null && self === undefined) return checker.fail(messages.needsObject, pos, site.name.text);
  noteCall(checker, best, pos);
  if (func.result === AUTO) return checker.fail(messages.incompleteType, pos, "auto");
  if (!requireComplete(checker, func.result, pos)) return INVALID;
  const setup: Node[] = [];
  const receiver = self && receiverFor(checker, best, self, setup);
  const isMethod = best.scope.home.kind === ScopeKind.Type;
  const args =
    isMethod && (checker.rules.toleratesUncheckedCode || checker.isUnevaluated)
      ? copyConstArguments(site, best, setup)
      : site.args;
  return passArguments(checker, best.parameters, args, (operands) => {
    for (let i = operands.length; i < defaults.length; i++) operands.push(defaults[i]?.() ?? INVALID);
    return withSetup(
      setup,
      makeNode(Kind.Call, func.result, pos, receiver ? [receiver].concat(operands) : operands, func),
    );
  });
}

/** Gives a method a copy of each const variable that it would write to. Unevaluated, it takes any value, as in DXC. */
function copyConstArguments({ checker, args, name }: CallSite, method: Overload, setup: Node[]): readonly Node[] {
  const isRefused = (arg: Node, i: number): boolean =>
    (method.parameters[i].modifiers & (Modifier.Out | Modifier.GroupShared)) === Modifier.Out &&
    !arg.type.hasObjects &&
    !isAssignable(arg) &&
    (checker.isUnevaluated ||
      (arg.kind === Kind.Constant ? !isLiteral(arg.type.scalar) : placeRoot(arg).kind === Kind.Variable));
  if (!args.some(isRefused)) return args;
  return args.map((arg, i) => {
    if (!isRefused(arg, i)) return arg;
    if (!checker.isUnevaluated) checker.report(messages.constArgument, arg.pos, name.text);
    return spill(checker, arg, setup);
  });
}

function reportFailure(site: CallSite): Node {
  const { checker, best, rival, args, pos } = site;
  const name = site.name.text;
  if (best !== undefined && rival !== undefined) {
    if ([best, rival].some(({ parameters }) => parameters.some(({ type }) => type === ERROR_TYPE))) return INVALID;
    const report = checker.report(messages.ambiguousCall, pos, name, describeArguments(args));
    for (const each of [best, rival]) report.note(each.pos, `it could be '${describeSignature(name, each)}'`);
  } else if (!checker.unit.skippedNames.has(site.name)) {
    const overloads = site.seen.flatMap((set) => set.overloads);
    const report = reportNoOverload(checker, name, overloads, args, pos);
    for (const { syntax } of site.seen.flatMap((set) => set.templates)) {
      report.note(syntax.pos, "no instance of this template takes these arguments");
    }
  }
  return INVALID;
}

/** Records the call, and checks the callee's body if it has waited for one or must tell its result. */
function noteCall(checker: Checker, callee: Overload, pos: Position): void {
  if (checker.isUnevaluated) {
    if (callee.pending && callee.func.result === AUTO) checkBody(checker, callee, pos);
    return;
  }
  const caller = checker.body?.overload;
  if (caller === undefined) {
    checker.initializerCalls = appended(checker.initializerCalls, { callee, pos });
  } else if (callee.caller !== caller) {
    caller.calls = appended(caller.calls, { callee, pos });
    caller.func.callees = appended(caller.func.callees, callee.func);
  }
  callee.caller = caller ?? "initializer";
  if (callee.pending && callee.func.result === AUTO) checkBody(checker, callee, pos);
  else if (callee.pending && callee.onDemand) {
    if (callee.scope.templated) deferInstance(checker, callee, pos);
    else checkBody(checker, callee, pos);
  }
  if (caller === undefined) checkInstancesReached(checker, callee, pos);
}

/** What a method gets as `this`, which is copied back: a copy, unless the object can take that harmlessly. */
function receiverFor(checker: Checker, method: Overload, self: Node, setup: Node[]): Node {
  if (isAssignable(self)) {
    const root = placeRoot(self);
    const caller = methodOf(checker, root);
    if (caller !== undefined) caller.methodsOnThis = appended(caller.methodsOnThis, method);
    const isPrivate = root.kind === Kind.Variable && root.data.storage !== Storage.GroupShared;
    if (isPrivate || mayWriteThis(checker, method, self.pos)) return self;
  }
  return spill(checker, self, setup);
}

function mayWriteThis(checker: Checker, method: Overload, pos: Position): boolean {
  const reached = new Set([method]);
  for (const each of reached) {
    if (each.pending && each.onDemand && !checker.isUnevaluated) checkInstanceNow(checker, each, pos);
    if (each.writesThis || each.func.body === null) return true;
    for (const next of each.methodsOnThis) reached.add(next);
  }
  return false;
}
