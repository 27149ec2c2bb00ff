// Macro libraries take thousands of expansions to give a few tokens. The result of such a use in a header is kept, and
// a later compile copies it if every word that took part still means what it did.
import { LIMITS } from "../base/limits.js";
import type { Position } from "../base/position.js";
import type { ExpansionRange } from "../base/sources.js";
import type { HeaderCache } from "./header-cache.js";
import type { Macro, MacroBody } from "./macro.js";
import type { Preprocessor } from "./preprocessor.js";
import { idOf, isWord, kindOf, Token } from "./token.js";

/** A use is kept if it took this many steps, and this many for each token that it gave. */
const FEWEST_STEPS = 1000;
const FEWEST_STEPS_PER_TOKEN = 8;

/** One use of a macro. Its positions are those of the compile that made it. */
export interface KnownExpansion {
  /** By the id of each word that took part, the body of its macro, if it named one. */
  readonly meanings: ReadonlyMap<number, MacroBody | undefined>;
  readonly expandedBeforePasting: boolean;
  /** The index of the file's next token. */
  readonly resumesAt: number;
  readonly steps: number;
  readonly tokens: Int32Array;
  readonly positions: Int32Array;
  /** The expansions that those positions come from. */
  readonly ranges: readonly ExpansionRange[];
  readonly fileStart: Position;
  /** The positions that all the expansions took. */
  readonly start: Position;
  readonly end: Position;
}

/** Expands the macro whose name is next in the file, or copies what that gave before. */
export function expandOrCopy(preprocessor: Preprocessor, cache: HeaderCache): void {
  const { reading, output, expander, diagnostics, spent } = preprocessor;
  const { index, header } = reading;
  const known = header.expansions?.get(index);
  if (known !== undefined && stillHolds(preprocessor, known)) return copy(preprocessor, known);

  const { sources } = preprocessor.session;
  const start = sources.end;
  const firstToken = output.length;
  const reportCount = diagnostics.reports.length;
  expander.expandFromFile();
  const steps = preprocessor.spent - spent;
  if (steps < FEWEST_STEPS || steps < FEWEST_STEPS_PER_TOKEN * (output.length - firstToken)) return;
  if (diagnostics.reports.length > reportCount || preprocessor.reading !== reading) return;
  const meanings = meaningsOfWords(preprocessor, index, start);
  if (meanings === undefined) return;
  const positions = output.positions.slice(firstToken, output.length);
  cache.keepExpansion(header, index, {
    meanings,
    expandedBeforePasting: preprocessor.rules.expandBeforePasting,
    resumesAt: reading.index,
    steps,
    tokens: output.tokens.slice(firstToken, output.length),
    positions,
    ranges: sources.expansionsLeadingTo(positions, start),
    fileStart: reading.start,
    start,
    end: sources.end,
  });
}

/**
 * Of the use that began with the file's token at `first`, and whose positions began at `start`. Undefined if a directive
 * or a computed macro, such as `__LINE__`, may have had a part in it.
 */
function meaningsOfWords(
  { reading, macros, expander, session }: Preprocessor,
  first: number,
  start: Position,
): KnownExpansion["meanings"] | undefined {
  const bodies = Array.from(session.sources.macrosExpandedFrom(start), (name) => macros.get(name)?.body.tokens ?? []);
  const meanings = new Map<number, MacroBody | undefined>();
  for (const tokens of [Array.from(reading.tokens.subarray(first, reading.index)), expander.pasted, ...bodies]) {
    for (const token of tokens) {
      if (kindOf(token) === Token.Directive) return undefined;
      if (!isWord(kindOf(token))) continue;
      const macro = macros.at(idOf(token));
      if (macro?.compute) return undefined;
      meanings.set(idOf(token), macro?.body);
    }
  }
  return meanings;
}

function stillHolds({ macros, rules, spent, output, observer }: Preprocessor, known: KnownExpansion): boolean {
  if (observer !== null || known.expandedBeforePasting !== rules.expandBeforePasting) return false;
  // A limit is reported at the token that passes it.
  if (spent + known.steps > LIMITS.preprocessorSteps.max) return false;
  if (output.length + known.tokens.length > LIMITS.tokens.max) return false;
  for (const [id, body] of known.meanings) if (macros.at(id)?.body !== body) return false;
  return true;
}

/** Every position comes out as a fresh expansion would make it. */
function copy(preprocessor: Preprocessor, known: KnownExpansion): void {
  const { reading, output, macros } = preprocessor;
  const { sources } = preprocessor.session;
  const shift = sources.end - known.start;
  const moved = (pos: Position): Position => pos + (pos >= known.start ? shift : reading.start - known.fileStart);
  for (const { macro, start, parent } of known.ranges) {
    sources.end = moved(start);
    sources.add(macros.get(macro) as Macro, moved(parent));
  }
  sources.end = moved(known.end);
  for (let i = 0; i < known.tokens.length; i++) output.push(known.tokens[i], moved(known.positions[i]));
  reading.index = known.resumesAt;
  preprocessor.spent += known.steps;
}
