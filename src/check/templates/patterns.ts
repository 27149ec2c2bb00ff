// Deduces a template's parameters by matching the syntax of a type against an actual type.

import { LIMITS } from "../../base/limits.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import {
  type Expression,
  type Parameter,
  type Path,
  type TemplateArgument as Pattern,
  Syntax,
  type TemplateParameter,
} from "../../syntax/ast.js";
import { Family } from "../../tree/objects.js";
import { INT, isNumeric, scalarType, type Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { findEntity } from "../lookup.js";
import { commonType } from "../promotions.js";
import type { FunctionTemplate, TemplateArgument, TemplateEntity } from "../symbols.js";
import { templateOf } from "../types.js";
import { asArgument } from "./arguments.js";

const countArgument = (value: number, pos: Position): TemplateArgument => asArgument(INT, pos, Modifier.None, value);

function parameterIndex(parameters: readonly TemplateParameter[], path: Path): number {
  return path.qualifier === null ? parameters.findIndex(({ name }) => name === path.name) : -1;
}

/** It only proposes arguments. Whoever uses it substitutes them, and sees whether they fit. */
export class Deduction {
  readonly args: (TemplateArgument | undefined)[];
  /** How many aliases this deduction looks through. */
  private depth = 0;

  /** `given` are the explicit arguments. Patterns are looked up in the checker's current scope. */
  constructor(
    private readonly checker: Checker,
    private readonly parameters: readonly TemplateParameter[],
    private readonly given: readonly TemplateArgument[],
  ) {
    this.args = [...given];
  }

  matchParameter({ type: pattern, declarator }: Parameter, type: Type): void {
    const element = this.peel(declarator.dimensions, asArgument(type, declarator.pos));
    if (element !== undefined) this.match(pattern, element);
  }

  /** As for a literal, the type counts only for a parameter that nothing else has decided. */
  matchWeakly(parameter: Parameter, type: Type): void {
    const decided = [...this.args];
    this.matchParameter(parameter, type);
    for (let i = 0; i < decided.length; i++) this.args[i] = decided[i] ?? this.args[i];
  }

  match(pattern: Pattern, actual: TemplateArgument): void {
    if (pattern.kind === Syntax.Type) {
      const element = this.peel(pattern.dimensions, { ...actual, modifiers: actual.modifiers & ~pattern.modifiers });
      if (element !== undefined && pattern.base.kind === Syntax.Path) this.match(pattern.base, element);
    } else if (pattern.kind === Syntax.Path) {
      if (pattern.templateArgs === null) this.bind(parameterIndex(this.parameters, pattern), actual);
      else if (actual.value === undefined) this.matchAll(pattern.templateArgs, this.argumentsOf(pattern, actual));
    }
  }

  matchAll(patterns: readonly Pattern[], actuals: readonly (TemplateArgument | undefined)[]): void {
    for (let i = 0; i < patterns.length; i++) {
      const actual = actuals[i];
      if (actual !== undefined) this.match(patterns[i], actual);
    }
  }

  /** Two numeric types for one parameter meet as two operands would. */
  private bind(index: number, actual: TemplateArgument): void {
    if (index < this.given.length) return;
    const earlier = this.args[index];
    if (earlier === undefined) {
      this.args[index] = actual;
    } else if (
      earlier.type !== actual.type &&
      earlier.value === undefined &&
      isNumeric(earlier.type) &&
      isNumeric(actual.type)
    ) {
      this.args[index] = { ...earlier, type: commonType(this.checker, earlier.type, actual.type) ?? earlier.type };
    }
  }

  private peel(dimensions: readonly (Expression | null)[], actual: TemplateArgument): TemplateArgument | undefined {
    let type = actual.type;
    for (const dimension of dimensions) {
      if (type.kind !== TypeKind.Array) return undefined;
      if (dimension !== null) this.match(dimension, countArgument(type.length, actual.pos));
      type = type.element;
    }
    return { ...actual, type };
  }

  /** The arguments with which the template that `pattern` names would give `actual`. */
  private argumentsOf(pattern: Path, actual: TemplateArgument): readonly (TemplateArgument | undefined)[] {
    const { checker } = this;
    const { type, pos } = actual;
    const entity = checker.attempt(() => findEntity(checker, pattern, true));
    const template = entity && templateOf(checker, entity);
    if (template) return this.argumentsFor(template, actual);
    const element = asArgument(scalarType(type.scalar), pos);
    const columns = countArgument(type.columns, pos);
    if (type.kind === TypeKind.Vector) return [element, columns];
    if (type.kind === TypeKind.Matrix) return [element, countArgument(type.rows, pos), columns];
    if (type.object === null) return [];
    const count = countArgument(type.object.count, pos);
    return type.object.family === Family.RayQuery
      ? [count]
      : [asArgument(type.object.element, pos, type.object.modifiers), count];
  }

  private argumentsFor(entity: TemplateEntity, actual: TemplateArgument): readonly (TemplateArgument | undefined)[] {
    const { checker } = this;
    const { declaration, parameters } = entity.template;
    if (declaration.kind === Syntax.Typedef) {
      const inner = new Deduction(checker, parameters, []);
      checker.enforce(LIMITS.templateDepth, this.depth + 1, actual.pos);
      inner.depth = this.depth + 1;
      checker.within(entity.scope, () => inner.match(declaration.type, actual));
      return inner.args;
    }
    for (let type: Type | undefined = actual.type; type !== undefined; ) {
      const origin = checker.typeInfos.get(type)?.origin;
      if (origin?.template === entity) return origin.args;
      type = type.fields[0]?.isBase ? type.fields[0].type : undefined;
    }
    return [];
  }
}

/** A pattern's text with its parameters numbered, so that two declarations of one template spell theirs alike. */
export function spellPattern(pattern: Pattern | null, parameters: readonly TemplateParameter[]): string {
  const spellAll = (list: readonly (Pattern | null)[]): string =>
    list.map((each) => spellPattern(each, parameters)).join(" ");
  if (pattern?.kind === Syntax.Number) return `${pattern.value}`;
  if (pattern?.kind === Syntax.Type) {
    const base = pattern.base.kind === Syntax.Path ? spellPattern(pattern.base, parameters) : "?";
    return pattern.dimensions.length === 0 ? base : `${base} [] ${spellAll(pattern.dimensions)}`;
  }
  if (pattern?.kind !== Syntax.Path) return "?";
  const index = parameterIndex(parameters, pattern);
  const name = index < 0 ? pattern.name.text : `#${index}`;
  return pattern.templateArgs === null ? name : `${name} ${spellAll(pattern.templateArgs)}`;
}

export function spellSignature({ template, syntax }: FunctionTemplate): string {
  const spell = (pattern: Pattern | null): string => spellPattern(pattern, template.parameters);
  const parts = syntax.parameters.flatMap(({ type, declarator }) => [
    spell(type),
    ...declarator.dimensions.map((each) => `[] ${spell(each)}`),
  ]);
  return parts.join(" ");
}

/** How much of a spelt pattern is fixed: its words, less the parameters that it leaves free. More is more special. */
export function fixedWords(spelling: string): number {
  const words = spelling.split(" ");
  return words.length - new Set(words.filter((word) => word.startsWith("#"))).size;
}
