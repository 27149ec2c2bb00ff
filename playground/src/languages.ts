// Highlighting for the source and for the output views.
import { HighlightStyle, StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { tags } from "@lezer/highlight";

const COMMON_KEYWORDS = "break case const continue default discard else for if return struct switch while";
const HLSL_KEYWORDS = `cbuffer centroid class column_major do enum export groupshared in inline inout linear namespace
  nointerpolation noperspective operator out packoffset precise register row_major sizeof static tbuffer template this
  typedef typename uniform using`;
const HLSL_NUMBER = /(bool|(u?int|float)(\d\d_t)?|half|double|min1\d[a-z]+)([1-4](x[1-4])?)?|void|vector|matrix/;
const HLSL_OBJECT =
  /Sampler\w*State|(RW)?Texture(\dD|Cube)\w*|(RW|Append|Consume|Constant)?(Structured|ByteAddress)?Buffer/;
const HLSL_TYPE = new RegExp(`^(${HLSL_NUMBER.source}|${HLSL_OBJECT.source})$`);
const WGSL_KEYWORDS = "alias continuing diagnostic enable fn let loop override var";
const WGSL_TYPE = /^([fiu](16|32)|bool|vec[234][fiuh]?|mat[234]x[234][fh]?|array|atomic|ptr|sampler\w*|texture_\w+)$/;

function cLike(keywords: string, type: RegExp): StreamLanguage<unknown> {
  const words = new Set(`${COMMON_KEYWORDS} ${keywords}`.split(/\s+/));
  const parser = clike({ name: "shader", indentStatements: false });
  return StreamLanguage.define({
    ...parser,
    token(stream, state) {
      if (stream.match(/^[#@]\s*\w+/)) return "meta";
      const style = parser.token(stream, state);
      if (style !== "variable") return style;
      const word = stream.current();
      if (words.has(word)) return "keyword";
      if (type.test(word)) return "typeName";
      if (/^(true|false|SV_\w+)$/.test(word)) return "atom";
      return stream.peek() === "(" ? "variableName.function" : null;
    },
  });
}

export const hlsl = cLike(HLSL_KEYWORDS, HLSL_TYPE);
export const wgsl = cLike(WGSL_KEYWORDS, WGSL_TYPE);

/** Enough for the listing, the tree and JSON. */
export const dump = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/.*/, token: "comment" },
      { regex: /"[^"]*"(?=:)/, token: "typeName" },
      { regex: /"[^"]*"|'[^']*'/, token: "string" },
      { regex: /[A-Z]\w*/, token: "keyword" },
      { regex: /-?\d[\d.]*/, token: "number" },
      { regex: /\w+/, token: null },
    ],
  }),
);

export const colors = HighlightStyle.define([
  { tag: tags.comment, color: "#8591a8" },
  { tag: tags.keyword, color: "#d2a8ff" },
  { tag: tags.typeName, color: "#6fdccb" },
  { tag: tags.function(tags.variableName), color: "#7cc4ff" },
  { tag: [tags.number, tags.atom], color: "#ffb87a" },
  { tag: tags.string, color: "#b4e08c" },
  { tag: tags.meta, color: "#f2cc70" },
]);
