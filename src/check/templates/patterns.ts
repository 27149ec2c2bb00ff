// Deduces a template's parameters by matching the syntax of a type against an actual type.

import { LIMITS } from "../../base/limits.js";
import { NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import {
  type Expression,
  type ParameterSyntax,
  type Path,
  type TemplateArgumentSyntax as Pattern,
  Syntax,
  type Template,
  type TemplateParameter,
} from "../../syntax/ast.js";
import { Family } from "../../tree/objects.js";
import { INT, isNumeric, scalarType, type Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { isDecltype } from "../decltype.js";
import { findEntity } from "../lookup.js";
import { commonScalar, commonShape } from "../promotions.js";
import type { TemplateArgument, TemplateEntity } from "../symbols.js";
import { templateOf } from "../types.js";
import { asArgument, templateAsArgument } from "./arguments.js";

const countArgument = (value: number, pos: Position): TemplateArgument => asArgument(INT, pos, Modifier.None, value);

export function parameterIndex(parameters: readonly TemplateParameter[], path: Path): number {
  return path.qualifier === null ? parameters.findIndex(({ name }) => name === path.name) : -1;
}

/** Whether a qualifier may depend on the parameters, so that nothing can be deduced from what it qualifies. */
export function isDependent(parameters: readonly TemplateParameter[], qualifier: Path | null): boolean {
  for (let outer = qualifier; outer !== null; outer = outer.qualifier) {
    if (outer.templateArgs !== null || parameterIndex(parameters, outer) >= 0) return true;
  }
  return false;
}

/** It only proposes arguments. Whoever uses it substitutes them, and sees whether they fit. */
export interface Deduction {
  /** Patterns are looked up in its current scope. */
  readonly checker: Checker;
  readonly parameters: readonly TemplateParameter[];
  readonly args: (TemplateArgument | undefined)[];
  /** How many of the arguments are explicit. */
  readonly given: number;
  /** How many aliases it looks through. */
  readonly depth: number;
  /** Whether C++ would fail here: one parameter got two types, or a number in a pattern is not the actual one. */
  isInexact: boolean;
}

export function startDeduction(
  checker: Checker,
  { parameters }: Template,
  given: readonly TemplateArgument[] = NONE,
  depth = 0,
): Deduction {
  return { checker, parameters, args: [...given], given: given.length, depth, isInexact: false };
}

export function matchParameter(deduction: Deduction, { type: pattern, declarator }: ParameterSyntax, type: Type): void {
  const element = matchDimensions(deduction, declarator.dimensions, asArgument(type, declarator.pos));
  if (element !== undefined) match(deduction, pattern, element);
}

/** As for a literal, the type counts only for a parameter that nothing else has decided. */
export function matchWeakly(deduction: Deduction, parameter: ParameterSyntax, type: Type): void {
  const decided = [...deduction.args];
  const { isInexact } = deduction;
  matchParameter(deduction, parameter, type);
  deduction.isInexact = isInexact;
  for (let i = 0; i < decided.length; i++) deduction.args[i] = decided[i] ?? deduction.args[i];
}

export function match(deduction: Deduction, pattern: Pattern, actual: TemplateArgument): void {
  if (pattern.kind === Syntax.Type) {
    const element = matchDimensions(deduction, pattern.dimensions, {
      ...actual,
      modifiers: actual.modifiers & ~pattern.modifiers,
    });
    if (element !== undefined && pattern.base.kind === Syntax.Path) match(deduction, pattern.base, element);
  } else if (pattern.kind === Syntax.Path) {
    if (pattern.templateArgs === null) propose(deduction, parameterIndex(deduction.parameters, pattern), actual);
    else if (actual.value === undefined)
      matchAll(deduction, pattern.templateArgs, argumentsOf(deduction, pattern, actual));
  } else if (pattern.kind === Syntax.Number && Number(pattern.value) !== Number(actual.value)) {
    deduction.isInexact = true;
  }
}

export function matchAll(
  deduction: Deduction,
  patterns: readonly Pattern[],
  actuals: readonly (TemplateArgument | undefined)[],
): void {
  for (let i = 0; i < patterns.length; i++) {
    const actual = actuals[i];
    if (actual !== undefined) match(deduction, patterns[i], actual);
  }
}

/** Two numeric types for one parameter give their common type, as two operands would. */
function propose(deduction: Deduction, index: number, actual: TemplateArgument): void {
  if (index < deduction.given) return;
  const { checker, args } = deduction;
  const earlier = args[index] ?? actual;
  if (earlier.value === undefined ? earlier.type !== actual.type : Number(earlier.value) !== Number(actual.value)) {
    deduction.isInexact = true;
  }
  const hasCommonType =
    earlier.type !== actual.type && earlier.value === undefined && isNumeric(earlier.type) && isNumeric(actual.type);
  const common = hasCommonType
    ? commonShape(earlier.type, actual.type, commonScalar(checker, earlier.type.scalar, actual.type.scalar))
    : undefined;
  args[index] = common ? { ...earlier, type: common } : earlier;
}

function matchDimensions(
  deduction: Deduction,
  dimensions: readonly (Expression | null)[],
  actual: TemplateArgument,
): TemplateArgument | undefined {
  let type = actual.type;
  for (const dimension of dimensions) {
    if (type.kind !== TypeKind.Array || type.isLongVector) return undefined;
    if (dimension !== null) match(deduction, dimension, countArgument(type.length, actual.pos));
    type = type.element;
  }
  return { ...actual, type };
}

/** The arguments with which the template that `pattern` names would give `actual`. */
function argumentsOf(
  deduction: Deduction,
  pattern: Path,
  actual: TemplateArgument,
): readonly (TemplateArgument | undefined)[] {
  const { checker } = deduction;
  const { type, pos } = actual;
  const index = parameterIndex(deduction.parameters, pattern);
  if (index >= 0) {
    const origin = checker.typeInfos.get(type)?.origin;
    if (origin) propose(deduction, index, templateAsArgument(origin.template, pos));
    return origin?.args ?? [];
  }
  if (isDependent(deduction.parameters, pattern.qualifier)) return [];
  const entity = checker.attempt(() => findEntity(checker, pattern, true));
  const template = entity && templateOf(checker, entity);
  if (template) return argumentsFor(deduction, template, actual);
  const element = asArgument(scalarType(type.scalar), pos);
  const columns = countArgument(type.columns, pos);
  const name = pattern.name.text;
  if (name === "vector" && type.isLongVector) return [asArgument(type.element, pos), countArgument(type.length, pos)];
  if (name === "vector") return type.kind === TypeKind.Vector ? [element, columns] : [];
  if (name === "matrix") return type.kind === TypeKind.Matrix ? [element, countArgument(type.rows, pos), columns] : [];
  if (type.object === null || entity || isDecltype(pattern)) return [];
  if (type.object.spirv)
    return type.object.spirv.args.map((arg) => asArgument(arg.type, pos, Modifier.None, arg.value));
  const count = countArgument(type.object.count, pos);
  return type.object.family === Family.RayQuery
    ? [count]
    : [asArgument(type.object.element, pos, type.object.modifiers), count];
}

function argumentsFor(
  deduction: Deduction,
  entity: TemplateEntity,
  actual: TemplateArgument,
): readonly (TemplateArgument | undefined)[] {
  const { checker } = deduction;
  const { declaration } = entity.template;
  if (declaration.kind === Syntax.Typedef) {
    const inner = startDeduction(checker, entity.template, NONE, deduction.depth + 1);
    checker.enforce(LIMITS.templateDepth, inner.depth, actual.pos);
    checker.within(entity.scope, () => match(inner, declaration.type, actual));
    deduction.isInexact ||= inner.isInexact;
    return inner.args;
  }
  return argumentsOfBase(checker, entity, actual.type) ?? [];
}

/** The arguments of the instance of `template` that `type` is, or derives from. */
function argumentsOfBase(
  checker: Checker,
  template: TemplateEntity,
  type: Type,
): readonly TemplateArgument[] | undefined {
  const origin = checker.typeInfos.get(type)?.origin;
  if (origin?.template === template) return origin.args;
  for (const field of type.fields) {
    const args = field.isBase ? argumentsOfBase(checker, template, field.type) : undefined;
    if (args !== undefined) return args;
  }
  return undefined;
}
