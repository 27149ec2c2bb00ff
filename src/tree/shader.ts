// What lowering makes of a program: entry points that take no parameters and talk through global variables.
import type { Modifier } from "../base/modifier.js";
import type { Stage } from "../base/stage.js";
import { type BuiltIn, ExecutionMode } from "../grammar/enums.generated.js";
import type { Attribute, Declaration, Func, Variable } from "./declarations.js";
import type { TypeDefinition } from "./inline-spirv.js";
import { Kind, type Node } from "./nodes.js";
import type { TypeTable } from "./types.js";

/** Where a stage variable connects. Its interpolation and semantic are in its traits. */
export class StageSlot {
  /** Linking may renumber it. */
  location: number | undefined = undefined;
  /** Whether the source gives the location. */
  isExplicit = false;
  component: number | undefined = undefined;
  /** Set by linking, for an input with fewer components than the output that it reads: how many that has. */
  linkedWidth: number | undefined = undefined;
  /** Set by linking, for an output: the interpolation of the pixel input that reads it, which overrides its own. */
  linkedInterpolation: Modifier | undefined = undefined;
  /** For dual-source blending. */
  index: number | undefined = undefined;
  /** For the outputs of a geometry shader with several streams. */
  stream: number | undefined = undefined;
  patch = false;
  perPrimitive = false;
  /** A pixel input that is an array of the three vertices' values. */
  perVertex = false;
  /** Its outer array has an element for each vertex or primitive, and takes no locations. */
  arrayed = false;

  constructor(readonly builtIn: BuiltIn | undefined) {}
}

export interface Mode {
  readonly mode: ExecutionMode;
  /** A constant or specialization constant is written as its id. */
  readonly operands: readonly (number | Variable)[];
}

/** `[numthreads]`, with the default of each specialization constant. Empty for a stage without workgroups. */
export function workgroupSize(modes: readonly Mode[]): number[] {
  const operands = modes.find(({ mode }) => mode === ExecutionMode.LocalSize)?.operands ?? [];
  return operands.map((size) => {
    if (typeof size === "number") return size;
    return size.value?.kind === Kind.Constant ? Number(size.value.data[0]) : 1;
  });
}

export interface EntryPoint {
  /** Its name in the output. */
  readonly name: string;
  readonly stage: Stage;
  /** Takes nothing and returns void. */
  readonly wrapper: Func;
  readonly modes: readonly Mode[];
  /** Its Input and Output variables and incoming payloads, used or not. */
  readonly variables: readonly Variable[];
}

export interface LoweredShader {
  readonly entryPoints: readonly EntryPoint[];
  /** A library's `export` functions. */
  readonly exports: readonly Func[];
  /** For each wrapper and export, the initialisers of statics that run at its start. */
  readonly initializers: ReadonlyMap<Func, readonly Node[]>;
  /**
   * In the source's order. Every global variable is here, but for the built-in inputs that built-in
   * functions read. Functions and initialisers are here if they were lowered.
   */
  readonly declarations: readonly Declaration[];
  /** The functions and global variables that the entry points reach. */
  readonly reached: ReadonlySet<Func | Variable>;
  /** Whether the module as generated keeps an object where SPIR-V forbids one. */
  readonly needsLegalization: boolean;
  readonly types: TypeTable;
  /** Each `vk::ext_type` by its number. */
  readonly typeDefinitions: ReadonlyMap<number, TypeDefinition>;
  /** Capabilities and extensions that are asked for by declarations which lowering replaced. */
  readonly requirements: ReadonlySet<Attribute>;
}
