// The inline SPIR-V that concerns entry points and the module as a whole: built-in variables, execution modes, and
// types that a call defines.

import { mapList, NONE } from "../../base/lists.js";
import type { BuiltIn } from "../../grammar/enums.generated.js";
import { convertScalar } from "../../tree/build.js";
import { type Attribute, findAttribute, Storage, Variable } from "../../tree/declarations.js";
import { isRequirement, type TypeDefinition, type TypeOperand } from "../../tree/inline-spirv.js";
import { EMPTY, Kind, type Node, type NodeOf } from "../../tree/nodes.js";
import { type Mode, StageSlot } from "../../tree/shader.js";
import { isNumeric, withScalar } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import * as messages from "./messages.js";

export class InlineSpirv {
  /** By the number that `vk::ext_type_def` gives each. */
  readonly typeDefinitions = new Map<number, TypeDefinition>();
  /** The capabilities and extensions of the built-in variables in use. */
  readonly requirements = new Set<Attribute>();
  /** Those of the only entry point, whose built-in inputs are shared. Empty in a library of several. */
  entryVariables: readonly Variable[] = NONE;
  private readonly outputs = new Map<BuiltIn, Variable>();

  constructor(private readonly lowering: Lowering) {}

  /** What stands for a use of a static that is a built-in input or output. Undefined for any other. */
  builtInVariable({ data: variable, pos }: NodeOf<Kind.Variable>): Node | undefined {
    const { name, type, traits } = variable;
    const input = findAttribute(traits.attributes, "vk::ext_builtin_input");
    const attribute = input ?? findAttribute(traits.attributes, "vk::ext_builtin_output");
    if (attribute === undefined) return undefined;
    for (const each of traits.attributes) if (isRequirement(each)) this.requirements.add(each);
    const builtIn = Number(attribute.args[0]);
    const ofEntry = this.entryVariables.find(
      ({ slot, storage }) => storage === Storage.Input && slot?.builtIn === builtIn,
    );
    const shared = input
      ? ofEntry
        ? this.lowering.use(ofEntry, pos)
        : this.lowering.builtInInput(builtIn, name, type, pos, traits)
      : this.lowering.use(this.outputs.get(builtIn) ?? this.addOutput(builtIn, variable), pos);
    if (shared.type === type) return shared;
    // An entry point may have only one variable for each built-in, so an input may be another declaration's.
    if (input && isNumeric(type) && withScalar(type, shared.type.scalar) === shared.type)
      return convertScalar(shared, type.scalar);
    this.lowering.session.diagnostics.report(messages.mistypedBuiltIn, variable.pos, name, shared.type.name);
    return shared;
  }

  /** A lowered call of an inline function, or Empty if it is no instruction. */
  call(call: NodeOf<Kind.Call>): Node {
    const { attributes } = call.data.traits;
    this.lowering.uses.inlineModes.push(...executionModes(attributes));
    const definition = findAttribute(attributes, "vk::ext_type_def");
    if (definition === undefined) return call;
    const operands = call.operands.map((operand, i) => this.typeOperand(operand, call.data.parameters[i]));
    this.typeDefinitions.set(Number(definition.args[0]), { opcode: Number(definition.args[1]), operands });
    for (const each of attributes) if (isRequirement(each)) this.requirements.add(each);
    return EMPTY;
  }

  /** A reference stands for its type. */
  private typeOperand(operand: Node, { traits: { attributes }, name }: Variable): TypeOperand {
    const { type } = operand;
    const isLiteral = findAttribute(attributes, "vk::ext_literal") !== undefined;
    if (operand.kind === Kind.Constant) return { type, value: operand.data[0], isLiteral };
    if (!findAttribute(attributes, "vk::ext_reference")) {
      this.lowering.session.diagnostics.report(messages.variableTypeOperand, operand.pos, name);
    }
    return { type, value: undefined, isLiteral: false };
  }

  private addOutput(builtIn: BuiltIn, { name, type, pos, traits }: Variable): Variable {
    const output = this.lowering.add(new Variable(name, type, Storage.Output, pos, traits));
    output.slot = new StageSlot(builtIn);
    this.outputs.set(builtIn, output);
    return output;
  }
}

export function executionModes(attributes: readonly Attribute[]): Mode[] {
  const given = attributes.filter(({ name }) => name === "vk::spvexecutionmode");
  return mapList(given, ({ args }) => ({
    mode: Number(args[0]),
    operands: args.slice(1).map((arg) => (typeof arg === "object" ? arg : Number(arg))),
  }));
}
