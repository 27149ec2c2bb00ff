// Keeps the lexed form of headers between compiles, with the table of names that their tokens refer to.
import { SourceFile } from "../base/sources.js";
import type { KnownExpansion } from "./known-expansions.js";
import { type LexedFile, Lexer } from "./lexer.js";
import type { MacroBody } from "./macro.js";
import { predefinedNames } from "./predefined.js";
import { TokenList } from "./token.js";

export class Header {
  // Both are by the index of the macro's name among the tokens.
  readonly macroBodies = new Map<number, MacroBody>();
  expansions: Map<number, KnownExpansion> | undefined = undefined;

  constructor(
    readonly file: SourceFile,
    readonly lexed: LexedFile,
  ) {}
}

const MAX_NAMES = 150_000;
const MAX_CHARACTERS = 16_000_000;
/** How a kept expansion's tokens, words and ranges count towards that. */
const CHARACTERS_PER_ENTRY = 8;
const MAX_SPARE_TOKENS = 1 << 19;

function emptied(list: TokenList | undefined, capacity: number): TokenList {
  if (!list || list.tokens.length > MAX_SPARE_TOKENS) return new TokenList(capacity);
  list.length = 0;
  return list;
}

export class HeaderCache {
  lexer = new Lexer(predefinedNames());
  private readonly headers = new Map<string, Header>();
  /** Of every text that is kept alive: by its tokens, or by a name that was cut from it. */
  private characters = 0;
  private latestMain: Header | undefined = undefined;
  private spare: TokenList | undefined = undefined;
  private sparePending: TokenList | undefined = undefined;
  private spareHeld: TokenList | undefined = undefined;

  /** An empty list for a compile's output. Fresh memory costs more than filling it, so the last one is used again. */
  output(capacity: number): TokenList {
    this.spare = emptied(this.spare, capacity);
    return this.spare;
  }

  /** An empty list for the tokens that macros have given. */
  pending(): TokenList {
    this.sparePending = emptied(this.sparePending, 128);
    return this.sparePending;
  }

  /** An empty list for the arguments of macros. */
  held(): TokenList {
    this.spareHeld = emptied(this.spareHeld, 128);
    return this.spareHeld;
  }

  /** Starts afresh if too much has gathered. Tokens of earlier compiles keep their own table. */
  trim(): void {
    if (this.lexer.names.list.length <= MAX_NAMES && this.characters <= MAX_CHARACTERS) return;
    this.lexer = new Lexer(predefinedNames());
    this.headers.clear();
    this.latestMain = undefined;
    this.characters = 0;
  }

  /** Only the latest is kept: the entry points and permutations of one file tend to come in a row. */
  main(path: string, text: string): Header {
    if (this.latestMain?.file.path !== path || this.latestMain.file.text !== text)
      this.latestMain = this.uncached(path, text);
    return this.latestMain;
  }

  /** Lexes a text that is not worth keeping. */
  uncached(path: string, text: string): Header {
    const known = this.lexer.names.list.length;
    const lexed = this.lexer.lex(text, true);
    if (this.lexer.names.list.length > known) this.characters += text.length;
    return new Header(new SourceFile(path, text), lexed);
  }

  header(path: string, text: string): Header {
    let header = this.headers.get(path);
    if (header?.file.text !== text) {
      header = new Header(new SourceFile(path, text), this.lexer.lex(text, true));
      this.headers.set(path, header);
      this.characters += text.length;
    }
    return header;
  }

  keepExpansion(header: Header, index: number, expansion: KnownExpansion): void {
    header.expansions ??= new Map();
    header.expansions.set(index, expansion);
    const { tokens, meanings, ranges } = expansion;
    this.characters += (tokens.length + meanings.size + ranges.length) * CHARACTERS_PER_ENTRY;
  }
}
