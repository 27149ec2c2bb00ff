// Declares functions and generates their bodies. A function is made when it is first called, once for each list of
// argument types, so that memory of any class and layout can be passed by reference.

import { mapList, NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { FunctionControl, Op, StorageClass } from "../grammar/enums.generated.js";
import { Block, Details, Inst, NO_ARGS } from "../ir/instruction.js";
import { IrFunction } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { type Func, findAttribute, type Variable } from "../tree/declarations.js";
import { Family, isBuffer } from "../tree/objects.js";
import { innermost, UNSIZED } from "../tree/types.js";
import type { DefinedFunction } from "./debug.js";
import { noteTraits } from "./decorations.js";
import type { Generator } from "./generator.js";
import { withInlineDecorations } from "./inline/attributes.js";
import { findParameterUses, Use } from "./parameter-uses.js";
import { endFunction, generateStatement } from "./statements.js";

interface Instance {
  readonly source: Func;
  readonly func: IrFunction;
}

export const isOut = (parameter: Variable): boolean => (parameter.traits.modifiers & Modifier.Out) !== 0;
export const isRayQuery = (parameter: Variable): boolean =>
  innermost(parameter.type).object?.family === Family.RayQuery;

export const isNeverInlined = (func: Func): boolean => findAttribute(func.traits.attributes, "noinline") !== undefined;

export class Functions {
  protected readonly instances = new Map<Func, IrFunction[]>();
  private readonly uses = new Map<Func, readonly Use[]>();
  /** Filled only for a module that is described to a debugger. */
  readonly defined: DefinedFunction[] = [];
  protected readonly declared: Instance[] = [];

  constructor(protected readonly generator: Generator) {}

  /** The wrapper of each entry point. */
  declareEntryPoints(): IrFunction[] {
    const { types, shader } = this.generator;
    return mapList(shader.entryPoints, ({ wrapper, name }) =>
      this.declare(wrapper, name, types.function(types.void, NONE)),
    );
  }

  declareExport(source: Func): IrFunction {
    const func = this.declare(source, source.name, this.declaredType(source));
    func.exported = true;
    return func;
  }

  forArguments(source: Func, args: readonly Inst[]): IrFunction {
    const { generator } = this;
    const parameters = mapList(args, (arg) => arg.type);
    const type = generator.types.function(generator.type(source.result), parameters);
    const known = this.instances.get(source);
    if (known) for (const func of known) if (func.type === type) return func;
    return this.declare(source, source.name, type);
  }

  /** What the body does with each parameter. */
  usesOf(source: Func): readonly Use[] {
    let uses = this.uses.get(source);
    if (!uses) {
      uses = findParameterUses(source);
      this.uses.set(source, uses);
    }
    return uses;
  }

  /** Generates each body, and those of the functions that it declares in turn. */
  defineAll(): void {
    for (let i = 0; i < this.declared.length; i++) this.define(this.declared[i]);
  }

  /** Makes new code go to the end of `func`. */
  enter(func: IrFunction): void {
    const { generator } = this;
    generator.block = func.body;
    generator.variables = func.variables;
    generator.locals = new Map();
    generator.reachable = true;
    generator.pos = func.pos;
  }

  /** The type that follows from the declaration alone, as a caller in another module must work it out. */
  protected declaredType(source: Func): IrType {
    const { generator } = this;
    const parameters = mapList(source.parameters, (parameter) => this.declaredParameterType(parameter));
    return generator.types.function(generator.type(source.result), parameters);
  }

  private declaredParameterType(parameter: Variable): IrType {
    const { generator } = this;
    if (isDescriptorParameter(parameter)) return generator.mapper.resource(parameter.type, "", Modifier.None);
    const type = generator.type(parameter.type);
    return isConstParameter(parameter) ? type : generator.types.pointer(type, StorageClass.Function);
  }

  protected declare(source: Func, name: string, type: IrType): IrFunction {
    const { module } = this.generator;
    const params = mapList(type.parameters, (each) => new Inst(Op.FunctionParameter, each, NO_ARGS, module.newId()));
    const func = new IrFunction(name, type, module.newId(), new Block(module.newId()));
    func.params = params;
    func.pos = source.bodyPos;
    if (isNeverInlined(source)) func.control = FunctionControl.DontInline;
    const { attributes } = source.traits;
    if (attributes.length > 0) {
      const decorations = withInlineDecorations(this.generator, NONE, attributes);
      // An entry point's decorations are those of its result.
      if (!this.generator.shader.entryPoints.some(({ wrapper }) => wrapper.traits.attributes === attributes))
        func.decorations = decorations;
    }
    module.functions.push(func);
    this.declared.push({ source, func });
    const known = this.instances.get(source);
    if (known) known.push(func);
    else this.instances.set(source, [func]);
    return func;
  }

  private define({ source, func }: Instance): void {
    const { generator } = this;
    this.enter(func);
    generator.source = source;
    for (let i = 0; i < func.params.length; i++) this.bindParameter(source, i, func.params[i]);
    if (source.body) generateStatement(generator, source.body);
    if (source.scope) generator.pos = source.scope.end;
    endFunction(generator, func.type.element);
    if (generator.isDescribed) this.defined.push({ source, func, locals: generator.locals });
  }

  protected bindParameter(source: Func, index: number, param: Inst): void {
    const { generator } = this;
    const parameter = source.parameters[index];
    param.details = new Details(parameter.name);
    param.pos = parameter.pos;
    let holder = param;
    if (this.isCopied(parameter, param.type, this.usesOf(source)[index])) {
      holder = generator.variable(param.type, parameter.name);
      generator.write(holder, param);
    }
    noteTraits(generator, holder, parameter);
    generator.locals.set(parameter, holder);
  }

  /** Whether a parameter that arrives as a value of `type` must be put in a local. */
  protected isCopied(parameter: Variable, type: IrType, use: Use): boolean {
    if (type.op !== Op.TypePointer) return use !== Use.Read;
    const { object } = parameter.type;
    if (!object || type.element.op === Op.TypePointer) return false;
    // A buffer or a device address is a pointer already, so the parameter is a value and not a reference to one.
    return (
      object.family === Family.BufferPointer ||
      object.family === Family.Spirv ||
      (isBuffer(object) && (use & Use.Written) !== 0)
    );
  }
}

/** Whether it takes what no local can hold: buffers, or an unsized array of other resources. */
export function isDescriptorParameter(parameter: Variable): boolean {
  const { object } = innermost(parameter.type);
  return object !== null && (isBuffer(object) || parameter.type.length === UNSIZED) && !isOut(parameter);
}

/** The only parameters that a declared type passes by value. */
export function isConstParameter(parameter: Variable): boolean {
  const { modifiers } = parameter.traits;
  return (
    (modifiers & (Modifier.Const | Modifier.Uniform)) !== 0 && !(modifiers & Modifier.Out) && !isRayQuery(parameter)
  );
}
