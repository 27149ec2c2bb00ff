// What a name can stand for.

import type { Modifier } from "../base/modifier.js";
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import type { Value } from "../base/scalar.js";
import type { FunctionSyntax, Path, Template } from "../syntax/ast.js";
import { type Func, Storage, Variable } from "../tree/declarations.js";
import type { Node } from "../tree/nodes.js";
import { type Field, Type, TypeKind } from "../tree/types.js";
import type { Signature } from "./overloads.js";
import type { SymbolScope } from "./scope.js";

export const enum Meaning {
  Variable,
  Field,
  Functions,
  VariableTemplate,
  // These three may stand before `::`, and a value of the same name does not hide them where a type is wanted.
  Type,
  TypeTemplate,
  Namespace,
}

export interface VariableEntity {
  readonly meaning: Meaning.Variable;
  readonly pos: Position;
  variable: Variable;
  /** For a member of a cbuffer or of the loose uniforms, its index in the block `variable`; else -1. */
  readonly field: number;
  /** A loop variable after its loop, or a static member without its value: a later declaration replaces it. */
  provisional: boolean;
}

export interface BitField {
  readonly type: Type;
  readonly offset: number;
  readonly width: number;
}

export interface FieldEntity {
  readonly meaning: Meaning.Field;
  readonly pos: Position;
  readonly owner: Type;
  readonly field: number;
  readonly bits: BitField | null;
}

/** A declared function, or an instance of a function template. */
export interface Overload extends Signature {
  readonly func: Func;
  /** Without `@this`, as first declared. */
  readonly parameters: Variable[];
  /** The definition, once there is one. */
  syntax: FunctionSyntax;
  /** The scope around the definition. */
  scope: SymbolScope;
  /** The struct of a method that is not static. */
  readonly owner: Type | null;
  /** By parameter, without `@this`. Each is a function, since a template's default is checked only if a call needs it. */
  readonly defaults: ((() => Node) | undefined)[];
  required: number;
  /** The `Checker.declarationOrder` of its first declaration. */
  readonly order: number;
  /** It has a body that is not checked yet. */
  pending: boolean;
  /** It is part of a template, so its body is checked only if it is called. */
  onDemand: boolean;
  /** The latest function to call it, `initializer` for a static's, or null while nothing has. */
  caller: Overload | "initializer" | null;
  returnsOnSomePaths: boolean;
  /** Whether its own statements write to `this`, and the methods that they call on it or a part of it. */
  writesThis: boolean;
  methodsOnThis: Overload[];
  /** Its copies for the sizes of the arrays that calls give to its unsized parameters. */
  copies: Overload[];
  calls: CallEdge[];
  /** How deep its calls nest, once the call graph is walked. 0 if no entry point reaches it. */
  callHeight: number;
}

/** A function that is called, with the place of one call. */
export interface CallEdge {
  readonly callee: Overload;
  readonly pos: Position;
}

/** What templates of every kind have. */
export interface Generic {
  template: Template;
  /** The first declaration, which has the default arguments. */
  readonly first: Template;
  /** The scope around `template`. */
  scope: SymbolScope;
}

export interface FunctionTemplate extends Generic {
  syntax: FunctionSyntax;
  readonly owner: Type | null;
  /** The `Checker.declarationOrder` of its first declaration. */
  readonly order: number;
  /** How its parameters and its conditions are spelt, once another declaration has been compared with it. */
  spelling: { readonly parameters: string; readonly conditions: string } | null;
  /** By the key of their arguments. Null where substituting the arguments failed. */
  readonly instances: Map<string, FunctionInstance | null>;
}

export interface FunctionInstance {
  readonly overload: Overload;
  readonly args: readonly TemplateArgument[];
}

export interface FunctionsEntity {
  readonly meaning: Meaning.Functions;
  readonly pos: Position;
  overloads: Overload[];
  /** The overloads again, by the type of their first parameter, so that a large set is not searched whole. */
  byFirstType: Map<Type, Overload[]> | null;
  templates: FunctionTemplate[];
}

export interface TypeEntity {
  readonly meaning: Meaning.Type;
  readonly pos: Position;
  readonly type: Type;
  /** What a typedef or template argument adds to the type, such as `row_major`. */
  readonly modifiers: Modifier;
}

/** A struct, alias or variable template. */
export interface TemplateEntity extends Generic {
  readonly meaning: Meaning.TypeTemplate | Meaning.VariableTemplate;
  readonly pos: Position;
  readonly name: Name;
  readonly partialSpecializations: Template[];
  /** By the key of their arguments. */
  readonly fullSpecializations: Map<string, Template>;
  /** Members that are defined outside the struct. */
  readonly definitions: Template[];
  readonly instances: Map<string, Entity>;
  /** What stands for it as the argument of another template, once it has been one. */
  asArgument: TemplateName | null;
  /** For a built-in template that is such an argument, its name. The other fields are then empty. */
  readonly builtin: Path | null;
}

/** The `type` of a template argument that is itself a template. No value can have it. */
export class TemplateName extends Type {
  constructor(readonly template: TemplateEntity) {
    super(TypeKind.Void, template.scope.prefix + template.name.text);
  }
}

export interface NamespaceEntity {
  readonly meaning: Meaning.Namespace;
  readonly pos: Position;
  readonly scope: SymbolScope;
}

export type Entity = VariableEntity | FieldEntity | FunctionsEntity | TypeEntity | TemplateEntity | NamespaceEntity;

export const namesType = (entity: Entity): boolean =>
  entity.meaning === Meaning.Type || entity.meaning === Meaning.TypeTemplate || entity.meaning === Meaning.Namespace;

export function variableEntity(variable: Variable, field = -1, pos = variable.pos): VariableEntity {
  return { meaning: Meaning.Variable, pos, variable, field, provisional: false };
}

export function templateEntity(
  meaning: TemplateEntity["meaning"],
  name: Name,
  pos: Position,
  template: Template,
  scope: SymbolScope,
): TemplateEntity {
  return {
    meaning,
    pos,
    name,
    template,
    first: template,
    scope,
    partialSpecializations: [],
    fullSpecializations: new Map(),
    definitions: [],
    instances: new Map(),
    asArgument: null,
    builtin: null,
  };
}

export function constantEntity(name: Name, value: Node): VariableEntity {
  const variable = new Variable(name.text, value.type, Storage.Constant, value.pos);
  variable.value = value;
  return variableEntity(variable);
}

export function typeEntity(type: Type, modifiers: Modifier, pos: Position): TypeEntity {
  return { meaning: Meaning.Type, pos, type, modifiers };
}

/** One argument between angle brackets: a type, a constant or a template. */
export interface TemplateArgument {
  /** The type itself, or the constant's type. */
  readonly type: Type;
  /** Such as `row_major` and `snorm`. */
  readonly modifiers: Modifier;
  /** Undefined for a type. */
  readonly value: Value | undefined;
  readonly pos: Position;
}

/** What the checker knows of a struct or enum beyond its type. */
export interface TypeInfo {
  readonly scope: SymbolScope;
  /** Its members are all declared. */
  complete: boolean;
  isInterface: boolean;
  /** Its fields so far, and how many bits of the last one its bit-fields fill. */
  readonly fields: Field[];
  usedBits: number;
  /** For each field that stores bit-fields, the named ones. */
  readonly bitFields: (BitField[] | undefined)[];

  /** For an instance of a template. */
  origin: { readonly template: TemplateEntity; readonly args: readonly TemplateArgument[] } | null;
  /** Defines an instance of a template, which waits until its members are needed. */
  define: (() => void) | null;
}
