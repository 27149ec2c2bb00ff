// Takes down what the checker tells. It only appends to lists, since most analyses are asked for
// nothing but their diagnostics: the queries sort the lists out.
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import type { Body, Checker } from "../check/checker.js";
import { builtinName, findEntity } from "../check/lookup.js";
import type { CheckerObserver } from "../check/observer.js";
import { ScopeKind, type SymbolScope } from "../check/scope.js";
import { type Entity, Meaning, type Overload, variableEntity } from "../check/symbols.js";
import type { Path } from "../syntax/ast.js";
import type { Node } from "../tree/nodes.js";
import { memberNamed } from "./members.js";
import type { NamedThing } from "./symbols.js";

/** Of two records of one token, the higher counts. */
export const enum Certainty {
  /** Nothing declared has the name, so it is a built-in or a mistake. */
  Unknown,
  /** Lookup found it, but a call may yet choose something else. */
  Found,
  Chosen,
  Declared,
}

export interface Mention {
  readonly name: Name;
  readonly pos: Position;
  readonly certainty: Certainty;
  readonly thing: NamedThing;
}

export interface RecordedScope {
  readonly start: Position;
  readonly end: Position;
  readonly scope: SymbolScope;
  readonly body: Body | null;
}

export class CheckerRecorder implements CheckerObserver {
  checker: Checker | undefined = undefined;
  readonly mentions: Mention[] = [];
  /** Where the names of blocks and the parameters of templates are declared. */
  readonly locals = new Set<Position>();
  readonly scopes: RecordedScope[] = [];
  isWanted: (overload: Overload) => boolean = () => true;

  wantsBody(overload: Overload): boolean {
    if (this.isWanted(overload)) return true;
    // The call graph must still find the entry point, or it would take every function for one.
    this.checker?.overloads.push(overload);
    return false;
  }

  started(checker: Checker): void {
    this.checker = checker;
  }

  declared(name: Name, entity: Entity, { kind }: SymbolScope): void {
    if (kind === ScopeKind.Block || kind === ScopeKind.Template) this.locals.add(entity.pos);
    if (entity.meaning !== Meaning.Functions) this.add(name, entity.pos, Certainty.Declared, { is: "entity", entity });
  }

  declaredFunction(path: Path, overload: Overload): void {
    this.add(path.name, path.pos, Certainty.Declared, { is: "overload", overload });
    if (overload.syntax.path === path) this.declaredPrototype(overload);
  }

  /** Without a body, the checker has no scope to declare the parameters in. */
  declaredPrototype({ syntax, parameters }: Overload): void {
    if (syntax.body !== null) return;
    syntax.parameters.forEach(({ declarator: { name, pos } }, i) => {
      if (name.text === "" || parameters[i] === undefined) return;
      this.locals.add(pos);
      this.add(name, pos, Certainty.Declared, { is: "entity", entity: variableEntity(parameters[i]) });
    });
  }

  lookedUp(path: Path, entity: Entity | undefined): void {
    const { name, pos } = path;
    if (entity !== undefined) this.add(name, pos, Certainty.Found, { is: "entity", entity });
    else if (this.checker)
      this.add(name, pos, Certainty.Unknown, { is: "builtin", name: builtinName(this.checker, path) });
  }

  accessed(object: Node, { name, pos }: Path): void {
    const thing = this.checker && memberNamed(this.checker, object, name);
    if (thing) this.add(name, pos, Certainty.Found, thing);
  }

  leftUnresolved(path: Path): void {
    const { checker } = this;
    checker?.attempt(() => findEntity(checker, path, false));
  }

  called(name: Name, pos: Position, overload: Overload): void {
    // A call of `operator()` is anchored on the name of the object.
    if (name.text !== "operator()") this.add(name, pos, Certainty.Chosen, { is: "overload", overload });
  }

  calledIntrinsic(path: Path, call: Node): void {
    const name = this.checker ? builtinName(this.checker, path) : path.name.text;
    this.add(path.name, path.pos, Certainty.Chosen, { is: "intrinsic", name, call });
  }

  closedScope(start: Position, end: Position): void {
    if (this.checker) this.scopes.push({ start, end, scope: this.checker.scope, body: this.checker.body });
  }

  private add(name: Name, pos: Position, certainty: Certainty, thing: NamedThing): void {
    this.mentions.push({ name, pos, certainty, thing });
  }
}
