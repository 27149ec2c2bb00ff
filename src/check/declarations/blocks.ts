// The blocks that hold uniforms: cbuffers, tbuffers, and the one block of the loose uniforms.

import { NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { type BufferSyntax, type Declarator, Syntax, type Variables } from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { type Attribute, Storage, Variable } from "../../tree/declarations.js";
import { type Field, innermost, setFields, structType, type Type, UNSIZED } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { checkInitializer } from "../expressions/initializers.js";
import { declare } from "../lookup.js";
import * as messages from "../messages.js";
import { variableEntity } from "../symbols.js";
import { refuseType, withDimensions } from "../types.js";
import { checkAttributes } from "./attributes.js";
import { checkDeclaration } from "./declarations.js";
import { makeField } from "./fields.js";
import { declareGlobals } from "./globals.js";
import { makeTraits } from "./traits.js";
import type { Specifier } from "./variables.js";

/** A block of uniforms whose members are still being declared. `fields` is the list that its type holds. */
export interface OpenBlock {
  readonly variable: Variable;
  readonly fields: Field[];
  /** The matrix order of members that have none. */
  readonly packing: Modifier;
  /** Whether its members are named without it. */
  readonly isTransparent: boolean;
}

/** The storage that an attribute gives a block in place of a binding. */
export function specialBlock(attributes: readonly Attribute[]): Storage | undefined {
  for (let i = 0; i < attributes.length; i++) {
    const { name } = attributes[i];
    if (name === "vk::push_constant") return Storage.PushConstant;
    if (name === "vk::shader_record_ext" || name === "vk::shader_record_nv") return Storage.ShaderRecord;
  }
  return undefined;
}

/** `around` is the cbuffer or tbuffer, or null for a loose uniform. */
export function declareUniform(
  checker: Checker,
  specifier: Specifier,
  declarator: Declarator,
  declared: Type,
  around: OpenBlock | null,
): void {
  const { name, pos, initializer } = declarator;
  // Direct3D gives a long vector no layout in a constant buffer.
  let type = declared.hasLongVectors ? refuseType(checker, declared, "a member of a constant buffer", pos) : declared;
  if (initializer !== null) {
    const value = checkInitializer(checker, initializer, type, pos);
    if (type.length === UNSIZED) type = value.type;
    checker.report(messages.ignoredInitializer, pos, "uniform", name.text);
  } else if (type.length === UNSIZED) {
    checker.report(messages.missingArraySize, pos, name.text);
  }
  const { variable, fields, isTransparent } = around ?? globalBlock(checker, specifier, declarator);
  if (isTransparent) declare(checker, name, variableEntity(variable, fields.length, pos));
  // Up to HLSL 2021 a cbuffer's members are global even in a namespace. Any other global of the name comes first.
  if (
    isTransparent &&
    around !== null &&
    checker.rules.year <= 2021 &&
    checker.globals.own(name, false) === undefined
  ) {
    const entity = variableEntity(variable, fields.length, pos);
    entity.provisional = true;
    checker.globals.set(name, entity);
  }
  if (around === null) fields.push(makeField(checker, specifier, declarator, type, checker.scope.prefix));
  else fields.push(makeField(checker, specifier, withoutIgnoredRegisters(checker, declarator), type));
}

function withoutIgnoredRegisters(checker: Checker, declarator: Declarator): Declarator {
  const { suffixes } = declarator;
  const register = suffixes?.registers.find(({ letter }) => letter === "c");
  if (!suffixes || !register || checker.session.settings.dialect.layout.registersInBlocks) return declarator;
  checker.report(messages.ignoredRegister, register.pos, declarator.name.text);
  return { ...declarator, suffixes: { ...suffixes, registers: NONE } };
}

function globalBlock(checker: Checker, { packing }: Specifier, { pos }: Declarator): OpenBlock {
  if (checker.globalBlock === null) {
    const fields: Field[] = [];
    const variable = new Variable(
      "",
      structType(checker.rules.globalBlockName, fields),
      Storage.GlobalBlock,
      pos,
      makeTraits(checker, packing, null, NONE),
    );
    checker.globalBlock = { variable, fields, packing: Modifier.None, isTransparent: true };
    checker.declarations.push(variable);
  }
  return checker.globalBlock;
}

export function closeBlock({ variable, fields }: OpenBlock): void {
  setFields(innermost(variable.type), fields);
}

/** A cbuffer or tbuffer. The resources, statics, types and functions inside it are ordinary globals. */
export function declareBuffer(checker: Checker, syntax: BufferSyntax): void {
  const { instance, pos } = syntax;
  const attributes = checkAttributes(checker, syntax.attributes, Subject.Global);
  const storage = specialBlock(attributes) ?? (syntax.isTexture ? Storage.TextureBlock : Storage.ConstantBlock);
  const pragma =
    syntax.members.find((member): member is Variables => member.kind === Syntax.Variables)?.type.packing ??
    Modifier.None;
  const packing = syntax.modifiers & (Modifier.RowMajor | Modifier.ColumnMajor);
  const traits = makeTraits(
    checker,
    syntax.modifiers | (packing || pragma),
    syntax.suffixes ?? instance?.suffixes ?? null,
    attributes,
  );
  const fields: Field[] = [];
  const variable = new Variable(instance?.name.text ?? "", structType(syntax.name.text, fields), storage, pos, traits);
  const block: OpenBlock = { variable, fields, packing, isTransparent: instance === null };
  for (let i = 0; i < syntax.members.length; i++) {
    const member = syntax.members[i];
    if (member.kind === Syntax.Variables) declareGlobals(checker, member, block);
    else checkDeclaration(checker, member);
  }
  closeBlock(block);
  // A block with no members takes no binding, and the resources inside one take theirs first.
  if (fields.length > 0 || instance !== null) checker.declarations.push(variable);
  if (instance === null) return;
  variable.type = withDimensions(checker, variable.type, instance.dimensions, instance.pos);
  declare(checker, instance.name, variableEntity(variable, -1, instance.pos));
}
