// One file of a unit, as the queries see it. Each part is worked out when a query first needs it.
import type { Position } from "../base/position.js";
import type { SourceFile } from "../base/sources.js";
import type { Preprocessor } from "../preprocess/preprocessor.js";
import { type DeclarationSite, findDeclarations } from "./declaration-sites.js";
import { FileTokens } from "./file-tokens.js";
import { type DocumentWord, findWords } from "./occurrences.js";
import type { TextRange } from "./results.js";
import { exploreTemplates } from "./templates.js";
import type { AnalyzedUnit } from "./unit.js";

export class Document {
  private knownTokens: FileTokens | undefined = undefined;
  private knownDeclarations: readonly DeclarationSite[] | undefined = undefined;
  private knownWords: readonly DocumentWord[] | undefined = undefined;
  private areTemplatesExplored = false;

  constructor(
    readonly unit: AnalyzedUnit,
    readonly file: SourceFile,
    readonly preprocessor: Preprocessor,
  ) {}

  get tokens(): FileTokens {
    this.knownTokens ??= new FileTokens(this.file, this.preprocessor, this.inactiveRanges());
    return this.knownTokens;
  }

  get declarations(): readonly DeclarationSite[] {
    this.knownDeclarations ??= findDeclarations(this);
    return this.knownDeclarations;
  }

  /** Every word that names something, in order. */
  get words(): readonly DocumentWord[] {
    this.includeTemplates();
    this.knownWords ??= findWords(this);
    return this.knownWords;
  }

  /** Adds to the records what the file's templates hold, whether or not anything instantiates them. */
  includeTemplates(): void {
    if (this.areTemplatesExplored) return;
    this.areTemplatesExplored = true;
    exploreTemplates(this.unit, this.declarations);
  }

  /** Where in this file the token at `pos` is, or the use of the macro that made it. */
  offsetOf(pos: Position): number | undefined {
    const { sources } = this.unit.session;
    const place = sources.spelling(sources.expansionSite(pos));
    return place?.source.path === this.file.path ? place.offset : undefined;
  }

  /** A file may be read several times. Its inactive code is what every reading left out. */
  inactiveRanges(): TextRange[] {
    const { session, preprocessed } = this.unit;
    const { length } = this.file.text;
    const byReading = session.sources.readingsOf(this.file.path).map((first) => {
      const skips = preprocessed.skips.filter(({ from }) => from >= first && from <= first + length);
      return skips.map(({ from, to }) => ({ start: from - first, end: to - first }));
    });
    return byReading.length === 0 ? [{ start: 0, end: length }] : byReading.reduce(intersection);
  }
}

function intersection(first: readonly TextRange[], second: readonly TextRange[]): TextRange[] {
  return first
    .flatMap((a) => second.map((b) => ({ start: Math.max(a.start, b.start), end: Math.min(a.end, b.end) })))
    .filter(({ start, end }) => start < end);
}
