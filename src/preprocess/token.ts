// A token is one integer: its kind, two flags, and the id of its interned spelling.

export const enum Token {
  End,
  /** The `#` that opens a directive. In place of a spelling it holds its index among its file's directives. */
  Directive,
  EndOfDirective,
  /** Closes a macro's expansion among the pending tokens. */
  EndOfMacro,
  /** In a macro's body. In place of a spelling it holds the parameter's index. */
  Parameter,
  Number,
  String,
  Character,
  UnclosedString,
  /** A character that HLSL has no use for. */
  Stray,
  // Punctuation. That before Dot never starts a longer token.
  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Comma,
  Semicolon,
  Question,
  Tilde,
  Dot,
  Ellipsis,
  Colon,
  ColonColon,
  Hash,
  HashHash,
  Bang,
  PlusPlus,
  MinusMinus,
  Plus,
  Minus,
  Star,
  Slash,
  Percent,
  ShiftLeft,
  ShiftRight,
  Ampersand,
  Bar,
  Caret,
  AndAnd,
  OrOr,
  EqualEqual,
  NotEqual,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Assign,
  PlusAssign,
  MinusAssign,
  StarAssign,
  SlashAssign,
  PercentAssign,
  ShiftLeftAssign,
  ShiftRightAssign,
  AmpersandAssign,
  BarAssign,
  CaretAssign,
  // Reserved words.
  Break,
  Case,
  Continue,
  Default,
  Discard,
  Do,
  Else,
  False,
  For,
  If,
  Return,
  Sizeof,
  Switch,
  This,
  True,
  While,
  Cbuffer,
  Class,
  Enum,
  Namespace,
  Operator,
  Struct,
  Tbuffer,
  Template,
  Typedef,
  Typename,
  Unsigned,
  Using,
  Const,
  Static,
  Uniform,
  In,
  Out,
  Inout,
  Extern,
  Inline,
  Volatile,
  Groupshared,
  RowMajor,
  ColumnMajor,
  Nointerpolation,
  Noperspective,
  // Words that are also ordinary names.
  Linear,
  Centroid,
  Center,
  Sample,
  Precise,
  Shared,
  Export,
  Constexpr,
  Globallycoherent,
  Reordercoherent,
  Snorm,
  Unorm,
  Point,
  Line,
  Triangle,
  Lineadj,
  Triangleadj,
  Vertices,
  Indices,
  Primitives,
  Payload,
  Layout,
  Interface,
  Signed,
  Register,
  Packoffset,
  Void,
  Defined,
  Decltype,
  ReservedDecltype,
  Identifier,

  // The first kind of each group. Only the tests and lists below this enum depend on the order of kinds.
  FirstPunctuation = LeftParen,
  FirstWord = Break,
  FirstDeclarationWord = Cbuffer,
  FirstModifier = Const,
  FirstName = Linear,
  FirstAfterModifiers = Layout,
}

export const enum TokenBits {
  Kind = 0xff,
  SpaceBefore = 1 << 8,
  /** A macro's name that was met inside that macro's expansion. It is never expanded. */
  Frozen = 1 << 9,
  IdShift = 10,
}

export const kindOf = (token: number): Token => token & TokenBits.Kind;
export const idOf = (token: number): number => token >>> TokenBits.IdShift;
export const makeToken = (kind: Token, id: number): number => (id << TokenBits.IdShift) | kind;
/** The spelling of punctuation or a keyword has its kind as its id. */
export const fixedToken = (kind: Token): number => makeToken(kind, kind);

// These tests run for nearly every token, so they are ranges.
export const isPunctuation = (kind: Token): boolean => kind >= Token.FirstPunctuation && kind < Token.FirstWord;
/** Whether it is one character that no other can continue, such as a bracket. */
export const isLonePunctuation = (kind: Token): boolean => kind >= Token.FirstPunctuation && kind < Token.Dot;
/** A name or a reserved word. */
export const isWord = (kind: Token): boolean => kind >= Token.FirstWord;
/** An identifier, or a keyword that may also be one. */
export const isName = (kind: Token): boolean => kind >= Token.FirstName;
/** A name, a modifier, or a reserved word that starts a declaration or a type. */
export const isDeclarationWord = (kind: Token): boolean => kind >= Token.FirstDeclarationWord;
export const isModifierOrName = (kind: Token): boolean => kind >= Token.FirstModifier;
/** Whether it can be a modifier. One that is also a name may be either. */
export const isModifierWord = (kind: Token): boolean => kind >= Token.FirstModifier && kind < Token.FirstAfterModifiers;
/** End, Directive or EndOfDirective: a mark in a file's tokens that has no spelling. */
export const isBoundary = (kind: Token): boolean => kind <= Token.EndOfDirective;

/** The size of a table that has an entry for each kind. */
export const TOKEN_KINDS = Token.Identifier + 1;

export const punctuationKinds = (): Token[] => kindsFrom(Token.FirstPunctuation, Token.FirstWord);
export const reservedWordKinds = (): Token[] => kindsFrom(Token.FirstWord, Token.FirstName);
const kindsFrom = (first: Token, end: Token): Token[] => Array.from({ length: end - first }, (_, i) => first + i);

export const OPENING_BRACKETS: readonly Token[] = [Token.LeftParen, Token.LeftBracket, Token.LeftBrace];

/** The bracket that closes a `(`, `[` or `{`. */
export function closerOf(opener: Token): Token {
  if (opener === Token.LeftParen) return Token.RightParen;
  return opener === Token.LeftBracket ? Token.RightBracket : Token.RightBrace;
}

/** A growing list of tokens, each with its position. */
export class TokenList {
  tokens: Int32Array;
  positions: Int32Array;
  length = 0;

  constructor(capacity: number) {
    const both = new Int32Array(capacity * 2);
    this.tokens = both.subarray(0, capacity);
    this.positions = both.subarray(capacity);
  }

  push(token: number, position: number): void {
    if (this.length === this.tokens.length) this.reserve(1);
    this.tokens[this.length] = token;
    this.positions[this.length++] = position;
  }

  /** Adds the tokens of another list from `start` up to `end`. */
  append(other: TokenList, start: number, end: number): void {
    if (start === end) return;
    this.reserve(end - start);
    this.tokens.set(other.tokens.subarray(start, end), this.length);
    this.positions.set(other.positions.subarray(start, end), this.length);
    this.length += end - start;
  }

  reverseFrom(start: number): void {
    const { tokens, positions } = this;
    for (let low = start, high = this.length - 1; low < high; low++, high--) {
      const token = tokens[low];
      const position = positions[low];
      tokens[low] = tokens[high];
      positions[low] = positions[high];
      tokens[high] = token;
      positions[high] = position;
    }
  }

  /** Makes room for `count` more. */
  reserve(count: number): void {
    if (this.length + count <= this.tokens.length) return;
    const larger = new TokenList(Math.max(this.length + count, this.tokens.length * 2));
    larger.tokens.set(this.tokens.subarray(0, this.length));
    larger.positions.set(this.positions.subarray(0, this.length));
    this.tokens = larger.tokens;
    this.positions = larger.positions;
  }
}
