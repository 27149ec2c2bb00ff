// A port is the route that one value of the source takes through global variables.

import { NONE } from "../../base/lists.js";
import type { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import type { Attribute, Semantic, Traits, Variable } from "../../tree/declarations.js";
import { type Field, innermost, scalarType, type Type, TypeKind } from "../../tree/types.js";

/** A parameter, result or field. */
export interface DeclaredValue {
  readonly name: string;
  readonly type: Type;
  readonly pos: Position;
  readonly traits: Traits;
}

/** The fields of a struct, or of an array's struct. Empty structs, however deeply nested, have none to visit. */
export const fieldsOf = (type: Type): readonly Field[] => (type.components > 0 ? innermost(type).fields : []);

/** The traits that matter to a stage. */
export function stageTraits(modifiers: Modifier, semantic: Semantic | null, attributes: readonly Attribute[]): Traits {
  return { modifiers, semantic, register: null, offset: undefined, attributes, typeArguments: undefined };
}

export const enum Route {
  /** The stage has no place for the value. */
  None,
  /** A port for each member or element. */
  Parts,
  /** One variable, converted if its type differs. */
  Whole,
  /** A scalar at a time, from `offset` on, through an array or vector. */
  Scalars,
  /** As Scalars, in the array that all clip or all cull distances share. */
  Distances,
  // As Whole, with a change of value.
  InvertY,
  ReciprocalW,
  /** As ReciprocalW, by copying the whole value and then changing its w. */
  ReciprocalWInPlace,
  SignedFace,
  SubtractBase,
  /** The y of an inverted position by itself, at `offset`. */
  NegatedLane,
}

export const enum PortBinding {
  /** The wrapper copies the value, but operations on the value need to know its port. */
  Traced,
  /** The function's body uses the variables themselves. */
  Direct,
}

export class Port {
  /** What SubtractBase subtracts. */
  base: Variable | null = null;
  offset = 0;
  /** How many unused distances come just before `offset`. */
  gap = 0;
  /** The one element of an arrayed variable that holds the value, or -1. */
  element = -1;
  /** The number of a stream that is one of several. */
  stream: number | undefined = undefined;

  /** When `vertices` is not 0 there are that many values of `type`, and each variable is an array over them. */
  constructor(
    readonly route: Route,
    readonly type: Type,
    readonly vertices: number,
    public variable: Variable | null = null,
    readonly parts: readonly Port[] = NONE,
  ) {}
}

/** A port for some components of a value that is converted on its way, so that they can be written alone. */
export function lanesPort(whole: Port, lanes: readonly number[], type: Type): Port {
  const laneOf = (lane: number): Port => {
    const route = whole.route === Route.InvertY && lane === 1 ? Route.NegatedLane : Route.Scalars;
    const port = new Port(route, scalarType(type.scalar), whole.vertices, whole.variable);
    port.offset = whole.offset + lane;
    return port;
  };
  if (type.kind === TypeKind.Scalar) return laneOf(lanes[0]);
  return new Port(Route.Parts, type, whole.vertices, null, lanes.map(laneOf));
}

export function variableOf(port: Port): Variable {
  if (!port.variable) throw new Error("a port has no variable");
  return port.variable;
}

/** Which side of the stage a parameter or result is on, and how often it is there. */
export class PortRole {
  /** How many vertices or primitives have a value each, or 0 for a single value. */
  vertices = 0;
  patch = false;
  perPrimitive = false;
  stream: number | undefined = undefined;
  /** Whether integers keep the interpolation that they declare, instead of being made Flat. */
  asDeclared = false;

  constructor(readonly output: boolean) {}
}
