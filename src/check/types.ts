// From the syntax of a type to the type.

import { LIMITS, uncountableLength } from "../base/limits.js";
import { NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { NO_POSITION, type Position } from "../base/position.js";
import { isFloat, Scalar } from "../base/scalar.js";
import type { Enum, Struct } from "../syntax/ast.js";
import { type Expression, type Path, Syntax, type TypeSyntax } from "../syntax/ast.js";
import { isValueType } from "../tree/categories.js";
import { valuesOf } from "../tree/evaluate.js";
import { Kind, type Node } from "../tree/nodes.js";
import {
  ERROR_TYPE,
  FLOAT,
  innermost,
  isNumeric,
  matrixType,
  type SpecializedLength,
  STRING,
  Type,
  TypeKind,
  UNSIZED,
  VOID,
  vectorType,
  withScalar,
} from "../tree/types.js";
import { type Checker, isInvalid } from "./checker.js";
import { declareEnum } from "./declarations/enums.js";
import { declareStruct } from "./declarations/structs.js";
import { isDecltype, resolveDecltype } from "./decltype.js";
import { checkExpression, requireConstant } from "./expressions/expressions.js";
import { SPIRV_TEMPLATES } from "./inline/types.js";
import { LONGEST_VECTOR } from "./long-vectors.js";
import { builtinName, findEntity } from "./lookup.js";
import * as messages from "./messages.js";
import { nativeScalar, numericType } from "./numeric-types.js";
import { isObjectTypeName, objectType } from "./objects/types.js";
import { defaultValue, specializedLength } from "./specialized-lengths.js";
import type { Entity, TemplateEntity } from "./symbols.js";
import { Meaning, type TemplateArgument, type TypeEntity, typeEntity } from "./symbols.js";
import { asArgument, resolveTemplateArguments } from "./templates/arguments.js";
import { instantiate } from "./templates/instances.js";
import { reportMisuse, reportUnknown } from "./unknown-names.js";

/** Stands for the type of a variable or result until its value is known. */
export const AUTO: Type = new Type(TypeKind.Error, "auto");

export const NO_TYPE: TypeEntity = typeEntity(ERROR_TYPE, Modifier.None, NO_POSITION);

const MATRIX_ORDER = Modifier.RowMajor | Modifier.ColumnMajor;

const KEYWORD_TYPES: ReadonlyMap<string, Type> = new Map([
  ["void", VOID],
  ["auto", AUTO],
  ["string", STRING],
  ["vector", vectorType(Scalar.Float, 4)],
  ["matrix", matrixType(Scalar.Float, 4, 4)],
]);

export function isBuiltinType(name: string): boolean {
  return (
    numericType(name) !== undefined ||
    KEYWORD_TYPES.has(name) ||
    isObjectTypeName(name) ||
    SPIRV_TEMPLATES.has(`vk::${name}`)
  );
}

/** The type with all the modifiers that the declaration and its typedefs give. A struct may still be incomplete. */
export function resolveType(checker: Checker, syntax: TypeSyntax, allowAuto = false): TypeEntity {
  const base = syntax.base;
  checker.packing = syntax.packing;
  const named = base.kind === Syntax.Path ? resolveTypeName(checker, base, allowAuto) : defineType(checker, base);
  if (syntax.modifiers === Modifier.None && syntax.dimensions.length === 0) return named;
  const inherited = syntax.modifiers & MATRIX_ORDER ? named.modifiers & ~MATRIX_ORDER : named.modifiers;
  const isReference = (named.modifiers & Modifier.Reference) !== 0;
  if (isReference && syntax.dimensions.length > 0) {
    checker.report(messages.badType, syntax.pos, "an array's element", `${named.type.name}&`);
    return NO_TYPE;
  }
  const type = withDimensions(checker, named.type, syntax.dimensions, syntax.pos);
  return typeEntity(type, inherited | syntax.modifiers, syntax.pos);
}

function defineType(checker: Checker, syntax: Struct | Enum): TypeEntity {
  const type = syntax.kind === Syntax.Struct ? declareStruct(checker, syntax) : declareEnum(checker, syntax);
  return typeEntity(type, Modifier.None, syntax.pos);
}

export function resolveTypeName(checker: Checker, path: Path, allowAuto = false): TypeEntity {
  const found = findType(checker, path);
  if (found !== undefined && (allowAuto || found.type !== AUTO)) return found;
  const other = findEntity(checker, path, false);
  if (found !== undefined) checker.report(messages.missingInitializer, path.pos, "auto");
  else if (other) reportMisuse(checker, path, other.meaning, "a type");
  else reportUnknown(checker, path, "a type");
  return NO_TYPE;
}

/** Undefined, with no report, if `path` names no type. */
export function findType(checker: Checker, path: Path): TypeEntity | undefined {
  const entity = findEntity(checker, path, true);
  if (entity === null) return NO_TYPE;
  if (entity === undefined) return findBuiltinType(checker, path);
  if (entity.meaning === Meaning.Type && path.templateArgs === null) return entity;
  if (entity.meaning === Meaning.Namespace) return undefined;
  const template = templateOf(checker, entity);
  if (template === undefined) {
    checker.report(messages.notTemplate, path.pos, path.name.text);
    return NO_TYPE;
  }
  const instance = instantiate(checker, template, path);
  return instance?.meaning === Meaning.Type ? instance : NO_TYPE;
}

/** Inside a template, its name alone is the instance, but with arguments it is the template again. */
export function templateOf(checker: Checker, entity: Entity): TemplateEntity | undefined {
  if (entity.meaning === Meaning.Type) return checker.typeInfos.get(entity.type)?.origin?.template;
  return entity.meaning === Meaning.TypeTemplate ? entity : undefined;
}

export function findBuiltinType(checker: Checker, path: Path): TypeEntity | undefined {
  if (isDecltype(path)) return resolveDecltype(checker, path);
  const isPlain = path.qualifier === null && path.templateArgs === null;
  const known = isPlain ? checker.builtinTypes.get(path.name) : undefined;
  if (known !== undefined) return known ?? undefined;
  const type = builtinType(checker, builtinName(checker, path), path);
  const entity = type === undefined ? null : typeEntity(type, Modifier.None, NO_POSITION);
  if (isPlain && type !== ERROR_TYPE && !checker.seesVulkanNames) checker.builtinTypes.set(path.name, entity);
  return entity ?? undefined;
}

function builtinType(checker: Checker, name: string, path: Path): Type | undefined {
  const simple = numericType(name) ?? KEYWORD_TYPES.get(name);
  if (simple === undefined) {
    if (!isObjectTypeName(name)) return undefined;
    // A pointer may lead to a struct that is still being defined.
    const mayPoint = name === "vk::BufferPointer" || name.startsWith("vk::Spirv");
    const args = resolveBuiltinArguments(checker, path, !mayPoint);
    return args === undefined ? ERROR_TYPE : objectType(checker, name, args, path.pos);
  }
  if (path.templateArgs !== null) return shapedType(checker, name, path);
  return isNumeric(simple) ? withScalar(simple, nativeScalar(simple.scalar, checker.rules)) : simple;
}

/** The template arguments of a built-in, with the default matrix order applied. Undefined after an error. */
export function resolveBuiltinArguments(
  checker: Checker,
  path: Path,
  mustBeComplete = true,
): readonly TemplateArgument[] | undefined {
  if (path.templateArgs === null) return NONE;
  const { packing } = checker;
  const args = resolveTemplateArguments(checker, path);
  if (args === undefined) return args;
  for (let i = 0; i < args.length; i++) {
    const { type, modifiers, value, pos } = args[i];
    if (!mustBeComplete) checker.typeInfos.get(type)?.define?.();
    else if (!requireComplete(checker, type, pos)) return undefined;
    args[i] = asArgument(
      type,
      pos,
      withMatrixOrder(checker, type, modifiers & ~(Modifier.Const | Modifier.Reference), packing),
      value,
    );
  }
  return args;
}

/** `vector<T, N>` or `matrix<T, R, C>`. What is left out is float, or 4. */
function shapedType(checker: Checker, name: string, path: Path): Type {
  const isVector = name === "vector";
  if (!isVector && name !== "matrix") return checker.fail(messages.notTemplate, path.pos, name).type;
  const args = resolveTemplateArguments(checker, path);
  if (args === undefined) return ERROR_TYPE;
  const most = isVector && checker.session.settings.shaderModel >= 69 ? LONGEST_VECTOR : 4;
  const [first, second] = [1, 2].map((i) => (i < args.length ? Number(args[i].value) : 4));
  const element = args[0]?.type ?? FLOAT;
  const isScalar = element.kind === TypeKind.Scalar && args[0]?.value === undefined;
  const hasSizes = [first, second].every((size) => Number.isInteger(size) && size >= 1 && size <= most);
  if (isScalar && hasSizes && args.length <= (isVector ? 2 : 3)) {
    if (!isVector) return matrixType(element.scalar, first, second);
    return first > 4 ? checker.types.longVector(element.scalar, first) : vectorType(element.scalar, first);
  }
  const wants = `a scalar type and ${isVector ? "a size" : "two sizes"} from 1 to ${most}`;
  const report = checker.report(messages.templateArguments, path.pos, name, wants);
  if (isVector && first > 4 && most === 4) report.note(path.pos, "a longer vector needs Shader Model 6.9");
  return ERROR_TYPE;
}

/** For a matrix that has no order of its own, adds that of the pragma `packing`, or else of the flags. */
export function withMatrixOrder(checker: Checker, type: Type, modifiers: Modifier, packing: Modifier): Modifier {
  if (modifiers & MATRIX_ORDER || innermost(type).kind !== TypeKind.Matrix) return modifiers;
  if (packing & MATRIX_ORDER) return modifiers | (packing & MATRIX_ORDER);
  return checker.rules.rowMajor ? modifiers | Modifier.RowMajor : modifiers;
}

export function withDimensions(
  checker: Checker,
  element: Type,
  dimensions: readonly (Expression | null)[],
  pos: Position,
  mayBeEmpty = false,
): Type {
  let type = element;
  for (let i = dimensions.length - 1; i >= 0; i--) {
    const dimension = dimensions[i];
    const given = dimension && checkExpression(checker, dimension);
    const specialized = (given && given.kind !== Kind.Constant && specializedLength(given)) || null;
    const size = specialized ? defaultValue(specialized.expression) : given;
    const length = dimension && size ? arrayLength(checker, dimension, size, mayBeEmpty) : UNSIZED;
    type = length === undefined ? ERROR_TYPE : arrayOf(checker, type, length, pos, specialized);
  }
  return type;
}

function arrayLength(checker: Checker, syntax: Expression, given: Node, mayBeEmpty: boolean): number | undefined {
  const size = requireConstant(checker, syntax, given, "an array's size");
  if (isInvalid(size)) return undefined;
  const length = Number(valuesOf(size)[0]);
  const isScalar = isNumeric(size.type) && size.type.components === 1;
  // One that is too long is left to the limit.
  if (isScalar && !isFloat(size.type.scalar) && length > 0) return Math.min(length, 1 << 29) | 0;
  if (isScalar && length === 0 && mayBeEmpty) {
    checker.report(messages.emptyArray, syntax.pos);
    return 1;
  }
  checker.report(messages.badArraySize, syntax.pos, isScalar && length <= 0 ? `${length}` : `a '${size.type.name}'`);
  return undefined;
}

export function arrayOf(
  checker: Checker,
  element: Type,
  length: number,
  pos: Position,
  specialized: SpecializedLength | null = null,
): Type {
  const isUnsized = element.length === UNSIZED && !element.hasObjects;
  if (isUnsized) return refuseType(checker, element, "an array's element", pos);
  if (!requireValueType(checker, element, "an array's element", pos)) return ERROR_TYPE;
  const type = checker.types.array(element, length, specialized);
  // Resources inside an array's elements are split into variables, which must be counted.
  if (type.hasSpecializedLength && element.hasObjects && !element.object)
    return checker.fail(uncountableLength, pos, type.name).type;
  enforceSize(checker, type, pos);
  return type;
}

export function enforceSize(checker: Checker, type: Type, pos: Position): void {
  checker.enforce(LIMITS.typeComponents, type.extent, pos);
  checker.enforce(LIMITS.nesting, type.depth, pos);
}

/** Whether a type's members are known. It instantiates a template's, and reports a struct that is only declared. */
export function requireComplete(checker: Checker, type: Type, pos: Position): boolean {
  if (type.kind !== TypeKind.Struct) return type !== ERROR_TYPE;
  const info = checker.typeInfos.get(type);
  if (info === undefined || info.complete) return true;
  info.define?.();
  if (!info.complete) checker.report(messages.incompleteType, pos, type.name);
  return info.complete;
}

/** Whether a variable can have this type. If not, it reports that `what` cannot. */
export function requireValueType(checker: Checker, type: Type, what: string, pos: Position): boolean {
  if (isValueType(type)) return requireComplete(checker, type, pos);
  refuseType(checker, type, what, pos);
  return false;
}

/** Reports that `what` cannot have this type, and gives the error type. */
export function refuseType(checker: Checker, type: Type, what: string, pos: Position): Type {
  if (type !== ERROR_TYPE) checker.report(messages.badType, pos, what, type.name);
  return ERROR_TYPE;
}
