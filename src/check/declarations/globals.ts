// Variables outside functions. blocks.ts has the uniforms among them.

import { Modifier } from "../../base/modifier.js";
import type { Declarator, Variables } from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { isValueType } from "../../tree/categories.js";
import { findAttribute, Storage, type Variable } from "../../tree/declarations.js";
import { assign, type Node, reference, sequence } from "../../tree/nodes.js";
import { Family, isDescriptor } from "../../tree/objects.js";
import { innermost, STRING, type Type, TypeKind, UNSIZED } from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { convert } from "../conversions.js";
import { checkConstant } from "../expressions/expressions.js";
import { placesVariable } from "../inline/variables.js";
import { declare, rebase, scopeOf } from "../lookup.js";
import * as messages from "../messages.js";
import { ScopeKind } from "../scope.js";
import { Meaning, variableEntity } from "../symbols.js";
import { refuseType } from "../types.js";
import { declareUniform, type OpenBlock, specialBlock } from "./blocks.js";
import { declaredType, initialValue, makeVariable, resolveSpecifier, type Specifier } from "./variables.js";

/** `block` is the cbuffer or tbuffer around the declaration, if any. */
export function declareGlobals(checker: Checker, syntax: Variables, block: OpenBlock | null): void {
  const resolved = resolveSpecifier(checker, syntax, Modifier.In | Modifier.Out, Subject.Global);
  const specifier = block?.packing ? { ...resolved, packing: block.packing } : resolved;
  const steps: Node[] = [];
  for (let i = 0; i < syntax.declarators.length; i++) {
    const declarator = syntax.declarators[i];
    if (declarator.qualifier === null) declareGlobal(checker, specifier, declarator, block, steps);
    else defineStaticMember(checker, specifier, declarator, steps);
  }
  if (steps.length > 0) checker.declarations.push(sequence(steps, steps[0].pos));
}

function declareGlobal(
  checker: Checker,
  specifier: Specifier,
  declarator: Declarator,
  block: OpenBlock | null,
  steps: Node[],
): void {
  // A struct may declare a static member of its own type.
  const isOwnType =
    specifier.type === checker.scope.type && declarator.initializer === null && declarator.dimensions.length === 0;
  const type = isOwnType ? specifier.type : declaredType(checker, specifier, declarator, "a variable");
  const storage = storageOf(checker, specifier, declarator, type, block);
  if (storage === Storage.Static) declareStatic(checker, specifier, declarator, type, steps);
  else if (storage === Storage.SpecConstant) declareSpecConstant(checker, specifier, declarator, type);
  else if (storage === Storage.GlobalBlock) declareUniform(checker, specifier, declarator, type, block);
  else declareExternal(checker, specifier, declarator, type, storage);
}

/** GlobalBlock stands for a member of whichever block takes the uniforms here. */
function storageOf(
  checker: Checker,
  { modifiers, attributes }: Specifier,
  declarator: Declarator,
  type: Type,
  block: OpenBlock | null,
): Storage {
  if (findAttribute(attributes, "vk::constant_id") !== undefined) return Storage.SpecConstant;
  // In a cbuffer, both peers ignore the word and give the member its bytes.
  if (modifiers & Modifier.GroupShared && block === null) return Storage.GroupShared;
  const isMember = checker.scope.home.kind === ScopeKind.Type || checker.scope.templated;
  if (modifiers & Modifier.Static || isMember || !isValueType(type)) return Storage.Static;
  const special = specialBlock(attributes);
  if (special !== undefined) return special;
  const object = innermost(type).object;
  if (type.hasObjects) return object === null || isDescriptor(object) ? Storage.Resource : Storage.Static;
  if (attributes.length > 0 && attributes.some(placesVariable)) return Storage.Static;
  const isConst = (modifiers & (Modifier.Const | Modifier.Uniform)) === Modifier.Const && block === null;
  const isStatic = isConst && declarator.initializer !== null && checker.rules.constGlobalsAreStatic;
  return isStatic ? Storage.Static : Storage.GlobalBlock;
}

function declareStatic(
  checker: Checker,
  specifier: Specifier,
  declarator: Declarator,
  type: Type,
  steps: Node[],
): void {
  const awaitsDefinition = checker.scope.home.kind === ScopeKind.Type && declarator.initializer === null;
  const isInput = findAttribute(specifier.attributes, "vk::ext_builtin_input") !== undefined;
  const value = awaitsDefinition || isInput ? null : initialValue(checker, type, specifier.modifiers, declarator);
  const variable = makeVariable(checker, specifier, declarator, type, Storage.Static, value);
  const entity = variableEntity(variable);
  entity.provisional = awaitsDefinition;
  declare(checker, declarator.name, entity);
  if (type === STRING && !(specifier.modifiers & Modifier.Const)) return;
  checker.declarations.push(variable);
  if (variable.storage === Storage.Static) initialize(variable, value, steps);
}

function initialize(variable: Variable, value: Node | null, steps: Node[]): void {
  if (value !== null && !isInvalid(value)) steps.push(assign(reference(variable, variable.pos), value, variable.pos));
}

/** `const int S::count = 3;` */
function defineStaticMember(checker: Checker, specifier: Specifier, declarator: Declarator, steps: Node[]): void {
  const owner = declarator.qualifier && scopeOf(checker, declarator.qualifier);
  if (owner === null) return;
  const entity = owner.own(declarator.name, false);
  if (entity?.meaning !== Meaning.Variable || !entity.provisional) {
    checker.report(messages.undeclaredMember, declarator.pos, owner.prefix + declarator.name.text);
    return;
  }
  entity.provisional = false;
  checker.within(rebase(checker.scope, owner), () => {
    const earlier = entity.variable;
    const given = declaredType(checker, specifier, declarator, "a variable");
    const type = earlier.type.length === UNSIZED ? given : earlier.type;
    const value = initialValue(checker, type, earlier.traits.modifiers, declarator);
    const defined = makeVariable(checker, { ...specifier, ...earlier.traits }, declarator, type, Storage.Static, value);
    // Code that was checked before this point refers to the earlier variable, so that gets the value too.
    earlier.type = defined.type;
    initialize(earlier, value, steps);
    if (defined.storage === Storage.Constant) entity.variable = defined;
  });
}

function declareSpecConstant(checker: Checker, specifier: Specifier, declarator: Declarator, type: Type): void {
  const { name, pos, initializer } = declarator;
  const variable = makeVariable(checker, specifier, declarator, type, Storage.SpecConstant, null);
  if (initializer === null) {
    checker.report(messages.missingInitializer, pos, name.text);
  } else if (type.kind === TypeKind.Scalar) {
    variable.value = convert(checker, checkConstant(checker, initializer, "a specialization constant's default"), type);
  } else {
    refuseType(checker, type, "a specialization constant", pos);
  }
  declare(checker, name, variableEntity(variable));
  checker.declarations.push(variable);
}

/** A variable that starts with no value of the shader's: a resource, a push constant or group-shared memory. */
function declareExternal(
  checker: Checker,
  specifier: Specifier,
  declarator: Declarator,
  declared: Type,
  storage: Storage,
): void {
  const { name, pos } = declarator;
  const isBlock = storage === Storage.PushConstant || storage === Storage.ShaderRecord;
  const isShared = storage === Storage.GroupShared;
  const type = isBlock && declared.object?.family === Family.ConstantBuffer ? declared.object.element : declared;
  if (
    storage !== Storage.Resource &&
    (type.hasObjects || (isBlock ? type.kind !== TypeKind.Struct : !isValueType(type)))
  ) {
    refuseType(checker, type, isShared ? "a groupshared variable" : "a push constant or shader record", pos);
  } else if (isShared && type.length === UNSIZED) {
    checker.report(messages.missingArraySize, pos, name.text);
  } else if (declarator.initializer !== null) {
    checker.report(messages.ignoredInitializer, pos, isShared ? "groupshared variable" : "uniform", name.text);
  }
  const variable = makeVariable(checker, specifier, declarator, type, storage, null);
  declare(checker, name, variableEntity(variable));
  checker.declarations.push(variable);
}
