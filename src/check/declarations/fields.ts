// The bases, fields and bit-fields of a struct that is being defined.

import { Modifier } from "../../base/modifier.js";
import { bitsOf, isFloat } from "../../base/scalar.js";
import {
  type Declarator,
  type Expression,
  type Path,
  Syntax,
  type TemplateArgumentSyntax,
  type Variables,
} from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { NO_TRAITS } from "../../tree/declarations.js";
import { valuesOf } from "../../tree/evaluate.js";
import type { Field } from "../../tree/types.js";
import { BOOL, ERROR_TYPE, INT, scalarType, type Type, TypeKind, UINT, UNSIZED } from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { convert } from "../conversions.js";
import { checkConstant } from "../expressions/expressions.js";
import { declare } from "../lookup.js";
import * as messages from "../messages.js";
import { ScopeKind, type SymbolScope } from "../scope.js";
import type { TypeInfo } from "../symbols.js";
import { Meaning } from "../symbols.js";
import { refuseType, requireComplete, requireValueType, resolveTypeName } from "../types.js";
import type { Specifier } from "./variables.js";
import { declaredType, resolveSpecifier, traitsOf } from "./variables.js";

const BANNED = Modifier.GroupShared | Modifier.Extern;

/** The `usedBits` of a struct whose last field takes no more bit-fields. It is more than any scalar has. */
export const NO_ROOM_FOR_BITS = 128;

export function addBase(checker: Checker, info: TypeInfo, path: Path): void {
  const { type } = resolveTypeName(checker, path);
  if (!requireComplete(checker, type, path.pos)) return;
  const base = type.kind === TypeKind.Struct ? checker.typeInfos.get(type) : undefined;
  if (base === undefined) refuseType(checker, type, "a base", path.pos);
  if (base === undefined || base.isInterface) return;
  info.scope.import(base.scope);
  info.scope.hasDependentBase ||= info.scope.templated && namesParameter(info.scope, path);
  info.fields.push({ name: path.name.text, type, pos: path.pos, traits: NO_TRAITS, isBase: true });
}

/** Whether `syntax` names a parameter of a template around `scope`. */
function namesParameter(scope: SymbolScope, syntax: TemplateArgumentSyntax | null): boolean {
  if (syntax?.kind === Syntax.Type) return syntax.base.kind === Syntax.Path && namesParameter(scope, syntax.base);
  if (syntax?.kind === Syntax.Binary) return true;
  if (syntax?.kind !== Syntax.Path) return false;
  for (let outer: SymbolScope | null = scope; outer !== null && syntax.qualifier === null; outer = outer.parent) {
    if (outer.kind === ScopeKind.Template && outer.own(syntax.name, false) !== undefined) return true;
  }
  return [syntax.qualifier, ...(syntax.templateArgs ?? [])].some((part) => namesParameter(scope, part));
}

export function addFields(checker: Checker, owner: Type, info: TypeInfo, syntax: Variables): void {
  const specifier = resolveSpecifier(checker, syntax, BANNED, Subject.Field);
  for (let i = 0; i < syntax.declarators.length; i++) {
    const declarator = syntax.declarators[i];
    const { name, pos, bitWidth } = declarator;
    const declared = declaredType(checker, specifier, declarator, "a field");
    const type = requireValueType(checker, declared, "a field", pos) ? declared : ERROR_TYPE;
    if (type.length === UNSIZED && !type.hasObjects) checker.report(messages.missingArraySize, pos, name.text);
    if (declarator.initializer !== null) checker.report(messages.ignoredInitializer, pos, "field", name.text);
    const width = bitWidth === null ? 0 : checkWidth(checker, bitWidth, type, name.text === "" ? 0 : 1);
    const storage = width === 0 ? type : type === BOOL ? UINT : scalarType(type.scalar);
    const { fields } = info;
    // As in Direct3D, a bit-field shares the field before it if that has the same size and room to spare.
    const size = bitsOf(storage.scalar);
    const shares = width > 0 && info.usedBits + width <= size && bitsOf(fields[fields.length - 1].type.scalar) === size;
    const offset = shares ? info.usedBits : 0;
    info.usedBits = width === 0 ? NO_ROOM_FOR_BITS : offset + width;
    // The members of an unnamed struct are named as if they were its owner's.
    const unnamed = name.text === "" && bitWidth === null ? checker.typeInfos.get(type) : undefined;
    if (unnamed !== undefined) info.scope.import(unnamed.scope);
    if (!shares && (width > 0 || name.text !== "" || unnamed !== undefined))
      fields.push(makeField(checker, specifier, declarator, storage));
    const field = fields.length - 1;
    const bits = width === 0 ? null : { type, offset, width };
    if (bits !== null) {
      const named = name.text === "" ? [] : [{ name: name.text, ...bits }];
      fields[field] = { ...fields[field], bitFields: [...(fields[field].bitFields ?? []), ...named] };
      info.bitFields[field] ??= [];
      if (name.text !== "") info.bitFields[field].push(bits);
    }
    if (name.text !== "") declare(checker, name, { meaning: Meaning.Field, pos, owner, field, bits });
  }
}

export function makeField(
  checker: Checker,
  specifier: Specifier,
  declarator: Declarator,
  type: Type,
  prefix = "",
): Field {
  const { name, pos } = declarator;
  return { name: prefix + name.text, type, pos, traits: traitsOf(checker, specifier, declarator, type), isBase: false };
}

/** 0 after an error. */
function checkWidth(checker: Checker, syntax: Expression, type: Type, least: number): number {
  const given = convert(checker, checkConstant(checker, syntax, "a bit-field's width"), INT);
  if (isInvalid(given) || type === ERROR_TYPE) return 0;
  const width = Number(valuesOf(given)[0]);
  if (type.kind === TypeKind.Scalar && !isFloat(type.scalar) && width >= least && width <= bitsOf(type.scalar))
    return width;
  checker.report(messages.badBitField, syntax.pos, width, type.name);
  return 0;
}
