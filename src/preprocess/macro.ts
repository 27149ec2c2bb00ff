// Macros, and the reading of `#define`.
import type { Name } from "../base/name.js";
import { NO_POSITION, type Position } from "../base/position.js";
import type { Directive } from "./directives.js";
import * as messages from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import type { Reading } from "./reading.js";
import { idOf, isWord, kindOf, makeToken, Token, TokenBits } from "./token.js";

/** Gives what a predefined macro stands for: a number that is not negative, source text, or nothing. */
export type Computation = (preprocessor: Preprocessor, pos: Position) => number | string | undefined;

export class Macro {
  /** It is being expanded, so its name now stands for itself. */
  active = false;
  /** Of its name in the `#define`. */
  pos: Position = NO_POSITION;
  /** The index of each by its name's id. Null for a macro without parentheses. */
  parameters: Map<number, number> | null = null;
  variadic = false;
  /** The body, with Parameter tokens for the parameters. */
  readonly tokens: number[] = [];
  readonly positions: Position[] = [];
  /** The body has no parameter and no `##`, so it expands to its tokens as they are. */
  verbatim = true;

  constructor(
    readonly name: Name,
    readonly compute: Computation | null,
  ) {}
}

export function defineMacro(preprocessor: Preprocessor, directive: Directive): void {
  if (!directive.hasMacroName(preprocessor)) return;
  const { reading, first, end } = directive;
  const name = preprocessor.names.nameOf(reading.tokens[first]);
  const macro = new Macro(name, null);
  macro.pos = reading.positionAt(first);
  let start = first + 1;
  // A `(` opens parameters only if no space comes before it.
  if ((reading.tokens[start] & (TokenBits.Kind | TokenBits.SpaceBefore)) === Token.LeftParen) {
    macro.parameters = new Map();
    start = readParameters(preprocessor, reading, start + 1, macro.parameters);
    if (start < 0) return;
    macro.variadic = reading.kindAt(start - 2) === Token.Ellipsis;
  }
  if (start < end && (reading.kindAt(start) === Token.HashHash || reading.kindAt(end - 1) === Token.HashHash)) {
    preprocessor.malformed(macro.pos, "#define", "a token on each side of '##'");
    return;
  }
  readBody(macro, reading, start, end);
  const earlier = preprocessor.macros.get(name);
  if (earlier?.compute === null && signatureOf(earlier) !== signatureOf(macro)) {
    preprocessor.diagnostics
      .report(messages.macroRedefined, macro.pos, name.text)
      .note(earlier.pos, "the earlier definition is here");
  }
  preprocessor.macros.set(name, macro);
  preprocessor.observer?.defined(macro);
}

const signatureOf = ({ parameters, tokens }: Macro): string => `${parameters?.size} ${tokens}`;

function readBody(macro: Macro, reading: Reading, start: number, end: number): void {
  for (let i = start; i < end; i++) {
    let token = reading.tokens[i];
    const parameter = macro.parameters?.get(idOf(token)) ?? -1;
    if (parameter >= 0) token = makeToken(Token.Parameter, parameter) | (token & TokenBits.SpaceBefore);
    if (parameter >= 0 || kindOf(token) === Token.HashHash || macro.variadic) macro.verbatim = false;
    macro.tokens.push(i === start ? token & ~TokenBits.SpaceBefore : token);
    macro.positions.push(reading.positionAt(i));
  }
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
