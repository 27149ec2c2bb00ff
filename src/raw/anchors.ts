// glslang gives a constructor the line of the token after its closing parenthesis, having read one token ahead. The
// typed tree anchors a constructor, and nothing else, at that parenthesis.
import type { Position } from "../base/position.js";
import type { Tokens } from "../preprocess/preprocess.js";
import { kindOf, Token } from "../preprocess/token.js";

/** For each closing parenthesis, the position of the next token. */
export function movedAnchors({ list }: Tokens): Map<Position, Position> {
  const moved = new Map<Position, Position>();
  for (let i = 0; i + 1 < list.length; i++) {
    if (kindOf(list.tokens[i]) === Token.RightParen) moved.set(list.positions[i], list.positions[i + 1]);
  }
  return moved;
}
