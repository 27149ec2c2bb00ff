// Chooses among the user's functions of one name, and makes the call.

import { appended, NO_ITEMS, NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import type { Name } from "../../base/name.js";
import type { Position } from "../../base/position.js";
import { isLiteral } from "../../base/scalar.js";
import { after } from "../../tree/build.js";
import { Storage } from "../../tree/declarations.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import { ERROR_TYPE, innermost, TypeKind } from "../../tree/types.js";
import { isAssignable, methodOf, rootOf } from "../assignable.js";
import { type Checker, INVALID } from "../checker.js";
import { Cost, IMPOSSIBLE, toBase } from "../conversions.js";
import { checkBody } from "../declarations/bodies.js";
import { hasSameParameters, overloadsStartingWith, withArgumentTypes } from "../declarations/functions.js";
import * as messages from "../messages.js";
import { callCost, describeArguments, describeSignature, passArguments, reportNoOverload } from "../overloads.js";
import { NO_HORIZON, type Scope, ScopeKind } from "../scope.js";
import {
  type FunctionsEntity,
  type FunctionTemplate,
  Meaning,
  type Overload,
  type TemplateArgument,
} from "../symbols.js";
import { checkInstanceNow, checkInstancesReached, deferInstance } from "../templates/deferred.js";
import { deduceFromCall, instanceOf } from "../templates/functions.js";
import { compareFunctionTemplates } from "../templates/ordering.js";
import { spill } from "../temporaries.js";
import { AUTO, requireComplete } from "../types.js";

/** One call, and the best that has been found for it. */
export interface CallSite {
  readonly checker: Checker;
  readonly name: Name;
  readonly templateArgs: readonly TemplateArgument[] | null;
  readonly args: readonly Node[];
  readonly pos: Position;
  best: Overload | undefined;
  cost: number;
  /** What the best is an instance of, if anything. */
  template: FunctionTemplate | null;
  /** A candidate that is just as good as the best. */
  rival: Overload | undefined;
  seen: FunctionsEntity[];
  /** Functions of a namespace that are declared after this are passed over. See `Scope.horizon`. */
  horizon: number;
  /** Whether any was. */
  passedOver: boolean;
}

export function callSite(
  checker: Checker,
  name: Name,
  templateArgs: CallSite["templateArgs"],
  args: readonly Node[],
  pos: Position,
): CallSite {
  return {
    checker,
    name,
    templateArgs,
    args,
    pos,
    best: undefined,
    cost: IMPOSSIBLE,
    template: null,
    rival: undefined,
    seen: NO_ITEMS,
    horizon: NO_HORIZON,
    passedOver: false,
  };
}

/** Looks in `scope` and in what it imports. */
export function search(site: CallSite, scope: Scope): void {
  considerIn(site, scope);
  if (scope.imports.length === 0) return;
  for (const imported of scope.imported()) {
    // A method hides those of the bases, but the functions of namespaces mix.
    if (scope.kind !== ScopeKind.Type || site.best === undefined) considerIn(site, imported);
  }
}

/** Stops at the first scope that has a function which takes the arguments, and gives that, or else the global one. */
export function searchOutward(site: CallSite, scope: Scope): Scope {
  search(site, scope);
  return site.best !== undefined || scope.parent === null ? scope : searchOutward(site, scope.parent);
}

/** Lets the searches that follow see every function. */
export function liftHorizon(site: CallSite): void {
  site.horizon = NO_HORIZON;
  if (site.passedOver) site.seen = NO_ITEMS;
  site.passedOver = false;
}

/** C++'s argument-dependent lookup: in the namespaces of the arguments' structs, their bases and template arguments. */
export function searchNearArguments(site: CallSite): void {
  const types = new Set(site.args.map((arg) => arg.type));
  for (const type of types) {
    const info = site.checker.typeInfos.get(innermost(type));
    if (info === undefined) continue;
    liftHorizon(site);
    considerIn(site, info.scope.namespace);
    for (const field of info.fields) if (field.isBase) types.add(field.type);
    for (const arg of info.origin?.args ?? NONE) types.add(arg.type);
  }
}

function considerIn(site: CallSite, scope: Scope): void {
  const set = scope.own(site.name, false);
  if (set?.meaning !== Meaning.Functions || site.seen.includes(set)) return;
  site.seen = appended(site.seen, set);
  const horizon = scope.kind === ScopeKind.Namespace ? site.horizon : NO_HORIZON;
  if (site.templateArgs === null) considerOverloads(site, set, horizon);
  for (let i = 0; i < set.templates.length; i++) {
    const template = set.templates[i];
    if (!isVisible(site, template, horizon)) continue;
    const deduction = deduceFromCall(site.checker, template, site.templateArgs ?? NONE, site.args);
    // What C++ would not deduce is a last resort, and no answer to a trait that asks whether a call is valid.
    if (deduction === undefined || (deduction.isInexact && site.checker.isUnevaluated)) continue;
    const instance = instanceOf(template, deduction);
    if (instance !== undefined) consider(site, instance, template, deduction.isInexact ? Cost.InexactDeduction : 0);
  }
}

function isVisible(site: CallSite, { order }: Overload | FunctionTemplate, horizon: number): boolean {
  site.passedOver ||= order > horizon;
  return order <= horizon;
}

function considerOverloads(site: CallSite, set: FunctionsEntity, horizon: number): void {
  const first = site.args.length > 0 ? site.args[0].type : undefined;
  if (set.byFirstType !== null && first?.kind === TypeKind.Struct && first.fields[0]?.isBase !== true) {
    for (const overload of overloadsStartingWith(set, first)) {
      if (isVisible(site, overload, horizon)) consider(site, overload, null);
    }
    // Any other overload would have to convert the struct, which costs more.
    if (site.cost < Cost.Truncation) return;
  }
  for (let i = 0; i < set.overloads.length; i++) {
    if (isVisible(site, set.overloads[i], horizon)) consider(site, set.overloads[i], null);
  }
}

function consider(site: CallSite, overload: Overload, template: FunctionTemplate | null, penalty = 0): void {
  const cost = callCost(site.checker, overload, site.args) + penalty;
  if (cost === IMPOSSIBLE || cost > site.cost || overload === site.best) return;
  const advantage = cost < site.cost ? 1 : breakTie(site, template);
  if (advantage > 0) {
    site.best = overload;
    site.cost = cost;
    site.template = template;
    site.rival = undefined;
  } else if (advantage === 0 && site.best !== undefined && !hasSameParameters(overload, site.best)) {
    site.rival = overload;
  }
}

/** Positive if it beats the best at the same cost: a function beats a template, and that a less specialized one. */
function breakTie(site: CallSite, template: FunctionTemplate | null): number {
  if (template === null || site.template === null) return Number(template === null) - Number(site.template === null);
  return compareFunctionTemplates(site.checker, template, site.template, site.args.length);
}

/** Calls the best candidate, on `object` if it is a method, or reports why there is none. */
export function callBest(site: CallSite, object: Node | undefined): Node {
  const { checker, pos } = site;
  if (site.best === undefined || site.rival !== undefined) return reportFailure(site);
  checker.observer?.called(site.name, pos, site.best);
  const { owner, defaults } = site.best;
  const best = withArgumentTypes(checker, site.best, site.args);
  const { func } = best;
  const self = owner === null || object === undefined ? undefined : toBase(object, owner);
  if (owner !== null && self === undefined) return checker.fail(messages.needsObject, pos, site.name.text);
  noteCall(checker, best, pos);
  if (func.result === AUTO) return checker.fail(messages.incompleteType, pos, "auto");
  if (!requireComplete(checker, func.result, pos)) return INVALID;
  const setup: Node[] = [];
  const receiver = self && receive(checker, best, self, setup);
  const isMethod = best.scope.home.kind === ScopeKind.Type;
  const args =
    isMethod && (checker.rules.toleratesUncheckedCode || checker.isUnevaluated)
      ? copyConstArguments(site, best, setup)
      : site.args;
  return passArguments(checker, best.parameters, args, (operands) => {
    for (let i = operands.length; i < defaults.length; i++) operands.push(defaults[i]?.() ?? INVALID);
    return after(setup, makeNode(Kind.Call, func.result, pos, receiver ? [receiver].concat(operands) : operands, func));
  });
}

/** Gives a method a copy of each const variable that it would write to. Unevaluated, it takes any value, as in DXC. */
function copyConstArguments({ checker, args, name }: CallSite, method: Overload, setup: Node[]): readonly Node[] {
  const isRefused = (arg: Node, i: number): boolean =>
    (method.parameters[i].modifiers & (Modifier.Out | Modifier.GroupShared)) === Modifier.Out &&
    !arg.type.hasObjects &&
    !isAssignable(arg) &&
    (checker.isUnevaluated ||
      (arg.kind === Kind.Constant ? !isLiteral(arg.type.scalar) : rootOf(arg).kind === Kind.Variable));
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
function receive(checker: Checker, method: Overload, self: Node, setup: Node[]): Node {
  if (isAssignable(self)) {
    const root = rootOf(self);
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
