// Chooses among the user's functions of one name, and makes the call.

import { appended, NONE } from "../../base/lists.js";
import type { Name } from "../../base/name.js";
import type { Position } from "../../base/position.js";
import { after } from "../../tree/build.js";
import { Storage } from "../../tree/declarations.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import { ERROR_TYPE, innermost, TypeKind } from "../../tree/types.js";
import { isAssignable, methodOf, rootOf } from "../assignable.js";
import { type Checker, INVALID } from "../checker.js";
import { Cost, IMPOSSIBLE, toBase } from "../conversions.js";
import { checkBody } from "../declarations/bodies.js";
import { hasSameParameters, overloadsStartingWith } from "../declarations/functions.js";
import { messages } from "../messages.js";
import { callCost, describeArguments, describeSignature, passArguments, reportNoOverload } from "../overloads.js";
import { type Scope, ScopeKind } from "../scope.js";
import { type FunctionsEntity, Meaning, type Overload, type TemplateArgument } from "../symbols.js";
import { instanceForCall } from "../templates/functions.js";
import { spill } from "../temporaries.js";
import { AUTO, requireComplete } from "../types.js";

/** A function that is no template beats every template that converts no better. */
const PLAIN_FUNCTION = Number.MAX_SAFE_INTEGER;

export class CallSite {
  best: Overload | undefined = undefined;
  cost = IMPOSSIBLE;
  /** Decides between candidates of one cost. */
  private merit = 0;
  /** A candidate that is just as good as the best. */
  private rival: Overload | undefined = undefined;
  private seen: readonly FunctionsEntity[] = NONE;
  private foundIn: Scope | null = null;

  constructor(
    private readonly checker: Checker,
    private readonly name: Name,
    private readonly templateArgs: readonly TemplateArgument[] | null,
    private readonly args: readonly Node[],
    private readonly pos: Position,
  ) {}

  hasCandidates(): boolean {
    return this.seen.length > 0;
  }

  /** Whether the built-ins, which are global, still have a chance. */
  isGlobalOrNone(): boolean {
    return this.best === undefined || this.foundIn === this.checker.globals;
  }

  /** Stops at the first scope that has a function which takes the arguments. */
  search(start: Scope | null, outward: boolean): void {
    for (let scope = start; scope !== null && this.best === undefined; scope = outward ? scope.parent : null) {
      this.foundIn = scope;
      this.considerIn(scope);
      if (scope.imports === NONE) continue;
      for (const imported of scope.imported()) {
        // A method hides those of the bases, but the functions of namespaces mix.
        if (scope.kind !== ScopeKind.Type || this.best === undefined) this.considerIn(imported);
      }
    }
  }

  /** Looks in the namespaces of the arguments' structs. */
  searchNearArguments(): void {
    for (const arg of this.args) {
      const scope = this.checker.typeInfos.get(innermost(arg.type))?.scope;
      if (scope !== undefined) this.considerIn(scope.namespace);
    }
  }

  private considerIn(scope: Scope): void {
    const set = scope.own(this.name, false);
    if (set?.meaning !== Meaning.Functions || this.seen.includes(set)) return;
    this.seen = appended(this.seen, set);
    if (this.templateArgs === null) this.considerOverloads(set);
    for (let i = 0; i < set.templates.length; i++) {
      const template = set.templates[i];
      const instance = instanceForCall(this.checker, template, this.templateArgs ?? [], this.args);
      if (instance !== undefined) this.consider(instance, template.specificity);
    }
  }

  private considerOverloads(set: FunctionsEntity): void {
    const first = this.args.length > 0 ? this.args[0].type : undefined;
    if (set.byFirstType !== null && first?.kind === TypeKind.Struct && first.fields[0]?.isBase !== true) {
      for (const overload of overloadsStartingWith(set, first)) this.consider(overload, PLAIN_FUNCTION);
      // Any other overload would have to convert the struct, which costs more.
      if (this.cost < Cost.Truncation) return;
    }
    for (let i = 0; i < set.overloads.length; i++) this.consider(set.overloads[i], PLAIN_FUNCTION);
  }

  private consider(overload: Overload, merit: number): void {
    const cost = callCost(this.checker, overload, this.args);
    if (cost === IMPOSSIBLE || cost > this.cost || overload === this.best) return;
    if (cost < this.cost || merit > this.merit) {
      this.best = overload;
      this.cost = cost;
      this.merit = merit;
      this.rival = undefined;
    } else if (merit === this.merit && this.best !== undefined && !hasSameParameters(overload, this.best)) {
      this.rival = overload;
    }
  }

  /** Calls the best candidate, on `object` if it is a method, or reports why there is none. */
  call(object: Node | undefined): Node {
    const { checker, best, pos } = this;
    if (best === undefined || this.rival !== undefined) return this.reportFailure();
    const { func, owner, defaults } = best;
    const self = owner === null || object === undefined ? undefined : toBase(object, owner);
    if (owner !== null && self === undefined) return checker.fail(messages.needsObject, pos, this.name.text);
    noteCall(checker, best, pos);
    if (func.result === AUTO) return checker.fail(messages.incompleteType, pos, "auto");
    if (!requireComplete(checker, func.result, pos)) return INVALID;
    const setup: Node[] = [];
    const receiver = self && receive(checker, best, self, setup);
    return passArguments(checker, best.parameters, this.args, (operands) => {
      for (let i = operands.length; i < defaults.length; i++) operands.push(defaults[i] ?? INVALID);
      return after(
        setup,
        makeNode(Kind.Call, func.result, pos, receiver ? [receiver].concat(operands) : operands, func),
      );
    });
  }

  private reportFailure(): Node {
    const { checker, best, rival, args, pos } = this;
    const name = this.name.text;
    if (best !== undefined && rival !== undefined) {
      if ([best, rival].some(({ parameters }) => parameters.some(({ type }) => type === ERROR_TYPE))) return INVALID;
      const report = checker.report(messages.ambiguousCall, pos, name, describeArguments(args));
      for (const each of [best, rival]) report.note(each.pos, `it could be '${describeSignature(name, each)}'`);
    } else if (!checker.unit.skippedNames.has(this.name)) {
      const overloads = this.seen.flatMap((set) => set.overloads);
      const report = reportNoOverload(checker, name, overloads, args, pos);
      for (const { syntax } of this.seen.flatMap((set) => set.templates)) {
        report.note(syntax.pos, "no instance of this template takes these arguments");
      }
    }
    return INVALID;
  }
}

/** Records the call, and checks the callee's body if it has waited for one or must tell its result. */
function noteCall(checker: Checker, callee: Overload, pos: Position): void {
  const caller = checker.body?.overload;
  if (caller === undefined) {
    checker.initializerCalls = appended(checker.initializerCalls, { callee, pos });
  } else if (callee.caller !== caller) {
    caller.calls = appended(caller.calls, { callee, pos });
    caller.func.callees = appended(caller.func.callees, callee.func);
  }
  callee.caller = caller ?? "initializer";
  if (callee.pending && (callee.onDemand || callee.func.result === AUTO)) checkBody(checker, callee, pos);
}

/** What a method gets as `this`, which is copied back: a copy, unless the object can take that harmlessly. */
function receive(checker: Checker, method: Overload, self: Node, setup: Node[]): Node {
  if (isAssignable(self)) {
    const root = rootOf(self);
    const caller = methodOf(checker, root);
    if (caller !== undefined) caller.methodsOnThis = appended(caller.methodsOnThis, method);
    const isPrivate = root.kind === Kind.Variable && root.data.storage !== Storage.GroupShared;
    if (isPrivate || mayWriteThis(method)) return self;
  }
  return spill(checker, self, setup);
}

function mayWriteThis(method: Overload): boolean {
  const reached = new Set([method]);
  for (const each of reached) {
    if (each.writesThis || each.func.body === null) return true;
    for (const next of each.methodsOnThis) reached.add(next);
  }
  return false;
}
