// Spells the syntax of a template with its parameters numbered, so that two declarations of one template read alike.

import { type Path, type TemplateArgumentSyntax as Pattern, Syntax, type Template } from "../../syntax/ast.js";
import type { FunctionTemplate } from "../symbols.js";
import { parameterIndex } from "./patterns.js";

export function spellPattern(pattern: Pattern | null, template: Template): string {
  if (pattern === null) return "";
  switch (pattern.kind) {
    case Syntax.Number:
      return `${pattern.value}`;
    case Syntax.Type: {
      const base = pattern.base.kind === Syntax.Path ? spellPath(pattern.base, template) : "?";
      return base + spellDimensions(pattern.dimensions, template);
    }
    case Syntax.Path:
      return spellPath(pattern, template);
    case Syntax.Binary: {
      // A chain of operators may be too long for recursion.
      let text = "";
      let link: Pattern = pattern;
      for (; link.kind === Syntax.Binary; link = link.left) text += `${link.op}(${spellPattern(link.right, template)})`;
      return text + spellPattern(link, template);
    }
    case Syntax.Unary:
    case Syntax.SizeOf:
    case Syntax.Index:
    case Syntax.Member:
    case Syntax.Cast:
      return `${pattern.kind}.${pattern.op}(${spellList([pattern.left, pattern.right], template)})`;
    case Syntax.Call:
    case Syntax.Conditional:
    case Syntax.Comma:
      return `${pattern.kind}(${spellList([pattern.head, ...pattern.items], template)})`;
    default:
      return "?";
  }
}

/** A namespace is left out, since one declaration may name it and another not. */
function spellPath(path: Path, template: Template): string {
  const index = parameterIndex(template.parameters, path);
  const qualifier = path.qualifier === null ? "" : spellPath(path.qualifier, template);
  const name = (/[#<]/.test(qualifier) ? `${qualifier}::` : "") + (index < 0 ? path.name.text : `#${index}`);
  return path.templateArgs === null ? name : `${name}<${spellList(path.templateArgs, template)}>`;
}

const spellList = (patterns: readonly (Pattern | null)[], template: Template): string =>
  patterns.map((pattern) => spellPattern(pattern, template)).join();

const spellDimensions = (dimensions: readonly (Pattern | null)[], template: Template): string =>
  dimensions.map((each) => `[${spellPattern(each, template)}]`).join("");

export function spellParameters({ template, syntax }: FunctionTemplate): string {
  const types = syntax.parameters.map(
    ({ type, declarator }) => spellPattern(type, template) + spellDimensions(declarator.dimensions, template),
  );
  return `${template.parameters.length}(${types})`;
}

/** The places besides its parameters where a function template may have a condition such as `enable_if`. */
export function spellConditions({ template, syntax }: FunctionTemplate): string {
  const types = [syntax.result, ...template.parameters.map(({ type }) => type)];
  return types.map((type) => spellPattern(type, template).replace(/^[^<]*$/, "")).join();
}
