// What the parts of one WGSL module share: names, directives, and the declarations outside functions.

import { remember } from "../base/maps.js";
import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { Decoration } from "../grammar/enums.generated.js";
import type { Decorated, Inst } from "../ir/instruction.js";
import type { IrFunction, Module } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { Literals } from "./literals.js";
import * as messages from "./messages.js";
import { Names } from "./names.js";
import type { ExpressionText } from "./text.js";
import { TypeNames } from "./types.js";

/** The device feature that each extension needs. */
const EXTENSIONS = {
  f16: "shader-f16",
  subgroups: "subgroups",
  clip_distances: "clip-distances",
  dual_source_blending: "dual-source-blending",
  primitive_index: "primitive-index",
} as const;

export type Extension = keyof typeof EXTENSIONS;

export class TranslationUnit {
  readonly names = new Names();
  readonly types = new TypeNames(this);
  readonly literals = new Literals(this);
  readonly directives = new Set<string>();
  readonly features = new Set<string>();
  readonly structs: string[] = [];
  /** Constants and variables that have no binding. */
  readonly globals: string[] = [];
  readonly functions: string[] = [];
  readonly functionNames = new Map<IrFunction, string>();
  /** The static variables that several functions may share. */
  readonly statics = new Map<Inst, ExpressionText>();
  /** What gives those their first values. The entry point starts with it. */
  readonly staticInitializers: string[] = [];
  private readonly helpers = new Map<string, string>();

  constructor(
    readonly module: Module,
    readonly session: Session,
  ) {}

  get checksBounds(): boolean {
    return this.session.settings.webgpu.boundsChecks ?? true;
  }

  /** Whether any function but the entry points is left. */
  get hasCalls(): boolean {
    return this.module.functions.length > this.module.entryPoints.length;
  }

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

  /** The declaration of a local variable. */
  variable(name: string, type: IrType, initial: ExpressionText | undefined): string {
    return initial ? `var ${name} = ${initial.text};` : `var ${name}: ${this.types.of(type)};`;
  }

  /** The name of a function that is declared at its first use. `text` follows the name. */
  helper(wanted: string, text: string): string {
    let name = this.helpers.get(wanted);
    if (name === undefined) {
      name = remember(this.helpers, wanted, this.names.unique(wanted));
      this.functions.push(`fn ${name}${text}`);
    }
    return name;
  }

  /** `resources` are the declarations that have bindings. */
  text(resources: readonly string[]): string {
    const parts = [
      [...this.directives].sort().join("\n"),
      ...this.structs,
      resources.join("\n"),
      this.globals.join("\n"),
      ...this.functions,
    ];
    return `${parts.filter(Boolean).join("\n\n")}\n`;
  }
}

/** The number that a variable, type or member is decorated with. It is 0 for a decoration that takes none. */
export function decorationOf(
  holder: { readonly decorations: readonly Decorated[] } | null | undefined,
  wanted: Decoration,
): number | undefined {
  const found = holder?.decorations.find(({ decoration }) => decoration === wanted);
  return found && Number(found.operands[0] ?? 0);
}
