// The phases from source text to a lowered shader, in order.

import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import { check, isBuiltinType } from "../check/check.js";
import type { ShownShader } from "../dump/tree/print.js";
import { discoverEntryPoints } from "../lower/entry/discover.js";
import { lower } from "../lower/lower.js";
import { HeaderCache } from "../preprocess/header-cache.js";
import { preprocessTokens, type Tokens } from "../preprocess/preprocess.js";
import { CheckedCode } from "../reuse/checked-code.js";
import { parse } from "../syntax/parse.js";
import type { Program } from "../tree/declarations.js";
import type { LoweredShader } from "../tree/shader.js";
import * as messages from "./messages.js";
import type { CompileOptions } from "./options.js";
import { lowerForDump, lowerRaw } from "./parts/dumps.js";
import type { Run } from "./run.js";
import { decodeSource, type Source } from "./source.js";

/** One source, lowered. */
export interface Unit {
  readonly shader: LoweredShader;
  /** As the tree dump shows it, with all that no entry point reaches. */
  readonly shown: ShownShader | undefined;
  readonly session: Session;
  readonly options: CompileOptions;
}

/** What one compile leaves for the next. None of it changes a result. */
export class Caches {
  readonly headers = new HeaderCache();
  readonly checked = new CheckedCode();
}

function readTokens(run: Run, source: Source, session: Session, caches: Caches | undefined): Tokens {
  const text = decodeSource(source);
  const start = session.sources.end;
  const tokens = preprocessTokens(text, session, caches?.headers);
  if (session.diagnostics.errorCount > 0) refuseGlsl(text, start, session);
  run.stopIfFailed();
  return tokens;
}

/**
 * Checks a source once, and lowers it for each entry point. With no `names`, they are those of its one pipeline. No unused
 * code is left out, since a host may want its constants.
 */
export function frontEnds(
  run: Run,
  source: Source,
  options: CompileOptions,
  caches: Caches | undefined,
  names: readonly string[] | undefined,
): Unit[] {
  const shared = run.session(options);
  const program = check(parse(readTokens(run, source, shared, caches), shared, isBuiltinType), shared);
  run.stopIfFailed();
  return (names ?? discoverEntryPoints(program, shared)).map((entryPoint) => {
    const session = { ...shared, settings: { ...shared.settings, entryPoint } };
    const shader = lowerAsAsked(program, session);
    run.stopIfFailed();
    return { shader, shown: undefined, session, options };
  });
}

export function frontEnd(run: Run, source: Source, options: CompileOptions, caches: Caches | undefined): Unit {
  const session = run.session(options);
  const tokens = readTokens(run, source, session, caches);
  const reuse = showsUnusedCode(session, options) ? undefined : caches?.checked.reuse(tokens, session);
  const analyse = (kept: Tokens): Unit => {
    const inertDeclarations = reuse?.learn && new Map<Position, boolean>();
    const program = check(parse(kept, session, isBuiltinType), session, null, inertDeclarations);
    run.stopIfFailed();
    if (inertDeclarations) reuse?.learn?.(inertDeclarations);
    const shader = lowerAsAsked(program, session);
    run.stopIfFailed();
    return {
      shader,
      shown: options.dumps?.tree ? lowerForDump(program, tokens, session) : undefined,
      session,
      options,
    };
  };
  // An error's suggestions may name any declaration, so errors are found again with nothing left out.
  const remainder = reuse?.remainder;
  return (remainder && run.unlessItFails(() => analyse(remainder))) ?? analyse(tokens);
}

function lowerAsAsked(program: Program, session: Session): LoweredShader {
  return session.settings.optimization === "raw" ? lowerRaw(program, session) : lower(program, session);
}

function showsUnusedCode({ settings }: Session, options: CompileOptions): boolean {
  const { optimization, keepUncalled, debug } = settings;
  return optimization === "raw" || keepUncalled || debug.nonSemantic || options.dumps?.tree === true;
}

/** GLSL fails on its `#version`. One error that says why is better than those about its syntax. */
function refuseGlsl(text: string, start: number, { diagnostics }: Session): void {
  if (!/^[ \t]*#[ \t]*version[ \t]+\d/m.test(text)) return;
  const pos = diagnostics.reports.find((report) => report.pos >= start)?.pos ?? start;
  diagnostics.reports.length = 0;
  diagnostics.errorCount = 0;
  diagnostics.abort(messages.notHlsl, pos);
}
