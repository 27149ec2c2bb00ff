// The arguments between angle brackets, and their binding to a template's parameters.

import { appended, mapWith, NO_ITEMS, NONE } from "../../base/lists.js";
import { remember } from "../../base/maps.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import type { Value } from "../../base/scalar.js";
import { Scalar } from "../../base/scalar.js";
import {
  type Expression,
  type Path,
  Syntax,
  type Template,
  type TemplateArgumentSyntax,
  type TemplateParameter,
} from "../../syntax/ast.js";
import { Storage } from "../../tree/declarations.js";
import { valuesOf } from "../../tree/evaluate.js";
import { scalarConstant } from "../../tree/nodes.js";
import { ERROR_TYPE, type Type, TypeKind } from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { convertNumeric } from "../conversions.js";
import { checkConstant } from "../expressions/expressions.js";
import { builtinConstant } from "../intrinsics/constants.js";
import { builtinName, findEntity } from "../lookup.js";
import * as messages from "../messages.js";
import { isObjectTypeName } from "../objects/types.js";
import { concrete } from "../promotions.js";
import { NO_HORIZON, ScopeKind, SymbolScope } from "../scope.js";
import {
  constantEntity,
  type Generic,
  Meaning,
  type TemplateArgument,
  type TemplateEntity,
  TemplateName,
  type TypeEntity,
  templateEntity,
  typeEntity,
} from "../symbols.js";
import { findType, NO_TYPE, resolveType, resolveTypeName } from "../types.js";
import { instantiate } from "./instances.js";

/** What an argument's modifiers may carry into a template. */
const TYPE_MODIFIERS =
  Modifier.Const |
  Modifier.Reference |
  Modifier.RowMajor |
  Modifier.ColumnMajor |
  Modifier.Snorm |
  Modifier.Unorm |
  Modifier.GloballyCoherent;

/** Undefined after an error. Only the user's templates take templates, with `resolveAnyArgument`. */
export function resolveTemplateArguments(
  checker: Checker,
  { templateArgs }: Pick<Path, "templateArgs">,
  resolve = resolveArgument,
): TemplateArgument[] | undefined {
  const args = mapWith(checker, templateArgs ?? NONE, resolve);
  return args.some((arg) => arg.type === ERROR_TYPE) ? undefined : args;
}

/** As `resolveArgument`, but the bare name of a template stands for that template. */
export function resolveAnyArgument(checker: Checker, syntax: TemplateArgumentSyntax): TemplateArgument {
  if (syntax.kind !== Syntax.Path || syntax.templateArgs !== null) return resolveArgument(checker, syntax);
  const entity = findEntity(checker, syntax, false);
  if (entity === null) return asArgument(ERROR_TYPE, syntax.pos);
  if (entity === undefined && isBuiltinTemplate(builtinName(checker, syntax))) {
    return templateAsArgument(builtinTemplate(checker, syntax), syntax.pos);
  }
  return entity?.meaning === Meaning.TypeTemplate
    ? templateAsArgument(entity, syntax.pos)
    : resolveArgument(checker, syntax);
}

const isBuiltinTemplate = (name: string): boolean => name === "vector" || name === "matrix" || isObjectTypeName(name);

function builtinTemplate(checker: Checker, path: Path): TemplateEntity {
  const { name, pos } = path;
  const known = checker.builtinTemplates.get(name);
  if (known !== undefined) return known;
  const template: Template = {
    kind: Syntax.Template,
    pos,
    parameters: NONE,
    declaration: { kind: Syntax.Using, pos, path },
  };
  const entity = { ...templateEntity(Meaning.TypeTemplate, name, pos, template, checker.globals), builtin: path };
  checker.builtinTemplates.set(name, entity);
  return entity;
}

export function templateAsArgument(template: TemplateEntity, pos: Position): TemplateArgument {
  template.asArgument ??= new TemplateName(template);
  return asArgument(template.asArgument, pos);
}

/** Of the error type after an error. */
export function resolveArgument(checker: Checker, syntax: TemplateArgumentSyntax): TemplateArgument {
  const { pos } = syntax;
  const named = typeArgument(checker, syntax);
  if (named !== undefined) return asArgument(named.type, pos, named.modifiers);
  let node = concrete(checkConstant(checker, syntax as Expression, "a template argument"));
  if (!isInvalid(node) && node.type.kind !== TypeKind.Scalar) {
    node = checker.fail(messages.badType, pos, "a template argument", node.type.name);
  }
  return asArgument(node.type, pos, Modifier.None, valuesOf(node)[0]);
}

export function asArgument(type: Type, pos: Position, modifiers = Modifier.None, value?: Value): TemplateArgument {
  return { type, modifiers: modifiers & TYPE_MODIFIERS, value, pos };
}

/** The type that an expression names where a type or a constant may stand. */
export function typeArgument(checker: Checker, syntax: TemplateArgumentSyntax): TypeEntity | undefined {
  if (syntax.kind === Syntax.Type) return resolveType(checker, syntax);
  if (syntax.kind !== Syntax.Path) return undefined;
  const entity = findEntity(checker, syntax, false);
  if (entity === null) return NO_TYPE;
  const isConstant =
    entity?.meaning === Meaning.VariableTemplate ||
    (entity?.meaning === Meaning.Variable && entity.variable.storage === Storage.Constant);
  const type = isConstant ? undefined : findType(checker, syntax);
  if (type !== undefined || entity !== undefined) return type;
  // A name that means nothing here was more likely meant as a type than as a constant.
  return builtinConstant(builtinName(checker, syntax), syntax.pos) ? undefined : resolveTypeName(checker, syntax);
}

/** A template's parameters, bound in a scope of their own. */
export interface BoundArguments {
  readonly scope: SymbolScope;
  /** With the defaults filled in, and each constant in its parameter's type. */
  readonly args: readonly TemplateArgument[];
}

export function parameterScope(checker: Checker, template: Template, around: SymbolScope): SymbolScope {
  const scope = new SymbolScope(ScopeKind.Template, around);
  scope.horizon = checker.horizons.get(template) ?? NO_HORIZON;
  return scope;
}

/** Undefined if the arguments do not fit. A gap takes the default of this declaration, or else of the `first`. */
export function bindArguments(
  checker: Checker,
  { template, first, scope: around }: Generic,
  given: readonly (TemplateArgument | undefined)[],
): BoundArguments | undefined {
  const { parameters } = template;
  if (given.length > parameters.length) return undefined;
  const scope = parameterScope(checker, template, around);
  let args: TemplateArgument[] = NO_ITEMS;
  return checker.within(scope, () => {
    for (let i = 0; i < parameters.length; i++) {
      const parameter = parameters[i];
      const fallback = parameter.fallback;
      const arg = given[i] ?? (fallback ? resolveAnyArgument(checker, fallback) : earlierDefault(checker, first, args));
      const bound = arg && bindArgument(checker, parameter, arg);
      if (bound === undefined) return undefined;
      args = appended(args, bound);
    }
    return { scope, args };
  });
}

/** The default of the parameter after `args`, in a declaration that may give the parameters other names. */
function earlierDefault(
  checker: Checker,
  { parameters }: Template,
  args: readonly TemplateArgument[],
): TemplateArgument | undefined {
  const fallback = parameters[args.length]?.fallback;
  if (!fallback) return undefined;
  return checker.within(new SymbolScope(ScopeKind.Template, checker.scope), () => {
    for (const [i, arg] of args.entries()) bindArgument(checker, parameters[i], arg);
    return resolveAnyArgument(checker, fallback);
  });
}

function bindTemplate(
  checker: Checker,
  { name }: TemplateParameter,
  { type, pos }: TemplateArgument,
): TemplateArgument | undefined {
  // Inside a template, its own name is the instance, which stands for the template here.
  const template = type instanceof TemplateName ? type.template : checker.typeInfos.get(type)?.origin?.template;
  if (template === undefined) return undefined;
  checker.scope.set(name, template);
  return templateAsArgument(template, pos);
}

/** HLSL lets a template whose parameters all have defaults go without its brackets. */
function withDefaults(checker: Checker, template: TemplateEntity, pos: Position): TemplateArgument {
  const instance = instantiate(checker, template, { templateArgs: null, pos });
  return instance?.meaning === Meaning.Type
    ? asArgument(instance.type, pos, instance.modifiers)
    : asArgument(ERROR_TYPE, pos);
}

function bindArgument(
  checker: Checker,
  parameter: TemplateParameter,
  given: TemplateArgument,
): TemplateArgument | undefined {
  const { name, pos } = parameter;
  if (parameter.isTemplate) return bindTemplate(checker, parameter, given);
  const arg = given.type instanceof TemplateName ? withDefaults(checker, given.type.template, given.pos) : given;
  if (arg.type === ERROR_TYPE || (parameter.type === null) !== (arg.value === undefined)) return undefined;
  if (parameter.type === null || arg.value === undefined) {
    checker.scope.set(name, typeEntity(arg.type, arg.modifiers, pos));
    return arg;
  }
  const { type } = resolveType(checker, parameter.type);
  if (type.kind !== TypeKind.Scalar) return undefined;
  const value = convertNumeric(scalarConstant(arg.type, arg.value, pos), type);
  checker.scope.set(name, constantEntity(name, value));
  return asArgument(type, arg.pos, Modifier.None, valuesOf(value)[0]);
}

/** What decides which specialization is chosen: `row_major` and `unorm` are carried along, but make no other type. */
export const specializationKey = (checker: Checker, args: readonly TemplateArgument[]): string =>
  argumentsKey(checker, args, Modifier.Const | Modifier.Reference);

/** Equal for equal arguments. */
export function argumentsKey(checker: Checker, args: readonly TemplateArgument[], relevant = TYPE_MODIFIERS): string {
  const { typeIds } = checker;
  let key = "";
  for (let i = 0; i < args.length; i++) {
    const { type, modifiers, value } = args[i];
    if (value !== undefined) key += `${value},`;
    else key += `t${typeIds.get(type) ?? remember(typeIds, type, typeIds.size)}:${modifiers & relevant},`;
  }
  return key;
}

const LONGEST_ARGUMENT_LIST = 200;

/** `name<args>`. Nested templates can double a name at each level, so a long one is cut. */
export function instanceName(name: string, args: readonly TemplateArgument[]): string {
  const spell = ({ type, value }: TemplateArgument): string => {
    if (value === undefined) return type.name;
    return type.scalar === Scalar.Bool ? `${value === 1}` : `${value}`;
  };
  const list = args.map(spell).join(", ");
  return `${name}<${list.length > LONGEST_ARGUMENT_LIST ? `${list.slice(0, LONGEST_ARGUMENT_LIST)}...` : list}>`;
}

/** What a message says that a template takes. */
export function describeParameters({ parameters }: Template): string {
  const describe = ({ type, isTemplate, name }: TemplateParameter): string =>
    `${isTemplate ? "template" : type ? "constant" : "type"} ${name.text}`.trim();
  return `the arguments <${parameters.map(describe).join(", ")}>`;
}
