/** HLSL text, or a file's bytes: UTF-8, or UTF-16 with a byte order mark. */
export type Source = string | Uint8Array;

export function decodeSource(source: Source): string {
  if (typeof source === "string") return source;
  // Neither byte can start UTF-8.
  const encoding = source[0] === 0xff ? "utf-16le" : source[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(source);
}
