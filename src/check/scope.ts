// The scopes that hold names.
import { appended, blankList, NONE } from "../base/lists.js";
import type { Name } from "../base/name.js";
import type { Type } from "../tree/types.js";
import type { Entity } from "./symbols.js";
import { namesType } from "./symbols.js";

export const enum ScopeKind {
  Namespace,
  /** A struct or an enum. */
  Type,
  /** Binds a template's parameters. Declarations go to the scope around it. */
  Template,
  Block,
}

/** What a name means in one scope. A type and a value may share it. */
interface Entry {
  readonly name: Name;
  value: Entity | undefined;
  type: Entity | undefined;
  readonly previous: Entry | null;
}

/** Most scopes hold so few names that a list is faster than a map. */
const MOST_UNINDEXED_NAMES = 12;

export class Scope {
  private latest: Entry | null = null;
  private index: Map<Name, Entry> | null = null;
  /** How many names it declares. */
  size = 0;
  /** Base structs, and the namespaces of `using namespace`. */
  imports: readonly Scope[] = NONE;
  /** The struct whose members it holds. */
  type: Type | null = null;
  /** Whether it lies within a template's instance. */
  readonly templated: boolean;

  /** `prefix` qualifies the names declared here: `lighting::`. */
  constructor(
    readonly kind: ScopeKind,
    readonly parent: Scope | null,
    readonly prefix: string = kind === ScopeKind.Block ? "" : (parent?.prefix ?? ""),
  ) {
    this.templated = kind === ScopeKind.Template || parent?.templated === true;
  }

  /** The scope that takes a declaration made here. */
  get home(): Scope {
    return this.kind === ScopeKind.Template && this.parent !== null ? this.parent.home : this;
  }

  /** The innermost namespace around it, or itself. */
  get namespace(): Scope {
    return this.kind === ScopeKind.Namespace || this.parent === null ? this : this.parent.namespace;
  }

  set(name: Name, entity: Entity): void {
    const entry = this.entry(name) ?? this.add(name);
    if (namesType(entity)) entry.type = entity;
    else entry.value = entity;
  }

  private add(name: Name): Entry {
    const added: Entry = { name, value: undefined, type: undefined, previous: this.latest };
    this.latest = added;
    if (++this.size > MOST_UNINDEXED_NAMES) {
      this.index ??= new Map();
      for (let entry: Entry | null = added; entry !== null && this.index.size < this.size; entry = entry.previous) {
        this.index.set(entry.name, entry);
      }
    }
    return added;
  }

  private entry(name: Name): Entry | undefined {
    if (this.index !== null) return this.index.get(name);
    for (let entry = this.latest; entry !== null; entry = entry.previous) if (entry.name === name) return entry;
    return undefined;
  }

  /** The names that it declares, in order. */
  names(): Name[] {
    const names = blankList<Name>(this.size);
    for (let entry = this.latest, i = this.size; entry !== null; entry = entry.previous) names[--i] = entry.name;
    return names;
  }

  /** Takes the names of another scope, while it has none of its own. */
  adopt(scope: Scope): void {
    this.latest = scope.latest;
    this.size = scope.size;
  }

  import(scope: Scope): void {
    if (scope !== this && !this.imports.includes(scope)) this.imports = appended(this.imports, scope);
  }

  /** Looks in this scope alone. */
  own(name: Name, wantType: boolean): Entity | undefined {
    const entry = this.entry(name);
    return entry === undefined ? undefined : wantType ? entry.type : (entry.value ?? entry.type);
  }

  /** Looks in this scope and those that it imports. */
  find(name: Name, wantType: boolean): Entity | undefined {
    const entity = this.own(name, wantType);
    if (entity !== undefined || this.imports === NONE) return entity;
    for (const scope of this.imported()) {
      const found = scope.own(name, wantType);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** Looks in this scope and those around it. */
  lookUp(name: Name, wantType: boolean): Entity | undefined {
    for (let scope: Scope | null = this; scope !== null; scope = scope.parent) {
      const entity = scope.find(name, wantType);
      if (entity !== undefined) return entity;
    }
    return undefined;
  }

  /** Every scope that it imports, nearest first. Namespaces may import each other. */
  imported(): Iterable<Scope> {
    if (this.imports.every((scope) => scope.imports === NONE)) return this.imports;
    const all = new Set(this.imports);
    for (const scope of all) for (const next of scope.imports) all.add(next);
    return all;
  }
}
