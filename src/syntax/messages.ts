import { error } from "../base/diagnostics.js";

export const expected = error("syntax", (wanted: string, found: string) => `expected ${wanted}, found ${found}`);
export const misspeltKeyword = error("misspelt-keyword", (word: string) => `'${word}' is neither a name nor a keyword`);
export const missingSemicolon = error("missing-semicolon", (after: string) => `expected ';' after '${after}'`);
export const strayCharacter = error("stray-character", (character: string) => `stray ${character} in the source`);
export const unclosedString = error("unclosed-string", () => "this string has no closing quote");
export const malformedNumber = error("malformed-number", (spelling: string) => `'${spelling}' is not a valid number`);
export const numberTooLarge = error("number-too-large", (spelling: string) => `'${spelling}' does not fit in 64 bits`);
export const noUnsignedType = error("no-unsigned-type", (name: string) => `'${name}' has no unsigned form`);
export const noPointers = error(
  "pointer-or-reference",
  () => "HLSL has no pointers or references; an 'inout' parameter passes a value back",
);
export const malformedRegister = error(
  "malformed-register",
  (spelling: string) => `'${spelling}' is not a register such as 't0' or a space such as 'space1'`,
);
export const malformedPackOffset = error(
  "malformed-packoffset",
  () => "'packoffset' takes a 'c' register and at most one component, as in 'packoffset(c2.y)'",
);
export const unsupportedSyntax = error("unsupported-syntax", (feature: string) => `${feature} are not supported`);
