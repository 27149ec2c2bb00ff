// Builds the wrapper of an entry point: a function without parameters that reads the inputs, calls the source's
// function and writes the outputs. It is made of checked nodes, and lowered like any other function.
import { mapList } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION } from "../../base/position.js";
import { Func, Storage, type Traits } from "../../tree/declarations.js";
import { findIntrinsicCall } from "../../tree/intrinsics/find.js";
import { assign, Kind, makeNode, type Node, sequence } from "../../tree/nodes.js";
import { VOID } from "../../tree/types.js";
import { bindTaskPayload } from "../intrinsics/pipeline.js";
import type { Lowering } from "../lowering.js";
import type { EntryRequest } from "./find.js";
import { PatchConstants } from "./hull.js";
import * as messages from "./messages.js";
import { DeclaredModes } from "./modes.js";
import {
  Connection,
  connectMeshOutput,
  connectPayload,
  declareInput,
  declareOutput,
  declareResult,
  declareStream,
  hasModifier,
  isStream,
  MESH_OUTPUT,
  RAY_PARAMETERS,
} from "./parameters.js";
import { type DeclaredValue, fieldsOf, type Port, PortBinding, PortRole, stageTraits } from "./port.js";
import type { StageSignature } from "./signature.js";
import { ATTRIBUTE_AT_VERTEX, Specializer } from "./specialize.js";
import { inputExpression, Transfer } from "./transfer.js";
import { isUniformParameter, type UniformParameters } from "./uniforms.js";

/** Whether the test holds for a parameter or for any member inside it. */
function holds({ type, traits }: DeclaredValue, test: (traits: Traits) => boolean): boolean {
  return test(traits) || fieldsOf(type).some((field) => holds(field, test));
}

const isTessellationFactor = ({ semantic }: Traits): boolean => semantic?.name.endsWith("TESSFACTOR") === true;
const isFlat = ({ modifiers }: Traits): boolean => (modifiers & Modifier.NoInterpolation) !== 0;

export class Entry {
  readonly signature: StageSignature;
  /** The source's function, renamed so that the wrapper can take its name. */
  readonly wrapped: Func;
  readonly wrapper: Func;
  /** The stream of a geometry shader that has one. */
  stream: Port | undefined = undefined;
  readonly declared: DeclaredModes;
  private readonly connections: readonly Connection[];
  private readonly result: Port | null;
  private readonly patchConstants: PatchConstants | null = null;

  /** A `compact` wrapper passes inputs straight to the call, with no local copies for the optimizer to remove. */
  constructor(
    readonly request: EntryRequest,
    lowering: Lowering,
    uniforms: UniformParameters,
    compact: boolean,
  ) {
    const { func, stage, name } = request;
    const signature = lowering.createSignature(stage);
    this.signature = signature;
    this.declared = new DeclaredModes(func, signature);
    this.connections = mapList(func.parameters, (parameter) => new Connection(parameter));
    signature.perVertexInputs =
      stage === "pixel" &&
      func.parameters.some((parameter) => holds(parameter, isFlat)) &&
      findIntrinsicCall(func, ATTRIBUTE_AT_VERTEX) !== undefined;
    // Another entry point of a library may use the variable as plain groupshared memory.
    if (stage === "amplification" && !request.inLibrary) bindTaskPayload(lowering, func);

    const role = new PortRole(true);
    role.vertices = this.declared.controlPoints;
    this.result = declareResult(signature, func, "@entryPointOutput", role);
    this.connectInputs(uniforms);
    this.connectOutputs();
    if (stage === "hull") {
      const controlPoints = this.result ?? this.connections.find(({ output }) => output)?.output ?? null;
      this.patchConstants = new PatchConstants(signature, func, this.connections, controlPoints);
    }
    signature.finish();

    const places = mapList(this.connections, ({ place }) => place);
    this.wrapped = new Specializer(lowering).specialize(func, places, `@${name}`);
    this.wrapper = new Func(name, [], VOID, func.pos, stageTraits(Modifier.None, null, func.traits.attributes));
    this.wrapper.bodyPos = func.bodyPos;
    this.wrapper.body = this.body(compact);
  }

  private connectInputs(uniforms: UniformParameters): void {
    const { signature } = this;
    const { stage } = signature;
    const rayParameters = RAY_PARAMETERS[stage];
    const last: Connection[] = [];
    for (let i = 0; i < this.connections.length; i++) {
      const connection = this.connections[i];
      const { parameter } = connection;
      if (stage !== "mesh" && hasModifier(parameter, MESH_OUTPUT | Modifier.Payload) && !rayParameters) {
        signature.diagnostics.report(messages.meshParameter, parameter.pos, parameter.name, stage);
      } else if (isUniformParameter(parameter))
        connection.uniform = uniforms.declare(parameter, this.request.func.bodyPos);
      else if (rayParameters) connectPayload(signature, connection, rayParameters[i]);
      else if (stage === "mesh" && hasModifier(parameter, Modifier.Payload)) {
        connectPayload(signature, connection, Storage.TaskPayload);
      } else if (stage === "domain" && holds(parameter, isTessellationFactor)) last.push(connection);
      else if (hasModifier(parameter, Modifier.In) && !isStream(parameter) && !hasModifier(parameter, MESH_OUTPUT)) {
        connection.input = declareInput(signature, parameter);
        if (signature.perVertexInputs) connection.bind(connection.input, PortBinding.Traced);
      }
    }
    // Patch constants follow the control points, as they do among the hull shader's outputs.
    for (const connection of last) connection.input = declareInput(signature, connection.parameter);
  }

  private connectOutputs(): void {
    const { signature, declared } = this;
    const { stage } = signature;
    if (RAY_PARAMETERS[stage]) return;
    for (const connection of this.connections) {
      const { parameter } = connection;
      if (connection.uniform || connection.place?.binding === PortBinding.Direct) continue;
      if (stage === "geometry" && isStream(parameter)) this.connectStream(connection);
      else if (stage === "mesh" && hasModifier(parameter, MESH_OUTPUT))
        connectMeshOutput(signature, connection, declared.corners);
      else if (hasModifier(parameter, Modifier.Out)) {
        connection.output = declareOutput(signature, parameter, declared.controlPoints);
      }
    }
  }

  private connectStream(connection: Connection): void {
    const streams = this.request.func.parameters.filter(isStream);
    const number = streams.length > 1 ? streams.indexOf(connection.parameter) : undefined;
    this.stream = declareStream(this.signature, connection.parameter, number);
    if (streams.length > 1 || this.request.inLibrary) connection.bind(this.stream, PortBinding.Traced);
  }

  private body(compact: boolean): Node {
    const pos = this.request.func.bodyPos;
    const steps: Node[] = [];
    const transfer = new Transfer(pos, steps);
    const args: Node[] = [];
    for (const { input, output, uniform, local, place } of this.connections) {
      const gathered = compact && input && !output ? inputExpression(input, pos) : null;
      if (uniform) steps.push(assign(local, uniform, pos));
      else if (input && !gathered) transfer.load(input, local);
      if (place?.binding !== PortBinding.Direct) args.push(gathered ?? local);
    }
    const call = makeNode(Kind.Call, this.wrapped.result, pos, args, this.wrapped);
    const vertex = this.patchConstants?.invocation ?? null;
    if (this.result) transfer.store(this.result, call, vertex);
    else steps.push(call);
    for (const { output, local } of this.connections) if (output) transfer.store(output, local, vertex);
    this.patchConstants?.run(steps);
    return sequence(steps, NO_POSITION);
  }
}
