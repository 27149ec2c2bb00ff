// Macros, and the reading of `#define`.
import { areSame, blankList, NONE } from "../base/lists.js";
import { remember } from "../base/maps.js";
import type { Name } from "../base/name.js";
import { NO_POSITION, type Position } from "../base/position.js";
import type { MacroText } from "../base/sources.js";
import type { Directive } from "./directives.js";
import * as messages from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import type { Reading } from "./reading.js";
import { idOf, isWord, kindOf, makeToken, Token, TokenBits } from "./token.js";

/** Gives what a predefined macro stands for: a number that is not negative, source text, or nothing. */
export type Computation = (preprocessor: Preprocessor, pos: Position) => number | string | undefined;

/** What follows the name in a `#define`. It depends on the file's text alone, so it is kept with the header. */
export class MacroBody {
  /** The index of each by its name's id. Null for a macro without parentheses. */
  parameters: Map<number, number> | null = null;
  variadic = false;
  /** With Parameter tokens for the parameters. */
  tokens: readonly number[] = NONE;
  /** Of each token in the file. */
  offsets: readonly number[] = NONE;
  /** It has no parameter and no `##`, so it expands to its tokens as they are. */
  verbatim = true;
}

export class Macro implements MacroText {
  /** It is being expanded, so its name now stands for itself. */
  active = false;
  /** Of its name in the `#define`. */
  pos: Position = NO_POSITION;
  base: Position = NO_POSITION;

  constructor(
    readonly name: Name,
    readonly body: MacroBody,
    readonly compute: Computation | null,
  ) {}
}

export function defineMacro(preprocessor: Preprocessor, directive: Directive): void {
  if (!directive.hasMacroName(preprocessor)) return;
  const { reading, first } = directive;
  const body = reading.header.macroBodies.get(first) ?? readBody(preprocessor, directive);
  if (body === undefined) return;
  const name = preprocessor.names.nameOf(reading.tokens[first]);
  const macro = new Macro(name, body, null);
  macro.pos = reading.positionAt(first);
  macro.base = reading.start;
  const earlier = preprocessor.macros.get(name);
  if (earlier?.compute === null && !areAlike(earlier.body, body)) {
    preprocessor.diagnostics
      .report(messages.macroRedefined, macro.pos, name.text)
      .note(earlier.pos, "the earlier definition is here");
  }
  preprocessor.macros.set(name, macro);
  preprocessor.observer?.defined(macro);
}

const areAlike = (a: MacroBody, b: MacroBody): boolean =>
  a.parameters?.size === b.parameters?.size && areSame(a.tokens, b.tokens);

/** Undefined after an error. */
function readBody(preprocessor: Preprocessor, { reading, first, end }: Directive): MacroBody | undefined {
  const body = new MacroBody();
  let start = first + 1;
  // A `(` opens parameters only if no space comes before it.
  if ((reading.tokens[start] & (TokenBits.Kind | TokenBits.SpaceBefore)) === Token.LeftParen) {
    body.parameters = new Map();
    start = readParameters(preprocessor, reading, start + 1, body.parameters);
    if (start < 0) return undefined;
    body.variadic = reading.kindAt(start - 2) === Token.Ellipsis;
  }
  if (start < end && (reading.kindAt(start) === Token.HashHash || reading.kindAt(end - 1) === Token.HashHash)) {
    preprocessor.malformed(reading.positionAt(first), "#define", "a token on each side of '##'");
    return undefined;
  }
  const tokens = blankList<number>(end - start);
  const offsets = blankList<number>(end - start);
  for (let i = start; i < end; i++) {
    let token = reading.tokens[i];
    const parameter = body.parameters?.get(idOf(token)) ?? -1;
    if (parameter >= 0) token = makeToken(Token.Parameter, parameter) | (token & TokenBits.SpaceBefore);
    if (parameter >= 0 || kindOf(token) === Token.HashHash || body.variadic) body.verbatim = false;
    tokens[i - start] = i === start ? token & ~TokenBits.SpaceBefore : token;
    offsets[i - start] = reading.offsets[i];
  }
  body.tokens = tokens;
  body.offsets = offsets;
  return remember(reading.header.macroBodies, first, body);
}

/** Gives the index after the `)`, or -1 after an error. */
function readParameters(
  preprocessor: Preprocessor,
  reading: Reading,
  first: number,
  parameters: Map<number, number>,
): number {
  if (reading.kindAt(first) === Token.RightParen) return first + 1;
  for (let i = first; ; i++) {
    const token = reading.tokens[i];
    if (isWord(kindOf(token))) {
      if (parameters.has(idOf(token))) {
        const name = preprocessor.names.textOf(token);
        preprocessor.diagnostics.report(messages.duplicateMacroParameter, reading.positionAt(i), name);
        return -1;
      }
      parameters.set(idOf(token), parameters.size);
      if (reading.kindAt(++i) === Token.Comma) continue;
    } else if (kindOf(token) === Token.Ellipsis)
      parameters.set(preprocessor.names.nameFor("__VA_ARGS__").id, parameters.size);
    else {
      preprocessor.malformed(reading.positionAt(i), "#define", "a parameter name");
      return -1;
    }
    if (reading.kindAt(i) === Token.Ellipsis) i++;
    if (reading.kindAt(i) === Token.RightParen) return i + 1;
    preprocessor.malformed(reading.positionAt(i), "#define", "',' or ')'");
    return -1;
  }
}
