// Overload resolution: chooses among the user's functions of one name. call-best.ts makes the call.

import { appended, NO_ITEMS, NONE } from "../../base/lists.js";
import type { Name } from "../../base/name.js";
import type { Position } from "../../base/position.js";
import type { Node } from "../../tree/nodes.js";
import { innermost, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { Cost, IMPOSSIBLE } from "../conversion-costs.js";
import { hasSameParameters, overloadsStartingWith } from "../declarations/functions.js";
import { callCost } from "../overloads.js";
import { NO_HORIZON, ScopeKind, type SymbolScope } from "../scope.js";
import {
  type FunctionsEntity,
  type FunctionTemplate,
  Meaning,
  type Overload,
  type TemplateArgument,
} from "../symbols.js";
import { deduceFromCall, instanceOf } from "../templates/functions.js";
import { compareFunctionTemplates } from "../templates/ordering.js";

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
  /** Functions of a namespace that are declared after this are passed over. See `SymbolScope.horizon`. */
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
export function search(site: CallSite, scope: SymbolScope): void {
  considerIn(site, scope);
  if (scope.imports.length === 0) return;
  for (const imported of scope.imported()) {
    // A method hides those of the bases, but the functions of namespaces mix.
    if (scope.kind !== ScopeKind.Type || site.best === undefined) considerIn(site, imported);
  }
}

/** Stops at the first scope that has a function which takes the arguments, and gives that, or else the global one. */
export function searchOutward(site: CallSite, scope: SymbolScope): SymbolScope {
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

function considerIn(site: CallSite, scope: SymbolScope): void {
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
