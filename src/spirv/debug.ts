// Debug information in core SPIR-V: the source files, their text, and an OpLine wherever the line changes.

import { NO_POSITION, type Position } from "../base/position.js";
import { shaderModelOf } from "../base/settings.js";
import type { Location, SourceFile } from "../base/sources.js";
import { Op, SourceLanguage } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import type { ModuleOutput } from "./output.js";
import { stringOperand } from "./section.js";

/** In UTF-16 units, each of which takes at most 3 bytes, so that a piece fits one string. */
const PIECE_LENGTH = 21_000;

/** Told of each function, block and instruction just before its contents are written. */
export interface DebugWriter {
  enterFunction(func: IrFunction, id: number): void;
  enterBlock(): void;
  /** The block's branch comes next. */
  leaveBlock(): void;
  /** Called for every instruction of the IR, even a jump or another that is not written here. */
  before(inst: Inst): void;
  locate(pos: Position): void;
}

export class SourceWriter {
  private readonly strings = new Map<string, number>();

  constructor(private readonly output: ModuleOutput) {}

  string(text: string): number {
    let id = this.strings.get(text);
    if (id === undefined) {
      id = this.output.id(0);
      this.strings.set(text, id);
      this.output.strings.named(Op.String, 1, id, 0, text);
    }
    return id;
  }

  /** Names the language, and each file if there is debug information. */
  writeSources(): void {
    const { settings, sources } = this.output.session;
    const { lines, source, nonSemantic, core } = settings.debug;
    const { major, minor } = shaderModelOf(settings);
    const version = major * 100 + minor * 10;
    if ((nonSemantic && !core) || !(lines || source)) this.output.sources.op2(Op.Source, SourceLanguage.HLSL, version);
    else for (const file of sources.files) this.writeFile(version, file, source);
  }

  private writeFile(version: number, file: SourceFile, withText: boolean): void {
    const { sources } = this.output;
    const [first = [], ...rest] = withText ? pieces(file.text).map(stringOperand) : [];
    sources.op(Op.Source, [SourceLanguage.HLSL, version, this.string(file.path), ...first]);
    for (const piece of rest) sources.op(Op.SourceContinued, piece);
  }
}

/** Cuts text into strings short enough for SPIR-V, never inside a surrogate pair. */
export function pieces(text: string): string[] {
  const result: string[] = [];
  for (let start = 0; start < text.length; ) {
    const splitsPair = (text.codePointAt(start + PIECE_LENGTH - 1) ?? 0) > 0xffff;
    const end = start + PIECE_LENGTH + (splitsPair ? 1 : 0);
    result.push(text.slice(start, end));
    start = end;
  }
  return result;
}

/** Finds where the line changes. A line does not outlast its block. */
export class LineTracker {
  private pos: Position = NO_POSITION;
  private location: Location | undefined = undefined;

  constructor(private readonly locate: (pos: Position) => Location | undefined) {}

  reset(): void {
    this.pos = NO_POSITION;
    this.location = undefined;
  }

  /** The location of `pos`, if that is on another line than the last. */
  moveTo(pos: Position): Location | undefined {
    if (pos < 0 || pos === this.pos) return undefined;
    this.pos = pos;
    const next = this.locate(pos);
    if (!next || (next.line === this.location?.line && next.file === this.location.file)) return undefined;
    this.location = next;
    return next;
  }
}

export class LineWriter implements DebugWriter {
  private readonly tracker: LineTracker;

  constructor(
    private readonly output: ModuleOutput,
    private readonly sources: SourceWriter,
  ) {
    this.tracker = new LineTracker((pos) => output.session.sources.locate(pos));
  }

  enterFunction(func: IrFunction): void {
    this.locate(func.pos);
  }

  enterBlock(): void {
    this.tracker.reset();
  }

  leaveBlock(): void {}

  before(): void {}

  locate(pos: Position): void {
    const location = this.tracker.moveTo(pos);
    if (location) this.output.code.op3(Op.Line, this.sources.string(location.file), location.line, location.column);
  }
}
