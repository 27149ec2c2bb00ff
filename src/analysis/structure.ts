// The outline of a file, and what folds in it.
import { Token } from "../preprocess/token.js";
import type { DeclarationSite } from "./declaration-sites.js";
import type { Document } from "./document.js";
import type { FoldingRange, OutlineItem } from "./results.js";

export function outlineOf(document: Document): OutlineItem[] {
  const { all, directives } = document.tokens;
  const macros = directives
    .filter(({ name, index }) => name === "define" && all.textAt(index + 2) !== "")
    .map(({ index, start, end }): OutlineItem => {
      const nameRange = all.rangeAt(index + 2);
      return { name: all.textAt(index + 2), kind: "macro", detail: "", start, end, nameRange, children: [] };
    });
  return [...macros, ...itemsOf(document, document.declarations)].sort((a, b) => a.start - b.start);
}

function itemsOf(document: Document, sites: readonly DeclarationSite[]): OutlineItem[] {
  return sites.flatMap((site) => {
    const children = itemsOf(document, site.children);
    const place = document.unit.usedAt(site.pos);
    if (!site.name?.text || !place) return children;
    const nameRange = { start: place.start, end: place.end };
    const range = { start: Math.min(site.start, place.start), end: Math.max(site.end, place.end) };
    return { name: site.name.text, kind: site.kind, detail: site.detail, ...range, nameRange, children };
  });
}

/** A block or region runs from its opening token to the start of its closing one. Each spans several lines. */
export function foldingRangesOf(document: Document): FoldingRange[] {
  const { file } = document;
  return [...blocks(document), ...regions(document), ...comments(document)]
    .filter(({ start, end }) => file.lineAt(start) < file.lineAt(end))
    .sort((a, b) => a.start - b.start);
}

function blocks({ tokens: { code } }: Document): FoldingRange[] {
  const ranges: FoldingRange[] = [];
  const open: number[] = [];
  code.offsets.forEach((offset, i) => {
    if (code.kindAt(i) === Token.LeftBrace) open.push(offset);
    const start = code.kindAt(i) === Token.RightBrace ? open.pop() : undefined;
    if (start !== undefined) ranges.push({ kind: "block", start, end: offset });
  });
  return ranges;
}

/** The groups of conditionals, and `#pragma region`. */
function regions({ tokens: { all, directives } }: Document): FoldingRange[] {
  const ranges: FoldingRange[] = [];
  const open: number[] = [];
  for (const { name, index, start: offset } of directives) {
    const word = name === "pragma" ? all.textAt(index + 2) : name;
    const start = /^(?:el(?:se|if\w*)|endif|endregion)$/.test(word) ? open.pop() : undefined;
    if (start !== undefined) ranges.push({ kind: "region", start, end: offset });
    if (/^(?:if|ifn?def|el(?:se|if\w*)|region)$/.test(word)) open.push(offset);
  }
  return ranges;
}

/** Comments are what lies between tokens. */
function comments({ tokens: { all }, file: { text } }: Document): FoldingRange[] {
  const ranges: FoldingRange[] = [];
  for (let i = 0; i <= all.tokens.length; i++) {
    const from = i === 0 ? 0 : all.rangeAt(i - 1).end;
    const gap = text.slice(from, all.offsets[i]);
    if (!gap.includes("/")) continue;
    for (const { 0: comment, index } of gap.matchAll(/\/\*[\s\S]*?(?:\*\/|$)|\/\/.*(?:\r?\n[ \t]*\/\/.*)*/g)) {
      ranges.push({ kind: "comment", start: from + index, end: from + index + comment.length });
    }
  }
  return ranges;
}
