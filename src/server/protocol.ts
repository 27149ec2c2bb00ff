// What the server and its own extension say to each other beyond the Language Server Protocol.
import type { Range } from "vscode-languageserver";

export const COMMANDS = {
  /** Arguments: a document's URI, a position in it, and `spirv` or `wgsl`. Gives `ServerOutput`. */
  show: "hlslang.show",
  /** Arguments: a document's URI, and one of its `Permutations.labels`. Without a label the user is asked. */
  permutation: "hlslang.permutation",
} as const;

export interface ServerOutput {
  readonly name: string;
  readonly text: string;
}

/** A request with a document's `uri`. */
export const PERMUTATIONS = "hlslang/permutations";

export interface Permutations {
  readonly labels: readonly string[];
  readonly current: string | undefined;
}

/** A notification that follows each analysis. */
export const INACTIVE_CODE = "hlslang/inactiveCode";

export interface InactiveCode {
  readonly uri: string;
  readonly ranges: readonly Range[];
}

/** A notification that hands files to a server in a browser, which cannot read them. A null text removes one. */
export const FILES = "hlslang/files";

export type FileTexts = readonly { readonly uri: string; readonly text: string | null }[];

/** The files that a server in a browser is given, and whose changes any server is told of. */
export const PROJECT_FILES =
  "**/{compile_commands.json,hlslang.json,*.hlsl,*.hlsli,*.hlslh,*.hlslinc,*.fx,*.fxh,*.usf,*.ush,*.cginc,*.compute,*.h,*.inc}";
