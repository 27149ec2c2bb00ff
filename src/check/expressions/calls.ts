// Finds what a call calls: a function, method, operator, constructor or built-in.

import { blankList } from "../../base/lists.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { type Call, type MemberSyntax, type Path, Syntax } from "../../syntax/ast.js";
import { type Node, reference } from "../../tree/nodes.js";
import { innermost, TypeKind } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { Cost, narrows } from "../conversion-costs.js";
import { isEnum } from "../conversions.js";
import { checkIntrinsicCall, intrinsicCost, isIntrinsic } from "../intrinsics/calls.js";
import { builtinName, findEntity, scopeOf } from "../lookup.js";
import * as messages from "../messages.js";
import { contentsOf } from "../objects/conversions.js";
import { checkMethodCall } from "../objects/methods.js";
import { ScopeKind, type SymbolScope } from "../scope.js";
import { type Entity, Meaning, namesType } from "../symbols.js";
import { resolveAnyArgument, resolveTemplateArguments } from "../templates/arguments.js";
import { findBuiltinType, resolveBuiltinArguments, resolveTypeName } from "../types.js";
import { reportUnknown } from "../unknown-names.js";
import { callBest } from "./call-best.js";
import { type CallSite, callSite, liftHorizon, search, searchNearArguments, searchOutward } from "./call-site.js";
import { checkConstructor } from "./casts.js";
import { checkExpression, valueOfEntity } from "./expressions.js";
import { checkMember, memberScope, reportNoMember } from "./members.js";

export function checkCall(checker: Checker, syntax: Call): Node {
  const { head } = syntax;
  if (head.kind === Syntax.Path) {
    const args = checkArguments(checker, syntax);
    if (args === undefined) checker.observer?.leftUnresolved(head);
    return args === undefined ? INVALID : callName(checker, head, args, syntax);
  }
  const object = checkExpression(checker, head.kind === Syntax.Member ? head.left : head);
  const args = checkArguments(checker, syntax);
  if (head.kind === Syntax.Member) checker.observer?.accessed(object, head.right);
  if (args === undefined || isInvalid(object)) return INVALID;
  if (head.kind === Syntax.Member) return callMember(checker, object, head, args);
  return callValue(checker, object, args, syntax.pos);
}

function checkArguments(checker: Checker, { items }: Call): Node[] | undefined {
  const args = blankList<Node>(items.length);
  let isValid = true;
  for (let i = 0; i < args.length; i++) {
    args[i] = checkExpression(checker, items[i]);
    if (isInvalid(args[i])) isValid = false;
  }
  return isValid ? args : undefined;
}

function callName(checker: Checker, path: Path, args: readonly Node[], syntax: Call): Node {
  const entity = findEntity(checker, path, false);
  if (entity === null) return INVALID;
  if (entity === undefined) return callUndeclared(checker, path, args, syntax);
  if (namesType(entity)) return checkConstructor(checker, resolveTypeName(checker, path).type, args, syntax.end);
  if (entity.meaning !== Meaning.Functions && holdsStruct(checker, entity, path)) {
    return callValue(checker, valueOfEntity(checker, entity, path), args, path.pos);
  }
  // A plain variable does not hide a function of its name: `float distance = distance(a, b)` is common.
  const site = siteOf(checker, path, args);
  if (site === undefined) return INVALID;
  site.horizon = checker.scope.nearestHorizon;
  const scope = searchPath(site, path);
  if (site.seen.length === 0) return callUndeclared(checker, path, args, syntax, entity);
  // The built-ins are global.
  const name = site.best === undefined || scope === checker.globals ? builtinName(checker, path) : "";
  if (isIntrinsic(name) && (site.best === undefined || beatsOverload(intrinsicCost(checker, name, args), site.cost))) {
    const isCallable = site.best !== undefined || checker.attempt(() => callIntrinsic(checker, name, path, args));
    if (isCallable) return callIntrinsic(checker, name, path, args);
  }
  const isMethod = scope?.kind === ScopeKind.Type && site.best !== undefined;
  if (path.qualifier === null && !isMethod && args.some(isUserType)) searchNearArguments(site);
  if (site.best === undefined && checker.scope.templated) {
    // C++ would refuse a function that is declared only after the template.
    liftHorizon(site);
    searchPath(site, path);
  }
  return callBest(site, implicitObject(checker));
}

/** A user's `int pow(int, int)` does not take `pow(2, x)` from the intrinsic, though it would from another overload. */
function beatsOverload(intrinsic: number, overload: number): boolean {
  return intrinsic < overload || (intrinsic < Cost.Truncation && narrows(overload) && !narrows(intrinsic));
}

/** Gives the last scope that was searched, or null after an error. */
function searchPath(site: CallSite, { qualifier }: Path): SymbolScope | null {
  if (qualifier === null) return searchOutward(site, site.checker.scope);
  const scope = scopeOf(site.checker, qualifier);
  if (scope !== null) search(site, scope);
  return scope;
}

const isUserType = (node: Node): boolean => isStruct(node) || isEnum(node.type);

function holdsStruct(checker: Checker, entity: Entity, path: Path): boolean {
  return checker.attempt(() => valueOfEntity(checker, entity, path))?.type.kind === TypeKind.Struct;
}

function siteOf(checker: Checker, path: Path, args: readonly Node[]): CallSite | undefined {
  const explicit = path.templateArgs === null ? null : resolveTemplateArguments(checker, path, resolveAnyArgument);
  return explicit === undefined ? undefined : callSite(checker, path.name, explicit, args, path.pos);
}

function implicitObject(checker: Checker): Node | undefined {
  const self = checker.body?.self;
  return self ? reference(self, NO_POSITION) : undefined;
}

/** A call of a name that no visible function has. `hiding` is a variable that has it. */
function callUndeclared(checker: Checker, path: Path, args: readonly Node[], syntax: Call, hiding?: Entity): Node {
  const type = findBuiltinType(checker, path);
  if (type !== undefined) return checkConstructor(checker, type.type, args, syntax.end);
  const name = builtinName(checker, path);
  const isBuiltin = isIntrinsic(name);
  if (path.qualifier === null && args.some(isStruct)) {
    const site = siteOf(checker, path, args);
    if (site === undefined) return INVALID;
    searchNearArguments(site);
    if (site.best !== undefined || (site.seen.length > 0 && !isBuiltin)) return callBest(site, undefined);
  }
  if (isBuiltin) return callIntrinsic(checker, name, path, args);
  if (hiding !== undefined) return callValue(checker, valueOfEntity(checker, hiding, path), args, path.pos);
  reportUnknown(checker, path, "a function");
  return INVALID;
}

const isStruct = (node: Node): boolean => innermost(node.type).kind === TypeKind.Struct;

function callIntrinsic(checker: Checker, name: string, path: Path, args: readonly Node[]): Node {
  const templateArgs = resolveBuiltinArguments(checker, path);
  if (templateArgs === undefined) return INVALID;
  const call = checkIntrinsicCall(checker, name, templateArgs, args, path.pos);
  checker.observer?.calledIntrinsic(path, call);
  return call;
}

function callMember(checker: Checker, operand: Node, { right: path }: MemberSyntax, args: readonly Node[]): Node {
  const object = contentsOf(operand);
  if (object.type.kind === TypeKind.Object) {
    const templateArgs = resolveBuiltinArguments(checker, path);
    if (templateArgs === undefined) return INVALID;
    return checkMethodCall(checker, object, path.name.text, templateArgs, args, path.pos);
  }
  const scope = memberScope(checker, object.type, path);
  if (scope === null) return INVALID;
  const entity = scope?.find(path.name, false);
  if (scope === undefined || entity === undefined) return reportNoMember(checker, object.type, path);
  if (entity.meaning !== Meaning.Functions) {
    return callValue(checker, checkMember(checker, object, path), args, path.pos);
  }
  const site = siteOf(checker, path, args);
  if (site === undefined) return INVALID;
  search(site, scope);
  return callBest(site, object);
}

function callValue(checker: Checker, value: Node, args: readonly Node[], pos: Position): Node {
  if (isInvalid(value)) return INVALID;
  return callOperator(checker, "()", [value, ...args], pos) ?? checker.fail(messages.notCallable, pos, value.type.name);
}

/** Calls a user's operator: a method of the first operand, or a function. Undefined if none is declared. */
export function callOperator(checker: Checker, op: string, operands: readonly Node[], pos: Position): Node | undefined {
  if (!operands.some(isStruct)) return undefined;
  const name = checker.unit.intern(`operator${op}`);
  const method = callSite(checker, name, null, operands.slice(1), pos);
  const members = checker.typeInfos.get(operands[0].type)?.scope;
  if (members !== undefined) search(method, members);
  if (method.best !== undefined) return callBest(method, operands[0]);
  const free = callSite(checker, name, null, operands, pos);
  searchOutward(free, checker.scope.namespace);
  if (free.best === undefined) searchNearArguments(free);
  if (free.best !== undefined) return callBest(free, undefined);
  return method.seen.length > 0 ? callBest(method, operands[0]) : undefined;
}
