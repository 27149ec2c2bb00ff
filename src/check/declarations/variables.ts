// What locals, globals and static members have in common: a declared type, an initialiser, and perhaps a known value.

import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import type { Declarator, Variables } from "../../syntax/ast.js";
import type { Subject } from "../../tree/attributes.js";
import { type Attribute, Storage, type Traits, traitsWith, Variable } from "../../tree/declarations.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { ERROR_TYPE, STRING, type Type, UNSIZED } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { checkValue } from "../expressions/expressions.js";
import { checkInitializer } from "../expressions/initializers.js";
import { zero } from "../flatten.js";
import { checkInlineVariable } from "../inline/variables.js";
import * as messages from "../messages.js";
import { specializedLength } from "../specialized-lengths.js";
import { AUTO, requireValueType, resolveType, withDimensions, withMatrixOrder } from "../types.js";
import { checkAttributes, SUBJECT_NAMES } from "./attributes.js";
import { makeTraits } from "./traits.js";
import { spellTypeArguments } from "./type-arguments.js";

/** What all the declarators of one declaration share. */
export interface Specifier {
  readonly type: Type;
  readonly modifiers: Modifier;
  /** The matrix order for a matrix that has none. */
  readonly packing: Modifier;
  readonly attributes: readonly Attribute[];
  /** As in `Traits`. */
  readonly typeArguments?: string | undefined;
}

const MODIFIER_NAMES: readonly (readonly [Modifier, string])[] = [
  [Modifier.Out, "out"],
  [Modifier.In, "in"],
  [Modifier.GroupShared, "groupshared"],
  [Modifier.Extern, "extern"],
  [Modifier.Uniform, "uniform"],
  [Modifier.ColumnMajor, "column_major"],
];

function refuse(checker: Checker, modifiers: Modifier, what: string, pos: Position): void {
  const named = MODIFIER_NAMES.find(([modifier]) => modifiers & modifier);
  if (named) checker.report(messages.badModifier, pos, named[1], what);
}

/** It reports any of the modifiers `banned`, which `subject` cannot have. */
export function resolveSpecifier(checker: Checker, syntax: Variables, banned: Modifier, subject: Subject): Specifier {
  const what = SUBJECT_NAMES[subject];
  checker.session.diagnostics.current = syntax.pos;
  const { type, modifiers } = resolveType(checker, syntax.type, true);
  if (modifiers & banned) refuse(checker, modifiers & banned, what, syntax.pos);
  if (modifiers & Modifier.Static)
    refuse(checker, modifiers & (Modifier.Uniform | Modifier.Extern), "what is 'static'", syntax.pos);
  if (modifiers & Modifier.RowMajor)
    refuse(checker, modifiers & Modifier.ColumnMajor, "what is 'row_major'", syntax.pos);
  const attributes = checkAttributes(checker, syntax.attributes, subject);
  const isSpelt = type.object !== null && checker.session.settings.dialect.code.reflectionDecorations;
  const typeArguments = isSpelt ? spellTypeArguments(syntax.type, type) : undefined;
  return { type, modifiers: modifiers & ~banned, packing: syntax.type.packing, attributes, typeArguments };
}

/** The declarator's type, which may still be `auto` or an array of no size. */
export function declaredType(checker: Checker, specifier: Specifier, declarator: Declarator, what: string): Type {
  const { type } = specifier;
  if (declarator.dimensions.length > 0) {
    // SPIR-V has no empty arrays. An element can be added only where it moves nothing that the host sees.
    const isPrivate = checker.body !== null || (specifier.modifiers & (Modifier.Static | Modifier.GroupShared)) !== 0;
    const mayBeEmpty = isPrivate && checker.rules.toleratesUncheckedCode;
    return withDimensions(checker, type, declarator.dimensions, declarator.pos, mayBeEmpty);
  }
  if (type === AUTO && declarator.initializer === null) {
    return checker.fail(messages.missingInitializer, declarator.pos, declarator.name.text).type;
  }
  return type === AUTO || type === STRING || requireValueType(checker, type, what, declarator.pos) ? type : ERROR_TYPE;
}

export function traitsOf(checker: Checker, specifier: Specifier, declarator: Declarator, type: Type): Traits {
  const modifiers = withMatrixOrder(checker, type, specifier.modifiers, specifier.packing);
  const traits = makeTraits(checker, modifiers, declarator.suffixes, specifier.attributes);
  return specifier.typeArguments === undefined
    ? traits
    : traitsWith(traits, { typeArguments: specifier.typeArguments });
}

/** The value that a variable starts with, if any. A const one without an initialiser is zero. */
export function initialValue(checker: Checker, type: Type, modifiers: Modifier, declarator: Declarator): Node | null {
  const { initializer, pos } = declarator;
  if (initializer !== null) {
    if (type !== AUTO) return checkInitializer(checker, initializer, type, pos);
    const value = checkValue(checker, initializer);
    return requireValueType(checker, value.type, "a variable", pos) ? value : INVALID;
  }
  if (type.length === UNSIZED) return checker.fail(messages.missingArraySize, pos, declarator.name.text);
  return modifiers & Modifier.Const && type !== ERROR_TYPE && !type.hasObjects ? zero(checker, type, pos) : null;
}

/** A variable of `storage`, or a Constant if its value is known. Its type is complete, or the error type. */
export function makeVariable(
  checker: Checker,
  specifier: Specifier,
  declarator: Declarator,
  type: Type,
  storage: Storage,
  value: Node | null,
): Variable {
  const isConst = (specifier.modifiers & Modifier.Const) !== 0;
  const known = type === STRING || (isConst && value?.kind === Kind.Constant);
  const name = checker.body !== null ? "" : checker.scope.prefix;
  // A constant that failed has no value to give, and its uses must not fail again for that.
  const needsValue = type === AUTO || type.length === UNSIZED || isConst;
  const final = value === null || (isInvalid(value) && !needsValue) ? type : value.type;
  const traits = traitsOf(checker, specifier, declarator, final);
  const variable = new Variable(
    name + declarator.name.text,
    final,
    known ? Storage.Constant : storage,
    declarator.pos,
    traits,
  );
  if (known || (isConst && value !== null && specializedLength(value))) variable.value = value;
  if (traits.attributes.length > 0) checkInlineVariable(checker, variable, declarator.initializer !== null);
  return variable;
}
