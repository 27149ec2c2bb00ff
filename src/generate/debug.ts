// Describes the source's functions, scopes and variables for a debugger, once their code has been generated.

import { NONE } from "../base/lists.js";
import { Op } from "../grammar/enums.generated.js";
import { withoutArrays } from "../ir/buffers.js";
import { ModuleDebugInfo, SourceBlock, SourceFunction, type SourceVariable, type ValueRecord } from "../ir/debug.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { isValueType } from "../tree/categories.js";
import { type Func, Storage, THIS_NAME, type Variable } from "../tree/declarations.js";
import { Kind } from "../tree/nodes.js";
import type { LexicalScope } from "../tree/scopes.js";
import { innermost, type Type } from "../tree/types.js";
import type { Generator } from "./generator.js";

/** A generated function, with the pointer or value that stands for each of its variables. */
export interface DefinedFunction {
  readonly source: Func;
  readonly func: IrFunction;
  readonly locals: ReadonlyMap<Variable, Inst>;
}

export function describeSource(generator: Generator): ModuleDebugInfo {
  const describer = new Describer(generator);
  for (const defined of generator.functions.defined) describer.describeFunction(defined);
  for (const [variable, inst] of generator.globals.declared) describer.describeGlobal(variable, inst);
  return describer.debug;
}

/** Names that the compiler made start with `@`. Only `@this` and the renamed entry point are the user's. */
const spelled = (name: string): string => name.replace(/^@/, "");

const isLogicalPointer = (type: IrType): boolean => type.op === Op.TypePointer && type.opaque;

class Describer {
  readonly debug = new ModuleDebugInfo();
  /** Of the function being described. */
  private locals: ReadonlyMap<Variable, Inst> = new Map();
  private records: ValueRecord[] = [];

  constructor(private readonly generator: Generator) {}

  describeFunction({ source, func, locals }: DefinedFunction): void {
    const name = source.scope ? spelled(source.name) : `${source.name}.wrapper`;
    const described = new SourceFunction(name, func.type.element, source.pos, source.bodyPos);
    this.locals = locals;
    this.records = [];
    this.debug.functions.set(func, described);
    this.noteType(source.result, described.result);
    for (const parameter of source.parameters) {
      if (parameter.name.startsWith("@") && parameter.name !== THIS_NAME) continue;
      described.parameters.push(this.describeVariable(parameter, described, described.parameters.length + 1));
    }
    if (source.scope) described.body = this.describeBlock(source.scope, described, described);
    // These hold for the function as generated. The optimizer makes its own.
    this.debug.addRecords(func.body.insts[0], this.records);
  }

  describeGlobal(variable: Variable, inst: Inst): void {
    if (inst.op !== Op.Variable) return;
    const { name, type, pos, storage } = variable;
    this.noteType(type, inst.type.element);
    if (storage !== Storage.Static) return;
    this.debug.variables.set(inst, { name, type: inst.type.element, pos, scope: null, argument: 0 });
  }

  private describeBlock(scope: LexicalScope, parent: SourceFunction | SourceBlock, func: SourceFunction): SourceBlock {
    const block = new SourceBlock(parent, scope.start, scope.end);
    for (const variable of scope.variables) {
      const { storage, type, value } = variable;
      const isConstant = storage === Storage.Constant && value?.kind === Kind.Constant;
      const isUnusedObject = type.hasObjects && !this.locals.has(variable);
      if ((storage !== Storage.Local && !isConstant) || !isValueType(type) || isUnusedObject) continue;
      const described = this.describeVariable(variable, block, 0);
      block.variables.push(described);
      if (!isConstant) continue;
      const constant = this.generator.values.of(value);
      func.constants.set(described, constant);
      this.records.push({ variable: described, path: NONE, value: constant });
    }
    for (const child of scope.children) block.children.push(this.describeBlock(child, block, func));
    return block;
  }

  private describeVariable(variable: Variable, scope: SourceVariable["scope"], argument: number): SourceVariable {
    const holder = this.locals.get(variable);
    const held = holder?.type ?? this.generator.type(variable.type);
    const type = isLogicalPointer(held) ? held.element : held;
    const described = { name: spelled(variable.name), type, pos: variable.pos, scope, argument };
    this.noteType(variable.type, type);
    if (holder) {
      this.debug.variables.set(holder, described);
      this.records.push({ variable: described, path: NONE, value: holder });
    }
    return described;
  }

  /** Notes the names and positions in `whole` for the IR type that holds it, in whatever layout. */
  private noteType(whole: Type, held: IrType): void {
    const { name, object, fields } = innermost(whole);
    const type = withoutArrays(isLogicalPointer(held) ? held.element : held);
    if (this.debug.types.has(type)) return;
    const members = object?.block?.fields ?? fields;
    if (type.op === Op.TypeStruct && members.length === type.members.length) {
      this.debug.types.set(type, { name, memberPositions: members.map(({ pos }) => pos) });
      for (let i = 0; i < members.length; i++) this.noteType(members[i].type, type.members[i].type);
    } else if (object && type.op !== Op.TypeStruct) this.debug.types.set(type, { name, memberPositions: NONE });
  }
}
