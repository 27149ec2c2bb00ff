// The declarations that a file makes outside functions, as a tree with their extents in the text.
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import type { SymbolScope } from "../check/scope.js";
import { Meaning } from "../check/symbols.js";
import { Token } from "../preprocess/token.js";
import { type DeclarationSyntax, Syntax, type Template, type TypeSyntax } from "../syntax/ast.js";
import type { Document } from "./document.js";
import { isStatementBoundary, type TokenSequence } from "./file-tokens.js";
import type { SymbolKind, TextRange } from "./results.js";
import { parameterLabels, spellType } from "./spelling.js";

export interface DeclarationSite extends TextRange {
  readonly name: Name | null;
  readonly pos: Position;
  readonly kind: SymbolKind;
  readonly detail: string;
  readonly syntax: DeclarationSyntax;
  readonly template: Template | undefined;
  /** The scope around it, and the one that it opens. Inside a template there are none. */
  readonly around: SymbolScope | undefined;
  readonly inner: SymbolScope | undefined;
  readonly children: readonly DeclarationSite[];
}

export function findDeclarations(document: Document): DeclarationSite[] {
  const { checker } = document.unit.checked;
  return checker?.unit.declarations.flatMap((each) => sitesOf(document, each, checker.globals, false)) ?? [];
}

export function allSites(sites: readonly DeclarationSite[]): DeclarationSite[] {
  return sites.flatMap((site) => [site, ...allSites(site.children)]);
}

function sitesOf(
  document: Document,
  syntax: DeclarationSyntax,
  around: SymbolScope | undefined,
  isMember: boolean,
  template?: Template,
): DeclarationSite[] {
  const site = (
    name: Name | null,
    pos: Position,
    kind: SymbolKind,
    detail: string,
    inner?: SymbolScope,
    children: DeclarationSite[] = [],
  ): DeclarationSite[] => {
    const offset = document.offsetOf(pos);
    // A namespace or struct may be opened in one file and filled by another.
    if (offset === undefined) return children;
    const range = extentAround(document.tokens.code, offset, kind === "enumerator");
    return [{ name, pos, kind, detail, syntax, template, around, inner, children, ...range }];
  };
  const membersOf = (
    members: readonly DeclarationSyntax[] | null,
    scope: SymbolScope | undefined,
    areMembers: boolean,
  ) => members?.flatMap((member) => sitesOf(document, member, scope, areMembers)) ?? [];
  const definedIn = ({ base }: TypeSyntax): DeclarationSite[] =>
    base.kind === Syntax.Struct || base.kind === Syntax.Enum ? sitesOf(document, base, around, false) : [];

  switch (syntax.kind) {
    case Syntax.Template:
      return sitesOf(document, syntax.declaration, around, isMember, template ?? syntax);
    case Syntax.Function: {
      if (document.offsetOf(syntax.pos) === undefined) return [];
      const detail = `${spellType(syntax.result)} (${parameterLabels(syntax).join(", ")})`;
      return site(syntax.path.name, syntax.pos, isMember ? "method" : "function", detail);
    }
    case Syntax.Variables:
    case Syntax.Typedef: {
      const kind = syntax.kind === Syntax.Typedef ? "type" : isMember ? "field" : "variable";
      const detail = spellType(syntax.type);
      return [
        ...definedIn(syntax.type),
        ...syntax.declarators.flatMap(({ name, pos }) => site(name, pos, kind, detail)),
      ];
    }
    case Syntax.Struct: {
      const name = syntax.path?.name ?? null;
      const inner = template ? undefined : scopeNamed(document, around, name);
      return site(name, syntax.pos, "struct", "", inner, membersOf(syntax.members, inner, true));
    }
    case Syntax.Namespace: {
      const inner = scopeNamed(document, around, syntax.name);
      return site(syntax.name, syntax.pos, "namespace", "", inner, membersOf(syntax.members, inner, false));
    }
    case Syntax.Buffer: {
      const keyword = syntax.isTexture ? "tbuffer" : "cbuffer";
      return site(syntax.name, syntax.pos, "buffer", keyword, undefined, membersOf(syntax.members, around, true));
    }
    case Syntax.Enum: {
      const enumerators = syntax.enumerators.flatMap(({ name, pos }) => site(name, pos, "enumerator", ""));
      return site(syntax.name, syntax.pos, "enum", "", scopeNamed(document, around, syntax.name), enumerators);
    }
    default:
      return [];
  }
}

function scopeNamed({ unit }: Document, around: SymbolScope | undefined, name: Name | null): SymbolScope | undefined {
  const entity = name === null ? undefined : around?.own(name, true);
  if (entity?.meaning === Meaning.Namespace) return entity.scope;
  return entity?.meaning === Meaning.Type ? unit.checked.checker?.typeInfos.get(entity.type)?.scope : undefined;
}

/** The syntax tree keeps only the name's position, so the rest of the declaration is found among the tokens. */
function extentAround(code: TokenSequence, nameOffset: number, isNameAlone: boolean): TextRange {
  const name = code.indexBefore(nameOffset + 1);
  if (name < 0) return { start: nameOffset, end: nameOffset };
  if (isNameAlone) return code.rangeAt(name);
  let first = name;
  while (name - first < LONGEST_HEAD && !isStatementBoundary(code.kindAt(first - 1))) first--;
  let last = name;
  while (last - name < LONGEST_HEAD && !isStatementBoundary(code.kindAt(last + 1))) last++;
  if (code.kindAt(last + 1) === Token.Semicolon) last++;
  else if (code.kindAt(last + 1) === Token.LeftBrace) {
    const close = code.partnerOf(last + 1);
    last = close < 0 ? code.tokens.length - 1 : close;
  }
  return { start: code.offsets[first], end: code.rangeAt(last).end };
}

/** In tokens. It keeps a declaration of thousands of names from being searched for each of them. */
const LONGEST_HEAD = 1000;
