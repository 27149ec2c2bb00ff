// Local variables, static or not.

import { blankList, NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION } from "../../base/position.js";
import type { Declarator, Variables } from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { isValueType } from "../../tree/categories.js";
import { Storage, Variable } from "../../tree/declarations.js";
import {
  assign,
  EMPTY,
  Kind,
  makeNode,
  movedTo,
  type Node,
  reference,
  scalarConstant,
  sequence,
} from "../../tree/nodes.js";
import { BOOL, ERROR_TYPE, innermost, type Type, UNSIZED, VOID } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { requiring } from "../inline/directives.js";
import { declare } from "../lookup.js";
import { sequenceOf } from "../statements/statements.js";
import { Meaning, variableEntity } from "../symbols.js";
import { AUTO } from "../types.js";
import { declaredType, initialValue, makeVariable, resolveSpecifier, type Specifier } from "./variables.js";

const BANNED = Modifier.In | Modifier.Out | Modifier.GroupShared | Modifier.Extern;

/** Declares the variables, and gives the statement that initialises them. */
export function declareLocals(checker: Checker, syntax: Variables): Node {
  const specifier = resolveSpecifier(checker, syntax, BANNED, Subject.Local);
  const steps = blankList<Node>(syntax.declarators.length);
  for (let i = 0; i < steps.length; i++) steps[i] = declareLocal(checker, specifier, syntax.declarators[i]);
  const statement = sequenceOf(steps, true);
  // What a local needs is asked for here, since one that is never used is never generated.
  if (specifier.attributes.length === 0 && checker.types.attributes.size === 0) return statement;
  const ofType = checker.types.attributes.get(innermost(specifier.type)) ?? NONE;
  return statement === EMPTY ? requiring([...specifier.attributes, ...ofType], statement) : statement;
}

/** The value of a condition that declares a variable. */
export function checkDeclaredCondition(checker: Checker, syntax: Variables): Node {
  const step = declareLocals(checker, syntax).operands[0];
  if (step?.kind === Kind.Assign) return step;
  const { name, pos } = syntax.declarators[0];
  const entity = checker.scope.own(name, false);
  const value = entity?.meaning === Meaning.Variable ? entity.variable.value : null;
  return value?.kind === Kind.Constant ? movedTo(value, pos) : INVALID;
}

function declareLocal(checker: Checker, specifier: Specifier, declarator: Declarator): Node {
  const { modifiers } = specifier;
  const storage = modifiers & Modifier.Static ? Storage.Static : Storage.Local;
  const type = declaredType(checker, specifier, declarator, "a variable");
  const early = dependsOnValue(type, modifiers)
    ? null
    : makeVariable(checker, specifier, declarator, type, storage, null);
  const outer = checker.initializing;
  checker.initializing = early;
  const value = initialValue(checker, type, modifiers, declarator);
  checker.initializing = outer;
  const variable = early ?? makeVariable(checker, specifier, declarator, type, storage, value);
  // With an unknown type it may be no declaration at all, as in `retrun x;`.
  const isDoubtful = type === ERROR_TYPE && checker.scope.own(declarator.name, false) !== undefined;
  if (!isDoubtful) declare(checker, declarator.name, variableEntity(variable));
  if (variable.storage === Storage.Static) declareStatic(checker, variable);
  if (value === null || isInvalid(value) || variable.storage === Storage.Constant) return EMPTY;
  const assignment = assign(reference(variable, declarator.pos), value, declarator.pos);
  return storage === Storage.Local ? assignment : initializeOnce(checker, variable, assignment);
}

function dependsOnValue(type: Type, modifiers: Modifier): boolean {
  return (modifiers & Modifier.Const) !== 0 || type === AUTO || type.length === UNSIZED || !isValueType(type);
}

function declareStatic(checker: Checker, variable: Variable): void {
  variable.isLocalStatic = true;
  checker.declarations.push(variable);
}

/** A constant is assigned before the entry point runs. Any other value is, the first time that control passes here. */
function initializeOnce(checker: Checker, variable: Variable, assignment: Node): Node {
  const { name, pos } = variable;
  if (assignment.operands[1].kind === Kind.Constant) {
    checker.declarations.push(sequence([assignment], pos));
    return EMPTY;
  }
  const flag = new Variable(`${name}@pending`, BOOL, Storage.Static, pos);
  const setFlag = (value: number): Node => assign(reference(flag, pos), scalarConstant(BOOL, value, pos), pos);
  declareStatic(checker, flag);
  checker.declarations.push(sequence([setFlag(1)], pos));
  const firstTime = sequence([assignment, setFlag(0)], NO_POSITION);
  return makeNode(Kind.If, VOID, pos, [reference(flag, pos), firstTime, EMPTY], NONE);
}
