// Turns positions into files, lines and columns. Each reading of a file and each macro expansion takes the next range
// of positions. Lines are counted only when someone asks.

import type { Name } from "./name.js";
import { NO_POSITION, type Position } from "./position.js";
import { lastAtOrBefore } from "./search.js";

export class SourceFile {
  private starts: number[] | undefined = undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  /** From 1. */
  lineAt(offset: number): number {
    return lastAtOrBefore(this.lineStarts(), offset) + 1;
  }

  lineStart(line: number): number {
    return this.lineStarts()[line - 1];
  }

  lineText(line: number): string {
    const starts = this.lineStarts();
    let end = starts[line] ?? this.text.length;
    while (end > starts[line - 1] && "\r\n".includes(this.text[end - 1])) end--;
    return this.text.slice(starts[line - 1], end);
  }

  private lineStarts(): number[] {
    if (this.starts !== undefined) return this.starts;
    const text = this.text;
    const starts = [text.charCodeAt(0) === 0xfeff ? 1 : 0];
    for (const ending = /\r\n?|\n/g; ending.test(text); ) starts.push(ending.lastIndex);
    this.starts = starts;
    return starts;
  }
}

export interface Location {
  /** The path and line (from 1) as `#line` has them. */
  readonly file: string;
  readonly line: number;
  /** From 1, in UTF-16 units. */
  readonly column: number;
  /** Of the token there. */
  readonly length: number;
  readonly lineText: string;
  /** The file that really holds the text. */
  readonly source: SourceFile;
  /** Whether a `#line` gave `file` its name. */
  readonly renamed: boolean;
}

/** One step in how a token came to be where it is. */
export interface Origin {
  /** The macro that was expanded, or undefined for an `#include`. */
  readonly macro: string | undefined;
  /** In the macro's definition, or of the `#include`. */
  readonly pos: Position;
}

export interface MacroText {
  readonly name: Name;
  /** Where each token of the body is written. */
  readonly positions: readonly Position[];
}

interface LineMark {
  /** What it adds to a true line. */
  readonly shift: number;
  readonly file: string | undefined;
}

const TOKEN =
  /[\p{L}_$][\p{L}\p{N}_$]*|\.?\d(?:[eE][+-]|[\w.])*|"(?:\\.|[^"\\])*"|<<=|>>=|::|([-+&|<>])\1|[-+*/%&|^<>=!]=|./uy;

export class Sources {
  /** Each file that was read, once, the main file first. The text of options, such as defines, is not among them. */
  readonly files: SourceFile[] = [];
  private readonly starts: Position[] = [];
  private readonly contents: (SourceFile | MacroText)[] = [];
  /** The `#include`, or the use of the macro. */
  private readonly parents: Position[] = [];
  /** The `#line` directives of each reading, and the first true line that each of them numbers. */
  private readonly renumbered = new Map<number, { readonly marks: LineMark[]; readonly lines: number[] }>();
  /** The first position not yet given out. */
  end: Position = 0;

  /** Gives the position of the file's first character. */
  addReading(file: SourceFile, includedAt: Position): Position {
    return this.addRange(file, includedAt, file.text.length + 1);
  }

  /** Gives the position of the body's first token. The others count up from it. */
  addExpansion(macro: MacroText, usedAt: Position): Position {
    return this.addRange(macro, usedAt, macro.positions.length);
  }

  /** Records a `#line` that ends at `pos`. */
  renumber(pos: Position, line: number, file: string | undefined): void {
    const range = this.rangeOf(pos);
    const { marks, lines } = this.renumbered.get(range) ?? { marks: [], lines: [] };
    const from = this.fileOf(range).lineAt(pos - this.starts[range]) + 1;
    marks.push({ shift: line - from, file: file ?? marks.at(-1)?.file });
    lines.push(from);
    this.renumbered.set(range, { marks, lines });
  }

  /** A token from a macro's body is located where the outermost macro was used. Undefined for NO_POSITION. */
  locate(pos: Position): Location | undefined {
    if (pos < 0 || this.starts.length === 0) return undefined;
    const written = this.outsideMacros(pos);
    const range = this.rangeOf(written);
    const source = this.fileOf(range);
    const offset = written - this.starts[range];
    const trueLine = Math.max(source.lineAt(offset), 1);
    const mark = this.markAt(range, trueLine);
    const lineText = source.lineText(trueLine);
    const column = Math.max(offset - source.lineStart(trueLine), 0);
    TOKEN.lastIndex = column;
    return {
      file: mark?.file ?? source.path,
      line: trueLine + (mark?.shift ?? 0),
      column: column + 1,
      length: TOKEN.exec(lineText)?.[0].length ?? 1,
      lineText,
      source,
      renamed: mark?.file !== undefined,
    };
  }

  /** The macros that made the token at `pos`, then the includes that led to its file, each from the innermost. */
  origins(pos: Position): Origin[] {
    const origins: Origin[] = [];
    for (let at = pos; at >= 0 && this.starts.length > 0; ) {
      const range = this.rangeOf(at);
      const content = this.contents[range];
      const parent = this.parents[range];
      if (!(content instanceof SourceFile)) {
        origins.push({ macro: content.name.text, pos: content.positions[at - this.starts[range]] });
      } else if (parent !== NO_POSITION) origins.push({ macro: undefined, pos: parent });
      at = parent;
    }
    return origins;
  }

  private addRange(content: SourceFile | MacroText, parent: Position, size: number): Position {
    const start = this.end;
    this.starts.push(start);
    this.contents.push(content);
    this.parents.push(parent);
    this.end += size;
    return start;
  }

  private outsideMacros(pos: Position): Position {
    let at = pos;
    for (let range = this.rangeOf(at); !(this.contents[range] instanceof SourceFile); range = this.rangeOf(at)) {
      at = this.parents[range];
    }
    return at;
  }

  private rangeOf(pos: Position): number {
    return lastAtOrBefore(this.starts, pos);
  }

  private fileOf(range: number): SourceFile {
    return this.contents[range] as SourceFile;
  }

  private markAt(range: number, line: number): LineMark | undefined {
    const found = this.renumbered.get(range);
    return found?.marks[lastAtOrBefore(found.lines, line)];
  }
}
