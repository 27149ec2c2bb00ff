// The module being written: its sections, its ids and the features that it has used so far.
import type { Limit } from "../base/limits.js";
import type { Session } from "../base/session.js";
import { type Decoration, Op } from "../grammar/enums.generated.js";
import type { Module } from "../ir/module.js";
import { Features } from "./features.js";
import { SPIRV_LIMITS } from "./limits.js";
import * as messages from "./messages.js";
import { Section } from "./section.js";

interface Import {
  readonly name: string;
  readonly id: number;
}

export class ModuleOutput {
  readonly features: Features;
  readonly imports: Import[] = [];
  // In the order that a module has them.
  readonly entryPoints = new Section();
  readonly modes = new Section();
  readonly strings = new Section();
  readonly sources = new Section();
  readonly names = new Section();
  readonly decorations = new Section();
  readonly declarations = new Section();
  readonly code = new Section();
  private readonly keepsNames: boolean;
  private nextId = 1;

  constructor(
    readonly module: Module,
    readonly session: Session,
  ) {
    this.features = new Features(session.settings.target, session.diagnostics);
    this.keepsNames = session.settings.debug.names;
  }

  get bound(): number {
    return this.nextId;
  }

  /** The id to write for something that has the id `own` in the IR, or 0 if it has none. They count up as they are asked for. */
  id(_own: number): number {
    return this.nextId++;
  }

  /** The id of an extended instruction set. */
  importOf(name: string, own: number): number {
    for (const known of this.imports) if (known.name === name) return known.id;
    const id = this.id(own);
    this.imports.push({ name, id });
    if (name.startsWith("NonSemantic")) this.features.needExtension("KHR_non_semantic_info");
    return id;
  }

  name(id: number, name: string | undefined): void {
    if (this.keepsNames && name !== undefined) this.names.named(Op.Name, 1, id, 0, shortened(name));
  }

  memberName(id: number, member: number, name: string): void {
    if (this.keepsNames && name !== "") this.names.named(Op.MemberName, 2, id, member, shortened(name));
  }

  decorate(id: number, decoration: Decoration): void {
    this.decorations.op2(Op.Decorate, id, decoration);
  }

  /** Ends the compile if `count` is past the limit. */
  check(limit: Limit, count: number): void {
    if (count <= limit.max) return;
    this.session.diagnostics.abort(messages.spirvLimit, this.features.pos, limit.what, limit.max);
  }
}

/** A name is only a hint, so one that may be too long is cut. A UTF-16 unit takes at most 3 bytes. */
function shortened(name: string): string {
  const most = SPIRV_LIMITS.stringBytes.max / 3;
  return name.length > most ? name.slice(0, most) : name;
}
