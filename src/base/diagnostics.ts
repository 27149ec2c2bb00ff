import type { Position } from "./position.js";

export type Severity = "error" | "warning";

/** One kind of diagnostic. Each folder lists its own in a messages file. */
export interface Message<Details extends unknown[]> {
  /** Stable and in kebab case. It is also the NAME of `-Wno-NAME`. */
  readonly code: string;
  readonly severity: Severity;
  readonly text: (...details: Details) => string;
}

export function error<Details extends unknown[]>(
  code: string,
  text: (...details: Details) => string,
): Message<Details> {
  return { code, severity: "error", text };
}

/** With a peer's flags, `-WX` makes it fatal only if api/warnings.ts says that the peer warns too. */
export function warning<Details extends unknown[]>(
  code: string,
  text: (...details: Details) => string,
): Message<Details> {
  return { code, severity: "warning", text };
}

/** A diagnostic as the compiler holds it, before positions become lines. */
export class Report {
  readonly notes: { readonly pos: Position; readonly text: string }[] = [];
  /** The span runs from the token at `pos` through the token at `last`. */
  last: Position;
  /** Text that would fix the fault if it replaced the span. */
  replacement: string | undefined = undefined;

  constructor(
    readonly code: string,
    readonly severity: Severity,
    readonly text: string,
    public pos: Position,
  ) {
    this.last = pos;
  }

  note(pos: Position, text: string): this {
    this.notes.push({ pos, text });
    return this;
  }

  from(first: Position): this {
    this.pos = first;
    return this;
  }

  through(last: Position): this {
    this.last = last;
    return this;
  }

  suggest(replacement: string | undefined): this {
    this.replacement = replacement;
    return this;
  }
}

/** A `#pragma dxc diagnostic`. */
export interface WarningPragma {
  readonly pos: Position;
  /** `push`, `pop`, `ignored`, `warning`, `error` or `fatal`. */
  readonly action: string;
  /** Of the warning, without its `-W`. */
  readonly name: string;
}

/** Thrown to end a compile whose error is already reported. */
export class Abort extends Error {}

export class Diagnostics {
  readonly reports: Report[] = [];
  readonly warningPragmas: WarningPragma[] = [];
  errorCount = 0;
  /** The compile ends at the error after these. */
  maxErrors = 100;
  /** Where work last was. An internal error names it, so phases set it at each function or statement. */
  current: Position = 0;

  report<Details extends unknown[]>(message: Message<Details>, pos: Position, ...details: Details): Report {
    if (this.errorCount >= this.maxErrors) throw new Abort();
    const report = new Report(message.code, message.severity, message.text(...details), pos);
    this.reports.push(report);
    if (message.severity === "error") this.errorCount++;
    return report;
  }

  /** Reports an error that the compile cannot go on from, such as a limit. */
  abort<Details extends unknown[]>(message: Message<Details>, pos: Position, ...details: Details): never {
    this.report(message, pos, ...details);
    throw new Abort();
  }
}
