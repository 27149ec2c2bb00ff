// Splits preprocessed tokens into the declarations of the file and its namespaces, without parsing them. Where the
// tokens leave a doubt, a declaration is said to declare more names than it does, which only makes it less reusable.
import { appended, NO_ITEMS } from "../base/lists.js";
import { idOf, isName, isWord, kindOf, Token, type TokenList } from "../preprocess/token.js";

/** The tokens from `start` up to `end`. */
export interface TokenRange {
  readonly start: number;
  readonly end: number;
}

/** A function's braces and all that is between them. */
export interface BodyRange extends TokenRange {
  /** The index of the function's name, or NO_NAME for an operator, which is called without being named. */
  readonly nameIndex: number;
}

export const NO_NAME = -1;

export class OutlinedDeclaration implements TokenRange {
  end = 0;
  /** The ids of the names to which it may give a meaning in its namespace. */
  names: number[] = NO_ITEMS;
  /** Its own body if it is a function, or else those of its methods. */
  bodies: BodyRange[] = NO_ITEMS;
  isFunction = false;
  /** It defines a struct, whose members are reached only through it. */
  isStruct = false;
  /** It is or has a template, or a function with an unsized parameter, which is also checked anew for each use. */
  isGeneric = false;
  /** It starts with a template's parameters, so nothing in it is checked until it is used. */
  isTemplate = false;
  /** Later code may depend on it without naming it: `using namespace`, an operator, a member defined outside. */
  actsUnnamed = false;

  /** `namespaces` are the heads, such as `namespace a::b {`, of the namespaces around it. */
  constructor(
    readonly start: number,
    readonly namespaces: readonly TokenRange[],
  ) {}

  mayDeclare(token: number): void {
    this.names = appended(this.names, idOf(token));
  }
}

export function outline({ tokens, length }: TokenList): OutlinedDeclaration[] {
  const declarations: OutlinedDeclaration[] = [];
  const last = length - 1;
  let namespaces: readonly TokenRange[] = [];
  for (let i = 0; i < last; ) {
    const kind = kindOf(tokens[i]);
    const headEnd = kind === Token.Namespace ? afterNamespaceHead(tokens, i) : i;
    if (kind === Token.Semicolon) i++;
    else if (kind === Token.RightBrace) {
      namespaces = namespaces.slice(0, -1);
      i++;
    } else if (headEnd > i) {
      namespaces = [...namespaces, { start: i, end: headEnd }];
      i = headEnd;
    } else {
      const declaration = new OutlinedDeclaration(i, namespaces);
      i = declaration.end = scanDeclaration(tokens, last, declaration);
      declarations.push(declaration);
    }
  }
  return declarations;
}

/** The index after the `{`, or `start` for an alias. */
function afterNamespaceHead(tokens: Int32Array, start: number): number {
  let i = start + 1;
  while (isName(kindOf(tokens[i])) || kindOf(tokens[i]) === Token.ColonColon) i++;
  return kindOf(tokens[i]) === Token.LeftBrace ? i + 1 : start;
}

/** Fills in `declaration`, and gives the index after it. */
function scanDeclaration(tokens: Int32Array, last: number, declaration: OutlinedDeclaration): number {
  let braces = 0;
  let isBuffer = false;
  let isOperator = false;
  /** The index of the latest name that a `(` followed, in the member or declaration being read. */
  let callee = -1;
  for (let i = declaration.start; i < last; i++) {
    const kind = kindOf(tokens[i]);
    switch (kind) {
      case Token.LeftParen:
      case Token.LeftBracket:
        if (kind === Token.LeftParen && i > 0 && kindOf(tokens[i - 1]) !== Token.Register) callee = i - 1;
        i = scanBrackets(tokens, i, last, declaration) - 1;
        break;
      case Token.LeftBrace:
        if (i > 0 && kindOf(tokens[i - 1]) === Token.Assign) i = afterBraces(tokens, i, last) - 1;
        else if (callee >= 0 && followsParameters(tokens, i)) {
          const end = afterBraces(tokens, i, last);
          const isNamed = !isOperator && isName(kindOf(tokens[callee]));
          declaration.bodies = appended(declaration.bodies, { start: i, end, nameIndex: isNamed ? callee : NO_NAME });
          if (braces === 0) return endFunction(tokens, declaration, callee, isNamed, end);
          i = end - 1;
          isOperator = false;
        } else braces++;
        callee = -1;
        break;
      case Token.RightBrace:
        if (braces === 0) return i;
        // A buffer needs no `;`. A name for its instance belongs to it, but a type starts the next declaration.
        if (--braces === 0 && isBuffer && !namesInstance(tokens, i + 1)) return i + 1;
        break;
      case Token.Semicolon:
        if (braces === 0) return i + 1;
        callee = -1;
        isOperator = false;
        break;
      case Token.Cbuffer:
      case Token.Tbuffer:
        isBuffer = true;
        break;
      case Token.Struct:
      case Token.Class:
      case Token.Interface:
        declaration.isStruct ||= braces === 0;
        if (isName(kindOf(tokens[i + 1]))) declaration.mayDeclare(tokens[++i]);
        break;
      case Token.Template:
        i = scanTemplateHead(tokens, i, last, declaration) - 1;
        break;
      case Token.Operator:
        isOperator = true;
        declaration.actsUnnamed ||= braces === 0 || isBuffer;
        break;
      case Token.Namespace:
        declaration.actsUnnamed = true;
        break;
      default:
        if (isName(kind) && (braces === 0 || !declaration.isStruct) && mayBeDeclared(tokens, i)) {
          declaration.mayDeclare(tokens[i]);
        }
    }
  }
  return last;
}

function endFunction(
  tokens: Int32Array,
  declaration: OutlinedDeclaration,
  callee: number,
  isNamed: boolean,
  end: number,
): number {
  declaration.isFunction = true;
  declaration.isStruct = false;
  declaration.actsUnnamed ||= !isNamed || (callee > 0 && kindOf(tokens[callee - 1]) === Token.ColonColon);
  return end;
}

/** Whether the `{` at `brace` comes after `(...)`, `(...) const` or `(...) : SEMANTIC`. */
function followsParameters(tokens: Int32Array, brace: number): boolean {
  const before = kindOf(tokens[brace - 1]);
  if (before === Token.RightParen || before === Token.Const) return true;
  return isName(before) && kindOf(tokens[brace - 2]) === Token.Colon && kindOf(tokens[brace - 3]) === Token.RightParen;
}

function namesInstance(tokens: Int32Array, i: number): boolean {
  return isName(kindOf(tokens[i])) && !isWord(kindOf(tokens[i + 1])) && kindOf(tokens[i + 1]) !== Token.Less;
}

/** A declared name comes after its type or a list's punctuation, and is not itself a type or a qualifier. */
function mayBeDeclared(tokens: Int32Array, i: number): boolean {
  const next = kindOf(tokens[i + 1]);
  if (i === 0 || isWord(next) || next === Token.ColonColon || next === Token.Greater) return false;
  const before = kindOf(tokens[i - 1]);
  if (isWord(before)) return true;
  switch (before) {
    case Token.Greater:
    case Token.ShiftRight:
    case Token.Comma:
    case Token.ColonColon:
    case Token.RightParen:
      return true;
    // Before `<`, these are followed by a template type, such as that of a resource after its attribute.
    case Token.LeftBrace:
    case Token.RightBrace:
    case Token.RightBracket:
      return next !== Token.Less;
    default:
      return false;
  }
}

/** Passes over parameters, arguments, dimensions or attributes, and gives the index after them. */
function scanBrackets(tokens: Int32Array, open: number, last: number, declaration: OutlinedDeclaration): number {
  let depth = 0;
  for (let i = open; i < last; i++) {
    const kind = kindOf(tokens[i]);
    if (kind === Token.LeftParen || kind === Token.LeftBracket) {
      const isUnsizedParameter =
        depth++ > 0 && kind === Token.LeftBracket && kindOf(tokens[i + 1]) === Token.RightBracket;
      declaration.isGeneric ||= isUnsizedParameter;
    } else if (kind === Token.RightParen || kind === Token.RightBracket) {
      if (--depth === 0) return i + 1;
    } else if (kind === Token.Struct && isName(kindOf(tokens[i + 1]))) declaration.mayDeclare(tokens[i + 1]);
  }
  return last;
}

/** Passes over `template <...>`, whose parameters are no names of the namespace, and gives the index after it. */
function scanTemplateHead(tokens: Int32Array, start: number, last: number, declaration: OutlinedDeclaration): number {
  declaration.isGeneric = true;
  if (kindOf(tokens[start + 1]) !== Token.Less) return start + 1;
  declaration.isTemplate ||= start === declaration.start && kindOf(tokens[start + 2]) !== Token.Greater;
  let depth = 0;
  for (let i = start + 1; i < last; i++) {
    const kind = kindOf(tokens[i]);
    if (kind === Token.LeftParen) i = scanBrackets(tokens, i, last, declaration) - 1;
    else if (kind === Token.Less) depth++;
    else if (kind === Token.Greater) depth--;
    else if (kind === Token.ShiftRight) depth -= 2;
    else if (kind === Token.LeftBrace || kind === Token.Semicolon) {
      // A `<` was a comparison, so the declared name has been passed over.
      declaration.actsUnnamed = true;
      return i;
    }
    if (depth <= 0) return i + 1;
  }
  return last;
}

function afterBraces(tokens: Int32Array, open: number, last: number): number {
  let depth = 0;
  for (let i = open; i < last; i++) {
    const kind = kindOf(tokens[i]);
    if (kind === Token.LeftBrace) depth++;
    else if (kind === Token.RightBrace && --depth === 0) return i + 1;
  }
  return last;
}
