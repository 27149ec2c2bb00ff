// Decides what each parameter of an entry point is connected to, which depends on the stage.
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION } from "../../base/position.js";
import { Scalar } from "../../base/scalar.js";
import type { Stage } from "../../base/stage.js";
import { BuiltIn } from "../../grammar/enums.generated.js";
import { type Func, NO_TRAITS, Storage, Variable } from "../../tree/declarations.js";
import type { Node } from "../../tree/nodes.js";
import { Family, isPatch } from "../../tree/objects.js";
import { innermost, isNumeric, scalarOrVector, type Type, TypeKind } from "../../tree/types.js";
import * as messages from "./messages.js";
import { type DeclaredValue, Port, PortBinding, PortRole, Route } from "./port.js";
import type { StageSignature } from "./signature.js";
import type { BoundPort } from "./specialize.js";
import { declarePort } from "./split.js";
import { newLocal } from "./transfer.js";

export class Connection {
  /** The wrapper's variable that is passed as the argument. */
  local: Node;
  /** Copied in before the call. */
  input: Port | null = null;
  /** Copied out after it. */
  output: Port | null = null;
  /** The value of a `uniform` parameter. */
  uniform: Node | null = null;
  /** What the function's body is bound to, if it is. */
  place: BoundPort | null = null;

  constructor(readonly parameter: Variable) {
    this.local = newLocal(parameter.name, parameter.type, NO_POSITION);
  }

  bind(port: Port, binding: PortBinding): void {
    this.place = { port, binding, vertex: null };
  }
}

export const hasModifier = (parameter: Variable, modifiers: Modifier): boolean =>
  (parameter.traits.modifiers & modifiers) !== 0;
export const isStream = (parameter: Variable): boolean => parameter.type.object?.family === Family.Stream;
export const MESH_OUTPUT: Modifier = Modifier.Vertices | Modifier.Indices | Modifier.Primitives;

const HIT_PARAMETERS = [Storage.IncomingRayPayload, Storage.HitAttribute];

/** The storage of each parameter, by position. */
export const RAY_PARAMETERS: Partial<Record<Stage, readonly Storage[]>> = {
  raygeneration: [],
  intersection: [],
  anyhit: HIT_PARAMETERS,
  closesthit: HIT_PARAMETERS,
  miss: [Storage.IncomingRayPayload],
  callable: [Storage.IncomingCallableData],
};

/** By the number of vertices in a primitive. */
const MESH_INDICES = [
  undefined,
  BuiltIn.PrimitivePointIndicesEXT,
  BuiltIn.PrimitiveLineIndicesEXT,
  BuiltIn.PrimitiveTriangleIndicesEXT,
];

const withType = ({ name, pos, traits }: DeclaredValue, type: Type): DeclaredValue => ({ name, type, pos, traits });

function rejectType(signature: StageSignature, { name, type, pos }: DeclaredValue): void {
  signature.diagnostics.report(messages.stageVariableType, pos, name, type.name, signature.stage);
}

export function declareResult(signature: StageSignature, func: Func, name: string, role: PortRole): Port | null {
  if (func.result.kind === TypeKind.Void) return null;
  if (RAY_PARAMETERS[signature.stage]) {
    signature.diagnostics.report(messages.stageNeeds, func.pos, signature.stage, "the result type 'void'");
    return null;
  }
  return declarePort(signature, { name, type: func.result, pos: func.pos, traits: func.traits }, role);
}

export function declareInput(signature: StageSignature, parameter: Variable): Port {
  const { stage } = signature;
  const { type } = parameter;
  const role = new PortRole(false);
  if (type.object && isPatch(type.object) && (stage === "hull" || stage === "domain" || stage === "geometry")) {
    role.vertices = type.object.count;
    return declarePort(signature, withType(parameter, type.object.element), role);
  }
  if (type.kind === TypeKind.Array && type.length > 0 && (stage === "hull" || stage === "geometry")) {
    role.vertices = type.length;
    return declarePort(signature, withType(parameter, type.element), role);
  }
  role.patch = stage === "domain";
  return declarePort(signature, parameter, role);
}

/** `vertices` is the number of a hull shader's control points. */
export function declareOutput(signature: StageSignature, parameter: Variable, vertices: number): Port {
  const role = new PortRole(true);
  role.vertices = vertices;
  role.asDeclared = innermost(parameter.type).kind !== TypeKind.Struct;
  return declarePort(signature, parameter, role);
}

export function declareStream(signature: StageSignature, parameter: Variable, stream: number | undefined): Port {
  const role = new PortRole(true);
  role.stream = stream;
  const port = declarePort(signature, withType(parameter, parameter.type.object?.element ?? parameter.type), role);
  port.stream = stream;
  return port;
}

/** A payload or hit attribute is one global of its own type. `storage` is undefined where the stage has none. */
export function connectPayload(signature: StageSignature, connection: Connection, storage: Storage | undefined): void {
  const { name, type, pos } = connection.parameter;
  if (storage === undefined || type.hasObjects) {
    rejectType(signature, connection.parameter);
    return;
  }
  const port = new Port(Route.Whole, type, 0, signature.add(new Variable(name, type, storage, pos)));
  if (storage === Storage.HitAttribute) connection.input = port;
  else connection.bind(port, PortBinding.Direct);
}

/** `corners` is the number of vertices in a primitive of the output topology. */
export function connectMeshOutput(signature: StageSignature, connection: Connection, corners: number): void {
  const { parameter } = connection;
  const { type } = parameter;
  const role = new PortRole(true);
  role.vertices = type.length;
  role.perPrimitive = hasModifier(parameter, Modifier.Primitives);
  const isIndices = hasModifier(parameter, Modifier.Indices);
  if (type.length <= 0 || (isIndices && !(isNumeric(type.element) && type.element.components === corners))) {
    rejectType(signature, parameter);
  } else if (isIndices) {
    const leaf = { ...withType(parameter, type.element), traits: NO_TRAITS, role };
    role.asDeclared = true;
    const indices = signature.add(signature.create(leaf, scalarOrVector(Scalar.Uint, corners), MESH_INDICES[corners]));
    connection.bind(new Port(Route.Whole, type.element, type.length, indices), PortBinding.Direct);
  } else connection.bind(declarePort(signature, withType(parameter, type.element), role), PortBinding.Direct);
}
