// `#include`. A file that is guarded, or has `#pragma once`, is not asked for again under the same name.

import { LIMITS, limitExceeded } from "../base/limits.js";
import type { Directive } from "./directives.js";
import type { Header, HeaderCache } from "./header-cache.js";
import { builtinHeader, isBuiltinPath } from "./headers/index.js";
import * as messages from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import type { Reading } from "./reading.js";
import { Guard } from "./reading.js";
import { spellRun, type TokenRun } from "./token-run.js";

/** The files of one compile. */
export class Includes {
  /** By the including file's folder and the name as written. */
  private readonly byRequest = new Map<string, Header>();
  /** By path, the id of the macro that guards each file that has been found, or a Guard. */
  private readonly guards = new Map<string, number>();

  constructor(
    private readonly preprocessor: Preprocessor,
    private readonly cache: HeaderCache,
  ) {}

  /** `written` has its quotes or angle brackets. */
  find(written: string): Header | undefined {
    const from = this.preprocessor.reading.header.file.path;
    const request = from.slice(0, Math.max(from.lastIndexOf("/"), from.lastIndexOf("\\")) + 1) + written;
    let header = this.byRequest.get(request);
    if (header !== undefined) return header;
    const name = written.slice(1, -1);
    const { include, fileName } = this.preprocessor.session.settings;
    const isAngled = written[0] === "<";
    const found = include?.(name, isBuiltinPath(from) ? fileName : from, isAngled);
    // A built-in header is no file, so it is not listed among those that the output depends on.
    if (found === undefined) return isAngled ? builtinHeader(this.cache, name) : undefined;
    header = this.cache.header(found.path, found.source);
    this.byRequest.set(request, header);
    this.list(header);
    return header;
  }

  /** Gives a function that makes other `Includes` know what these know now, with a new text for one file. */
  save(): (target: Includes, edited: Header) => void {
    const [byRequest, guards] = [new Map(this.byRequest), new Map(this.guards)];
    return (target, edited) => {
      for (const [request, header] of byRequest)
        target.byRequest.set(request, header.file.path === edited.file.path ? edited : header);
      for (const [path, guard] of guards) target.guards.set(path, guard);
    };
  }

  /** Adds a file to those that the output depends on. */
  list({ file }: Header): void {
    if (this.guards.has(file.path)) return;
    this.guards.set(file.path, Guard.None);
    this.preprocessor.session.sources.files.push(file);
  }

  noteGuard({ header: { file } }: Reading, guard: number): void {
    if (this.guards.get(file.path) !== Guard.Once) this.guards.set(file.path, guard);
  }

  wouldAddNothing({ file }: Header): boolean {
    const guard = this.guards.get(file.path) ?? Guard.None;
    return guard < 0 ? guard === Guard.Once : this.preprocessor.macros.at(guard) !== undefined;
  }
}

const FILE_NAME = /^(?:"[^"\n]+"|<[^>\n]+>)/;

/** The file name that some tokens spell once their macros are expanded, with its quotes or brackets. */
export function fileNameOf(preprocessor: Preprocessor, run: TokenRun): string | undefined {
  const names = preprocessor.names;
  const text = spellRun(names, run);
  return FILE_NAME.exec(FILE_NAME.test(text) ? text : spellRun(names, preprocessor.expander.expandRun(run)))?.[0];
}

export function includeFile(preprocessor: Preprocessor, directive: Directive): void {
  const { reading, first, end } = directive;
  const pos = reading.positionAt(first);
  const text = reading.header.file.text.slice(reading.offsets[first], reading.offsets[end]);
  const written = FILE_NAME.exec(text)?.[0] ?? fileNameOf(preprocessor, directive.operands());
  if (written === undefined) {
    preprocessor.malformed(pos, "#include", '"file" or <file>');
    return;
  }
  const header = preprocessor.includes.find(written);
  if (header !== undefined) preprocessor.observer?.included(header.file, pos);
  if (header === undefined && /^<dx[\\/]linalg\.h>$/.test(written)) {
    preprocessor.giveUp(messages.unsupportedHeader, pos, written, "Direct3D's linear algebra");
  } else if (header === undefined) preprocessor.giveUp(messages.missingInclude, pos, written.slice(1, -1));
  else if (!preprocessor.includes.wouldAddNothing(header)) {
    if (reading.depth >= LIMITS.includeDepth.max)
      preprocessor.diagnostics.abort(limitExceeded, pos, LIMITS.includeDepth);
    preprocessor.enter(header, pos);
  }
}
