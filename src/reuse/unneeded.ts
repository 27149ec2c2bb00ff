// Finds the code that nothing needs. It goes by names alone: to mention a name is to need all that declares it.

import { appended, NO_ITEMS } from "../base/lists.js";
import { NameMap } from "../base/name.js";
import type { Tokens } from "../preprocess/preprocess.js";
import { idOf, isName, kindOf, Token } from "../preprocess/token.js";
import type { Fingerprinted } from "./fingerprints.js";
import { NO_NAME, type TokenRange } from "./outline.js";

/** A declaration without those of its methods' bodies that may be left out, or one of those bodies. */
class Part implements TokenRange {
  isNeeded = false;
  /** Those bodies, for a declaration. */
  bodies: Part[] = NO_ITEMS;

  /** A body has the declaration around it as `owner`, and its function's name at `nameIndex`. */
  constructor(
    readonly start: number,
    readonly end: number,
    readonly owner: Part | null,
    readonly nameIndex: number,
  ) {}
}

export interface Omission extends TokenRange {
  /** A `;` takes the place of a body, so that the function is still declared. */
  readonly isBody: boolean;
}

class Search {
  readonly declarations: Part[] = [];
  /** The parts that are waiting for each name to be mentioned. */
  private readonly waiting = new NameMap<Part[]>();
  private readonly unread: Part[] = [];

  constructor(private readonly source: Tokens) {}

  add({ declaration, headUsesTemplates, bodiesUsingTemplates }: Fingerprinted, isInert: boolean): void {
    const whole = new Part(declaration.start, declaration.end, null, NO_NAME);
    this.declarations.push(whole);
    const mayInstantiate = !declaration.isTemplate && (headUsesTemplates || declaration.isGeneric);
    if (!isInert || declaration.actsUnnamed || mayInstantiate) {
      this.need(whole);
      return;
    }
    const instantiating = declaration.isTemplate ? [] : bodiesUsingTemplates;
    if (!declaration.isFunction) {
      for (const body of declaration.bodies) {
        if (body.nameIndex === NO_NAME || instantiating.includes(body)) continue;
        const part = new Part(body.start, body.end, whole, body.nameIndex);
        whole.bodies = appended(whole.bodies, part);
        this.waitFor(idOf(this.source.list.tokens[body.nameIndex]), part);
      }
    }
    if (instantiating.length > 0) this.need(whole);
    else for (const name of declaration.names) this.waitFor(name, whole);
  }

  private waitFor(name: number, part: Part): void {
    const parts = this.waiting.at(name);
    if (parts) parts.push(part);
    else this.waiting.set(this.source.names.list[name], [part]);
  }

  mention(name: number): void {
    const parts = this.waiting.at(name);
    if (parts === undefined) return;
    this.waiting.set(this.source.names.list[name], undefined);
    for (const part of parts) this.need(part);
  }

  /** A method's body is read only once its struct is needed too. */
  private need(part: Part): void {
    if (part.isNeeded) return;
    part.isNeeded = true;
    if (part.owner === null || part.owner.isNeeded) this.unread.push(part);
    for (const body of part.bodies) if (body.isNeeded) this.unread.push(body);
  }

  finish(): void {
    for (let part = this.unread.pop(); part !== undefined; part = this.unread.pop()) {
      let start = part.start;
      for (const body of part.bodies) {
        this.read(start, body.start, body.nameIndex);
        start = body.end;
      }
      this.read(start, part.end, NO_NAME);
    }
  }

  /** Reads every token but `own`, a function's name in its own signature, which does not make its body needed. */
  private read(start: number, end: number, own: number): void {
    const { tokens } = this.source.list;
    for (let i = start; i < end; i++) {
      const kind = kindOf(tokens[i]);
      if (isName(kind) && i !== own) this.mention(idOf(tokens[i]));
      else if (kind === Token.String) this.mentionText(this.source.names.textOf(tokens[i]).slice(1, -1));
    }
  }

  /** An entry point and a patch constant function are named in text. */
  mentionText(qualifiedName: string): void {
    const name = /^(?:\w+::)*([A-Za-z_]\w*)$/.exec(qualifiedName)?.[1];
    if (name) this.mention(this.source.names.nameFor(name).id);
  }
}

/** What can be left out when `entryPoint` is compiled, in order. */
export function findUnneeded(
  source: Tokens,
  declarations: readonly Fingerprinted[],
  isInert: (declaration: Fingerprinted) => boolean,
  entryPoint: string,
): Omission[] {
  const search = new Search(source);
  for (const declaration of declarations) search.add(declaration, isInert(declaration));
  search.mentionText(entryPoint);
  search.finish();
  const omissions: Omission[] = [];
  for (const { start, end, isNeeded, bodies } of search.declarations) {
    if (!isNeeded) omissions.push({ start, end, isBody: false });
    else
      for (const body of bodies) if (!body.isNeeded) omissions.push({ start: body.start, end: body.end, isBody: true });
  }
  return omissions;
}
