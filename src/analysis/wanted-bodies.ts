// Which function bodies an analysis checks. Nothing outside a body depends on it, and engine headers are mostly bodies.
import type { Position } from "../base/position.js";
import type { Sources } from "../base/sources.js";
import type { Tokens } from "../preprocess/preprocess.js";
import { idOf, kindOf, Token } from "../preprocess/token.js";

export interface WantedBodies {
  /**
   * Check function bodies in these files only, and do not look at the entry point's interface. With large headers
   * this is several times faster. Default: check everything.
   */
  bodiesIn?: readonly string[];
  /** The same, for the bodies that hold this word once macros are expanded. It is enough for `spellings`. */
  bodiesNaming?: string;
}

export const wantsEveryBody = ({ bodiesIn, bodiesNaming }: WantedBodies): boolean =>
  bodiesIn === undefined && bodiesNaming === undefined;

/** Tells by the position of its `{` whether a body is wanted. */
export function bodyFilter(tokens: Tokens, sources: Sources, wanted: WantedBodies): (brace: Position) => boolean {
  if (wantsEveryBody(wanted)) return () => true;
  const { bodiesIn = [], bodiesNaming } = wanted;
  const naming = bodiesNaming === undefined ? undefined : bracesAround(tokens, bodiesNaming);
  const isIn = (pos: Position): boolean => bodiesIn.includes(sources.spelling(pos)?.source.path ?? "");
  return (brace) => naming?.has(brace) || isIn(brace) || isIn(sources.expansionSite(brace));
}

/** A parameter is declared with the body, so the brace that follows the word counts too. */
function bracesAround({ list, names }: Tokens, word: string): Set<Position> {
  const { id } = names.nameFor(word);
  const braces = new Set<Position>();
  const open: Position[] = [];
  let isInHead = false;
  for (let i = 0; i < list.length; i++) {
    const kind = kindOf(list.tokens[i]);
    if (kind === Token.LeftBrace) {
      open.push(list.positions[i]);
      if (isInHead) braces.add(list.positions[i]);
    } else if (kind === Token.RightBrace) open.pop();
    else if (idOf(list.tokens[i]) === id) {
      for (let depth = open.length - 1; depth >= 0 && !braces.has(open[depth]); depth--) braces.add(open[depth]);
      isInHead = true;
    }
    if (kind === Token.LeftBrace || kind === Token.Semicolon) isInHead = false;
  }
  return braces;
}
