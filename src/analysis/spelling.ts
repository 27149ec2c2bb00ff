// Spells types and parameters from their syntax, for what has no type until a template is instantiated.
import { Modifier } from "../base/modifier.js";
import { type Expression, type FunctionSyntax, Syntax, type Template, type TypeSyntax } from "../syntax/ast.js";

const SHOWN_MODIFIERS: readonly (readonly [Modifier, string])[] = [
  [Modifier.Static, "static"],
  [Modifier.GroupShared, "groupshared"],
  [Modifier.Const, "const"],
  [Modifier.NoInterpolation, "nointerpolation"],
  [Modifier.GloballyCoherent, "globallycoherent"],
  [Modifier.RowMajor, "row_major"],
];

/** Each word is followed by a space. `in` is left out, as it is the default. */
export function spellModifiers(modifiers: Modifier): string {
  const direction = modifiers & Modifier.Out ? (modifiers & Modifier.In ? "inout " : "out ") : "";
  return direction + SHOWN_MODIFIERS.map(([modifier, word]) => (modifiers & modifier ? `${word} ` : "")).join("");
}

export function spellType({ base, dimensions }: TypeSyntax): string {
  if (base.kind === Syntax.Enum) return base.name?.text ?? "enum";
  const path = base.kind === Syntax.Struct ? base.path : base;
  return (path === null ? "struct" : spellArgument(path)) + spellDimensions(dimensions);
}

function spellArgument(syntax: Expression | TypeSyntax): string {
  if (syntax.kind === Syntax.Type) return spellType(syntax);
  if (syntax.kind === Syntax.Number) return `${syntax.value}`;
  if (syntax.kind !== Syntax.Path) return "...";
  const qualifier = syntax.qualifier === null ? "" : `${spellArgument(syntax.qualifier)}::`;
  const args = syntax.templateArgs === null ? "" : `<${syntax.templateArgs.map(spellArgument).join(", ")}>`;
  return qualifier + syntax.name.text + args;
}

function spellDimensions(dimensions: readonly (Expression | null)[]): string {
  return dimensions.map((size) => `[${size === null ? "" : spellArgument(size)}]`).join("");
}

export function parameterLabels({ parameters }: FunctionSyntax): string[] {
  return parameters.map(({ type, declarator: { name, dimensions, initializer } }) => {
    const fallback = initializer === null ? "" : ` = ${spellArgument(initializer)}`;
    const declared = `${spellModifiers(type.modifiers)}${spellType(type)} ${name.text}`.trimEnd();
    return declared + spellDimensions(dimensions) + fallback;
  });
}

export function spellTemplateHead({ parameters }: Template): string {
  const list = parameters.map(({ type, name }) =>
    `${type === null ? "typename" : spellType(type)} ${name.text}`.trimEnd(),
  );
  return `template <${list.join(", ")}>`;
}
