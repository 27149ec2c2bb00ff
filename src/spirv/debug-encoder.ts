// Writes the instructions of NonSemantic.Shader.DebugInfo.100, and declares the sources and the compilation unit.

import type { Position } from "../base/position.js";
import type { Location } from "../base/sources.js";
import { DebugOp, Op, SourceLanguage } from "../grammar/enums.generated.js";
import { pieces, type SourceWriter } from "./debug.js";
import type { Declarations } from "./declarations.js";
import { SPIRV_LIMITS } from "./limits.js";
import type { ModuleOutput } from "./output.js";
import type { Section } from "./section.js";

const SET = "NonSemantic.Shader.DebugInfo.100";
const VERSION = 1;
const DWARF_VERSION = 4;
const LARGEST_NUMBER = 0xffffffff;

export const enum DebugFlag {
  None = 0,
  Public = 3,
  Local = 4,
  Definition = 8,
  Artificial = 32,
}

export class DebugEncoder {
  readonly void: number;
  readonly unit: number;
  private readonly files = new Map<string, number>();
  /** The text of each file that has its place in the module. */
  private readonly texts = new Map<string, string>();
  private noneId = 0;

  constructor(
    private readonly output: ModuleOutput,
    private readonly declarations: Declarations,
    private readonly sources: SourceWriter,
  ) {
    const { settings, sources: read } = output.session;
    this.void = declarations.type(output.module.types.void);
    if (settings.debug.source) for (const { path, text } of read.files) this.texts.set(path, withLineFeeds(text));
    const main = this.file(settings.fileName);
    for (const path of this.texts.keys()) this.file(path);
    this.unit = this.declare(DebugOp.CompilationUnit, [
      ...this.numbers(VERSION, DWARF_VERSION),
      main,
      this.number(SourceLanguage.HLSL),
    ]);
  }

  /** Where the module has the text, a line must be one of that text, so `#line` does not count. */
  locate(pos: Position): Location | undefined {
    const { sources, settings } = this.output.session;
    const location = sources.locate(pos);
    const place = settings.debug.source && location && sources.spelling(sources.expansionSite(pos));
    return place
      ? { ...location, file: place.source.path, line: Math.max(place.source.lineAt(place.offset), 1) }
      : location;
  }

  /** The source, line and column operands. */
  place(pos: Position): number[] {
    const { settings } = this.output.session;
    const location = this.locate(pos);
    return [
      this.file(location?.file ?? settings.fileName),
      ...this.numbers(location?.line ?? 0, location?.column ?? 0),
    ];
  }

  file(path: string): number {
    let id = this.files.get(path);
    if (id === undefined) {
      const strings = pieces(this.texts.get(path) ?? "").map((piece) => this.string(piece));
      id = this.declare(DebugOp.Source, [this.string(path), ...strings.slice(0, 1)]);
      for (const string of strings.slice(1)) this.declare(DebugOp.SourceContinued, [string]);
      this.files.set(path, id);
    }
    return id;
  }

  /** A name is only a hint, so one that is too long for a string is cut. */
  string(text: string): number {
    return this.sources.string(pieces(text)[0] ?? "");
  }

  /** Every operand of a non-semantic instruction is an id, so a number is a constant. */
  number(value: number): number {
    return this.declarations.value(this.output.module.constants.uint(Math.min(value, LARGEST_NUMBER)));
  }

  numbers(...values: number[]): number[] {
    return values.map((value) => this.number(value));
  }

  bool(value: boolean): number {
    return this.declarations.value(this.output.module.constants.bool(value));
  }

  none(): number {
    this.noneId ||= this.declare(DebugOp.InfoNone, []);
    return this.noneId;
  }

  /** An instruction among the module's declarations. */
  declare(op: DebugOp, operands: readonly number[]): number {
    return this.write(this.output.declarations, op, operands);
  }

  /** An instruction in the current block. */
  emit(op: DebugOp, operands: readonly number[]): void {
    this.write(this.output.code, op, operands);
  }

  private write(section: Section, op: DebugOp, operands: readonly number[]): number {
    const { output } = this;
    const head = [this.void, output.id(0), output.importOf(SET, 0), op];
    output.check(SPIRV_LIMITS.operands, head.length + operands.length);
    section.op(Op.ExtInst, head.concat(operands));
    return head[1];
  }
}

/** Debuggers count only line feeds, so a lone carriage return becomes one. */
const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, "\n");
