/** HLSL text, or a file's bytes: UTF-8, or UTF-16 with a byte order mark. */
export type Source = string | Uint8Array;

/** Callers in JavaScript may pass anything, such as a promise that they forgot to await. */
export class NotASource extends Error {
  constructor(readonly kind: string) {
    super(`${kind} is not a source`);
  }
}

export function decodeSource(source: Source): string {
  if (typeof source === "string") return source;
  const kind = Object.prototype.toString.call(source).slice("[object ".length, -1);
  if (kind === "ArrayBuffer") return decodeSource(new Uint8Array(source));
  if (!ArrayBuffer.isView(source)) throw new NotASource(kind);
  // Neither byte can start UTF-8.
  const encoding = source[0] === 0xff ? "utf-16le" : source[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(source);
}
