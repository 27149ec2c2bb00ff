// What a word in the source can name, and where that is declared.
import { NO_POSITION, type Position } from "../base/position.js";
import { type Entity, Meaning, type Overload } from "../check/symbols.js";
import type { Macro } from "../preprocess/macro.js";
import type { Node } from "../tree/nodes.js";
import type { Field, Type } from "../tree/types.js";

export type NamedThing =
  | { readonly is: "entity"; readonly entity: Entity }
  /** The one function that a call chose or a declaration declares. */
  | { readonly is: "overload"; readonly overload: Overload }
  /** Of a struct that has no scope: a built-in one, or a `cbuffer` with an instance name. */
  | { readonly is: "field"; readonly field: Field }
  | { readonly is: "macro"; readonly macro: Macro }
  | { readonly is: "intrinsic"; readonly name: string; readonly call: Node | undefined }
  /** A method of an object, or a swizzle. */
  | { readonly is: "builtin member"; readonly owner: Type }
  /** A type or constant that nothing declares. */
  | { readonly is: "builtin"; readonly name: string };

/** The first declaration of each thing that it stands for. The name of an overload set stands for all of them. */
export function declarationsOf(thing: NamedThing): Position[] {
  return firstPositions(thing).filter((pos) => pos !== NO_POSITION);
}

function firstPositions(thing: NamedThing): Position[] {
  switch (thing.is) {
    case "entity": {
      const { entity } = thing;
      if (entity.meaning !== Meaning.Functions) return [entity.pos];
      const templates = entity.templates.flatMap(({ first, syntax }) => [first.declaration.pos, syntax.pos]);
      return [...entity.overloads.map(({ pos }) => pos), ...templates];
    }
    case "overload":
      return [thing.overload.pos];
    case "field":
      return [thing.field.pos];
    case "macro":
      return [thing.macro.pos];
    default:
      return [];
  }
}

/** As `declarationsOf`, but a function's body is preferred to its prototype. */
export function definitionsOf(thing: NamedThing): Position[] {
  if (thing.is === "overload") return [thing.overload.syntax.pos];
  if (thing.is !== "entity" || thing.entity.meaning !== Meaning.Functions) return declarationsOf(thing);
  return [...thing.entity.overloads, ...thing.entity.templates].map(({ syntax }) => syntax.pos);
}
