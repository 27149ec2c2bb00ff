// What the host program sees: where fields lie in their buffers, and where resources are bound.

import { Diagnostics } from "../base/diagnostics.js";
import type { Session } from "../base/session.js";
import { nameOf } from "../bind/claims.js";
import type { Layout } from "../bind/layout.js";
import { Layouts } from "../bind/layouts.js";
import type { ReflectedResource } from "../bind/reflection-types.js";
import { Meaning } from "../check/symbols.js";
import { type Program, Storage, Variable } from "../tree/declarations.js";
import type { Field } from "../tree/types.js";
import { namedField } from "./describe.js";
import type { NamedThing } from "./symbols.js";

export interface Placement {
  /** In bytes, from the start of the struct or buffer that holds the field. */
  readonly offset: number;
  readonly size: number;
  /** The first buffer that places it so. A struct may have another layout in another kind of buffer. */
  readonly buffer: string;
}

export class InterfaceFacts {
  private readonly placements = new Map<Field, Placement[]>();
  private readonly seen = new Set<Layout>();

  constructor(
    program: Program | undefined,
    session: Session,
    private readonly resources: readonly ReflectedResource[],
  ) {
    const diagnostics = new Diagnostics();
    diagnostics.maxErrors = Number.POSITIVE_INFINITY;
    const layouts = new Layouts({ ...session, diagnostics });
    for (const variable of program?.declarations ?? []) {
      if (!(variable instanceof Variable) || variable.type.isDamaged || variable.type.object?.element.isDamaged)
        continue;
      const layout = layouts.ofBlock(variable);
      if (layout) this.place(layout, nameOf(variable));
    }
  }

  placementsOf(thing: NamedThing): readonly Placement[] {
    const field = namedField(thing);
    return (field && this.placements.get(field)) ?? [];
  }

  /** The resource that it is, or the buffer that it is a member of. */
  resourceOf(thing: NamedThing): ReflectedResource | undefined {
    if (thing.is !== "entity" || thing.entity.meaning !== Meaning.Variable) return undefined;
    const { variable } = thing.entity;
    return isExternal(variable) ? this.resourceNamed(nameOf(variable)) : undefined;
  }

  resourceNamed(name: string): ReflectedResource | undefined {
    return this.resources.find((resource) => resource.name === name);
  }

  private place(layout: Layout, buffer: string): void {
    if (this.seen.has(layout)) return;
    this.seen.add(layout);
    this.place(layout.element, buffer);
    layout.members.forEach((member, i) => {
      const field = layout.type.fields[i];
      const [offset, size] = [layout.offsets[i], member.end];
      const known = this.placements.get(field) ?? [];
      if (!known.some((each) => each.offset === offset && each.size === size)) known.push({ offset, size, buffer });
      this.placements.set(field, known);
      this.place(member, buffer);
    });
  }
}

/** A local or parameter may have the name of a resource. */
const isExternal = ({ storage }: Variable): boolean => !PRIVATE_STORAGE.includes(storage);

const PRIVATE_STORAGE: readonly Storage[] = [Storage.Local, Storage.Parameter, Storage.Static, Storage.Constant];

export const spellBinding = ({ set, binding }: ReflectedResource): string => `set ${set}, binding ${binding}`;

export const spellPlacement = ({ offset, size }: Placement): string => `offset ${offset}, size ${size}`;
