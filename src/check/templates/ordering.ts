// C++'s partial ordering: of two templates that both match, the more specialized one is chosen.
// Both are known to match the same arguments, so only the outlines of their patterns are compared, never their names.

import { LIMITS } from "../../base/limits.js";
import { NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { type Path, type TemplateArgumentSyntax as Pattern, Syntax, type Template } from "../../syntax/ast.js";
import type { Checker } from "../checker.js";
import { isDecltype } from "../decltype.js";
import { findEntity } from "../lookup.js";
import type { SymbolScope } from "../scope.js";
import { type FunctionTemplate, Meaning } from "../symbols.js";
import { isDependent, parameterIndex } from "./patterns.js";

interface Outline {
  /** `fixed` is a known type or value, and `computed` one from which nothing can be deduced. */
  readonly form: "parameter" | "fixed" | "computed" | "const" | "array" | "instance";
  /** Which parameter, or -1. */
  readonly index: number;
  readonly parts: readonly Outline[];
}

const outline = (form: Outline["form"], parts: readonly Outline[] = NONE, index = -1): Outline => ({
  form,
  index,
  parts,
});

const FIXED = outline("fixed");
const COMPUTED = outline("computed");

/** Where patterns are written, and what the parameters of their template stand for. */
interface Context {
  readonly checker: Checker;
  readonly scope: SymbolScope;
  readonly template: Template;
  readonly args: readonly Outline[];
  /** How many aliases lead here. */
  readonly depth: number;
}

function contextOf(checker: Checker, scope: SymbolScope, template: Template): Context {
  return { checker, scope, template, args: template.parameters.map((_, i) => outline("parameter", NONE, i)), depth: 0 };
}

function outlineOf(context: Context, pattern: Pattern | null): Outline {
  if (pattern === null || pattern.kind === Syntax.Number) return FIXED;
  if (pattern.kind === Syntax.Path) return outlineOfPath(context, pattern);
  if (pattern.kind !== Syntax.Type) return COMPUTED;
  const base = pattern.base.kind === Syntax.Path ? outlineOfPath(context, pattern.base) : FIXED;
  return withDimensions(
    context,
    pattern.modifiers & Modifier.Const ? outline("const", [base]) : base,
    pattern.dimensions,
  );
}

function withDimensions(context: Context, element: Outline, dimensions: readonly (Pattern | null)[]): Outline {
  return dimensions.reduceRight((inner, length) => outline("array", [inner, outlineOf(context, length)]), element);
}

function outlineOfPath(context: Context, path: Path): Outline {
  const { checker, scope, template } = context;
  if (isDependent(template.parameters, path.qualifier)) return COMPUTED;
  const index = parameterIndex(template.parameters, path);
  if (path.templateArgs === null) return context.args[index] ?? FIXED;
  if (isDecltype(path)) return COMPUTED;
  const args = path.templateArgs.map((arg) => outlineOf(context, arg));
  const entity =
    index >= 0 ? undefined : checker.within(scope, () => checker.attempt(() => findEntity(checker, path, false)));
  if (entity?.meaning === Meaning.VariableTemplate) return COMPUTED;
  if (entity?.meaning !== Meaning.TypeTemplate || entity.template.declaration.kind !== Syntax.Typedef) {
    return outline("instance", args);
  }
  const inner = { checker, scope: entity.scope, template: entity.template, args, depth: context.depth + 1 };
  checker.enforce(LIMITS.templateDepth, inner.depth, path.pos);
  return outlineOf(inner, entity.template.declaration.type);
}

const hasParameter = ({ form, parts }: Outline): boolean => form === "parameter" || parts.some(hasParameter);

function isSame(a: Outline, b: Outline): boolean {
  if (!hasParameter(a) || !hasParameter(b)) return hasParameter(a) === hasParameter(b);
  return a.form === b.form && a.index === b.index && a.parts.every((part, i) => isSame(part, b.parts[i] ?? FIXED));
}

/** Whether `general` matches all that `special` does. `bound` has what its parameters have stood for so far. */
function covers(general: Outline, special: Outline, bound: Outline[]): boolean {
  if (general.form === "parameter") {
    bound[general.index] ??= special;
    return isSame(bound[general.index], special);
  }
  if (general.form === "computed") return special.form !== "parameter";
  if (!hasParameter(general)) return !hasParameter(special);
  if (special.form !== general.form) return !hasParameter(special);
  return general.parts.every((part, i) => covers(part, special.parts[i] ?? FIXED, bound));
}

/** Positive if `a` is the more specialized, negative if `b` is, and else 0. */
function compare(a: readonly Outline[], b: readonly Outline[]): number {
  const coversAll = (general: readonly Outline[], special: readonly Outline[]): number => {
    const bound: Outline[] = [];
    return Number(general.every((each, i) => covers(each, special[i] ?? FIXED, bound)));
  };
  return coversAll(b, a) - coversAll(a, b);
}

/** A partial specialization. */
export interface Specialization {
  readonly template: Template;
  readonly patterns: readonly Pattern[];
}

/** Positive if `a` is the more specialized, negative if `b` is, and else 0. */
export function compareSpecializations(
  checker: Checker,
  scope: SymbolScope,
  a: Specialization,
  b: Specialization,
): number {
  const [first, second] = [a, b].map(({ template, patterns }) =>
    patterns.map((pattern) => outlineOf(contextOf(checker, scope, template), pattern)),
  );
  return compare(first, second);
}

/** Likewise, for a call with `count` arguments. A parameter's own `const` does not count. */
export function compareFunctionTemplates(
  checker: Checker,
  a: FunctionTemplate,
  b: FunctionTemplate,
  count: number,
): number {
  const [first, second] = [a, b].map(({ scope, template, syntax }) => {
    const context = contextOf(checker, scope, template);
    return syntax.parameters.slice(0, count).map(({ type, declarator }) => {
      const element = outlineOf(context, { ...type, modifiers: Modifier.None });
      return withDimensions(context, element, declarator.dimensions);
    });
  });
  return compare(first, second);
}
