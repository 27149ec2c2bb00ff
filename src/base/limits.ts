import { error } from "./diagnostics.js";

export interface Limit {
  readonly what: string;
  readonly max: number;
}

/** What a shader may ask of the compiler. docs/limits.md lists them for users. */
export const LIMITS = {
  nesting: { what: "nesting of expressions, blocks and types", max: 256 },
  elseIfArms: { what: "arms of an 'else if' chain", max: 700 },
  includeDepth: { what: "depth of #include", max: 200 },
  macroDepth: { what: "depth of macro expansion", max: 256 },
  tokens: { what: "tokens after macro expansion", max: 4_000_000 },
  preprocessorSteps: { what: "steps of preprocessing", max: 50_000_000 },
  templateDepth: { what: "depth of template instantiation", max: 256 },
  templateInstances: { what: "instances of templates", max: 100_000 },
  typeComponents: { what: "scalar components of one type", max: 1 << 24 },
  expandedComponents: { what: "components of a value that is built or copied one by one", max: 1 << 18 },
  callDepth: { what: "depth of function calls", max: 2000 },
  inlinedNesting: { what: "nesting of branches and loops after inlining", max: 1000 },
  unrolledIterations: { what: "iterations of an unrolled loop", max: 4096 },
  instructions: { what: "instructions after inlining and unrolling", max: 1_000_000 },
  optimizerPasses: { what: "passes of the optimizer over one function", max: 100 },
} as const satisfies Record<string, Limit>;

export const limitExceeded = error("limit", ({ what, max }: Limit) => `past the limit on ${what}, which is ${max}`);

/** Every phase that works through an array's elements one by one reports this. */
export const uncountableLength = error(
  "specialized-length",
  (type: string) => `a specialization constant sizes '${type}', so its elements cannot be counted here`,
);
