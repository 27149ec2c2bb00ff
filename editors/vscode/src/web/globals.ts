// The globals of Node that the server's modules mention.
export const process = { platform: "browser", env: {}, cwd: (): string => "/" };
export const Buffer = { allocUnsafe: (size: number): Uint8Array => new Uint8Array(size) };
