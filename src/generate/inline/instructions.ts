// Calls of `[[vk::ext_instruction]]` functions. Each becomes one opaque instruction with a template of its operands.
import { GLSL_BASE, Op, StorageClass } from "../../grammar/enums.generated.js";
import { type InstructionTemplate, NEXT_ARGUMENT } from "../../ir/inline.js";
import { Block, Flow, type Inst, NO_ARGS, type Opcode } from "../../ir/instruction.js";
import { Trait } from "../../ir/opcode-table.js";
import { hasTrait, isInterpolation, isRepeatable, isTerminator } from "../../ir/opcodes.js";
import type { IrType } from "../../ir/types.js";
import { findAttribute } from "../../tree/declarations.js";
import { isReferenceParameter } from "../../tree/inline-spirv.js";
import { Kind, type NodeOf } from "../../tree/nodes.js";
import type { Generator } from "../generator.js";
import { privateAtomic } from "../intrinsics/messages.js";
import { placeOf } from "../places.js";
import { addRequirements, refuseInWgsl } from "./attributes.js";
import * as messages from "./messages.js";
import { literalWords } from "./types.js";

type InlineCall = NodeOf<Kind.Call>;
type Operands = InstructionTemplate["operands"][number][];

const GLSL_SET = "GLSL.std.450";

export function generateInlineCall(generator: Generator, call: InlineCall): Inst {
  const { name, traits } = call.data;
  const attribute = findAttribute(traits.attributes, "vk::ext_instruction");
  if (attribute === undefined) {
    if (findAttribute(traits.attributes, "vk::spvexecutionmode"))
      refuseInWgsl(generator, "vk::ext_execution_mode", call.pos);
    addRequirements(generator.module.requirements, traits.attributes);
    return generator.constants.bool(false);
  }
  refuseInWgsl(generator, name, call.pos);
  const opcode = Number(attribute.args[0]);
  const set = attribute.args[1] ? String(attribute.args[1]) : null;
  const known: Opcode | undefined = set === null ? (opcode < GLSL_BASE ? opcode : undefined) : knownInSet(set, opcode);
  const args: Inst[] = [];
  const { errorCount } = generator.session.diagnostics;
  const operands = evaluateOperands(generator, call, known, args);
  if (
    known !== undefined &&
    hasTrait(known, Trait.Atomic) &&
    errorCount === generator.session.diagnostics.errorCount &&
    args.length > 0 &&
    isThreadPrivate(args[0].type)
  ) {
    generator.session.diagnostics.report(privateAtomic, call.pos);
  }
  const type = generator.type(call.type);
  const native = known === undefined ? undefined : asNative(generator, known, type, args);
  if (native !== undefined) {
    addRequirements(generator.module.requirements, traits.attributes);
    return native;
  }
  // A buffer holds a value in a type of its own, with offsets and without bools.
  const stored = args[0]?.type.op === Op.TypePointer ? args[0].type.element : undefined;
  if (stored && known === Op.Store && args.length > 1 && isLaidOut(stored, args[1].type))
    args[1] = generator.adapt(args[1], stored);
  const resultType = stored && known === Op.Load && isLaidOut(stored, type) ? stored : type;
  if (known === Op.CooperativeMatrixLengthKHR) operands.splice(0, 1, ...args.splice(0, 1).map((matrix) => matrix.type));

  const template: InstructionTemplate = { set, opcode, operands, capabilities: [], extensions: [] };
  addRequirements(template, traits.attributes);
  const op = known !== undefined && isValueOf(known, resultType, args) ? Flow.InlineValue : Flow.Inline;
  return generator.adapt(generator.emit(op, resultType, args, [generator.module.addTemplate(template)]), type);
}

const isThreadPrivate = ({ op, storage }: IrType): boolean =>
  op === Op.TypePointer && (storage === StorageClass.Function || storage === StorageClass.Private);

/** Only the opcodes of GLSL.std.450 have rows in the IR's table. */
const knownInSet = (set: string, opcode: number): Opcode | undefined =>
  set === GLSL_SET && opcode < 0x100 ? GLSL_BASE + opcode : undefined;

/** Appends the values of the id operands to `args`. */
function evaluateOperands(generator: Generator, call: InlineCall, known: Opcode | undefined, args: Inst[]): Operands {
  const { diagnostics } = generator.session;
  const { name, parameters } = call.data;
  const operands: Operands = [];
  for (const [i, operand] of call.operands.entries()) {
    const parameter = parameters[i];
    if (findAttribute(parameter.traits.attributes, "vk::ext_literal")) {
      if (operand.kind !== Kind.Constant) diagnostics.report(messages.variableLiteral, call.pos, i + 1, name);
      else operands.push(...operand.data.flatMap((value) => literalWords(value, operand.type.scalar)));
      continue;
    }
    operands.push(NEXT_ARGUMENT);
    const takesValue = known !== undefined && (isInterpolation(known) || known === Op.CopyLogical);
    if (takesValue || !isReferenceParameter(parameter)) {
      args.push(generator.value(operand));
      continue;
    }
    const place = placeOf(generator, operand, true);
    const isInMemory = place.inMemory && !place.bitField && (place.lanes?.length ?? 1) === 1;
    if (!isInMemory && !operand.type.hasObjects) diagnostics.report(messages.notReference, call.pos, i + 1, name);
    args.push(generator.memory.pointerTo(place));
  }
  return operands;
}

/** The instructions that a valid module can have only if the compiler knows them for what they are. */
function asNative(generator: Generator, op: Opcode, type: IrType, args: Inst[]): Inst | undefined {
  // Legalization traces an interpolated value back to its input, and a pointer back to its variable.
  if (isInterpolation(op)) return generator.emit(op, type, args);
  if ((op === Op.CopyObject || op === Op.CopyLogical) && args[0]?.type === type) return args[0];
  if (op === Op.Undef) return generator.constants.undef(type);
  if (!isTerminator(op) || op === Op.Return || op === Op.ReturnValue) return undefined;
  const terminator = generator.effect(op, args.length > 0 ? args : NO_ARGS);
  generator.block = new Block(0);
  generator.reachable = false;
  return terminator;
}

/** Whether `stored` is how a buffer holds a `plain`. */
function isLaidOut(stored: IrType, plain: IrType): boolean {
  if (stored === plain || stored.count !== plain.count) return false;
  if (stored.op === Op.TypeStruct) return plain.op === Op.TypeStruct && stored.name === plain.name;
  if (stored.op === Op.TypeInt) return plain.op === Op.TypeBool;
  const hasParts = stored.op === Op.TypeArray || stored.op === Op.TypeVector;
  return (
    hasParts && stored.op === plain.op && (stored.element === plain.element || isLaidOut(stored.element, plain.element))
  );
}

/** Whether the table of opcodes says that it only computes its result, so that it may be shared, or dropped if unused. */
function isValueOf(op: Opcode, type: IrType, args: readonly Inst[]): boolean {
  if (type.op === Op.TypeVoid || args.some((arg) => arg.type.opaque)) return false;
  return isRepeatable(op) && !hasTrait(op, Trait.Derivative) && !type.opaque;
}
