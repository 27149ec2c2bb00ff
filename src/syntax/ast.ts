// The syntax tree. Expressions have four object shapes and statements three, so that reading `kind` stays fast.
// Nothing changes a tree once it is built: a template's is checked again for each instance.
// Nesting is bounded by the parser but for two chains, which a walk must follow in a loop: `left` of a Binary, and
// `otherwise` of an If. Techniques, state blocks and annotations leave nothing here.
import type { Modifier } from "../base/modifier.js";
import type { Name } from "../base/name.js";
import type { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import type { Scalar, Value } from "../base/scalar.js";

export const enum Syntax {
  // Expressions.
  Path,
  Number,
  String,
  This,
  /** Stands for an expression with a syntax error, already reported. */
  Invalid,
  Unary,
  Binary,
  Assign,
  Index,
  Member,
  Cast,
  SizeOf,
  Declare,
  Call,
  Conditional,
  Comma,
  InitializerList,
  // Statements.
  Expression,
  Return,
  Break,
  Continue,
  Discard,
  Case,
  Empty,
  Local,
  Block,
  If,
  Switch,
  For,
  While,
  DoWhile,
  // Declarations.
  Variables,
  Typedef,
  Function,
  Struct,
  Enum,
  Buffer,
  Namespace,
  Template,
  Using,
  UsingNamespace,
  StaticAssert,
  Type,
}

/**
 * A name as it is used, for a value, function, type or namespace: `x`, `float4`, `Texture2D<float4>`, `a::B<1>::c`.
 * `void` and `auto` are names too. `unsigned int3` arrives as `uint3`, and operators as `operator+`, `operator()`,
 * `operator[]` and `operator cast`. `decltype(e)` arrives as `__decltype<e>`, with a Comma of one item for `((e))`.
 */
export interface Path {
  readonly kind: Syntax.Path;
  /** The last identifier. */
  readonly pos: Position;
  readonly name: Name;
  /** What stands before the last `::`. That of `::x` has the empty name. */
  readonly qualifier: Path | null;
  /** Null without angle brackets. */
  readonly templateArgs: readonly TemplateArgumentSyntax[] | null;
}

/** A bare Path may name a type or a value. A TypeSyntax comes only with modifiers or array dimensions. */
export type TemplateArgumentSyntax = Expression | TypeSyntax;

interface LiteralOf<K extends Syntax, V> {
  readonly kind: K;
  readonly pos: Position;
  /**
   * By suffix: Bool, LiteralInt (none), Uint (`u`), Int64 (`l`, `ll`), Uint64 (`ul`, `ull`, or `u` on a number past 32
   * bits), LiteralFloat (none), Float (`f`), Half (`h`), Double (`l`, `lf`).
   */
  readonly scalar: Scalar;
  /** An integer is exact and never negative: a number below 2^32, else a bigint. A float is not yet rounded. */
  readonly value: V;
}

export type NumberLiteral = LiteralOf<Syntax.Number, Value>;
/** With its escapes decoded, and its neighbours joined to it. */
export type StringLiteral = LiteralOf<Syntax.String, string>;
export type PlaceholderLiteral = LiteralOf<Syntax.This | Syntax.Invalid, null>;

interface OperationOf<K extends Syntax, Left, Right> {
  readonly kind: K;
  /** The operator: `+`, `[`, `.`, the `)` of a cast. */
  readonly pos: Position;
  readonly op: Operator;
  readonly left: Left;
  readonly right: Right;
}

export type Unary = OperationOf<Syntax.Unary, Expression, null>;
export type Binary = OperationOf<Syntax.Binary, Expression, Expression>;
/** `op` is None, or the operator of a compound assignment. The value may be an InitializerList. */
export type Assign = OperationOf<Syntax.Assign, Expression, Expression>;
export type Index = OperationOf<Syntax.Index, Expression, Expression>;
/** A field, swizzle or method: `a.b`, `a.Load<T>`, `a.Base::b`. */
export type MemberSyntax = OperationOf<Syntax.Member, Expression, Path>;
export type Cast = OperationOf<Syntax.Cast, TypeSyntax, Expression>;
export type SizeOf = OperationOf<Syntax.SizeOf, TemplateArgumentSyntax, null>;
/** A condition that declares one variable and has its value: `while (int n = next())`. */
export type Declare = OperationOf<Syntax.Declare, Variables, null>;

interface ListOf<K extends Syntax, Head> {
  readonly kind: K;
  /** The callee's name (or the `(` if it has none), the `:` of `?:`, the first comma, or the `{`. */
  readonly pos: Position;
  readonly head: Head;
  readonly items: readonly Expression[];
  /** The last token. */
  readonly end: Position;
}

/** A Path as head names a function, or a type to construct. A Member as head is a method. */
export type Call = ListOf<Syntax.Call, Expression>;
/** `head ? items[0] : items[1]`. */
export type Conditional = ListOf<Syntax.Conditional, Expression>;
export type Comma = ListOf<Syntax.Comma, null>;
export type InitializerList = ListOf<Syntax.InitializerList, null>;

/** Parentheses leave no node. */
export type Expression =
  | Path
  | NumberLiteral
  | StringLiteral
  | PlaceholderLiteral
  | Unary
  | Binary
  | Assign
  | Index
  | MemberSyntax
  | Cast
  | SizeOf
  | Declare
  | Call
  | Conditional
  | Comma
  | InitializerList;

interface SimpleOf<K extends Syntax, V> {
  readonly kind: K;
  /** The first token. */
  readonly pos: Position;
  readonly value: V;
  /** The `;`, where a jump is anchored in the typed tree. */
  readonly end: Position;
  /** Those before an expression or a `return`. */
  readonly attributes: readonly AttributeSyntax[];
}

export type ExpressionStatement = SimpleOf<Syntax.Expression, Expression>;
export type Return = SimpleOf<Syntax.Return, Expression | null>;
export type Jump = SimpleOf<Syntax.Break | Syntax.Continue | Syntax.Discard, null>;
export type Empty = SimpleOf<Syntax.Empty, null>;
/** A label alone, null for `default`. The statements that it labels follow it in the block. */
export type Case = SimpleOf<Syntax.Case, Expression | null>;
export type LocalSyntax = SimpleOf<Syntax.Local, DeclarationSyntax>;

export interface BlockSyntax {
  readonly kind: Syntax.Block;
  readonly pos: Position;
  readonly statements: readonly Statement[];
  /** The `}`. */
  readonly end: Position;
  /** A syntax error was reported inside, so statements may be missing. */
  readonly damaged: boolean;
}

interface ControlOf<K extends Syntax, Condition> {
  readonly kind: K;
  /** The keyword. */
  readonly pos: Position;
  readonly attributes: readonly AttributeSyntax[];
  /** Only in a `for`. */
  readonly init: Statement | null;
  readonly condition: Condition;
  /** Only in a `for`. */
  readonly step: Expression | null;
  readonly body: Statement;
  /** Only in an `if`. */
  readonly otherwise: Statement | null;
}

export type If = ControlOf<Syntax.If, Expression>;
export type Switch = ControlOf<Syntax.Switch, Expression>;
export type Loop = ControlOf<Syntax.For | Syntax.While | Syntax.DoWhile, Expression | null>;

export type Statement =
  ExpressionStatement | Return | Jump | Empty | Case | LocalSyntax | BlockSyntax | If | Switch | Loop;

/**
 * `[name(args)]` or `[[space::name(args)]]`. `layout(binding = 1, set = 2)` arrives as `vk::binding(1, 2)`, an image
 * format as `vk::image_format("rgba8")`, and any other `layout(id = value)` as `vk::id(value)`.
 */
export interface AttributeSyntax {
  /** In lower case, with its namespace. */
  readonly name: string;
  readonly pos: Position;
  readonly args: readonly Expression[];
}

export interface TypeSyntax {
  readonly kind: Syntax.Type;
  readonly pos: Position;
  /** All of the declaration's modifiers, before or after the type's name. */
  readonly modifiers: Modifier;
  /** RowMajor or ColumnMajor if a `#pragma pack_matrix` is in force here. */
  readonly packing: Modifier;
  /** A name, or a definition made on the spot. `struct S x` is just the Path. */
  readonly base: Path | Struct | Enum;
  /** As in `(float[2])x` and `float[2] f()`. Outermost first; null for `[]`. */
  readonly dimensions: readonly (Expression | null)[];
}

/** `register(t3, space1)`, `register(ps_5_0, s0[2])`, `register(space1)`. */
export interface RegisterSyntax {
  readonly pos: Position;
  /** In lower case; empty if there is none. */
  readonly profile: string;
  /** In lower case; empty if only a space is given. */
  readonly letter: string;
  /** With any `[n]` added. */
  readonly index: number;
  readonly space: number | undefined;
}

/** What follows colons after a name. */
export interface Suffixes {
  readonly semantic: { readonly text: string; readonly pos: Position } | null;
  /** Several only when they are for different profiles or letters. */
  readonly registers: readonly RegisterSyntax[];
  /** `packoffset(c1.y)` has the offset 20. */
  readonly packOffset: { readonly offset: number; readonly pos: Position } | null;
}

export interface Declarator {
  /** Empty for an unnamed parameter, bit-field or member struct. */
  readonly name: Name;
  readonly pos: Position;
  /** `S` in `const int S::count = 3`. */
  readonly qualifier: Path | null;
  /** Those of a variable template's specialization. */
  readonly templateArgs: readonly TemplateArgumentSyntax[] | null;
  /** Outermost first; null for `[]`. */
  readonly dimensions: readonly (Expression | null)[];
  /** Null if there are none, as is usual. */
  readonly suffixes: Suffixes | null;
  readonly bitWidth: Expression | null;
  readonly initializer: Expression | null;
}

interface DeclaratorsOf<K extends Syntax> {
  readonly kind: K;
  readonly pos: Position;
  readonly attributes: readonly AttributeSyntax[];
  readonly type: TypeSyntax;
  readonly declarators: readonly Declarator[];
}

/** Globals, locals or fields. */
export type Variables = DeclaratorsOf<Syntax.Variables>;
/** Also `using Name = type`. */
export type Typedef = DeclaratorsOf<Syntax.Typedef>;

export interface ParameterSyntax {
  readonly attributes: readonly AttributeSyntax[];
  readonly type: TypeSyntax;
  /** Its initializer is the default argument. */
  readonly declarator: Declarator;
}

export interface FunctionSyntax {
  readonly kind: Syntax.Function;
  readonly pos: Position;
  readonly attributes: readonly AttributeSyntax[];
  readonly result: TypeSyntax;
  /** It has a qualifier when defined outside its struct or namespace, and template arguments when specialized. */
  readonly path: Path;
  readonly parameters: readonly ParameterSyntax[];
  readonly suffixes: Suffixes | null;
  /** A method with `const` after its parameters. */
  readonly isConst: boolean;
  readonly body: BlockSyntax | null;
}

/** A `struct`, `class` or `interface`. */
export interface Struct {
  readonly kind: Syntax.Struct;
  readonly pos: Position;
  readonly attributes: readonly AttributeSyntax[];
  readonly isInterface: boolean;
  /** Null if unnamed. It has template arguments when it is a specialization. */
  readonly path: Path | null;
  readonly bases: readonly Path[];
  /** Null for `struct S;`. */
  readonly members: readonly DeclarationSyntax[] | null;
}

export interface Enumerator {
  readonly name: Name;
  readonly pos: Position;
  readonly value: Expression | null;
}

export interface Enum {
  readonly kind: Syntax.Enum;
  readonly pos: Position;
  /** Null if unnamed. */
  readonly name: Name | null;
  /** `enum class` or `enum struct`. */
  readonly scoped: boolean;
  readonly underlying: TypeSyntax | null;
  readonly enumerators: readonly Enumerator[];
}

/** A `cbuffer` or `tbuffer`. */
export interface BufferSyntax {
  readonly kind: Syntax.Buffer;
  readonly pos: Position;
  readonly attributes: readonly AttributeSyntax[];
  /** Such as the `row_major` of `row_major cbuffer B`. */
  readonly modifiers: Modifier;
  readonly isTexture: boolean;
  /** Empty if unnamed. */
  readonly name: Name;
  readonly suffixes: Suffixes | null;
  readonly members: readonly DeclarationSyntax[];
  /** `b` in `cbuffer B { ... } b;`, through which the members are then named. */
  readonly instance: Declarator | null;
}

/** `namespace a::b {}` arrives as one inside another. */
export interface Namespace {
  readonly kind: Syntax.Namespace;
  readonly pos: Position;
  /** Empty if unnamed. */
  readonly name: Name;
  readonly members: readonly DeclarationSyntax[];
}

export interface TemplateParameter {
  readonly name: Name;
  readonly pos: Position;
  /** Null for `typename T`; else the type of a value parameter. */
  readonly type: TypeSyntax | null;
  /** Whether it takes a template, as `template <typename> class Box` does. Its type is then null. */
  readonly isTemplate: boolean;
  readonly fallback: TemplateArgumentSyntax | null;
}

export interface Template {
  readonly kind: Syntax.Template;
  readonly pos: Position;
  /** None for a full specialization. */
  readonly parameters: readonly TemplateParameter[];
  /** A Function, Struct, Typedef, Variables, or the Template of a member template defined outside its struct. */
  readonly declaration: DeclarationSyntax;
}

/** `using a::b;` or `using namespace a;`. */
export interface Using {
  readonly kind: Syntax.Using | Syntax.UsingNamespace;
  readonly pos: Position;
  readonly path: Path;
}

export interface StaticAssert {
  readonly kind: Syntax.StaticAssert;
  readonly pos: Position;
  readonly condition: Expression;
  readonly text: string;
}

export type DeclarationSyntax =
  Variables | Typedef | FunctionSyntax | Struct | Enum | BufferSyntax | Namespace | Template | Using | StaticAssert;

export interface SourceUnit {
  readonly declarations: readonly DeclarationSyntax[];
  /** The Name for a spelling, such as `operator+`. */
  readonly intern: (text: string) => Name;
  /** Names in the text that error recovery skipped. It may have declared them, so do not report them as unknown. */
  readonly skippedNames: ReadonlySet<Name>;
  /** The assignments and comparisons that stand in parentheses of their own. */
  readonly parenthesized: ReadonlySet<Expression>;
  /** Each `;` that is a whole body, and follows the token before it with nothing between. */
  readonly abutting: ReadonlySet<Position>;
  /** The end of the file. */
  readonly end: Position;
}
