// NonSemantic.Shader.DebugInfo.100: the sources, functions, variables and lines that a shader debugger shows.
import type { Position } from "../base/position.js";
import { bitsOf, Category, SCALARS } from "../base/scalar.js";
import { DebugOp, Op, SourceLanguage } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { type DebugWriter, LineTracker, pieces, type SourceWriter } from "./debug.js";
import type { Declarations } from "./declarations.js";
import type { Output } from "./output.js";
import type { Section } from "./section.js";

const SET = "NonSemantic.Shader.DebugInfo.100";
const VERSION = 1;
const DWARF_VERSION = 4;
const STRUCTURE_TAG = 1;

const enum DebugFlag {
  None = 0,
  Public = 3,
  Local = 4,
  Definition = 8,
}

const ENCODINGS: Record<Category, number> = {
  [Category.Bool]: 2,
  [Category.Float]: 3,
  [Category.Signed]: 4,
  [Category.Unsigned]: 6,
};

const HANDLE_NAMES: ReadonlyMap<Op, string> = new Map([
  [Op.TypeImage, "@texture"],
  [Op.TypeSampledImage, "@sampledTexture"],
  [Op.TypeSampler, "@sampler"],
  [Op.TypePointer, "@pointer"],
]);

export class DebugInfoWriter implements DebugWriter {
  private readonly tracker: LineTracker;
  private readonly files = new Map<string, number>();
  private readonly types = new Map<IrType, number>();
  private readonly unit: number;
  private readonly emptyExpression: number;
  /** The DebugFunction being written, and whether the current block has named it yet. */
  private scope = 0;
  private inScope = false;

  constructor(
    private readonly output: Output,
    private readonly declarations: Declarations,
    private readonly sources: SourceWriter,
  ) {
    this.tracker = new LineTracker(output);
    const main = this.file(output.session.settings.fileName);
    this.unit = this.declare(DebugOp.CompilationUnit, [
      ...this.numbers(VERSION, DWARF_VERSION),
      main,
      this.number(SourceLanguage.HLSL),
    ]);
    this.emptyExpression = this.declare(DebugOp.Expression, []);
  }

  enterFunction(func: IrFunction, id: number): void {
    const name = this.sources.string(func.name.replace(/\(.*/, ""));
    const signature = [func.type.element, ...func.type.parameters.map(pointee)].map((type) => this.type(type));
    const type = this.declare(DebugOp.TypeFunction, [this.number(DebugFlag.Public), ...signature]);
    const place = this.place(func.pos);
    this.scope = this.declare(DebugOp.Function, [
      name,
      type,
      ...place,
      this.unit,
      name,
      this.number(DebugFlag.Public),
      place[1],
    ]);
    if (this.output.module.entryPoints.some((entry) => entry.func === func)) {
      this.declare(DebugOp.EntryPoint, [
        this.scope,
        this.unit,
        this.sources.string("hlslang"),
        this.sources.string(""),
      ]);
    }
    this.locate(func.pos);
    this.emit(this.output.code, DebugOp.FunctionDefinition, [this.scope, id]);
    func.params.forEach((param, i) => void this.local(param, this.numbers(i + 1)));
    for (const variable of func.variables) this.local(variable, []);
  }

  enterBlock(): void {
    this.tracker.reset();
    this.inScope = false;
  }

  locate(pos: Position): void {
    const { code } = this.output;
    if (!this.inScope) this.emit(code, DebugOp.Scope, [this.scope]);
    this.inScope = true;
    const location = this.tracker.moveTo(pos);
    if (location)
      this.emit(code, DebugOp.Line, [this.file(location.file), ...this.numbers(location.line, location.line, 0, 0)]);
  }

  /** Describes the global variables, once the functions have declared them. */
  finish(): void {
    for (const { details, type, pos, outputId } of this.declarations.globals) {
      const name = this.sources.string(details?.name || type.element.name);
      const head = [name, this.type(type.element), ...this.place(pos), this.unit];
      this.declare(DebugOp.GlobalVariable, [...head, name, outputId, this.number(DebugFlag.Definition)]);
    }
  }

  private local({ details, type, pos, outputId }: Inst, argumentNumber: readonly number[]): void {
    if (!details?.name || type.op !== Op.TypePointer) return;
    const head = [this.sources.string(details.name), this.type(type.element), ...this.place(pos), this.scope];
    const variable = this.declare(DebugOp.LocalVariable, [...head, this.number(DebugFlag.Local), ...argumentNumber]);
    this.emit(this.output.code, DebugOp.Declare, [variable, outputId, this.emptyExpression]);
  }

  /** The source, line and column operands. */
  private place(pos: Position): number[] {
    const { sources, settings } = this.output.session;
    const location = sources.locate(pos);
    return [this.file(location?.file ?? settings.fileName), ...this.numbers(location?.line ?? 0, 0)];
  }

  private file(path: string): number {
    let id = this.files.get(path);
    if (id === undefined) {
      const { settings, sources } = this.output.session;
      const text = settings.debug.source ? sources.files.find((file) => file.path === path)?.text : undefined;
      const strings = pieces(text ?? "").map((piece) => this.sources.string(piece));
      id = this.declare(DebugOp.Source, [this.sources.string(path), ...strings.slice(0, 1)]);
      for (const string of strings.slice(1)) this.declare(DebugOp.SourceContinued, [string]);
      this.files.set(path, id);
    }
    return id;
  }

  private type(type: IrType): number {
    if (type.op === Op.TypeVoid) return this.declarations.type(type);
    const id = this.types.get(type) ?? this.describeType(type);
    this.types.set(type, id);
    return id;
  }

  private describeType(type: IrType): number {
    switch (type.op) {
      case Op.TypeBool:
      case Op.TypeInt:
      case Op.TypeFloat: {
        const { name, category } = SCALARS[type.scalar];
        const traits = this.numbers(bitsOf(type.scalar), ENCODINGS[category], DebugFlag.None);
        return this.declare(DebugOp.TypeBasic, [this.sources.string(name), ...traits]);
      }
      case Op.TypeVector:
        return this.declare(DebugOp.TypeVector, [this.type(type.element), this.number(type.count)]);
      case Op.TypeMatrix: {
        const byColumns = this.declarations.value(this.output.module.constants.bool(true));
        return this.declare(DebugOp.TypeMatrix, [this.type(type.element), this.number(type.count), byColumns]);
      }
      case Op.TypeArray:
      case Op.TypeRuntimeArray:
        return this.declare(DebugOp.TypeArray, [this.type(type.element), this.number(type.count)]);
      default:
        return this.describeComposite(type);
    }
  }

  /** A struct, or a handle, which has no members. */
  private describeComposite(type: IrType): number {
    const place = this.place(-1);
    const members = type.members.map((member) => {
      const traits = this.numbers(((member.offset ?? 0) * 8) >>> 0, 0, DebugFlag.Public);
      return this.declare(DebugOp.TypeMember, [
        this.sources.string(member.name),
        this.type(member.type),
        ...place,
        ...traits,
      ]);
    });
    const name = this.sources.string(type.name || (HANDLE_NAMES.get(type.op) ?? "@object"));
    const head = [name, this.number(STRUCTURE_TAG), ...place, this.unit, name];
    return this.declare(DebugOp.TypeComposite, [...head, ...this.numbers(0, DebugFlag.Public), ...members]);
  }

  /** Every operand of a non-semantic instruction is an id, so a number is a constant. */
  private number(value: number): number {
    return this.declarations.value(this.output.module.constants.uint(value));
  }

  private numbers(...values: number[]): number[] {
    return values.map((value) => this.number(value));
  }

  private declare(op: DebugOp, operands: readonly number[]): number {
    return this.emit(this.output.declarations, op, operands);
  }

  private emit(section: Section, op: DebugOp, operands: readonly number[]): number {
    const { output } = this;
    const head = [this.declarations.type(output.module.types.void), output.id(0), output.importOf(SET, 0), op];
    section.op(Op.ExtInst, head.concat(operands));
    return head[1];
  }
}

const pointee = (type: IrType): IrType => (type.op === Op.TypePointer ? type.element : type);
