// What the page and its worker say to each other.
import type { Diagnostic, Reflection } from "../../src/api/index.js";

export interface Job {
  readonly source: string;
  readonly entry: string;
  readonly target: string;
  /** Empty for the default. */
  readonly dialect: string;
}

export const VIEWS = ["wgsl", "spirv", "tree", "reflection"] as const;
export type View = (typeof VIEWS)[number];

export interface Compiled {
  readonly stage: string;
  readonly spirv: Uint32Array<ArrayBuffer>;
  /** Undefined if WebGPU cannot express the shader. The WGSL view then says why. */
  readonly web: { readonly wgsl: string; readonly reflection: Reflection } | undefined;
  readonly views: Readonly<Record<View, string>>;
}

export interface Answer {
  readonly diagnostics: readonly Diagnostic[];
  /** Of the compile to SPIR-V. */
  readonly milliseconds: number;
  /** Undefined if there are errors. */
  readonly compiled: Compiled | undefined;
}
