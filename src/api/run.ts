// Runs phases so that nothing escapes as an exception.

import { Abort, Diagnostics } from "../base/diagnostics.js";
import { NO_POSITION } from "../base/position.js";
import type { Session } from "../base/session.js";
import { Sources } from "../base/sources.js";
import { rawSettings } from "../raw/settings.js";
import { type Diagnostic, describeReports } from "./diagnostic.js";
import * as messages from "./messages.js";
import { checkOptions } from "./option-checks.js";
import { type CompileOptions, type Include, settingsFor } from "./options.js";
import { MissingPart } from "./parts/missing.js";
import { NotASource } from "./source.js";

export interface Outcome {
  /** False if any diagnostic is an error. There is then no output. */
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/** The sources and diagnostics of one compile, or of all the stages of one link. */
export class Run {
  private readonly sources = new Sources();
  private readonly diagnostics = new Diagnostics();

  session(options: CompileOptions): Session {
    const { sources, diagnostics } = this;
    checkOptions(options, diagnostics);
    sources.beginUnit();
    const given = settingsFor(options, options.include && this.guarded(options.include));
    const settings = given.optimization === "raw" ? rawSettings(given) : given;
    return { settings, sources, diagnostics };
  }

  /** Ends the run if a phase has reported an error. */
  stopIfFailed(): void {
    if (this.diagnostics.errorCount > 0) throw new Abort();
  }

  /** Runs `work`. If it fails, nothing that it reported is kept, and the result is undefined. */
  unlessItFails<Output>(work: () => Output): Output | undefined {
    const { diagnostics } = this;
    const { errorCount } = diagnostics;
    const reportCount = diagnostics.reports.length;
    try {
      return work();
    } catch {
      diagnostics.errorCount = errorCount;
      diagnostics.reports.length = reportCount;
      return undefined;
    }
  }

  attempt<Output>(options: CompileOptions, work: () => Output): Outcome & { readonly output: Output | undefined } {
    let output: Output | undefined;
    try {
      output = work();
    } catch (thrown) {
      this.recordFailure(thrown);
    }
    const { reports } = this.diagnostics;
    const diagnostics = reports.length > 0 ? describeReports(this.diagnostics, this.sources, options) : [];
    const ok = !diagnostics.some(({ severity }) => severity === "error");
    return { ok, diagnostics, output: ok ? output : undefined };
  }

  private recordFailure(thrown: unknown): void {
    const { diagnostics } = this;
    // After an error the tree may be incomplete, so that what went wrong next says nothing new.
    if (diagnostics.errorCount > 0) return;
    const cause = thrown instanceof Error ? thrown.message : String(thrown);
    if (thrown instanceof MissingPart) diagnostics.report(messages.missingPart, NO_POSITION, thrown.entry);
    else if (thrown instanceof NotASource) diagnostics.report(messages.notASource, diagnostics.current, thrown.kind);
    else if (/call stack|too much recursion/i.test(cause)) diagnostics.report(messages.tooDeep, diagnostics.current);
    else diagnostics.report(messages.internal, diagnostics.current, cause + originOf(thrown));
  }

  private guarded(include: Include): Include {
    return (name, from, angled) => {
      try {
        return include(name, from, angled);
      } catch (thrown) {
        const cause = thrown instanceof Error ? thrown.message : String(thrown);
        return this.diagnostics.abort(messages.includeFailed, this.diagnostics.current, name, cause);
      }
    };
  }
}

/** The innermost functions of the stack, for a bug report. */
function originOf(thrown: unknown): string {
  const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
  const names = [...stack.matchAll(/^\s+at (?:new )?([\w.$]+) \(/gm)].slice(0, 4).map((match) => match[1]);
  return names.length > 0 ? ` (in ${names.join(" < ")})` : "";
}
