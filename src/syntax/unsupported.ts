// Names the feature of C++ that a syntax error comes from. It runs only after an error, so the grammar pays nothing.
import type { Parser } from "./parser.js";

/** How many tokens on each side of the error the patterns can see. */
const WINDOW = 12;

/** Each pattern is matched against the tokens, with a space between them and `@` before the one that is wrong. */
const FEATURES: readonly (readonly [RegExp, string])[] = [
  [/\bunion (\w+ )?@ \{/, "unions"],
  [/[;{}] \w+ @ : /, "labels and 'goto'"],
  [/\b__attribute__ @ \(/, "GNU attributes"],
  [/\balignas @ \(/, "'alignas' specifiers"],
  [/> requires @ /, "'requires' clauses"],
  [/\b(friend|virtual|mutable|explicit) (\w+ )?@ /, "'friend', 'virtual', 'mutable' and 'explicit' members"],
  [/\b(try @ \{|throw \w+ @ |@ noexcept\b)/, "exceptions"],
  [/\basm @ \{/, "'asm' blocks"],
  [/\bextern @ "/, "linkage specifications"],
  [/\bif @ constexpr\b/, "'if constexpr' statements"],
  [/\bfor \( [^;]* : ([^;]* )?@ /, "range-based 'for' loops"],
  [/\bauto \w+ \(.* \) @ - >/, "trailing result types"],
  [/\) (const )?@ = (delete|default|0) ;/, "deleted, defaulted and pure virtual functions"],
  [/[=(,] @ \[ [&=]? ?\] [({]/, "lambdas"],
  [/[(,] @ \.\.\. \)/, "variadic functions"],
  [/- @ > |[=(,] @ [*&] |= new @ /, "pointers"],
  [/[;{}] @ ~ \w+ \( \)/, "destructors"],
  [/[;{}] \w+ @ \( [^;]*\) [:{]/, "constructors"],
  [/\bunsigned (long|short|char) @ |\blong long @ /, "C's integer types"],
];

/** A plural, or undefined if nothing is recognised at the parser's token. */
export function unsupportedFeatureAt(parser: Parser): string | undefined {
  let text = "";
  for (let i = Math.max(parser.index - WINDOW, 0); i < Math.min(parser.index + WINDOW, parser.last); i++) {
    text += `${i === parser.index ? "@ " : ""}${parser.nameAt(i).text} `;
  }
  return FEATURES.find(([pattern]) => pattern.test(text))?.[1];
}
