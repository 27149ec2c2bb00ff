// A hull shader runs once for each output control point. Then its first invocation runs the patch constant function.
import { mapList } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import { Operator } from "../../base/operator.js";
import { NO_POSITION } from "../../base/position.js";
import { closestWord } from "../../base/suggest.js";
import { BuiltIn } from "../../grammar/enums.generated.js";
import { type Func, findAttribute, NO_TRAITS, type Variable } from "../../tree/declarations.js";
import { intrinsicCall } from "../../tree/intrinsics/table.js";
import {
  assign,
  binary,
  EMPTY,
  intConstant,
  Kind,
  makeNode,
  type Node,
  reference,
  sequence,
} from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import { BOOL, UINT, VOID } from "../../tree/types.js";
import { sharedVariable } from "./built-ins.js";
import { definedFunctions, definitionsNamed } from "./find.js";
import * as messages from "./messages.js";
import { Connection, declareInput, declareResult, hasModifier } from "./parameters.js";
import { type Port, PortRole } from "./port.js";
import type { StageSignature } from "./signature.js";
import { declarePort } from "./split.js";
import { isVerbatim, newLocal, portVariable, Transfer } from "./transfer.js";

function findPatchFunction(signature: StageSignature, entry: Func): Func | undefined {
  const { diagnostics, lowering } = signature;
  const attribute = findAttribute(entry.traits.attributes, "patchconstantfunc");
  if (!attribute) {
    if (signature.rules.strictSignatures)
      diagnostics.report(messages.stageNeeds, entry.pos, "hull", "[patchconstantfunc]");
    return undefined;
  }
  const name = String(attribute.args[0]);
  const func = definitionsNamed(lowering.program, name).at(-1);
  if (func) return func;
  const report = diagnostics.report(messages.missingPatchFunction, attribute.pos, name);
  const names = definedFunctions(lowering.program).map((each) => each.name);
  const closest = closestWord(name, names);
  if (closest) report.note(attribute.pos, `did you mean "${closest}"?`);
  return undefined;
}

function patchRole(): PortRole {
  const role = new PortRole(true);
  role.patch = true;
  return role;
}

export class PatchConstants {
  /** Which control point this invocation makes. */
  readonly invocation: Node;
  private readonly func: Func | undefined;
  private readonly connections: Connection[] = [];
  private readonly result: Port | null = null;

  /** `inputs` are the entry point's own parameters, and `controlPoints` is the port of its output. */
  constructor(
    private readonly signature: StageSignature,
    entry: Func,
    private readonly inputs: readonly Connection[],
    private readonly controlPoints: Port | null,
  ) {
    const first = signature.variables.length;
    const leaf = { name: "InvocationId", type: UINT, pos: entry.pos, traits: NO_TRAITS, role: new PortRole(false) };
    this.invocation = reference(sharedVariable(signature, leaf, BuiltIn.InvocationId, UINT, 0), NO_POSITION);
    this.func = findPatchFunction(signature, entry);
    if (this.func) {
      for (const parameter of this.func.parameters) this.connections.push(this.connect(parameter));
      this.result = declareResult(signature, this.func, "@patchConstantOutput", patchRole());
    }
    for (const variable of signature.variables.slice(first)) signature.late.add(variable);
  }

  private connect(parameter: Variable): Connection {
    const { signature } = this;
    const connection = new Connection(parameter);
    const family = parameter.type.object?.family;
    const own = family === Family.InputPatch && this.inputs.find((each) => each.input?.vertices);
    if (own) {
      this.checkPatch(parameter, own.input);
      connection.local = own.local;
    } else if (family === Family.OutputPatch) {
      this.checkPatch(parameter, this.controlPoints);
      connection.input = this.controlPoints;
    } else if (hasModifier(parameter, Modifier.Out)) connection.output = declarePort(signature, parameter, patchRole());
    else connection.input = declareInput(signature, parameter);
    return connection;
  }

  private checkPatch({ type, pos }: Variable, port: Port | null): void {
    if (port && type.object?.element === port.type && type.object.count === port.vertices) return;
    const expected = port ? `${port.type.name}[${port.vertices}]` : VOID.name;
    this.signature.diagnostics.report(messages.patchMismatch, pos, type.name, expected);
  }

  /** Appends what follows the writing of this invocation's control point. */
  run(steps: Node[]): void {
    if (!this.func) return;
    const isFirst = binary(Operator.Equal, BOOL, this.invocation, intConstant(0, NO_POSITION), NO_POSITION);
    steps.push(intrinsicCall("@patchBarrier", VOID, [], NO_POSITION));
    steps.push(makeNode(Kind.If, VOID, NO_POSITION, [isFirst, this.call(this.func), EMPTY], []));
  }

  private call(func: Func): Node {
    const steps: Node[] = [];
    const transfer = new Transfer(NO_POSITION, steps);
    const args = mapList(this.connections, (connection) => argumentOf(connection, transfer));
    const call = makeNode(Kind.Call, func.result, NO_POSITION, args, func);
    if (this.result) {
      const result = newLocal("@patchConstantResult", func.result, NO_POSITION);
      steps.push(assign(result, call, NO_POSITION));
      transfer.store(this.result, result);
    } else steps.push(call);
    for (const { output, local: value } of this.connections) {
      if (output && !isVerbatim(output)) transfer.store(output, value);
    }
    return sequence(steps, NO_POSITION);
  }
}

function argumentOf({ input, output, local: value }: Connection, transfer: Transfer): Node {
  const port = input ?? output;
  if (port?.vertices === 0 && isVerbatim(port)) return portVariable(port, null, NO_POSITION);
  if (input) transfer.load(input, value);
  return value;
}
