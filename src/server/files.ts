// The text of every file as the user sees it: an open document's, or else what is on disk now.
import type { Stats } from "node:fs";
import { resolve } from "node:path";
import { realPath } from "../host/paths.js";
import { FileReader, readSource, type SourceText, statOf } from "../host/reader.js";

/** The one name by which the server knows a file, whatever links lead to it. */
export const canonicalPath = (...parts: string[]): string => realPath(resolve(...parts));

const MAX_CACHED_CHARACTERS = 64_000_000;

export class Files {
  /** Text that is not saved, by canonical path. */
  readonly unsaved = new Map<string, string>();
  private readonly saved = new Map<string, { readonly stamp: string; readonly file: SourceText }>();
  private characters = 0;

  /** For the includes of one analysis. */
  reader(): FileReader {
    return new FileReader((path, stats) => {
      const file = this.readSaved(path, stats ?? statOf(path));
      const text = this.unsaved.get(realPath(path));
      return text === undefined ? file : { ...file, text };
    });
  }

  /** Undefined if it cannot be read. */
  text(path: string): string | undefined {
    try {
      return this.unsaved.get(path) ?? this.readSaved(path, statOf(path)).text;
    } catch {
      return undefined;
    }
  }

  /** Runs `work` as if the files had these texts. */
  withTexts<T>(texts: ReadonlyMap<string, string>, work: () => T): T {
    const before = new Map(this.unsaved);
    for (const [path, text] of texts) this.unsaved.set(path, text);
    try {
      return work();
    } finally {
      this.unsaved.clear();
      for (const [path, text] of before) this.unsaved.set(path, text);
    }
  }

  private readSaved(path: string, stats: Stats | undefined): SourceText {
    const stamp = stampOf(stats);
    const known = this.saved.get(path);
    if (known?.stamp === stamp) return known.file;
    const file = readSource(path);
    this.characters += file.text.length - (known?.file.text.length ?? 0);
    if (this.characters > MAX_CACHED_CHARACTERS) {
      this.saved.clear();
      this.characters = file.text.length;
    }
    this.saved.set(path, { stamp, file });
    return file;
  }
}

/** Changes when the file does. */
export const stampOf = (stats: Stats | undefined): string => (stats ? `${stats.mtimeMs} ${stats.size}` : "");
