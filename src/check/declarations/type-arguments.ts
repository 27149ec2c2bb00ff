// A resource's template arguments as the source spells them, for the decoration that tells reflection tools its type.
import { Modifier } from "../../base/modifier.js";
import { type Path, Syntax, type TemplateArgumentSyntax, type TypeSyntax } from "../../syntax/ast.js";
import type { Type } from "../../tree/types.js";

const MODIFIER_WORDS: readonly (readonly [Modifier, string])[] = [
  [Modifier.RowMajor, "row_major"],
  [Modifier.ColumnMajor, "column_major"],
  [Modifier.Unorm, "unorm"],
  [Modifier.Snorm, "snorm"],
];

/** Empty if there are none. Undefined if an alias names the resource, or an argument is more than a name or number. */
export function spellTypeArguments({ base }: TypeSyntax, resource: Type): string | undefined {
  return base.kind === Syntax.Path && base.name.text === resource.object?.name ? spellArguments(base) : undefined;
}

function spellArguments({ templateArgs }: Path): string | undefined {
  if (!templateArgs) return "";
  const args = templateArgs.map(spell);
  return args.includes(undefined) ? undefined : `<${args.join(",")}>`.replace(/>>$/, "> >");
}

function spell(arg: TemplateArgumentSyntax | TypeSyntax["base"]): string | undefined {
  if (arg.kind === Syntax.Number) return String(arg.value);
  const isPath = arg.kind === Syntax.Path;
  if (!isPath && (arg.kind !== Syntax.Type || arg.dimensions.length > 0)) return undefined;
  const parts = isPath
    ? [arg.qualifier ? spell(arg.qualifier)?.concat("::") : "", arg.name.text, spellArguments(arg)]
    : [...MODIFIER_WORDS.map(([modifier, word]) => (arg.modifiers & modifier ? `${word} ` : "")), spell(arg.base)];
  return parts.includes(undefined) ? undefined : parts.join("");
}
