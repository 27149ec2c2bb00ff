// Turns positions into files, lines and columns. Each reading of a file and each macro expansion takes the next range
// of positions. Lines are counted only when someone asks.

import type { Name } from "./name.js";
import { NO_POSITION, type Position } from "./position.js";
import { lastAtOrBefore } from "./search.js";

const LINE_END = /\r\n?|\n/g;

export class SourceFile {
  /** Of the lines that have been counted so far. */
  private starts: number[] | undefined = undefined;
  private isCounted = false;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  /** From 1. */
  lineAt(offset: number): number {
    return lastAtOrBefore(this.lineStarts(offset, 0), offset) + 1;
  }

  lineStart(line: number): number {
    return this.lineStarts(0, line)[line - 1];
  }

  lineText(line: number): string {
    const starts = this.lineStarts(0, line);
    let end = starts[line] ?? this.text.length;
    while (end > starts[line - 1] && "\r\n".includes(this.text[end - 1])) end--;
    return this.text.slice(starts[line - 1], end);
  }

  /** Counts lines until it is past both the offset and the line. */
  private lineStarts(offset: number, line: number): number[] {
    this.starts ??= [this.text.charCodeAt(0) === 0xfeff ? 1 : 0];
    const { starts } = this;
    while (!this.isCounted && (starts[starts.length - 1] <= offset || starts.length <= line)) {
      LINE_END.lastIndex = starts[starts.length - 1];
      if (LINE_END.test(this.text)) starts.push(LINE_END.lastIndex);
      else this.isCounted = true;
    }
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
  /** The line of `source`, whatever `#line` says. */
  readonly trueLine: number;
}

/** One step in how a token came to be where it is. */
export interface Origin {
  /** The macro that was expanded, or undefined for an `#include`. */
  readonly macro: string | undefined;
  /** In the macro's definition, or of the `#include`. */
  readonly pos: Position;
}

/** A place in the text of a file, whatever `#line` says. */
export interface FilePlace {
  readonly source: SourceFile;
  readonly offset: number;
}

export interface MacroText {
  /** Null for an alias. */
  readonly name: Name | null;
  /** Each token of the body is written at this position plus its offset. */
  readonly base: Position;
  readonly body: { readonly offsets: readonly number[] };
}

/** The positions that one expansion of a macro took. */
export interface ExpansionRange {
  readonly macro: Name;
  readonly start: Position;
  /** The use of the macro. */
  readonly parent: Position;
}

const ONE_TOKEN: MacroText["body"] = { offsets: [0] };

const writtenAt = ({ base, body }: MacroText, index: number): Position => base + body.offsets[index];

interface LineMark {
  /** What it adds to a true line. */
  readonly shift: number;
  readonly file: string | undefined;
}

/** The pattern is made on first use, since its Unicode classes take a while to load. */
export function tokenLength(text: string): number {
  const token =
    /[\p{L}_$][\p{L}\p{N}_$]*|\.?\d(?:[eE][+-]|[\w.])*|"(?:\\.|[^"\\])*"|<<=|>>=|::|([-+&|<>])\1|[-+*/%&|^<>=!]=|./uy;
  return token.exec(text)?.[0].length ?? 1;
}

export class Sources {
  /** Each file that was read, once, the main file first. The text of options, such as defines, is not among them. */
  readonly files: SourceFile[] = [];
  private readonly starts: Position[] = [];
  private readonly contents: (SourceFile | MacroText)[] = [];
  /** The `#include`, or the use of the macro. */
  private readonly parents: Position[] = [];
  /** The `#line` directives of each reading, and the first true line that each of them numbers. */
  private readonly renumbered = new Map<number, { readonly marks: LineMark[]; readonly lines: number[] }>();
  private readonly unitStarts: Position[] = [];
  /** The first position not yet given out. */
  end: Position = 0;

  /** The next file is a main file. Linked stages share one `Sources`, and each has its own. */
  beginUnit(): void {
    this.unitStarts.push(this.end);
  }

  /** Gives the position of a file's first character, or of the first token of a macro's body. The others follow. */
  add(content: SourceFile | MacroText, parent: Position): Position {
    const start = this.end;
    this.starts.push(start);
    this.contents.push(content);
    this.parents.push(parent);
    this.end += content instanceof SourceFile ? content.text.length + 1 : content.body.offsets.length;
    return start;
  }

  /**
   * Gives a function that puts empty `Sources` in the state that these are in now, with a new text for one file. The
   * lists only grow, so nothing is copied until then.
   */
  save(): (target: Sources, edited: SourceFile) => void {
    const { end } = this;
    const [files, unitStarts, count] = [this.files.slice(), this.unitStarts.slice(), this.starts.length];
    const renumbered = structuredClone(this.renumbered);
    return (target, edited) => {
      const current = <T>(content: T): T | SourceFile =>
        content instanceof SourceFile && content.path === edited.path ? edited : content;
      Object.assign(target, {
        end,
        files: files.map(current),
        unitStarts: unitStarts.slice(),
        starts: this.starts.slice(0, count),
        contents: this.contents.slice(0, count).map(current),
        parents: this.parents.slice(0, count),
        renumbered: structuredClone(renumbered),
      });
    };
  }

  /** A new position that stands for the same token as `pos`. */
  alias(pos: Position): Position {
    return this.add({ name: null, base: pos, body: ONE_TOKEN }, pos);
  }

  /** The macros whose expansions have taken the positions from `start` on. */
  macrosExpandedFrom(start: Position): Set<Name> {
    const macros = new Set<Name>();
    for (let range = this.starts.length - 1; range >= 0 && this.starts[range] >= start; range--) {
      const content = this.contents[range];
      if (!(content instanceof SourceFile) && content.name) macros.add(content.name);
    }
    return macros;
  }

  /** Of the expansions from `start` on, those that are origins of `positions`, in order. */
  expansionsLeadingTo(positions: Iterable<Position>, start: Position): ExpansionRange[] {
    const found = new Map<number, ExpansionRange>();
    for (let pos of positions) {
      while (pos >= start) {
        const range = this.rangeOf(pos);
        const content = this.contents[range];
        if (found.has(range) || content instanceof SourceFile || !content.name) break;
        pos = this.parents[range];
        found.set(range, { macro: content.name, start: this.starts[range], parent: pos });
      }
    }
    return [...found.values()].sort((a, b) => a.start - b.start);
  }

  /** Records a `#line` that ends at `pos`. */
  renumber(pos: Position, line: number, file: string | undefined): void {
    const range = this.rangeOf(pos);
    const { marks, lines } = this.renumbered.get(range) ?? { marks: [], lines: [] };
    const from = (this.contents[range] as SourceFile).lineAt(pos - this.starts[range]) + 1;
    marks.push({ shift: line - from, file: file ?? marks.at(-1)?.file });
    lines.push(from);
    this.renumbered.set(range, { marks, lines });
  }

  /** A token from a macro's body is located where the outermost macro was used. Undefined for NO_POSITION. */
  locate(pos: Position): Location | undefined {
    const at = this.expansionSite(pos);
    const range = this.rangeOf(at);
    if (range < 0) return undefined;
    const source = this.contents[range] as SourceFile;
    const offset = at - this.starts[range];
    const trueLine = Math.max(source.lineAt(offset), 1);
    const renumbered = this.renumbered.get(range);
    const mark = renumbered?.marks[lastAtOrBefore(renumbered.lines, trueLine)];
    const lineText = source.lineText(trueLine);
    const column = Math.max(offset - source.lineStart(trueLine), 0);
    return {
      file: mark?.file ?? source.path,
      line: trueLine + (mark?.shift ?? 0),
      column: column + 1,
      length: tokenLength(lineText.slice(column)),
      lineText,
      source,
      trueLine,
    };
  }

  /** The position itself, or for a token from a macro's body that of the outermost macro's use. */
  expansionSite(pos: Position): Position {
    let at = pos;
    for (let range = this.rangeOf(at); range >= 0 && !(this.contents[range] instanceof SourceFile); ) {
      at = this.parents[range];
      range = this.rangeOf(at);
    }
    return at;
  }

  /** The position of the file's first character in each reading of it. */
  readingsOf(path: string): Position[] {
    return this.starts.filter((_, i) => this.contents[i] instanceof SourceFile && this.contents[i].path === path);
  }

  /** Where the token is written, which for one from a macro's body is in the `#define`. */
  spelling(pos: Position): FilePlace | undefined {
    const range = this.rangeOf(pos);
    if (range < 0) return undefined;
    const content = this.contents[range];
    const offset = pos - this.starts[range];
    return content instanceof SourceFile ? { source: content, offset } : this.spelling(writtenAt(content, offset));
  }

  /** Whether `pos` lies from `first` through `last`, as does all that a macro or an `#include` there brings in. */
  isBetween(pos: Position, first: Position, last: Position): boolean {
    const from = this.expansionSite(first);
    const to = this.expansionSite(last);
    const reading = this.rangeOf(from);
    let at = pos;
    while (at >= 0 && this.rangeOf(at) !== reading) at = this.parents[this.rangeOf(at)];
    return at >= from && at <= to;
  }

  /** The macros that made the token at `pos`, then the includes that led to its file, each from the innermost. */
  origins(pos: Position): Origin[] {
    const origins: Origin[] = [];
    for (let at = pos; at >= 0 && this.starts.length > 0; ) {
      const range = this.rangeOf(at);
      const content = this.contents[range];
      const parent = this.parents[range];
      if (!(content instanceof SourceFile)) {
        if (content.name) origins.push({ macro: content.name.text, pos: writtenAt(content, at - this.starts[range]) });
      } else if (parent !== NO_POSITION) origins.push({ macro: undefined, pos: parent });
      at = parent;
    }
    return origins;
  }

  /**
   * The number of the unit, then the position of each include and macro use on the way to `pos`. Within a unit, routes
   * compare in the order in which their tokens were read, which positions do not.
   */
  route(pos: Position): number[] {
    const route: number[] = [];
    for (let at = pos; at >= 0; at = this.parents[this.rangeOf(at)] ?? NO_POSITION) route.unshift(at);
    const unit = lastAtOrBefore(this.unitStarts, pos);
    // The text of the options is read before the main file, though it gets its positions later.
    const isInMainFile = this.starts[this.rangeOf(route[0])] === this.unitStarts[unit];
    return [unit, isInMainFile ? 1 : 0, ...route];
  }

  private rangeOf(pos: Position): number {
    return lastAtOrBefore(this.starts, pos);
  }
}
