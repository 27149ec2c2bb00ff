// The open documents, and when each is analysed. An edit gets a quick analysis at once, which skips the function
// bodies of other files. When typing pauses, a whole one replaces it, and the documents that include it follow.
import { join } from "node:path";
import { TextDocuments } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Analysis } from "../api/index.js";
import type { Configuration } from "./configuration.js";
import type { Project } from "./project.js";
import type { Uris } from "./uris.js";
import type { Workspace } from "./workspace.js";

/** Long enough for the changes that are already on their way to arrive. */
const GATHERING_MS = 1;
const PAUSE_MS = 400;
/** Up to this many characters, a whole analysis is as good as immediate. */
const LARGEST_QUICK_UNIT = 40_000;
/** An analysis holds every tree of a shader, so only those of the latest documents are kept. */
const MAX_KEPT_ANALYSES = 4;

export class OpenDocument {
  analysis: Analysis | undefined = undefined;
  isWhole = false;
  /** Whether the diagnostics that the editor shows are those of a whole analysis of the current texts. */
  isSettled = false;
  /** What the last analysis read. */
  files: readonly string[] = [];
  size = 0;
  isChosenByUser = false;
  configuration: { readonly chosen: Configuration; readonly project: Project } | undefined = undefined;

  constructor(
    readonly text: TextDocument,
    readonly path: string,
  ) {}
}

export class Documents {
  readonly texts = new TextDocuments(TextDocument);
  private readonly open = new Map<string, OpenDocument>();
  private readonly edited = new Set<OpenDocument>();
  private recent: OpenDocument[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private waiting: (() => void)[] = [];

  /** `onAnalysis` is told of each new analysis, and with none when a document is closed. */
  constructor(
    private readonly workspace: Workspace,
    private readonly uris: Uris,
    private readonly onAnalysis: (document: OpenDocument, analysis?: Analysis) => void,
    private readonly onFailure: (thrown: unknown) => void,
  ) {
    this.texts.onDidOpen(({ document }) => this.add(document));
    this.texts.onDidChangeContent(({ document }) => this.edit(document));
    this.texts.onDidClose(({ document }) => this.remove(document));
  }

  get(uri: string): OpenDocument | undefined {
    return this.open.get(uri);
  }

  at(path: string): OpenDocument | undefined {
    return [...this.open.values()].find((each) => each.path === path);
  }

  /** An analysis of the current text, which may be a quick one. */
  current(document: OpenDocument): Analysis {
    return document.analysis ?? this.analyse(document, document.isSettled || document.size <= LARGEST_QUICK_UNIT);
  }

  whole(document: OpenDocument): Analysis {
    return document.analysis && document.isWhole ? document.analysis : this.analyse(document, true);
  }

  /** For what an editor asks after every key, but can wait for. */
  pause(): Promise<void> {
    return this.timer === undefined ? Promise.resolve() : new Promise((resolve) => this.waiting.push(resolve));
  }

  configurationOf(document: OpenDocument): Configuration {
    const project = this.workspace.projectOf(document.path);
    if (document.configuration?.project !== project) {
      document.configuration = { chosen: this.workspace.configurationFor(document.path), project };
    }
    return document.configuration.chosen;
  }

  choose(document: OpenDocument, chosen: Configuration): void {
    document.configuration = { chosen, project: this.workspace.projectOf(document.path) };
    document.isChosenByUser = true;
    this.analyse(document, true);
  }

  /** Something on disk has changed. */
  refresh(): void {
    this.workspace.forgetGraphs();
    for (const document of this.open.values()) {
      this.invalidate(document);
      // A header that was analysed alone may have an includer now.
      if (!document.isChosenByUser && document.configuration?.chosen.file === document.path)
        document.configuration = undefined;
    }
    this.schedule(PAUSE_MS);
  }

  private add(text: TextDocument): void {
    const path = this.uris.pathOf(text.uri) ?? join(this.workspace.roots[0] ?? "/", encodeURIComponent(text.uri));
    this.open.set(text.uri, new OpenDocument(text, path));
    this.uris.opened.set(path, text.uri);
    this.workspace.forgetGraphs();
  }

  private edit(text: TextDocument): void {
    const document = this.open.get(text.uri);
    if (document === undefined) return;
    this.workspace.files.unsaved.set(document.path, text.getText());
    this.invalidateUsersOf(document);
    this.edited.add(document);
    this.schedule(GATHERING_MS);
  }

  private remove({ uri }: TextDocument): void {
    const document = this.open.get(uri);
    if (document === undefined) return;
    this.open.delete(uri);
    this.edited.delete(document);
    this.recent = this.recent.filter((each) => each !== document);
    this.uris.opened.delete(document.path);
    this.workspace.files.unsaved.delete(document.path);
    this.invalidateUsersOf(document);
    this.onAnalysis(document);
    this.schedule(PAUSE_MS);
  }

  private invalidateUsersOf(changed: OpenDocument): void {
    for (const each of this.open.values())
      if (each === changed || each.files.includes(changed.path)) this.invalidate(each);
  }

  private invalidate(document: OpenDocument): void {
    document.analysis = undefined;
    document.isSettled = false;
  }

  private schedule(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.work(), this.edited.size > 0 ? GATHERING_MS : delay);
  }

  /** One analysis at a time, so that requests are answered in between. */
  private work(): void {
    this.timer = undefined;
    const [edited] = this.edited;
    const next = edited ?? [...this.recent, ...this.open.values()].find(({ isSettled }) => !isSettled);
    if (next === undefined) {
      for (const resume of this.waiting.splice(0)) resume();
      return;
    }
    this.edited.delete(next);
    try {
      if (edited) this.current(edited);
      else this.whole(next);
    } catch (thrown) {
      next.isSettled = true;
      this.onFailure(thrown);
    }
    this.schedule(edited ? PAUSE_MS : GATHERING_MS);
  }

  private analyse(document: OpenDocument, isWhole: boolean): Analysis {
    const { workspace } = this;
    const { path } = document;
    const run = (): Analysis =>
      workspace.analyze(this.configurationOf(document), path, isWhole ? {} : { bodiesIn: [path] });
    let analysis = run();
    if (!analysis.files.includes(path)) {
      // The file that it was analysed through no longer includes it.
      document.configuration = undefined;
      analysis = run();
    }
    if (document.configuration) workspace.noteHeaders(document.configuration.chosen, analysis);
    document.analysis = analysis;
    document.isWhole = isWhole;
    document.isSettled = isWhole;
    document.files = analysis.files;
    document.size = analysis.files.reduce((sum, file) => sum + (analysis.text(file)?.length ?? 0), 0);
    this.recent = [document, ...this.recent.filter((each) => each !== document)];
    for (const old of this.recent.splice(MAX_KEPT_ANALYSES)) old.analysis = undefined;
    this.onAnalysis(document, analysis);
    return analysis;
  }
}
