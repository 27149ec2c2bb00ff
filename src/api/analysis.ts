// `analyze`: the front end for editors. It goes on after errors, and its result answers questions about the text.

import { Checkpointer, type Checkpoints } from "../analysis/checkpoints.js";
import { completionsAt, type ListIncludes } from "../analysis/completion.js";
import { Document } from "../analysis/document.js";
import { entryPointAt } from "../analysis/entry-points.js";
import { inlayHints } from "../analysis/hints.js";
import { bindUnused, hasEntryPoint, lowerAndBind, tryLikelyEntryPoints } from "../analysis/interface.js";
import { InterfaceFacts } from "../analysis/interface-facts.js";
import { definitionAt, hoverAt, touches } from "../analysis/navigation.js";
import { occurrenceOf, pastedSpellings, spellingsIn } from "../analysis/occurrences.js";
import { problemsIn } from "../analysis/problems.js";
import type * as Results from "../analysis/results.js";
import { signatureHelpAt } from "../analysis/signature-help.js";
import { foldingRangesOf, outlineOf } from "../analysis/structure.js";
import { AnalyzedUnit } from "../analysis/unit.js";
import { type WantedBodies, wantsEveryBody } from "../analysis/wanted-bodies.js";
import type { Diagnostics, Report } from "../base/diagnostics.js";
import type { ReflectedResource } from "../bind/reflection-types.js";
import { undefinedFunction } from "../check/messages.js";
import { emptyLibrary, missingEntryPoint } from "../lower/entry/messages.js";
import { HeaderCache } from "../preprocess/header-cache.js";
import type { Diagnostic } from "./diagnostic.js";
import type { CompileOptions } from "./options.js";
import { type Outcome, Run } from "./run.js";
import { decodeSource, type Source } from "./source.js";
import { severityOf } from "./warnings.js";

export interface AnalyzeOptions extends CompileOptions, WantedBodies {
  /** The file that queries are about: a header, by the path that `include` gives it. Default: the source itself. */
  document?: string;
  /** For completing `#include`. */
  listIncludes?: ListIncludes;
}

/** Offsets count UTF-16 units from the start of the document. */
export interface Analysis extends Outcome {
  /** The paths of the source and of all that it includes. */
  readonly files: readonly string[];
  /** Whether `compile` would find an entry point. A file without one is an error only if `entryPoint` names it. */
  readonly hasEntryPoint: boolean;
  /** The text of one of `files`. */
  text(file: string): string | undefined;
  /** The diagnostics that the document should show. */
  problems(): Results.Problem[];
  hover(offset: number): Results.Hover | undefined;
  definition(offset: number): Results.FileRange[];
  /** The declarations and uses, in all of `files`, of what the word at `offset` names. */
  references(offset: number): Results.Occurrence[];
  complete(offset: number): Results.Completions;
  signatureHelp(offset: number): Results.SignatureHelp | undefined;
  /** Every word of the document that names something, in order. */
  occurrences(): Results.Occurrence[];
  /** Every place in `files` where this word is written, with what it names there. */
  spellings(word: string): Results.Spelling[];
  outline(): Results.OutlineItem[];
  foldingRanges(): Results.FoldingRange[];
  /** What conditionals leave out, from the end of one directive to the start of the next. */
  inactiveRanges(): readonly Results.TextRange[];
  inlayHints(): Results.InlayHint[];
  /** The function around `offset`, if it can be compiled as an entry point. */
  entryPointAt(offset: number): Results.EntryPointGuess | undefined;
}

/** Checks a source as far as it can be understood. A bad shader gives diagnostics, never an exception. */
export function analyze(source: Source, options: AnalyzeOptions = {}): Analysis {
  return new SourceAnalysis(source, options, undefined);
}

interface Caches {
  readonly headers: HeaderCache;
  readonly checkpoints: Checkpoints;
}

/** For many analyses. It gives the same results as the function does, but does not read unchanged includes again. */
export class Analyzer {
  private readonly caches: Caches = { headers: new HeaderCache(), checkpoints: new Map() };

  analyze(source: Source, options: AnalyzeOptions = {}): Analysis {
    return new SourceAnalysis(source, options, this.caches);
  }
}

class SourceAnalysis implements Analysis {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  readonly files: readonly string[];
  hasEntryPoint = false;
  private unit: AnalyzedUnit | undefined = undefined;
  private resources: readonly ReflectedResource[] | undefined = undefined;
  private knownFacts: InterfaceFacts | undefined = undefined;
  private readonly documents = new Map<string, Document>();
  private readonly path: string;

  constructor(
    source: Source,
    private readonly options: AnalyzeOptions,
    caches: Caches | undefined,
  ) {
    const run = new Run();
    const { document, bodiesIn, bodiesNaming, listIncludes: _, ...compileOptions } = options;
    this.path = document ?? options.fileName ?? "shader.hlsl";
    const { ok, diagnostics } = run.attempt(options, () => {
      const session = run.session(withEveryWarning(compileOptions));
      const text = decodeSource(source);
      // A search for one word visits each document once, and would only push out the checkpoints of those being edited.
      const checkpointer =
        caches && bodiesNaming === undefined
          ? new Checkpointer(caches.checkpoints, caches.headers, this.path, text)
          : undefined;
      this.unit = new AnalyzedUnit({
        ...session,
        settings: checkpointer?.watching(session.settings) ?? session.settings,
      });
      this.unit.preprocessed.checkpointer = checkpointer;
      this.unit.runFrontEnd(text, caches?.headers, { bodiesIn, bodiesNaming });
      this.checkInterface(this.unit);
    });
    this.ok = ok;
    this.diagnostics = diagnostics;
    this.files = this.unit?.session.sources.files.map(({ path }) => path) ?? [];
  }

  text(file: string): string | undefined {
    return this.unit?.file(file)?.text;
  }

  problems(): Results.Problem[] {
    const { unit, options } = this;
    if (!unit)
      return this.diagnostics.map(({ severity, code, message }) => ({
        severity,
        code,
        message,
        start: 0,
        end: 0,
        related: [],
      }));
    const { diagnostics, sources } = unit.session;
    const shown = diagnostics.reports.flatMap((report) => {
      const severity = severityOf(report, options, diagnostics.warningPragmas, sources);
      return severity ? { ...report, severity } : [];
    });
    return problemsIn(unit, this.path, shown);
  }

  hover(offset: number): Results.Hover | undefined {
    return this.ask((document) => hoverAt(document, offset, this.facts(document)));
  }

  definition(offset: number): Results.FileRange[] {
    return this.ask((document) => definitionAt(document, offset)) ?? [];
  }

  references(offset: number): Results.Occurrence[] {
    const { name, ids = [] } = this.occurrences().find((each) => touches(each, offset)) ?? {};
    const candidates = name === undefined ? [] : this.spellings(name);
    return candidates.flatMap(({ occurrence }) => (occurrence?.ids.some((id) => ids.includes(id)) ? occurrence : []));
  }

  complete(offset: number): Results.Completions {
    const completions = this.ask((document) => completionsAt(document, offset, this.options.listIncludes));
    return completions ?? { start: offset, end: offset, items: [] };
  }

  signatureHelp(offset: number): Results.SignatureHelp | undefined {
    return this.ask((document) => signatureHelpAt(document, offset));
  }

  occurrences(): Results.Occurrence[] {
    return this.ask((document) => document.words.map((word) => occurrenceOf(document, word))) ?? [];
  }

  spellings(word: string): Results.Spelling[] {
    const paths = this.files.filter((path) => this.text(path)?.includes(word));
    const written = paths.flatMap((path) => this.ask((document) => spellingsIn(document, word), path) ?? []);
    return [...written, ...(this.ask((document) => pastedSpellings(document, word), this.files[0]) ?? [])];
  }

  outline(): Results.OutlineItem[] {
    return this.ask(outlineOf) ?? [];
  }

  foldingRanges(): Results.FoldingRange[] {
    return this.ask(foldingRangesOf) ?? [];
  }

  inactiveRanges(): readonly Results.TextRange[] {
    return this.ask((document) => document.inactiveRanges()) ?? [];
  }

  inlayHints(): Results.InlayHint[] {
    return this.ask((document) => inlayHints(document, this.facts(document))) ?? [];
  }

  entryPointAt(offset: number): Results.EntryPointGuess | undefined {
    return this.ask((document) => entryPointAt(document, offset));
  }

  private checkInterface({ program, session }: AnalyzedUnit): void {
    if (program === undefined) return;
    const { diagnostics, settings } = session;
    const isHeader = this.path !== settings.fileName;
    const isExpected = this.options.entryPoint !== undefined && !isHeader;
    this.hasEntryPoint = hasEntryPoint(program, session);
    // A header's prototypes may be defined by whatever includes it.
    if (!this.hasEntryPoint) withdraw(diagnostics, ({ code }) => code === undefinedFunction.code);
    if (diagnostics.errorCount > 0 || !wantsEveryBody(this.options)) return;
    this.resources =
      this.hasEntryPoint || isExpected ? lowerAndBind(program, session) : tryLikelyEntryPoints(program, session);
    if (isHeader) withdraw(diagnostics, ({ code }) => code === missingEntryPoint.code || code === emptyLibrary.code);
  }

  private facts({ unit: { program, session } }: Document): InterfaceFacts {
    this.resources ??= program ? bindUnused(program, session) : [];
    this.knownFacts ??= new InterfaceFacts(program, session, this.resources);
    return this.knownFacts;
  }

  /** Undefined if the file was never read. */
  private ask<Answer>(query: (document: Document) => Answer, path = this.path): Answer | undefined {
    const { unit } = this;
    const file = unit?.file(path);
    const preprocessor = unit?.preprocessed.preprocessor;
    if (!unit || !file || !preprocessor) return undefined;
    const document = this.documents.get(path) ?? new Document(unit, file, preprocessor);
    this.documents.set(path, document);
    return query(document);
  }
}

/** A peer's flags keep the compiler as quiet as the peer, but in an editor the warnings that find bugs are wanted. */
function withEveryWarning(options: CompileOptions): CompileOptions {
  const { rules } = options;
  return { ...options, rules: { ...rules, language: { warnsOfSuspectCode: true, ...rules?.language } } };
}

function withdraw(diagnostics: Diagnostics, isWrong: (report: Report) => boolean): void {
  const kept = diagnostics.reports.filter((report) => !isWrong(report));
  diagnostics.reports.splice(0, diagnostics.reports.length, ...kept);
  diagnostics.errorCount = kept.filter(({ severity }) => severity === "error").length;
}
