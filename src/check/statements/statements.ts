// Statements. One that does nothing gives Empty.

import { mapWith, NONE } from "../../base/lists.js";
import type { Position } from "../../base/position.js";
import { NO_POSITION } from "../../base/position.js";
import type { BlockSyntax } from "../../syntax/ast.js";
import {
  type If,
  type Jump,
  type LocalSyntax,
  type Loop,
  type Return,
  type Statement,
  Syntax,
} from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { EMPTY, Kind, makeNode, type Node, sequence } from "../../tree/nodes.js";
import { ERROR_TYPE, VOID } from "../../tree/types.js";
import { type Body, type Checker, isInvalid } from "../checker.js";
import { checkAttributes } from "../declarations/attributes.js";
import { checkDeclaration } from "../declarations/declarations.js";
import { declareLocals } from "../declarations/locals.js";
import { assignCellByCell } from "../expressions/assignments.js";
import { checkCondition, checkValue } from "../expressions/expressions.js";
import { checkInitializer } from "../expressions/initializers.js";
import { withRequirements } from "../inline/directives.js";
import { closeScopes } from "../lexical-scopes.js";
import { lintIf, lintStatement } from "../lint/expressions.js";
import { isProvisional } from "../lookup.js";
import * as messages from "../messages.js";
import { ScopeKind, SymbolScope } from "../scope.js";
import { Meaning } from "../symbols.js";
import { AUTO } from "../types.js";
import { checkSwitch } from "./switch.js";

/** A Sequence of the steps that do something, or Empty if none does. */
export function sequenceOf(steps: Node[], isAnchored = false): Node {
  let count = 0;
  for (let i = 0; i < steps.length; i++) if (steps[i] !== EMPTY) steps[count++] = steps[i];
  if (count === 0) return EMPTY;
  return sequence(count === steps.length ? steps : steps.slice(0, count), isAnchored ? steps[0].pos : NO_POSITION);
}

export const checkStatements = (checker: Checker, { statements }: BlockSyntax): Node =>
  sequenceOf(mapWith(checker, statements, checkStatement));

export function checkStatement(checker: Checker, syntax: Statement): Node {
  checker.session.diagnostics.current = syntax.pos;
  switch (syntax.kind) {
    case Syntax.Local:
      return checkLocal(checker, syntax);
    case Syntax.Expression: {
      checkAttributes(checker, syntax.attributes, Subject.Statement);
      const value = checkValue(checker, syntax.value);
      if (checker.lints) lintStatement(checker, syntax.value, value);
      return assignCellByCell(checker, value);
    }
    case Syntax.Return:
      return withRequirements(checker, syntax.attributes, checkReturn(checker, syntax));
    case Syntax.Block:
      return checkNested(checker, syntax);
    case Syntax.If:
      return checkIf(checker, syntax);
    case Syntax.For:
    case Syntax.While:
    case Syntax.DoWhile:
      return checkLoop(checker, syntax);
    case Syntax.Switch:
      return checkSwitch(checker, syntax);
    case Syntax.Case:
      return checker.fail(messages.misplacedJump, syntax.pos, syntax.value ? "case" : "default", "a switch");
    case Syntax.Empty:
      return EMPTY;
    default:
      return checkJump(checker, syntax);
  }
}

export function currentBody(checker: Checker): Body {
  if (checker.body === null) throw new Error("a statement outside a function");
  return checker.body;
}

/** Gives the scope to go back to. */
export function openScope(checker: Checker): SymbolScope {
  const outer = checker.scope;
  checker.scope = new SymbolScope(ScopeKind.Block, outer);
  return outer;
}

/** A block, or the body of an `if` or loop, which is a scope even without braces. */
function checkNested(checker: Checker, syntax: Statement): Node {
  if (syntax.kind !== Syntax.Block && syntax.kind !== Syntax.Local) return checkStatement(checker, syntax);
  const outer = openScope(checker);
  const node = syntax.kind === Syntax.Block ? checkStatements(checker, syntax) : checkStatement(checker, syntax);
  closeScopes(checker, outer, syntax);
  return node;
}

function checkLocal(checker: Checker, { value }: LocalSyntax): Node {
  if (value.kind === Syntax.Variables) return declareLocals(checker, value);
  if (value.kind === Syntax.Function && value.body !== null) {
    // A missing brace puts every later function here, which is one mistake.
    const isRepeat = checker.session.diagnostics.reports.some(
      ({ code }) => code === messages.misplacedDeclaration.code,
    );
    if (!isRepeat) checker.report(messages.misplacedDeclaration, value.pos, "a function");
  }
  if (value.kind !== Syntax.Function) checkDeclaration(checker, value);
  else checker.within(checker.scope.namespace, () => checkDeclaration(checker, value));
  return EMPTY;
}

/** The index of the `else` among an If's operands. */
const OTHERWISE = 2;

function checkIf(checker: Checker, first: If): Node {
  const { scope: outer, isUnreachable } = checker;
  // A chain may be too long for recursion, so each arm is put into the `else` of the one before. `start` stands for the
  // operands of an arm before the first.
  const start = [EMPTY, EMPTY, EMPTY];
  let before = start;
  let rest: Statement | null = first;
  for (; rest?.kind === Syntax.If; rest = rest.otherwise) {
    if (rest.condition.kind === Syntax.Declare) openScope(checker);
    const attributes = checkAttributes(checker, rest.attributes, Subject.Control);
    const condition = checkCondition(checker, rest.condition);
    if (checker.lints) lintIf(checker, rest);
    const operands = [condition, checker.branch(condition, true, checkNested, rest.body), EMPTY];
    before[OTHERWISE] = makeNode(Kind.If, VOID, rest.pos, operands, attributes);
    before = operands;
    if (condition.kind === Kind.Constant && condition.data[0]) checker.isUnreachable = true;
  }
  if (rest !== null) before[OTHERWISE] = checkNested(checker, rest);
  closeScopes(checker, outer, first);
  checker.isUnreachable = isUnreachable;
  return start[OTHERWISE];
}

function checkLoop(checker: Checker, syntax: Loop): Node {
  const context = currentBody(checker);
  const attributes = checkAttributes(checker, syntax.attributes, Subject.Control);
  const outer = openScope(checker);
  const init = syntax.init === null ? EMPTY : checkStatement(checker, syntax.init);
  const condition = syntax.condition === null ? EMPTY : checkCondition(checker, syntax.condition);
  const step = syntax.step === null ? EMPTY : checkValue(checker, syntax.step);
  context.loops++;
  context.breakables++;
  const body = checkNested(checker, syntax.body);
  context.loops--;
  context.breakables--;
  const inner = checker.scope;
  closeScopes(checker, outer, syntax);
  const testFirst = syntax.kind !== Syntax.DoWhile;
  const loop = makeNode(Kind.Loop, VOID, syntax.pos, [condition, body, step], { testFirst, attributes });
  if (syntax.kind !== Syntax.For) return loop;
  keepLoopVariables(checker, inner);
  if (init.kind === Kind.Sequence) return sequence([...init.operands, loop], init.pos);
  if (init === EMPTY) return sequence([loop], NO_POSITION);
  return sequence([init, loop], init.kind === Kind.Comma ? NO_POSITION : syntax.pos);
}

/** Older HLSL lets a loop's variable be used after it. Newer code that compiles cannot tell, as it hides nothing. */
function keepLoopVariables(checker: Checker, loop: SymbolScope): void {
  const hides = checker.rules.loopVariablesOutlive && checker.rules.year < 2021;
  for (const name of loop.names()) {
    const entity = loop.own(name, false);
    const visible = hides ? undefined : checker.scope.lookUp(name, false);
    if (entity?.meaning !== Meaning.Variable || (visible !== undefined && !isProvisional(visible))) continue;
    entity.provisional = true;
    checker.scope.set(name, entity);
  }
}

/** A jump, or a label to jump to. */
export function jump(
  kind: Kind.Case | Kind.Return | Kind.Break | Kind.Continue | Kind.Discard,
  pos: Position,
  value?: Node,
): Node {
  return makeNode(kind, VOID, pos, value ? [value] : NONE, null) as Node;
}

function checkJump(checker: Checker, { kind, pos, end }: Jump): Node {
  const context = currentBody(checker);
  if (kind === Syntax.Discard) {
    context.exits = true;
    return jump(Kind.Discard, end);
  }
  if (kind === Syntax.Break) {
    if (context.breakables === 0) return checker.fail(messages.misplacedJump, pos, "break", "a loop or switch");
    return jump(Kind.Break, end);
  }
  if (context.loops === 0) return checker.fail(messages.misplacedJump, pos, "continue", "a loop");
  return jump(Kind.Continue, end);
}

function checkReturn(checker: Checker, { value: syntax, pos, end }: Return): Node {
  const context = currentBody(checker);
  const func = context.overload.func;
  context.exits = true;
  if (syntax === null) {
    if (func.result === AUTO) func.result = VOID;
    if (func.result === VOID || func.result === ERROR_TYPE) return jump(Kind.Return, end);
    return checker.fail(messages.returnNeedsValue, pos, func.name, func.result.name);
  }
  if (func.result !== AUTO && func.result !== VOID) {
    return jump(Kind.Return, end, checkInitializer(checker, syntax, func.result, pos));
  }
  const value = checkValue(checker, syntax);
  if (func.result === AUTO) func.result = value.type;
  if (func.result !== VOID || isInvalid(value)) return jump(Kind.Return, end, value);
  if (value.type !== VOID) return checker.fail(messages.returnHasValue, pos, func.name);
  return sequence([value, jump(Kind.Return, end)], NO_POSITION);
}
