// Spells out what a name stands for.
import { Modifier } from "../base/modifier.js";
import type { Position } from "../base/position.js";
import { isFloat, Scalar, type Value } from "../base/scalar.js";
import { builtinConstant } from "../check/intrinsics/constants.js";
import { type Entity, Meaning, type VariableEntity } from "../check/symbols.js";
import type { Macro } from "../preprocess/macro.js";
import { Syntax } from "../syntax/ast.js";
import { Storage, type Traits } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { ERROR_TYPE, type Field, innermost, isNumeric, scalarOrVector, type Type, TypeKind } from "../tree/types.js";
import type { SymbolKind } from "./results.js";
import { signaturesOf } from "./signatures.js";
import { spellModifiers, spellTemplateHead } from "./spelling.js";
import type { NamedThing } from "./symbols.js";
import type { AnalyzedUnit } from "./unit.js";

const MAX_SHOWN_VALUES = 16;
const MAX_SHOWN_OVERLOADS = 8;
const LONGEST_MACRO = 600;

export function kindOfThing(unit: AnalyzedUnit, thing: NamedThing, name: string): SymbolKind {
  switch (thing.is) {
    case "entity":
      return kindOfEntity(unit, thing.entity, name);
    case "overload":
      return thing.overload.owner === null ? "function" : "method";
    case "intrinsic":
      return "function";
    case "builtin member":
      return signaturesOf(thing, name).length > 0 ? "method" : "field";
    case "builtin":
      return builtinConstant(thing.name, 0) ? "constant" : "type";
    default:
      return thing.is;
  }
}

function kindOfEntity({ checked }: AnalyzedUnit, entity: Entity, name: string): SymbolKind {
  switch (entity.meaning) {
    case Meaning.Variable: {
      const { storage, type } = entity.variable;
      if (storage === Storage.Parameter) return "parameter";
      if (storage !== Storage.Constant && storage !== Storage.SpecConstant) return "variable";
      const enumerators = type.kind === TypeKind.Scalar ? checked.checker?.typeInfos.get(type)?.scope : undefined;
      return enumerators?.names().some(({ text }) => text === name) ? "enumerator" : "constant";
    }
    case Meaning.Type:
      if (entity.type === ERROR_TYPE) return "typeParameter";
      if (!isOwnName(entity.type, name)) return "type";
      return entity.type.kind === TypeKind.Struct ? "struct" : "enum";
    case Meaning.Functions:
      return (entity.overloads[0] ?? entity.templates[0])?.owner ? "method" : "function";
    case Meaning.TypeTemplate:
      return entity.template.declaration.kind === Syntax.Struct ? "struct" : "type";
    case Meaning.VariableTemplate:
      return "variable";
    case Meaning.Field:
      return "field";
    default:
      return "namespace";
  }
}

/** False for an alias. */
const isOwnName = (type: Type, name: string): boolean => type.name.split("<")[0].split("::").at(-1) === name;

/** The field of a struct or buffer that the name stands for, if it stands for one. */
export function namedField(thing: NamedThing): Field | undefined {
  if (thing.is !== "entity") return thing.is === "field" ? thing.field : undefined;
  const { entity } = thing;
  if (entity.meaning === Meaning.Field) return entity.owner.fields[entity.field];
  return entity.meaning === Meaning.Variable ? innermost(entity.variable.type).fields[entity.field] : undefined;
}

/** In HLSL. */
export function declarationOf(unit: AnalyzedUnit, thing: NamedThing, name: string): string {
  const signatures = thing.is === "macro" ? [] : signaturesOf(thing, name).map(({ label }) => label);
  if (signatures.length > 0) return signatures.slice(0, MAX_SHOWN_OVERLOADS).join("\n");
  switch (thing.is) {
    case "entity":
      return declarationOfEntity(thing.entity, name);
    case "field":
      return declared(thing.field.type, name, thing.field.traits);
    case "macro":
      return macroText(unit, thing.macro);
    case "builtin member": {
      const lanes = name.startsWith("_") ? name.split("_").length - 1 : name.length;
      return isNumeric(thing.owner) && lanes <= 4 ? `${scalarOrVector(thing.owner.scalar, lanes).name} ${name}` : name;
    }
    case "builtin": {
      const constant = builtinConstant(thing.name, 0);
      return constant ? `const ${constant.type.name} ${thing.name} = ${spellValue(constant)}` : thing.name;
    }
    default:
      return name;
  }
}

function declarationOfEntity(entity: Entity, name: string): string {
  switch (entity.meaning) {
    case Meaning.Variable:
      return declarationOfVariable(entity, name);
    case Meaning.Field: {
      const { owner, bits } = entity;
      const field = owner.fields[entity.field];
      const qualified = owner.name === "" ? name : `${owner.name}::${name}`;
      if (bits !== null) return `${bits.type.name} ${qualified} : ${bits.width}`;
      return field ? declared(field.type, qualified, field.traits) : qualified;
    }
    case Meaning.Type: {
      const { type } = entity;
      if (type === ERROR_TYPE) return `typename ${name}`;
      if (!isOwnName(type, name)) return `typedef ${declared(type, name)}`;
      return `${type.kind === TypeKind.Struct ? "struct" : "enum"} ${type.name}`;
    }
    case Meaning.TypeTemplate:
    case Meaning.VariableTemplate: {
      const { kind } = entity.template.declaration;
      const keyword = kind === Syntax.Struct ? "struct " : kind === Syntax.Typedef ? "using " : "";
      return `${spellTemplateHead(entity.template)} ${keyword}${entity.scope.prefix}${name}`;
    }
    case Meaning.Namespace:
      return `namespace ${entity.scope.prefix.slice(0, -2)}`;
    default:
      return name;
  }
}

function declarationOfVariable({ variable, field }: VariableEntity, name: string): string {
  const member = innermost(variable.type).fields[field];
  if (member) return declared(member.type, name, member.traits);
  const value = variable.value && spellValue(variable.value);
  return declared(variable.type, variable.name || name, variable.traits) + (value ? ` = ${value}` : "");
}

function declared(type: Type, name: string, traits?: Traits): string {
  const element = innermost(type).name;
  const register = traits?.register;
  const slot = register && [
    register.letter && register.letter + register.index,
    register.space && `space${register.space}`,
  ];
  return [
    spellModifiers(traits?.modifiers ?? Modifier.None),
    // The type depends on a template's parameter, or has an error.
    type === ERROR_TYPE ? name : `${element} ${name}${type.name.slice(element.length)}`,
    traits?.semantic ? ` : ${traits.semantic.text}` : "",
    slot ? ` : register(${slot.filter(Boolean).join(", ")})` : "",
  ].join("");
}

/** Undefined unless it is a constant. */
export function spellValue(node: Node): string | undefined {
  if (node.kind !== Kind.Constant) return undefined;
  const { scalar, kind } = innermost(node.type);
  const values = node.data
    .slice(0, MAX_SHOWN_VALUES)
    .map((value) => spellScalar(value, kind === TypeKind.Struct ? Scalar.Float : scalar));
  if (node.type.kind === TypeKind.Scalar) return values[0];
  return `{ ${values.join(", ")}${node.data.length > MAX_SHOWN_VALUES ? ", ..." : ""} }`;
}

function spellScalar(value: Value, scalar: Scalar): string {
  if (scalar === Scalar.Bool) return value ? "true" : "false";
  if (!isFloat(scalar) || typeof value !== "number" || Number.isInteger(value)) return `${value}`;
  // The fewest digits that give the same 32-bit float, so that 0.1 is not shown as 0.10000000149011612.
  for (let digits = 1; digits < 10 && scalar !== Scalar.Double; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return `${rounded}`;
  }
  return `${value}`;
}

function macroText(unit: AnalyzedUnit, { name, pos }: Macro): string {
  const place = unit.session.sources.spelling(pos);
  const text = place?.source.text.slice(place.offset, place.offset + LONGEST_MACRO) ?? name.text;
  return `#define ${/^(?:\\\r?\n|.)*/.exec(text)?.[0].trimEnd()}`;
}

/** The comment at the end of a declaration's line, or else the comment lines right above it. */
export function commentAt(unit: AnalyzedUnit, pos: Position): string | undefined {
  const { sources } = unit.session;
  const place = sources.spelling(sources.expansionSite(pos));
  if (place === undefined) return undefined;
  const { source, offset } = place;
  let line = Math.max(source.lineAt(offset), 1);
  const trailing = /\/\/[/!<]*(.*)$/.exec(source.lineText(line))?.[1].trim();
  if (trailing) return trailing;
  const above = (): string => (line > 1 ? source.lineText(line - 1).trim() : "");
  while (/^(?:\[.*\]|template\s*<.*>)$/.test(above())) line--;
  const lines: string[] = [];
  for (; /^(?:\/\/|\/\*|\*(?:\s|\/|$))/.test(above()); line--) {
    lines.unshift(
      above()
        .replace(/\*+\/$/, "")
        .replace(/^(?:\/\/[/!]*|\/\*+|\*)/, "")
        .trim(),
    );
  }
  // A rule of dashes or stars says nothing.
  return lines.filter((text) => /[\p{L}\p{N}]/u.test(text)).join("\n") || undefined;
}
