// What lies around an offset: its scope and function, or a comment or string.
import type { Body } from "../check/checker.js";
import { declareLocals } from "../check/declarations/locals.js";
import { ScopeKind, SymbolScope } from "../check/scope.js";
import { Token } from "../preprocess/token.js";
import { Syntax } from "../syntax/ast.js";
import { parseLocal } from "../syntax/declarations.js";
import { startsDeclaration } from "../syntax/lookahead.js";
import { allSites } from "./declaration-sites.js";
import type { Document } from "./document.js";
import { isStatementBoundary } from "./file-tokens.js";
import { checkFragment } from "./fragments.js";

export interface Surroundings {
  readonly scope: SymbolScope;
  readonly body: Body | null;
}

export function surroundingsAt(document: Document, offset: number): Surroundings | undefined {
  const { checker, scopes } = document.unit.checked;
  if (checker === undefined) return undefined;
  document.includeTemplates();
  let innermost: Surroundings | undefined;
  let latestStart = -1;
  for (const recorded of scopes) {
    const start = document.offsetOf(recorded.start) ?? offset;
    if (start >= offset || start <= latestStart) continue;
    // A block that is not closed yet ends where the file does.
    const end = document.offsetOf(recorded.end) ?? Number.POSITIVE_INFINITY;
    if (offset <= end || document.file.text[end] === undefined || /\s/.test(document.file.text[end])) {
      innermost = recorded;
      latestStart = start;
    }
  }
  if (innermost) {
    const { scope, body } = innermost;
    return withLoopVariables(document, { scope: asDeclaredBefore(document, scope, offset), body }, offset);
  }
  const around = allSites(document.declarations).findLast(
    ({ start, end, inner }) => inner && start < offset && offset < end,
  );
  return { scope: around?.inner ?? checker.globals, body: null };
}

/** A copy of a block's scope, and of those around it, without what they declare after `offset`. */
function asDeclaredBefore(document: Document, scope: SymbolScope, offset: number): SymbolScope {
  if (scope.kind !== ScopeKind.Block || scope.parent === null) return scope;
  const copy = new SymbolScope(ScopeKind.Block, asDeclaredBefore(document, scope.parent, offset));
  copy.imports = scope.imports;
  for (const name of scope.names()) {
    for (const entity of [scope.own(name, true), scope.own(name, false)]) {
      if (entity && (document.offsetOf(entity.pos) ?? 0) < offset) copy.set(name, entity);
    }
  }
  return copy;
}

/** A `for` that is still being typed has no recorded scope, so its declaration is checked now. */
function withLoopVariables(document: Document, around: Surroundings, offset: number): Surroundings {
  const { code } = document.tokens;
  const semicolons: number[] = [];
  let keyword = code.indexBefore(offset);
  for (; code.kindAt(keyword) !== Token.For; keyword--) {
    if (code.kindAt(keyword) === Token.Semicolon && semicolons.length < 2) semicolons.unshift(keyword);
    else if (isStatementBoundary(code.kindAt(keyword))) return around;
  }
  if (semicolons.length === 0) return around;
  const inside = { scope: new SymbolScope(ScopeKind.Block, around.scope), body: around.body };
  checkFragment(document, { tokens: code, first: keyword + 2, last: semicolons[0] }, inside, (parser, checker) => {
    const syntax = startsDeclaration(parser) ? parseLocal(parser, []) : undefined;
    if (syntax?.kind === Syntax.Variables) declareLocals(checker, syntax);
  });
  return inside;
}

/** Whether `offset` is inside a comment or a string. */
export function isInText({ tokens: { all }, file }: Document, offset: number): boolean {
  const index = all.indexBefore(offset);
  const end = index < 0 ? 0 : all.rangeAt(index).end;
  if (all.kindAt(index) === Token.UnclosedString) return offset <= end;
  if (offset < end) return all.kindAt(index) === Token.String;
  const gap = file.text.slice(end, offset);
  const comments = gap.matchAll(/\/\/.*|\/\*[\s\S]*?(?:(\*\/)|$)/g);
  return [...comments].some(({ 0: comment, 1: closer, index }) => !closer && index + comment.length === gap.length);
}
