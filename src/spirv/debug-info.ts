// NonSemantic.Shader.DebugInfo.100: the functions, scopes, inlined calls, variables and lines that a debugger shows.

import { NONE } from "../base/lists.js";
import type { Position } from "../base/position.js";
import { bitsOf, Scalar } from "../base/scalar.js";
import { DebugOp, Op, StorageClass } from "../grammar/enums.generated.js";
import { isConstant } from "../ir/constants.js";
import { isScalarOrVector } from "../ir/copy.js";
import {
  type InlinedCall,
  type ModuleDebugInfo,
  SourceBlock,
  type SourceFunction,
  type SourceVariable,
  type ValueRecord,
} from "../ir/debug.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { type IrType, partType } from "../ir/types.js";
import { type DebugWriter, LineTracker, LineWriter, type SourceWriter } from "./debug.js";
import { DebugEncoder, DebugFlag } from "./debug-encoder.js";
import { BlockFinder } from "./debug-scopes.js";
import { DebugTypes } from "./debug-types.js";
import type { Declarations } from "./declarations.js";
import type { ModuleOutput } from "./output.js";

const DEREF_OPERATION = 0;

type Scope = SourceFunction | SourceBlock;

/** Where an instruction is: the innermost scope, and the inlined copy of its function if it is in one. */
interface Context {
  readonly scope: Scope;
  readonly call: InlinedCall | undefined;
}

export class DebugInfoWriter implements DebugWriter {
  private readonly out: DebugEncoder;
  private readonly types: DebugTypes;
  private readonly tracker: LineTracker;
  private readonly coreLines: LineWriter | null;
  private readonly blocks: BlockFinder;
  private readonly ids = new Map<Scope | SourceVariable | InlinedCall, number>();
  private readonly plainExpression: number;
  private derefExpression = 0;
  /** The function being written, and the context at each of its positions. */
  private func: SourceFunction | undefined = undefined;
  private readonly contexts = new Map<Position, Context>();
  private context: Context | undefined = undefined;
  /** Whether the current block has named `context`. A scope does not outlast its block. */
  private isInScope = false;

  constructor(
    private readonly output: ModuleOutput,
    private readonly declarations: Declarations,
    sources: SourceWriter,
    private readonly debug: ModuleDebugInfo,
  ) {
    this.out = new DebugEncoder(output, declarations, sources);
    this.types = new DebugTypes(this.out, debug);
    this.coreLines = output.session.settings.debug.core ? new LineWriter(output, sources) : null;
    this.blocks = new BlockFinder(output.session.sources);
    this.tracker = new LineTracker((pos) => this.out.locate(pos));
    this.plainExpression = this.out.declare(DebugOp.Expression, []);
  }

  enterFunction(func: IrFunction, id: number): void {
    const { out } = this;
    this.func = this.debug.functions.get(func);
    this.contexts.clear();
    this.context = undefined;
    if (!this.func) return;
    const described = this.scope(this.func);
    if (this.output.module.entryPoints.some((entry) => entry.func === func)) {
      out.declare(DebugOp.EntryPoint, [described, out.unit, out.string("hlslang"), out.string("")]);
    }
    this.locate(func.pos);
    out.emit(DebugOp.FunctionDefinition, [described, id]);
  }

  enterBlock(): void {
    this.tracker.reset();
    this.coreLines?.enterBlock();
    this.isInScope = false;
  }

  leaveBlock(): void {
    this.enterScope(this.context);
  }

  before(inst: Inst): void {
    const records = this.debug.records.get(inst);
    if (records || inst.target) this.enterScope(this.contextAt(inst.pos));
    for (const record of records ?? NONE) this.writeRecord(record);
  }

  locate(pos: Position): void {
    const { out } = this;
    this.enterScope(this.contextAt(pos));
    this.coreLines?.locate(pos);
    const location = this.tracker.moveTo(pos);
    if (!location) return;
    const { file, line, column, length } = location;
    out.emit(DebugOp.Line, [out.file(file), ...out.numbers(line, line, column, column + length - 1)]);
  }

  /** Describes the global variables, once the functions have declared them. */
  finish(): void {
    const { out, debug } = this;
    for (const variable of this.declarations.globals) {
      const { details, type, pos } = variable;
      // Debug information cannot name an untyped variable, which is what a descriptor heap is.
      if (type.template) continue;
      const name = out.string(details?.name || (debug.types.get(type.element)?.name ?? type.element.name));
      const head = [name, this.types.of(type.element), ...out.place(pos), out.unit];
      out.declare(DebugOp.GlobalVariable, [
        ...head,
        name,
        this.declarations.value(variable),
        out.number(DebugFlag.Definition),
      ]);
    }
  }

  private contextAt(pos: Position): Context | undefined {
    if (pos < 0 || !this.func) return this.context;
    let context = this.contexts.get(pos);
    if (!context) {
      const call = this.debug.inlined.get(pos);
      const func = call?.callee ?? this.func;
      context = { scope: func.body ? this.blocks.find(func.body, pos) : func, call };
      this.contexts.set(pos, context);
    }
    return context;
  }

  private enterScope(context: Context | undefined): void {
    const isSame = context?.scope === this.context?.scope && context?.call === this.context?.call;
    if (!context || (isSame && this.isInScope)) return;
    // Two inlined calls in a row may be on one line, and a debugger should stop in each.
    if (context.call !== this.context?.call) this.tracker.reset();
    this.context = context;
    this.isInScope = true;
    this.out.emit(DebugOp.Scope, this.contextOperands(context));
  }

  private contextOperands({ scope, call }: Context): number[] {
    return call ? [this.scope(scope), this.inlinedAt(call)] : [this.scope(scope)];
  }

  /** Chains of inlined calls may be long, so those that are new are declared in a loop, from the outermost. */
  private inlinedAt(innermost: InlinedCall): number {
    const { out, ids } = this;
    const calls: InlinedCall[] = [];
    for (let call: InlinedCall | undefined = innermost; call && !ids.has(call); call = this.debug.inlined.get(call.pos))
      calls.push(call);
    for (const call of calls.reverse()) {
      const caller = this.contextAt(call.pos);
      const operands = caller ? this.contextOperands(caller) : [out.unit];
      ids.set(call, out.declare(DebugOp.InlinedAt, [out.place(call.pos)[1], ...operands]));
    }
    return ids.get(innermost) ?? 0;
  }

  private scope(scope: Scope): number {
    return (
      this.ids.get(scope) ?? (scope instanceof SourceBlock ? this.describeBlock(scope) : this.describeFunction(scope))
    );
  }

  private describeFunction(func: SourceFunction): number {
    const { out } = this;
    const signature = [func.result, ...func.parameters.map(({ type }) => type)].map((type) => this.types.of(type));
    const type = out.declare(DebugOp.TypeFunction, [out.number(DebugFlag.Public), ...signature]);
    const name = out.string(func.name);
    const flags = out.number(func.body ? DebugFlag.Public : DebugFlag.Public | DebugFlag.Artificial);
    const id = out.declare(DebugOp.Function, [
      name,
      type,
      ...out.place(func.pos),
      out.unit,
      name,
      flags,
      out.place(func.bodyPos)[1],
    ]);
    this.ids.set(func, id);
    for (const parameter of func.parameters) if (parameter.name !== "") this.variable(parameter);
    return id;
  }

  /** Its variables are listed even if none has a value left, so that a debugger can say so. */
  private describeBlock(block: SourceBlock): number {
    const id = this.out.declare(DebugOp.LexicalBlock, [...this.out.place(block.start), this.scope(block.parent)]);
    this.ids.set(block, id);
    for (const variable of block.variables) this.variable(variable);
    return id;
  }

  /** A static that is no longer a global is a local of the compilation unit, which every scope is inside. */
  private variable(variable: SourceVariable): number {
    const { out } = this;
    const { name, type, pos, scope, argument } = variable;
    const parent = scope ? this.scope(scope) : out.unit;
    let id = this.ids.get(variable);
    if (id === undefined) {
      const head = [out.string(name), this.types.of(type), ...out.place(pos), parent, out.number(DebugFlag.Local)];
      id = out.declare(DebugOp.LocalVariable, argument > 0 ? [...head, out.number(argument)] : head);
      this.ids.set(variable, id);
    }
    return id;
  }

  private writeRecord({ variable, path, value }: ValueRecord): void {
    if (variable.name === "") return;
    const { out, declarations } = this;
    const id = this.variable(variable);
    const indices = out.numbers(...path);
    if (!value || !isFreeToName(value)) {
      const undefinedValue = this.unknown(path.reduce(partType, variable.type));
      out.emit(DebugOp.Value, [id, undefinedValue, this.plainExpression, ...indices]);
    } else if (value.type.op !== Op.TypePointer || !value.type.opaque) {
      out.emit(DebugOp.Value, [id, declarations.value(value), this.plainExpression, ...indices]);
    } else if (value.type.storage === StorageClass.Function && path.length === 0) {
      out.emit(DebugOp.Declare, [id, declarations.value(value), this.plainExpression]);
    } else {
      this.derefExpression ||= out.declare(DebugOp.Expression, [
        out.declare(DebugOp.Operation, [out.number(DEREF_OPERATION)]),
      ]);
      out.emit(DebugOp.Value, [id, declarations.value(value), this.derefExpression, ...indices]);
    }
  }

  /** An undefined value, of the type itself if every module may have one. */
  private unknown(type: IrType): number {
    const { constants, types } = this.output.module;
    const isPlain = isScalarOrVector(type) && needsNoCapability(type);
    return this.declarations.value(constants.undef(isPlain ? type : types.scalar(Scalar.Uint)));
  }
}

/** Whether a record can name the value without adding a resource, a specialization or a capability to the module. */
function isFreeToName(value: Inst): boolean {
  return value.outputId !== 0 || (isConstant(value) && needsNoCapability(value.type));
}

function needsNoCapability(type: IrType): boolean {
  if (type.op === Op.TypeStruct)
    return type.outputId !== 0 || type.members.every((member) => needsNoCapability(member.type));
  if (type.op === Op.TypeArray || type.op === Op.TypeMatrix) return needsNoCapability(type.element);
  return (
    isScalarOrVector(type) && (type.scalar === Scalar.Bool || bitsOf(type.scalar) === 32 || type.element.outputId !== 0)
  );
}
