// Structs, classes and interfaces: their bases, fields, bit-fields and other members.

import { Modifier } from "../../base/modifier.js";
import { bitsOf, isFloat } from "../../base/scalar.js";
import { type Declarator, type Expression, type Path, type Struct, Syntax, type Variables } from "../../syntax/ast.js";
import { NO_TRAITS } from "../../tree/declarations.js";
import { valuesOf } from "../../tree/evaluate.js";
import {
  BOOL,
  ERROR_TYPE,
  type Field,
  INT,
  scalarType,
  setFields,
  Type,
  TypeKind,
  UINT,
  UNSIZED,
} from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { convert } from "../conversions.js";
import { checkConstant } from "../expressions/expressions.js";
import { declare, homeOf } from "../lookup.js";
import { messages } from "../messages.js";
import { Scope, ScopeKind } from "../scope.js";
import { type BitField, Meaning, type Overload, type TypeInfo, typeEntity } from "../symbols.js";
import { enforceSize, requireComplete, requireValueType, resolveTypeName } from "../types.js";
import { checkBody } from "./bodies.js";
import { checkDeclaration } from "./declarations.js";
import { declaredType, resolveSpecifier, type Specifier, traitsOf } from "./variables.js";

/** Gives a new struct or enum its scope. */
export function registerType(checker: Checker, type: Type, around: Scope): TypeInfo {
  const scope = new Scope(ScopeKind.Type, around, `${type.name}::`);
  scope.type = type;
  const info: TypeInfo = {
    scope,
    complete: false,
    isInterface: false,
    bitFields: null,

    origin: null,
    define: null,
  };
  checker.typeInfos.set(type, info);
  return info;
}

export function declareStruct(checker: Checker, syntax: Struct): Type {
  const { path, members } = syntax;
  if (path?.templateArgs) return checker.fail(messages.notTemplate, path.pos, path.name.text).type;
  const home = homeOf(checker, path?.qualifier ?? null);
  if (home === null) return ERROR_TYPE;
  const earlier = path && (members === null ? home.lookUp(path.name, true) : home.own(path.name, true));
  if (earlier?.meaning === Meaning.Type && earlier.type.kind === TypeKind.Struct) {
    const info = checker.typeInfos.get(earlier.type);
    if (members === null) return earlier.type;
    if (info?.complete === false) return defineStruct(checker, syntax, earlier.type, info);
  }
  const type = new Type(TypeKind.Struct, path === null ? "" : home.prefix + path.name.text);
  const info = registerType(checker, type, checker.scope);
  if (path !== null) declare(checker, path.name, typeEntity(type, Modifier.None, path.pos), home);
  return members === null ? type : defineStruct(checker, syntax, type, info);
}

/** Declares the members, and then checks the methods' bodies, which may use any of them. */
export function defineStruct(checker: Checker, syntax: Struct, type: Type, info: TypeInfo): Type {
  const enclosing = checker.deferredMethods;
  const methods: Overload[] = enclosing ?? [];
  checker.deferredMethods = methods;
  const layout = new FieldList(checker, type, info);
  for (const base of syntax.bases) layout.addBase(base);
  checker.within(info.scope, () => {
    for (const member of syntax.members ?? []) {
      if (member.kind === Syntax.Variables && !(member.type.modifiers & Modifier.Static)) layout.addFields(member);
      else checkDeclaration(checker, member);
    }
  });
  setFields(type, layout.fields);
  info.bitFields?.forEach((bits) => {
    type.leaves += bits.length - 1;
  });
  enforceSize(checker, type, syntax.pos);
  info.complete = true;
  info.isInterface = syntax.isInterface;
  checker.deferredMethods = enclosing;
  if (enclosing === null) for (const method of methods) if (method.pending) checkBody(checker, method, method.pos);
  return type;
}

const BANNED_ON_FIELDS = Modifier.GroupShared | Modifier.Extern;

/** The fields of a struct that is being defined. */
class FieldList {
  readonly fields: Field[] = [];
  /** How many bits of the last field its bit-fields fill; Infinity if it takes no more. */
  private usedBits = Number.POSITIVE_INFINITY;

  constructor(
    private readonly checker: Checker,
    private readonly owner: Type,
    private readonly info: TypeInfo,
  ) {}

  addBase(path: Path): void {
    const { checker } = this;
    const { type } = checker.within(this.info.scope, () => resolveTypeName(checker, path));
    if (!requireComplete(checker, type, path.pos)) return;
    const base = type.kind === TypeKind.Struct ? checker.typeInfos.get(type) : undefined;
    if (base === undefined) checker.report(messages.badType, path.pos, "a base", type.name);
    if (base === undefined || base.isInterface) return;
    this.info.scope.import(base.scope);
    this.fields.push({ name: path.name.text, type, pos: path.pos, traits: NO_TRAITS, isBase: true });
  }

  addFields(syntax: Variables): void {
    const { checker } = this;
    const specifier = resolveSpecifier(checker, syntax, BANNED_ON_FIELDS, "a field");
    for (const declarator of syntax.declarators) {
      const { name, pos, bitWidth, initializer } = declarator;
      const declared = declaredType(checker, specifier, declarator, "a field");
      const type = requireValueType(checker, declared, "a field", pos) ? declared : ERROR_TYPE;
      if (type.length === UNSIZED && !type.hasObjects) checker.report(messages.missingArraySize, pos, name.text);
      if (initializer !== null) checker.report(messages.ignoredInitializer, pos, "field", name.text);
      const bits = bitWidth === null ? null : this.placeBits(specifier, declarator, type, bitWidth);
      if (name.text === "") continue;
      if (bits === null) this.append(specifier, declarator, type);
      this.name(declarator, bits);
    }
  }

  private append(specifier: Specifier, declarator: Declarator, type: Type): void {
    const traits = traitsOf(this.checker, specifier, declarator, type);
    this.fields.push({ name: declarator.name.text, type, pos: declarator.pos, traits, isBase: false });
    this.usedBits = Number.POSITIVE_INFINITY;
  }

  private name({ name, pos }: Declarator, bits: BitField | null): void {
    const field = this.fields.length - 1;
    if (bits !== null) this.info.bitFields?.get(field)?.push(bits);
    declare(this.checker, name, { meaning: Meaning.Field, pos, owner: this.owner, field, bits });
  }

  /** A bit-field shares the field before it if that has the same kind of scalar and room to spare. */
  private placeBits(specifier: Specifier, declarator: Declarator, type: Type, size: Expression): BitField | null {
    const { checker } = this;
    const given = convert(checker, checkConstant(checker, size, "a bit-field's width"), INT);
    if (isInvalid(given) || type === ERROR_TYPE) return null;
    const width = Number(valuesOf(given)[0]);
    const capacity = type.kind === TypeKind.Scalar && !isFloat(type.scalar) ? bitsOf(type.scalar) : -1;
    const isSound = width <= capacity && width >= (declarator.name.text === "" ? 0 : 1);
    if (!isSound) checker.report(messages.badBitField, size.pos, width, type.name);
    if (!isSound || width === 0) {
      this.usedBits = Number.POSITIVE_INFINITY;
      return null;
    }
    const storage = type === BOOL ? UINT : scalarType(type.scalar);
    if (this.usedBits + width > capacity || this.fields.at(-1)?.type !== storage) {
      this.append(specifier, declarator, storage);
      this.usedBits = 0;
      this.info.bitFields ??= new Map();
      this.info.bitFields.set(this.fields.length - 1, []);
    }
    this.usedBits += width;
    return { type, offset: this.usedBits - width, width };
  }
}
