// Turns source text into the tokens that the parser reads: includes read, conditionals decided, macros expanded.

import { NO_POSITION } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { Settings } from "../base/settings.js";
import { HeaderCache } from "./header-cache.js";
import type { NameTable } from "./names.js";
import type { PreprocessorObserver } from "./observer.js";
import { predefineMacros } from "./predefined.js";
import { type Pragma, Preprocessor } from "./preprocessor.js";
import type { TokenList } from "./token.js";

export interface Tokens {
  /** The last token is End. */
  readonly list: TokenList;
  readonly names: NameTable;
  readonly pragmas: readonly Pragma[];
}

/** The tokens hold until the cache is next used. */
export function preprocessTokens(
  source: string,
  session: Session,
  cache: HeaderCache = new HeaderCache(),
  observer: PreprocessorObserver | null = null,
): Tokens {
  cache.trim();
  const preprocessor = new Preprocessor(session, cache, cache.main(session.settings.fileName, source), observer);
  observer?.switchedFile(preprocessor);
  predefineMacros(preprocessor);
  const options = optionText(session.settings);
  if (options !== "") preprocessor.enter(cache.header("<command line>", options), NO_POSITION);
  observer?.started(preprocessor);
  preprocessor.run();
  return { list: preprocessor.output, names: preprocessor.names, pragmas: preprocessor.pragmas };
}

const NEEDS_GUARD = /[\r\n\\]/;

/** Keeps a define on one line. The blank line keeps a final backslash from joining it to the next. */
const guarded = (line: string): string => `${line.replace(/[\r\n]/g, " ")}\n${line.endsWith("\\") ? "\n" : ""}`;

/** The defines and the preamble, as source text. */
function optionText(settings: Settings): string {
  let text = "";
  for (const [name, value] of settings.defines) {
    const line = value === null ? `#undef ${name}` : `#define ${name} ${value}`;
    text += NEEDS_GUARD.test(value ?? "") || NEEDS_GUARD.test(name) ? guarded(line) : `${line}\n`;
  }
  return text + settings.preamble;
}
