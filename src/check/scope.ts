// The scopes that hold names.
import { appended, blankList, NO_ITEMS } from "../base/lists.js";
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
  /** See `Checker.declarationOrder`. */
  readonly order: number;
  readonly previous: Entry | null;
}

/** Later than any declaration, and still a small integer to V8. */
export const NO_HORIZON = 2 ** 30 - 1;

/** Most scopes hold so few names that a list is faster than a map. */
const MAX_UNINDEXED_NAMES = 12;

export class SymbolScope {
  private latest: Entry | null = null;
  private index: Map<Name, Entry> | null = null;
  /** How many names it declares. */
  size = 0;
  /** Base structs, and the namespaces of `using namespace`. */
  imports: SymbolScope[] = NO_ITEMS;
  /** The struct whose members it holds. */
  type: Type | null = null;
  /** For the parameters of a template, the `declarationOrder` of its definition, which sees nothing later. */
  horizon = NO_HORIZON;
  /** Whether it is a struct with a base that depends on a template's parameters. */
  hasDependentBase = false;
  /** Whether it lies within a template's instance. */
  readonly templated: boolean;

  /** `prefix` qualifies the names declared here: `lighting::`. */
  constructor(
    readonly kind: ScopeKind,
    readonly parent: SymbolScope | null,
    readonly prefix: string = kind === ScopeKind.Block ? "" : (parent?.prefix ?? ""),
  ) {
    this.templated = kind === ScopeKind.Template || parent?.templated === true;
  }

  /** The scope that takes a declaration made here. */
  get home(): SymbolScope {
    return this.kind === ScopeKind.Template && this.parent !== null ? this.parent.home : this;
  }

  /** The innermost namespace around it, or itself. */
  get namespace(): SymbolScope {
    return this.kind === ScopeKind.Namespace || this.parent === null ? this : this.parent.namespace;
  }

  /** The horizon of the innermost template around it. */
  get nearestHorizon(): number {
    if (!this.templated || this.horizon !== NO_HORIZON || this.parent === null) return this.horizon;
    return this.parent.nearestHorizon;
  }

  set(name: Name, entity: Entity, order = 0): void {
    const entry = this.entry(name) ?? this.add(name, order);
    if (namesType(entity)) entry.type = entity;
    else entry.value = entity;
  }

  private add(name: Name, order: number): Entry {
    const added: Entry = { name, value: undefined, type: undefined, order, previous: this.latest };
    this.latest = added;
    if (++this.size > MAX_UNINDEXED_NAMES) {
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
  adopt(scope: SymbolScope): void {
    this.latest = scope.latest;
    this.size = scope.size;
    this.horizon = scope.horizon;
  }

  import(scope: SymbolScope): void {
    if (scope !== this && !this.imports.includes(scope)) this.imports = appended(this.imports, scope);
  }

  /** Looks in this scope alone. */
  own(name: Name, wantType: boolean): Entity | undefined {
    const entry = this.entry(name);
    if (entry === undefined) return undefined;
    return wantType ? entry.type : (entry.value ?? entry.type);
  }

  /** Looks in this scope and those that it imports. */
  find(name: Name, wantType: boolean): Entity | undefined {
    const entity = this.own(name, wantType);
    if (entity !== undefined || this.imports.length === 0) return entity;
    for (const scope of this.imported()) {
      const found = scope.own(name, wantType);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** Looks in this scope and those around it. */
  lookUp(name: Name, wantType: boolean): Entity | undefined {
    if (this.templated) return this.lookUpFromTemplate(name, wantType);
    for (let scope: SymbolScope | null = this; scope !== null; scope = scope.parent) {
      const entity = scope.find(name, wantType);
      if (entity !== undefined) return entity;
    }
    return undefined;
  }

  /**
   * As in C++, a template sees neither what is declared after it nor the members of a dependent base. Those are still
   * taken if nothing else has the name.
   */
  private lookUpFromTemplate(name: Name, wantType: boolean): Entity | undefined {
    let unseen: Entity | undefined;
    for (let scope: SymbolScope | null = this; scope !== null; scope = scope.parent) {
      const entity = scope.find(name, wantType);
      if (entity === undefined) continue;
      const entry = scope.entry(name);
      const isLate = scope.kind === ScopeKind.Namespace && entry !== undefined && entry.order > this.nearestHorizon;
      if (!isLate && !(scope.hasDependentBase && entry === undefined)) return entity;
      unseen ??= entity;
    }
    return unseen;
  }

  /** Every scope that it imports, nearest first. Namespaces may import each other. */
  imported(): Iterable<SymbolScope> {
    if (this.imports.every((scope) => scope.imports.length === 0)) return this.imports;
    const all = new Set(this.imports);
    for (const scope of all) for (const next of scope.imports) all.add(next);
    return all;
  }
}
