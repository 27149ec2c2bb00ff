// What the parts of one WGSL module share: names, directives, and the declarations outside functions.
import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { Decoration } from "../grammar/enums.generated.js";
import type { Decorated, Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { Literals } from "./literals.js";
import { messages } from "./messages.js";
import { Names } from "./names.js";
import { TypeNames } from "./types.js";

/** Each WGSL extension, with the feature that a WebGPU device needs for it. */
const EXTENSIONS = {
  f16: "shader-f16",
  subgroups: "subgroups",
  clip_distances: "clip-distances",
  dual_source_blending: "dual-source-blending",
  primitive_index: "primitive-index",
} as const;

export type Extension = keyof typeof EXTENSIONS;

export class Unit {
  readonly names = new Names();
  readonly types = new TypeNames(this);
  readonly literals = new Literals(this);
  readonly directives = new Set<string>();
  readonly features = new Set<string>();
  readonly structs: string[] = [];
  /** Constants and variables that have no binding. */
  readonly globals: string[] = [];
  readonly functions: string[] = [];
  private readonly helpers = new Map<string, string>();

  constructor(
    readonly module: Module,
    readonly session: Session,
  ) {}

  /** Where a refusal will point. */
  get pos(): Position {
    return this.session.diagnostics.current;
  }

  moveTo(pos: Position): void {
    if (pos >= 0) this.session.diagnostics.current = pos;
  }

  /** Ends the compile. `feature` completes "WebGPU has no ...". */
  refuse(feature: string): never {
    return this.session.diagnostics.abort(messages.unsupported, this.pos, feature);
  }

  ignore(feature: string): void {
    this.session.diagnostics.report(messages.ignored, this.pos, feature);
  }

  enable(extension: Extension): void {
    this.directives.add(`enable ${extension};`);
    this.features.add(EXTENSIONS[extension]);
  }

  /** The name of a function that is declared at its first use. `define` gives its text after the name. */
  helper(wanted: string, define: () => string): string {
    let name = this.helpers.get(wanted);
    if (name === undefined) {
      name = this.names.unique(wanted);
      this.helpers.set(wanted, name);
      this.functions.push(`fn ${name}${define()}\n`);
    }
    return name;
  }

  /** `resources` are the declarations that have bindings. */
  text(resources: readonly string[]): string {
    const lines = (list: readonly string[]): string => list.map((line) => `${line}\n`).join("");
    const parts = [
      lines([...this.directives].sort()),
      ...this.structs,
      lines(resources),
      lines(this.globals),
      ...this.functions,
    ];
    return parts.filter((part) => part !== "").join("\n");
  }
}

export function findDecoration(
  decorations: readonly Decorated[] | undefined,
  wanted: Decoration,
): Decorated | undefined {
  return decorations?.find(({ decoration }) => decoration === wanted);
}

/** The number that a variable is decorated with. */
export function decorationOf(variable: Inst, wanted: Decoration): number | undefined {
  const found = findDecoration(variable.details?.decorations, wanted);
  return found && Number(found.operands[0] ?? 0);
}
