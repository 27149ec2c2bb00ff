// Finds the uses of a name in every shader of a project, and in every permutation that it takes to see them.
import type { Analysis, FileRange, Occurrence, Spelling } from "../api/index.js";
import type { Configuration } from "./configuration.js";
import type { Project } from "./project.js";
import type { Workspace } from "./workspace.js";

/** How many configurations are tried for the sake of one file's inactive code. */
const MAX_TRIES = 6;

export interface References {
  readonly found: readonly (FileRange & { readonly isDeclaration: boolean; readonly isPasted: boolean })[];
  /** Places with the same spelling, in the shaders that use the name, that no analysis could tell the meaning of. */
  readonly unknown: readonly FileRange[];
}

/** What all the analyses so far make of one place. */
interface Place extends FileRange {
  readonly ids: Set<string>;
  readonly isPasted: boolean;
  isDeclaration: boolean;
  isResolved: boolean;
  wasActive: boolean;
}

/** `first` is a whole analysis, in which `origin` was found. */
export function findReferences(workspace: Workspace, first: Analysis, origin: Occurrence): References {
  const search = new Search(workspace, workspace.projectOf(origin.file), origin);
  search.add(first);
  search.widen();
  return search.result();
}

class Search {
  private readonly places = new Map<string, Map<number, Place>>();
  private readonly ids: Set<string>;
  private readonly analysed = new Set<string>();
  private readonly tries = new Map<string, number>();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
    private readonly origin: Occurrence,
  ) {
    this.ids = new Set(origin.ids);
  }

  add(analysis: Analysis): void {
    for (const file of analysis.files) if (!this.places.has(file)) this.places.set(file, new Map());
    for (const spelling of analysis.spellings(this.origin.name)) this.addSpelling(spelling);
  }

  /** Analyses more shaders for as long as some file that may use the name has places that are not understood. */
  widen(): void {
    const { name, isLocal, file: home } = this.origin;
    if (!isLocal) this.project.forgetGraph();
    const word = new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`);
    const everywhere = new Set(isLocal ? [home] : [...this.places.keys(), ...this.project.graph.files]);
    const candidates = [...everywhere].filter((file) => word.test(this.workspace.files.text(file) ?? ""));
    for (let known = -1; known < this.ids.size; ) {
      known = this.ids.size;
      const relevant = this.project.graph.reaching(this.members().map(({ file }) => file));
      for (const file of candidates) this.settle(file, relevant);
      this.members();
    }
  }

  result(): References {
    const found = this.members();
    const unknown = this.all().filter(
      ({ isResolved, file }) => !isResolved && (!this.origin.isLocal || file === this.origin.file),
    );
    return { found, unknown };
  }

  private settle(file: string, relevant: ReadonlySet<string>): void {
    for (const host of this.project.hostsOf(file)) {
      if (!relevant.has(host)) continue;
      for (const [i, configuration] of this.project.configurationsOf(host).entries()) {
        const tries = this.tries.get(file) ?? 0;
        if (this.isSettled(file) || tries >= MAX_TRIES) return;
        if (this.analysed.has(`${i} ${host}`)) continue;
        this.analysed.add(`${i} ${host}`);
        this.tries.set(file, tries + 1);
        this.analyse(configuration, file);
      }
    }
  }

  private analyse(configuration: Configuration, file: string): void {
    const { workspace } = this;
    this.add(workspace.analyze(configuration, file, { bodiesNaming: this.origin.name }));
    // A member of a template's parameter is known only in an instance, which any body may make.
    const isDependent = [...(this.places.get(file)?.values() ?? [])].some(
      (place) => place.wasActive && !place.isResolved,
    );
    if (isDependent && /\btemplate\b/.test(workspace.files.text(file) ?? ""))
      this.add(workspace.analyze(configuration, file));
  }

  private isSettled(file: string): boolean {
    const places = this.places.get(file);
    return places !== undefined && [...places.values()].every(({ wasActive }) => wasActive);
  }

  private addSpelling({ file, start, end, occurrence, isInactive, isPasted }: Spelling): void {
    const places = this.places.get(file);
    const fresh = {
      file,
      start,
      end,
      isPasted,
      ids: new Set<string>(),
      isDeclaration: false,
      isResolved: false,
      wasActive: false,
    };
    const place = places?.get(start) ?? fresh;
    places?.set(start, place);
    for (const id of occurrence?.ids ?? []) place.ids.add(id);
    place.isDeclaration ||= occurrence?.isDeclaration ?? false;
    place.isResolved ||= occurrence !== undefined;
    place.wasActive ||= !isInactive;
  }

  private all(): Place[] {
    return [...this.places.values()].flatMap((places) => [...places.values()]);
  }

  /** One word may name different things in different shaders or instances. They can only be renamed together. */
  private members(): Place[] {
    for (;;) {
      const known = this.ids.size;
      const members = this.all().filter(({ ids }) => [...ids].some((id) => this.ids.has(id)));
      for (const { ids } of members) for (const id of ids) this.ids.add(id);
      if (this.ids.size === known) return members;
    }
  }
}
