// What the page and its worker say to each other.
import type { CompileOptions, EntryPointCandidate, Reflection } from "../../src/api/index.js";

/** All that a link or a draft holds. */
export interface Job {
  readonly source: string;
  /** If the source has no such function, another is chosen. */
  readonly entry: string;
  /** Empty to find it from the entry point. */
  readonly stage: string;
  readonly target: string;
  /** Empty for the default. */
  readonly dialect: string;
}

/** The value of `dialect` for the rules that were the default in release 0.1. */
export const FIRST_DEFAULT = "0.1";

export function optionsOf({ entry, stage, target, dialect }: Job): CompileOptions {
  const rules =
    dialect === FIRST_DEFAULT
      ? { dialect: "dxc", rules: { bindings: { separateCollisions: true } } }
      : { dialect: dialect || undefined };
  return { entryPoint: entry || "main", stage: stage || undefined, target, ...rules } as CompileOptions;
}

export const VIEWS = ["wgsl", "spirv", "tree", "reflection"] as const;
export type View = (typeof VIEWS)[number];

/** A diagnostic in the page's own words, at its place in the editor. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
  readonly text: string;
}

export interface Compiled {
  readonly stage: string;
  readonly spirv: Uint32Array<ArrayBuffer>;
  /** Undefined if WebGPU cannot express the shader. The WGSL view then says why. */
  readonly web: { readonly wgsl: string; readonly reflection: Reflection } | undefined;
  readonly views: Readonly<Record<View, string>>;
}

export interface Answer {
  readonly problems: readonly Problem[];
  /** Undefined if errors hide them. */
  readonly entryPoints: readonly EntryPointCandidate[] | undefined;
  /** The one that was compiled. Empty for all that are marked `[shader]`. */
  readonly entry: string;
  /** Of the compile to SPIR-V. */
  readonly milliseconds: number;
  /** Undefined if there are errors. */
  readonly compiled: Compiled | undefined;
}
