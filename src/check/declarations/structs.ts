// Structs, classes and interfaces; fields.ts has their bases and fields.

import { blankList, NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { type Struct, Syntax } from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { ERROR_TYPE, setFields, Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { declare, homeOf } from "../lookup.js";
import * as messages from "../messages.js";
import { ScopeKind, SymbolScope } from "../scope.js";
import { Meaning, type Overload, type TypeInfo, typeEntity } from "../symbols.js";
import { enforceSize } from "../types.js";
import { checkAttributes } from "./attributes.js";
import { checkBody } from "./bodies.js";
import { checkDeclaration } from "./declarations.js";
import { addBase, addFields, NO_ROOM_FOR_BITS } from "./fields.js";

/** Gives a new struct or enum its scope. */
export function registerType(checker: Checker, type: Type, around: SymbolScope): TypeInfo {
  const scope = new SymbolScope(ScopeKind.Type, around, `${type.name}::`);
  scope.type = type;
  const info: TypeInfo = {
    scope,
    complete: false,
    isInterface: false,
    fields: blankList(0),
    usedBits: NO_ROOM_FOR_BITS,
    bitFields: [],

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
    if (info?.complete === false) {
      // A template's nested struct that is defined outside it may give the template's parameters other names.
      if (checker.scope.kind === ScopeKind.Template) info.scope.import(checker.scope);
      return defineStruct(checker, syntax, earlier.type, info);
    }
  }
  const type = new Type(TypeKind.Struct, path === null ? "" : home.prefix + path.name.text);
  const info = registerType(checker, type, checker.scope);
  if (path !== null) declare(checker, path.name, typeEntity(type, Modifier.None, path.pos), home);
  if (members === null) return type;
  if (path === null || !home.templated || home.kind !== ScopeKind.Type)
    return defineStruct(checker, syntax, type, info);
  // As in C++, a struct in a template's instance is defined only when its members are needed.
  defineWhenNeeded(info, () => {
    info.define = null;
    checker.instantiating(type.name, syntax.pos, info.scope, () => defineStruct(checker, syntax, type, info));
  });
  return type;
}

/** V8 puts a closure that is assigned straight to a property in its old generation, which keeps the whole tree alive. */
export function defineWhenNeeded(info: TypeInfo, define: () => void): void {
  info.define = define;
}

/** Declares the members, and then checks the methods' bodies, which may use any of them. */
export function defineStruct(checker: Checker, syntax: Struct, type: Type, info: TypeInfo): Type {
  checker.types.addAttributes(type, checkAttributes(checker, syntax.attributes, Subject.Struct));
  const enclosing = checker.deferredMethods;
  const methods: Overload[] = enclosing ?? [];
  checker.deferredMethods = methods;
  checker.within(info.scope, () => {
    const members = syntax.members ?? NONE;
    for (let i = 0; i < syntax.bases.length; i++) addBase(checker, info, syntax.bases[i]);
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      if (member.kind === Syntax.Variables && !(member.type.modifiers & Modifier.Static))
        addFields(checker, type, info, member);
      else checkDeclaration(checker, member);
    }
  });
  setFields(type, info.fields);
  // `setFields` counted each field that stores bit-fields as one item of an initialiser list.
  for (let i = 0; i < info.bitFields.length; i++) type.leaves += (info.bitFields[i]?.length ?? 1) - 1;
  enforceSize(checker, type, syntax.pos);
  info.complete = true;
  info.isInterface = syntax.isInterface;
  checker.deferredMethods = enclosing;
  for (let i = 0; i < methods.length && enclosing === null; i++) {
    if (methods[i].pending) checkBody(checker, methods[i], methods[i].pos);
  }
  return type;
}
