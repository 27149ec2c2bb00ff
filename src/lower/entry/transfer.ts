// The statements that copy a value from or to the variables of its port.
import { NO_POSITION, type Position } from "../../base/position.js";
import { index } from "../../tree/build.js";
import { Storage, Variable } from "../../tree/declarations.js";
import {
  assign,
  constant,
  construct,
  intConstant,
  Kind,
  member,
  type Node,
  reference,
  sequence,
} from "../../tree/nodes.js";
import { FLOAT, type Type, TypeKind } from "../../tree/types.js";
import { adjusted, negated, reciprocal, resizeVector } from "./adjust.js";
import { type Port, Route, variableOf } from "./port.js";

export function newLocal(name: string, type: Type, pos: Position): Node {
  return reference(new Variable(name, type, Storage.Local, pos), pos);
}

/** The port's variable, or its element for `vertex`. */
export function portVariable(port: Port, vertex: Node | null, pos: Position): Node {
  const whole = reference(variableOf(port), NO_POSITION);
  if (vertex) return index(whole, vertex, pos);
  return port.element < 0 ? whole : index(whole, intConstant(port.element, pos), pos);
}

const PLAIN_ROUTES: readonly Route[] = [Route.None, Route.Parts, Route.Whole, Route.Scalars, Route.Distances];
const changesValue = (route: Route): boolean => !PLAIN_ROUTES.includes(route);

/** Whether the variable holds the value just as the source has it. */
export function isVerbatim(port: Port): boolean {
  if (!port.variable || changesValue(port.route)) return false;
  const { type } = port.variable;
  return port.type === (port.vertices > 0 || port.element >= 0 ? type.element : type);
}

/** The input as one expression, unless a part of it needs converting. */
export function inputExpression(port: Port, pos: Position): Node | null {
  if (port.vertices > 0) return null;
  if (isVerbatim(port)) return portVariable(port, null, pos);
  const parts: Node[] = [];
  for (const part of port.parts) {
    const value = inputExpression(part, pos);
    if (!value) return null;
    parts.push(value);
  }
  return parts.length > 0 ? construct(port.type, parts, pos) : null;
}

/** Whether storing through the port evaluates the value exactly once. */
function readsOnce(port: Port): boolean {
  if (port.route === Route.Parts) return port.parts.length === 1 && readsOnce(port.parts[0]);
  if (port.route === Route.Scalars || port.route === Route.Distances) return port.type.components === 1;
  return port.route !== Route.None;
}

export class Transfer {
  /** Every node gets `pos`, and the statements go to `steps`. */
  constructor(
    private readonly pos: Position,
    private readonly steps: Node[],
  ) {}

  /** Copies the value, or just one vertex's, into `target`, which may be evaluated often. */
  load(port: Port, target: Node, vertex: Node | null = null): void {
    if (port.vertices > 0 && !vertex) this.loadAll(port, target);
    else if (port.route === Route.Scalars && isVerbatim(port)) this.move(target, portVariable(port, vertex, this.pos));
    else this.grouped(port).copy(port, target, vertex, false);
  }

  /** Fills the array or patch `target` with the values of all the vertices. */
  private loadAll(port: Port, target: Node): void {
    if (port.route === Route.Whole && isVerbatim(port) && target.type === variableOf(port).type) {
      this.move(target, portVariable(port, null, this.pos));
      return;
    }
    const isDistance = port.route === Route.Distances;
    const inner = this.nested(isDistance ? NO_POSITION : this.pos);
    for (let i = 0; i < port.vertices; i++) {
      const vertex = intConstant(i, this.pos);
      if (isDistance) inner.copyScalars(port, index(target, vertex, this.pos), vertex, false);
      else inner.copy(port, index(target, vertex, this.pos), vertex, false);
    }
  }

  /** Copies out `value`, which is evaluated once unless it is of all the vertices. `vertex` may be evaluated often. */
  store(port: Port, value: Node, vertex: Node | null = null): void {
    if (port.vertices > 0 && !vertex) {
      for (let i = 0; i < port.vertices; i++) this.store(port, this.element(value, i), intConstant(i, this.pos));
      return;
    }
    const inner = this.grouped(port);
    const held = value.kind === Kind.Variable || readsOnce(port) ? value : inner.hold("flattenTemp", value);
    inner.copy(port, held, vertex, true);
  }

  private grouped(port: Port): Transfer {
    return port.route === Route.Parts || port.type.kind === TypeKind.Struct ? this.nested(this.pos) : this;
  }

  /** A transfer whose statements form one Sequence among this one's. */
  private nested(pos: Position): Transfer {
    const steps: Node[] = [];
    this.steps.push(sequence(steps, pos));
    return new Transfer(this.pos, steps);
  }

  private hold(name: string, value: Node): Node {
    const held = newLocal(name, value.type, this.pos);
    this.move(held, value);
    return held;
  }

  private copy(port: Port, value: Node, vertex: Node | null, outward: boolean): void {
    const { pos } = this;
    switch (port.route) {
      case Route.None:
        return;
      case Route.Parts:
        for (let i = 0; i < port.parts.length; i++) {
          const part = port.type.kind === TypeKind.Struct ? member(value, i, pos) : this.element(value, i);
          this.copy(port.parts[i], part, vertex, outward);
        }
        return;
      case Route.Scalars:
        this.copyScalars(port, value, vertex, outward);
        return;
      case Route.Distances:
        this.nested(NO_POSITION).copyScalars(port, value, vertex, outward);
        return;
      case Route.NegatedLane: {
        const lane = this.element(portVariable(port, vertex, pos), port.offset);
        this.move(outward ? lane : value, negated(outward ? value : lane, pos));
        return;
      }
      default:
        this.copyWhole(port, portVariable(port, vertex, pos), value, outward);
    }
  }

  private copyWhole(port: Port, place: Node, value: Node, outward: boolean): void {
    const target = outward ? place : value;
    const source = outward ? value : adjusted(port, place, this.pos);
    const changesLane = port.route === Route.InvertY || port.route === Route.ReciprocalWInPlace;
    if (changesLane) this.nested(this.pos).movePosition(target, resizeVector(source, place.type), outward);
    else this.move(target, source);
  }

  private move(target: Node, value: Node): void {
    this.steps.push(assign(target, resizeVector(value, target.type), this.pos));
  }

  private element(aggregate: Node, at: number): Node {
    return index(aggregate, intConstant(at, this.pos), this.pos);
  }

  private copyScalars(port: Port, value: Node, vertex: Node | null, outward: boolean): void {
    const array = portVariable(port, vertex, this.pos);
    const pair = (place: Node, part: Node): void => (outward ? this.move(place, part) : this.move(part, place));
    if (port.route === Route.Distances && value.type === array.type) {
      pair(array, value);
      return;
    }
    // A distance that is never written would clip at random.
    for (let at = port.offset - port.gap; outward && at < port.offset; at++) {
      this.move(this.element(array, at), constant(FLOAT, [0], this.pos));
    }
    let next = port.offset;
    const visit = (part: Node): void => {
      const { kind, length, rows, columns } = part.type;
      if (kind === TypeKind.Scalar) pair(this.element(array, next++), part);
      else {
        const count = kind === TypeKind.Array ? length : kind === TypeKind.Matrix ? rows : columns;
        for (let i = 0; i < count; i++) visit(this.element(part, i));
      }
    };
    visit(value);
  }

  /** Negates the y of an output position, or takes the reciprocal of an input's w. */
  private movePosition(target: Node, value: Node, outward: boolean): void {
    const position = this.hold(outward ? "@position" : "@fragcoord", value);
    const lane = this.element(position, outward ? 1 : 3);
    this.move(lane, outward ? negated(lane, this.pos) : reciprocal(lane, this.pos));
    this.move(target, position);
  }
}
