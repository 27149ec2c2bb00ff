// Some parameters cannot be copied by the wrapper: mesh outputs, which threads share, and payloads, which must be
// current when a hit is ignored. Others must be traced back to their variables: streams and per-vertex inputs.
// This makes copies of the checked functions in which such parameters are bound to their ports.

import { mapList } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { isIncrementOrDecrement, Operator } from "../../base/operator.js";
import { Scalar } from "../../base/scalar.js";
import { convertScalar, index } from "../../tree/build.js";
import { isPathStep, isScalarOrVectorType } from "../../tree/categories.js";
import { type Func, NO_TRAITS, Storage, type Traits, traitsWith, Variable } from "../../tree/declarations.js";
import {
  assign,
  binary,
  intConstant,
  Kind,
  makeNode,
  type Node,
  type NodeOf,
  reference,
  sequence,
  withOperands,
} from "../../tree/nodes.js";
import { FLOAT, TypeKind, UINT, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { lanesPort, type Port, PortBinding, Route, variableOf } from "./port.js";
import { isStreamMethod, streamMethod } from "./streams.js";
import { isVerbatim, newLocal, portVariable, Transfer } from "./transfer.js";

export const ATTRIBUTE_AT_VERTEX = "GetAttributeAtVertex";

/** A bound parameter, or a part of one that has a port of its own. */
export interface BoundPort {
  readonly port: Port;
  readonly binding: PortBinding;
  /** The subscript that picks one of the port's vertices. */
  readonly vertex: Node | null;
}

/** For each parameter, its place if it is bound. */
type Arguments = readonly (BoundPort | null)[];

const isDirect = (place: BoundPort | null): place is BoundPort => place?.binding === PortBinding.Direct;

const isSame = (a: BoundPort | null, b: BoundPort | null): boolean => a?.port === b?.port && !a?.vertex === !b?.vertex;

const INPUT_TRAITS: Traits = traitsWith(NO_TRAITS, { modifiers: Modifier.In });

export class Specializer {
  private readonly copies = new Map<Func, { readonly places: Arguments; readonly copy: Func }[]>();

  constructor(private readonly lowering: Lowering) {}

  /** In the copy, the parameter of a Direct place is gone, or takes the place's vertex if it has one. */
  specialize(func: Func, places: Arguments, name: string): Func {
    const parameters: Variable[] = [];
    const scope = new Map<Variable, BoundPort>();
    for (let i = 0; i < places.length; i++) {
      const parameter = func.parameters[i];
      const place = places[i];
      const vertex = place?.vertex && new Variable("@vertex", UINT, Storage.Parameter, parameter.pos, INPUT_TRAITS);
      if (place) scope.set(parameter, vertex ? { ...place, vertex: reference(vertex, vertex.pos) } : place);
      if (vertex || !isDirect(place)) parameters.push(vertex ?? parameter);
    }
    const copy = func.withoutBody(name, parameters);
    copy.body = func.body && scope.size > 0 ? new BodyRewriter(this, scope).rewrite(func.body) : func.body;
    return copy;
  }

  callee(func: Func, places: Arguments): Func {
    const known = this.copies.get(func) ?? [];
    this.copies.set(func, known);
    const same = known.find((each) => each.places.every((place, i) => isSame(place, places[i])));
    if (same) return same.copy;
    const copy = this.specialize(func, places, func.name);
    known.push({ places, copy });
    this.lowering.add(this.lowering.copyOf(copy));
    return copy;
  }
}

/** Rewrites one body. */
class BodyRewriter {
  constructor(
    private readonly specializer: Specializer,
    private readonly scope: ReadonlyMap<Variable, BoundPort>,
  ) {}

  rewrite(node: Node): Node {
    if (node.kind === Kind.Call) return this.call(node);
    if (node.kind === Kind.Assign || (node.kind === Kind.Unary && isIncrementOrDecrement(node.data))) {
      const replaces = node.kind === Kind.Assign && node.data === Operator.None;
      return this.rewriteWrites(node, (i) =>
        i > 0 ? Modifier.In : replaces ? Modifier.Out : Modifier.In | Modifier.Out,
      );
    }
    if (node.kind === Kind.Intrinsic) return this.intrinsic(node);
    const stream = isStreamMethod(node) ? this.resolve(node.operands[0]) : null;
    if (stream) return streamMethod(this.rewriteOperands(node), stream.port);
    const place = this.resolve(node);
    return isDirect(place) ? this.read(node, place) : this.rewriteOperands(node);
  }

  private rewriteOperands(node: Node): Node {
    return node.operands.length === 0 ? node : this.withBase(node, this.rewrite(node.operands[0]));
  }

  private resolve(node: Node): BoundPort | null {
    if (node.kind === Kind.Variable) return this.scope.get(node.data) ?? null;
    const outer = isPathStep(node) ? this.resolve(node.operands[0]) : null;
    if (!outer) return null;
    if (outer.port.vertices > 0 && !outer.vertex) return { ...outer, vertex: node.operands[1] };
    const port = partOf(outer.port, node);
    return port && { ...outer, port };
  }

  private read(node: Node, place: BoundPort): Node {
    if (isVerbatim(place.port)) return portVariable(place.port, place.vertex && this.rewrite(place.vertex), node.pos);
    const steps: Node[] = [];
    const value = newLocal("@copy", node.type, node.pos);
    new Transfer(node.pos, steps).load(place.port, value, this.evaluatedVertex(place, steps));
    steps.push(value);
    return sequence(steps, node.pos, node.type);
  }

  /** The place's subscript, evaluated by `steps`. */
  private evaluatedVertex({ vertex }: BoundPort, steps: Node[]): Node | null {
    if (!vertex || vertex.kind === Kind.Constant) return vertex;
    const held = newLocal("@vertex", vertex.type, vertex.pos);
    steps.push(assign(held, this.rewrite(vertex), vertex.pos));
    return held;
  }

  private call(node: NodeOf<Kind.Call>): Node {
    const places = node.operands.map((argument, i) => {
      const place = this.resolve(argument);
      if (!isDirect(place)) return place;
      // A single vertex that is an `out` argument goes through a temporary, which the callee may read back.
      const byReference = place.vertex ? Modifier.In | Modifier.Out : Modifier.Out;
      return (node.data.parameters[i].traits.modifiers & byReference) === byReference ? place : null;
    });
    const callee = places.some(Boolean) ? this.specializer.callee(node.data, places) : node.data;
    const operands = node.operands.flatMap((argument, i) => {
      const place = places[i];
      if (!isDirect(place)) return [argument];
      return place.vertex ? [convertScalar(place.vertex, Scalar.Uint)] : [];
    });
    const call = makeNode(Kind.Call, node.type, node.pos, operands, callee);
    return this.rewriteWrites(call, (i) => callee.parameters[i].traits.modifiers);
  }

  private intrinsic(node: NodeOf<Kind.Intrinsic>): Node {
    const atVertex = node.data.name === ATTRIBUTE_AT_VERTEX && this.atVertex(node.operands[0], node.operands[1]);
    return atVertex || this.rewriteWrites(node, () => (node.data.hasEffects ? Modifier.Out : Modifier.In));
  }

  /** The value that `input`, a per-vertex input or a part of one, has at `vertex`. */
  private atVertex(input: Node, vertex: Node): Node | null {
    const port = this.resolve(input)?.port;
    if (port?.variable?.slot?.perVertex) {
      return index(reference(variableOf(port), input.pos), this.rewrite(vertex), input.pos);
    }
    const outer = isPathStep(input) ? this.atVertex(input.operands[0], vertex) : null;
    return outer && this.withBase(input, outer);
  }

  private withBase(step: Node, base: Node): Node {
    return withOperands(
      step,
      mapList(step.operands, (operand, i) => (i === 0 ? base : this.rewrite(operand))),
    );
  }

  /** A written operand goes through a temporary if its stage variable has another type or value. */
  private rewriteWrites(node: Node, directionOf: (operand: number) => Modifier): Node {
    const before: Node[] = [];
    const after: Node[] = [];
    const operands = mapList(node.operands, (operand, i) => {
      const direction = directionOf(i);
      if (!(direction & Modifier.Out)) return this.rewrite(operand);
      const isRead = (direction & Modifier.In) !== 0;
      // A callee may read its `out` parameter back, which a mesh output does not allow.
      const place = node.kind === Kind.Call && !isRead ? this.resolve(operand) : null;
      if (place?.vertex) return this.temporaryFor(operand, place, false, before, after);
      return this.writableTarget(operand, isRead, before, after) ?? this.rewrite(operand);
    });
    const operation = withOperands(node, operands);
    if (after.length === 0) return operation;
    if (node.type.kind === TypeKind.Void) return sequence([...before, operation, ...after], node.pos, VOID);
    const result = newLocal("@result", node.type, node.pos);
    return sequence([...before, assign(result, operation, node.pos), ...after, result], node.pos, node.type);
  }

  private writableTarget(target: Node, isRead: boolean, before: Node[], after: Node[]): Node | null {
    const found = this.resolve(target);
    if (!found) {
      const distance = this.distanceAt(target);
      if (distance) return distance;
      const outer = isPathStep(target) ? this.writableTarget(target.operands[0], true, before, after) : null;
      return outer && this.withBase(target, outer);
    }
    return isDirect(found) && !isVerbatim(found.port) ? this.temporaryFor(target, found, isRead, before, after) : null;
  }

  private temporaryFor({ type, pos }: Node, place: BoundPort, isRead: boolean, before: Node[], after: Node[]): Node {
    const vertex = this.evaluatedVertex(place, before);
    const value = newLocal("@copy", type, pos);
    if (isRead) new Transfer(pos, before).load(place.port, value, vertex);
    new Transfer(pos, after).store(place.port, value, vertex);
    return value;
  }

  /** A clip or cull distance that is chosen at run time. A temporary would have to read the others. */
  private distanceAt({ kind, type, operands, pos }: Node): Node | null {
    const place = kind === Kind.Index && type === FLOAT ? this.resolve(operands[0]) : null;
    if (!place?.vertex || place.port.route !== Route.Distances) return null;
    const lane = convertScalar(this.rewrite(operands[1]), Scalar.Int);
    const at = binary(Operator.Add, lane.type, lane, intConstant(place.port.offset, pos), pos);
    return index(portVariable(place.port, this.rewrite(place.vertex), pos), at, pos);
  }
}

/** The port of what `step` selects, if that is known at compile time and is not just a part of a variable. */
function partOf(port: Port, step: Node): Port | null {
  const at = step.kind === Kind.Index && step.operands[1].kind === Kind.Constant ? step.operands[1].data : null;
  if (port.route === Route.Parts) {
    if (step.kind === Kind.Member) return port.parts[step.data];
    return at && port.parts[Number(at[0])];
  }
  if (port.route !== Route.InvertY && (port.route !== Route.Distances || isVerbatim(port))) return null;
  if (step.kind === Kind.Swizzle) return lanesPort(port, step.data, step.type);
  if (!at || !isScalarOrVectorType(step.type)) return null;
  const size = step.type.components;
  const lanes = Array.from({ length: size }, (_, lane) => Number(at[0]) * size + lane);
  return lanesPort(port, lanes, step.type);
}
