// Spares later compiles the checking of code that they do not use. Engine headers are mostly such code.
//
// A compile without errors shows which of its declarations are inert: they have no diagnostic, and no effect but to
// declare their names. Only the fingerprints of those are kept. A later compile leaves out the tokens of an inert
// declaration if nothing that remains mentions its names. All else is parsed and checked in its usual order, so no
// tree is shared between compiles, and the result is that of a fresh compile.
import { DIALECTS } from "../base/dialect/dialect.js";
import { NONE } from "../base/lists.js";
import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { Settings } from "../base/settings.js";
import type { Tokens } from "../preprocess/preprocess.js";
import { fixedToken, idOf, Token, TokenList } from "../preprocess/token.js";
import { type Fingerprinted, fingerprint, NameMeanings } from "./fingerprints.js";
import { outline, type TokenRange } from "./outline.js";
import { findUnneeded, type Omission } from "./unneeded.js";

/** With fewer tokens, finding what to leave out costs about as much as it saves. */
const FEWEST_TOKENS = 800;
const MAX_FINGERPRINTS = 500_000;

/** One compile's use of what is known. */
export interface Reuse {
  /** What is left to parse, or undefined if nothing can be left out. */
  readonly remainder: Tokens | undefined;
  /**
   * `verdicts` tells, by its position, whether each declaration that was checked is inert. Undefined if all have been
   * judged before.
   */
  readonly learn: ((verdicts: Map<Position, boolean>) => void) | undefined;
}

export class CheckedCode {
  /** The high half of each inert declaration's fingerprint, by its low half. */
  private readonly inert = new Map<number, number>();
  /** The same for the others, so that they are not judged again in each compile. */
  private readonly notInert = new Map<number, number>();
  private readonly meanings = new NameMeanings();
  /** Fingerprints hold the ids of this table's names. */
  private names: Tokens["names"] | undefined = undefined;
  private readonly remainder = new TokenList(0);

  /** Undefined if nothing can be gained. */
  reuse(source: Tokens, session: Session): Reuse | undefined {
    if (source.list.length < FEWEST_TOKENS) return undefined;
    if (source.names !== this.names || this.inert.size + this.notInert.size > MAX_FINGERPRINTS) {
      this.inert.clear();
      this.notInert.clear();
    }
    this.names = source.names;

    const { settings } = session;
    const declarations = fingerprint(outline(source.list), source, spellSettings(settings), this.meanings);
    const isInert = ({ low, high }: Fingerprinted): boolean => this.inert.get(low) === high;
    const canOmit = settings.stage === "library" || definesEntryPoint(declarations, source, settings);
    const omissions = canOmit ? findUnneeded(source, declarations, isInert, settings.entryPoint) : [];
    const remainder = omissions.length > 0 ? this.omit(source, omissions) : undefined;
    const isJudged = (each: Fingerprinted): boolean => isInert(each) || this.notInert.get(each.low) === each.high;
    if (declarations.every(isJudged)) return { remainder, learn: undefined };
    const firstReport = session.diagnostics.reports.length;
    return {
      remainder,
      learn: (verdicts) => {
        const reports = session.diagnostics.reports.slice(firstReport);
        for (const { pos } of reports) verdicts.set(pos, false);
        for (const each of declarations) {
          if (isJudged(each)) continue;
          const { declaration, low, high } = each;
          // Only a diagnostic gives a verdict inside a body.
          const skipped = reports.length > 0 ? NONE : declaration.bodies;
          (isJudgedInert(source.list, declaration, skipped, verdicts) ? this.inert : this.notInert).set(low, high);
        }
      },
    };
  }

  private omit(source: Tokens, omissions: readonly Omission[]): Tokens {
    const { list, pragmas } = source;
    const { remainder } = this;
    remainder.length = 0;
    const movedPragmas: Tokens["pragmas"][number][] = [];
    let from = 0;
    for (const { start, end, isBody } of [...omissions, { start: list.length, end: list.length, isBody: false }]) {
      while (movedPragmas.length < pragmas.length && pragmas[movedPragmas.length].index < end) {
        const { index, pos, text, packing } = pragmas[movedPragmas.length];
        movedPragmas.push({ index: remainder.length + Math.min(index, start) - from, pos, text, packing });
      }
      remainder.append(list, from, start);
      if (isBody) remainder.push(fixedToken(Token.Semicolon), list.positions[start]);
      from = end;
    }
    return { list: remainder, names: source.names, pragmas: movedPragmas };
  }
}

/** Tokens in which the checker saw no declaration have no verdict, and are never left out. */
function isJudgedInert(
  { positions }: TokenList,
  { start, end }: TokenRange,
  skipped: readonly TokenRange[],
  verdicts: ReadonlyMap<Position, boolean>,
): boolean {
  let isInert: boolean | undefined;
  for (let i = start, next = 0; i < end && isInert !== false; i++) {
    if (next < skipped.length && i === skipped[next].start) i = skipped[next++].end - 1;
    else isInert = verdicts.get(positions[i]) ?? isInert;
  }
  return isInert === true;
}

/** Without its entry point, a compile looks at every function for one. */
function definesEntryPoint(
  declarations: readonly Fingerprinted[],
  { list, names }: Tokens,
  settings: Settings,
): boolean {
  const entryPoint = names.nameFor(settings.entryPoint).id;
  return declarations.some(
    ({ declaration: { isFunction, isGeneric, actsUnnamed, namespaces, bodies } }) =>
      isFunction &&
      !isGeneric &&
      !actsUnnamed &&
      namespaces.length === 0 &&
      idOf(list.tokens[bodies[0].nameIndex]) === entryPoint,
  );
}

/** The dialect of each group of rules that no option has changed, whose name is quicker to spell than they are. */
const DEFAULT_RULES = new Map<unknown, string>(
  Object.entries(DIALECTS).flatMap(([name, dialect]) => Object.values(dialect).map((rules) => [rules, name] as const)),
);

/** A setting counts unless it is known to act only through the tokens, on the entry point, or on what is not inert. */
const UNCOUNTED: ReadonlySet<string> = new Set<keyof Settings>([
  "fileName",
  "stage",
  "entryPoint",
  "outputEntryPoint",
  "defines",
  "preamble",
  "include",
]);

/** The names are left out where they are always the same, since each character is hashed. */
function spellSettings(settings: Settings): string {
  const values: unknown[] = [];
  for (const name in settings) {
    if (name !== "dialect" && !UNCOUNTED.has(name)) values.push(settings[name as keyof Settings]);
  }
  for (const rules of Object.values(settings.dialect)) values.push(DEFAULT_RULES.get(rules) ?? rules);
  return JSON.stringify(values);
}
