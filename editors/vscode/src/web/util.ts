// As much of `node:util` as the server uses. A browser has no system errors.
export const getSystemErrorMap = (): Map<number, [string, string]> => new Map();
