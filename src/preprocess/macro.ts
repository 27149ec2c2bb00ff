// Macros, and the reading of `#define`. Most are never used, so a body is prepared only at its first expansion.
import { type Name, NameMap } from "../base/name.js";
import { NO_POSITION, type Position } from "../base/position.js";
import type { MacroText } from "../base/sources.js";
import { messages } from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import type { Reading } from "./reading.js";
import { Bits, idOf, isWord, kindOf, makeToken, Token } from "./token.js";

export interface MacroBody extends MacroText {
  /** With Parameter tokens for the parameters. */
  readonly tokens: readonly number[];
  /** It has no parameter and no `##`, so it expands to its tokens as they are. */
  readonly verbatim: boolean;
}

/** Gives the token that a built-in macro such as `__LINE__` stands for, or End for none. */
export type Computation = (preprocessor: Preprocessor, pos: Position) => number;

interface Definition {
  readonly reading: Reading;
  /** The indexes of the name, the body and the end of the directive. */
  readonly nameIndex: number;
  readonly start: number;
  readonly end: number;
}

export class Macro {
  /** It is being expanded, so its name now stands for itself. */
  active = false;
  private prepared: MacroBody | null = null;

  /** `parameters` has the index of each by its name's id, and is null for a macro without parentheses. */
  constructor(
    readonly name: Name,
    readonly parameters: ReadonlyMap<number, number> | null,
    readonly variadic: boolean,
    private readonly definition: Definition | null,
    readonly compute: Computation | null,
  ) {}

  get pos(): Position {
    return this.definition?.reading.positionAt(this.definition.nameIndex) ?? NO_POSITION;
  }

  get body(): MacroBody {
    this.prepared ??= this.prepare();
    return this.prepared;
  }

  private prepare(): MacroBody {
    const tokens: number[] = [];
    const positions: Position[] = [];
    let verbatim = true;
    const definition = this.definition;
    for (let i = definition?.start ?? 0; definition !== null && i < definition.end; i++) {
      let token = definition.reading.tokens[i];
      const parameter = this.parameters?.get(idOf(token)) ?? -1;
      if (parameter >= 0) token = makeToken(Token.Parameter, parameter) | (token & Bits.SpaceBefore);
      if (parameter >= 0 || kindOf(token) === Token.HashHash || this.variadic) verbatim = false;
      tokens.push(i === definition.start ? token & ~Bits.SpaceBefore : token);
      positions.push(definition.reading.positionAt(i));
    }
    return { name: this.name.text, positions, tokens, verbatim };
  }

  sameAs(other: Macro): boolean {
    return this.parameters?.size === other.parameters?.size && `${this.body.tokens}` === `${other.body.tokens}`;
  }
}

export class Macros extends NameMap<Macro> {
  private flags = new Uint8Array(0);

  override set(name: Name, macro: Macro | undefined): void {
    super.set(name, macro);
    this.definedFlags(name.id + 1)[name.id] = macro === undefined ? 0 : 1;
  }

  /** By name id, for at least `count` names. A flat table lets the main loop test a token without a branch. */
  definedFlags(count: number): Uint8Array {
    if (count > this.flags.length) {
      const larger = new Uint8Array(count * 2);
      larger.set(this.flags);
      this.flags = larger;
    }
    return this.flags;
  }
}

/** Reads a `#define` whose name is at `nameIndex`. */
export function defineMacro(preprocessor: Preprocessor, reading: Reading, nameIndex: number, end: number): void {
  const name = preprocessor.names.nameOf(reading.tokens[nameIndex]);
  let start = nameIndex + 1;
  let parameters: Map<number, number> | null = null;
  if ((reading.tokens[start] & (Bits.Kind | Bits.SpaceBefore)) === Token.LeftParen) {
    parameters = new Map();
    start = readParameters(preprocessor, reading, start + 1, parameters);
    if (start < 0) return;
  }
  if (start < end && (reading.kindAt(start) === Token.HashHash || reading.kindAt(end - 1) === Token.HashHash)) {
    preprocessor.malformed(reading.positionAt(nameIndex), "#define", "a token on each side of '##'");
    return;
  }
  const variadic = parameters !== null && reading.kindAt(start - 2) === Token.Ellipsis;
  const macro = new Macro(name, parameters, variadic, { reading, nameIndex, start, end }, null);
  const earlier = preprocessor.macros.get(name);
  if (earlier !== undefined && earlier.compute === null && !earlier.sameAs(macro)) {
    preprocessor.diagnostics
      .report(messages.macroRedefined, macro.pos, name.text)
      .note(earlier.pos, "the earlier definition is here");
  }
  preprocessor.macros.set(name, macro);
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
