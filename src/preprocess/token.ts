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
  // Punctuation. Binary operators and assignments are each in the order of `Operator`.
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

  // The first kind of each group, which runs up to the next.
  FirstPunctuation = LeftParen,
  FirstWord = Break,
  FirstDeclarationWord = Cbuffer,
  FirstModifier = Const,
  FirstName = Linear,
  FirstAfterModifiers = Layout,
}

/** The kinds whose tokens have no spelling, or one of their own. */
type OpenKind =
  | Token.End
  | Token.Directive
  | Token.EndOfDirective
  | Token.EndOfMacro
  | Token.Parameter
  | Token.Number
  | Token.String
  | Token.Character
  | Token.UnclosedString
  | Token.Stray
  | Token.Identifier;

/** The spellings of the kinds from FirstPunctuation up to Identifier, in order. */
export const FIXED_SPELLINGS: readonly string[] = Object.values({
  [Token.LeftParen]: "(",
  [Token.RightParen]: ")",
  [Token.LeftBracket]: "[",
  [Token.RightBracket]: "]",
  [Token.LeftBrace]: "{",
  [Token.RightBrace]: "}",
  [Token.Comma]: ",",
  [Token.Semicolon]: ";",
  [Token.Question]: "?",
  [Token.Tilde]: "~",
  [Token.Dot]: ".",
  [Token.Ellipsis]: "...",
  [Token.Colon]: ":",
  [Token.ColonColon]: "::",
  [Token.Hash]: "#",
  [Token.HashHash]: "##",
  [Token.Bang]: "!",
  [Token.PlusPlus]: "++",
  [Token.MinusMinus]: "--",
  [Token.Plus]: "+",
  [Token.Minus]: "-",
  [Token.Star]: "*",
  [Token.Slash]: "/",
  [Token.Percent]: "%",
  [Token.ShiftLeft]: "<<",
  [Token.ShiftRight]: ">>",
  [Token.Ampersand]: "&",
  [Token.Bar]: "|",
  [Token.Caret]: "^",
  [Token.AndAnd]: "&&",
  [Token.OrOr]: "||",
  [Token.EqualEqual]: "==",
  [Token.NotEqual]: "!=",
  [Token.Less]: "<",
  [Token.Greater]: ">",
  [Token.LessEqual]: "<=",
  [Token.GreaterEqual]: ">=",
  [Token.Assign]: "=",
  [Token.PlusAssign]: "+=",
  [Token.MinusAssign]: "-=",
  [Token.StarAssign]: "*=",
  [Token.SlashAssign]: "/=",
  [Token.PercentAssign]: "%=",
  [Token.ShiftLeftAssign]: "<<=",
  [Token.ShiftRightAssign]: ">>=",
  [Token.AmpersandAssign]: "&=",
  [Token.BarAssign]: "|=",
  [Token.CaretAssign]: "^=",
  [Token.Break]: "break",
  [Token.Case]: "case",
  [Token.Continue]: "continue",
  [Token.Default]: "default",
  [Token.Discard]: "discard",
  [Token.Do]: "do",
  [Token.Else]: "else",
  [Token.False]: "false",
  [Token.For]: "for",
  [Token.If]: "if",
  [Token.Return]: "return",
  [Token.Sizeof]: "sizeof",
  [Token.Switch]: "switch",
  [Token.This]: "this",
  [Token.True]: "true",
  [Token.While]: "while",
  [Token.Cbuffer]: "cbuffer",
  [Token.Class]: "class",
  [Token.Enum]: "enum",
  [Token.Namespace]: "namespace",
  [Token.Operator]: "operator",
  [Token.Struct]: "struct",
  [Token.Tbuffer]: "tbuffer",
  [Token.Template]: "template",
  [Token.Typedef]: "typedef",
  [Token.Typename]: "typename",
  [Token.Unsigned]: "unsigned",
  [Token.Using]: "using",
  [Token.Const]: "const",
  [Token.Static]: "static",
  [Token.Uniform]: "uniform",
  [Token.In]: "in",
  [Token.Out]: "out",
  [Token.Inout]: "inout",
  [Token.Extern]: "extern",
  [Token.Inline]: "inline",
  [Token.Volatile]: "volatile",
  [Token.Groupshared]: "groupshared",
  [Token.RowMajor]: "row_major",
  [Token.ColumnMajor]: "column_major",
  [Token.Nointerpolation]: "nointerpolation",
  [Token.Noperspective]: "noperspective",
  [Token.Linear]: "linear",
  [Token.Centroid]: "centroid",
  [Token.Center]: "center",
  [Token.Sample]: "sample",
  [Token.Precise]: "precise",
  [Token.Shared]: "shared",
  [Token.Export]: "export",
  [Token.Constexpr]: "constexpr",
  [Token.Globallycoherent]: "globallycoherent",
  [Token.Reordercoherent]: "reordercoherent",
  [Token.Snorm]: "snorm",
  [Token.Unorm]: "unorm",
  [Token.Point]: "point",
  [Token.Line]: "line",
  [Token.Triangle]: "triangle",
  [Token.Lineadj]: "lineadj",
  [Token.Triangleadj]: "triangleadj",
  [Token.Vertices]: "vertices",
  [Token.Indices]: "indices",
  [Token.Primitives]: "primitives",
  [Token.Payload]: "payload",
  [Token.Layout]: "layout",
  [Token.Interface]: "interface",
  [Token.Signed]: "signed",
  [Token.Register]: "register",
  [Token.Packoffset]: "packoffset",
  [Token.Void]: "void",
  [Token.Defined]: "defined",
  [Token.Decltype]: "decltype",
  [Token.ReservedDecltype]: "__decltype",
} satisfies Record<Exclude<Token, OpenKind>, string>);

export const enum Bits {
  Kind = 0xff,
  SpaceBefore = 1 << 8,
  /** A macro's name that was met inside that macro's expansion. It is never expanded. */
  Frozen = 1 << 9,
  IdShift = 10,
}

export const kindOf = (token: number): Token => token & Bits.Kind;
export const idOf = (token: number): number => token >>> Bits.IdShift;
export const makeToken = (kind: Token, id: number): number => (id << Bits.IdShift) | kind;
/** The spelling of punctuation or a keyword has its kind as its id. */
export const fixedToken = (kind: Token): number => makeToken(kind, kind);

export const isWord = (kind: Token): boolean => kind >= Token.FirstWord;
export const isName = (kind: Token): boolean => kind >= Token.FirstName;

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
