// Writes the instructions and types of inline SPIR-V from their templates.
import { Capability, GroupOperation, Op } from "../grammar/enums.generated.js";
import { type InstructionTemplate, NEXT_ARGUMENT, type Requirements } from "../ir/inline.js";
import { Flow, type Inst } from "../ir/instruction.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";
import type { Declarations } from "./declarations.js";
import type { Features } from "./features.js";
import { needAtomic, needOpcode } from "./instruction-needs.js";
import { SPIRV_LIMITS } from "./limits.js";
import * as messages from "./messages.js";
import type { ModuleOutput } from "./output.js";

/** The opcodes that declare a constant, which stands outside every function. */
const CONSTANTS: readonly number[] = [
  Op.ConstantTrue,
  Op.ConstantFalse,
  Op.Constant,
  Op.ConstantComposite,
  Op.ConstantNull,
  Op.ConstantSizeOfEXT,
  Op.ConstantCompositeReplicateEXT,
  Op.SpecConstantTrue,
  Op.SpecConstantFalse,
  Op.SpecConstant,
  Op.SpecConstantComposite,
  Op.SpecConstantOp,
  Op.SpecConstantCompositeReplicateEXT,
];

export function needRequirements(features: Features, { capabilities, extensions }: Requirements): void {
  for (const extension of extensions) features.declareExtension(extension);
  for (const capability of capabilities) features.need(capability);
}

/** Gives the id of the result, if there is one. */
export function writeInline(output: ModuleOutput, declarations: Declarations, inst: Inst): number {
  const template = output.module.templates[inst.literals[0]];
  const { set, opcode } = template;
  needRequirements(output.features, template);
  if (set === null) needKnown(output.features, template, inst);
  else if (set.startsWith("SPV_")) output.features.declareExtension(set);

  let next = 0;
  const words = template.operands.map((operand) => {
    if (operand === NEXT_ARGUMENT) return declarations.value(inst.args[next++]);
    return typeof operand === "number" ? operand : declarations.type(operand);
  });
  if (set !== null) words.unshift(output.importOf(set, 0), opcode);
  if (set !== null || inst.type.op !== Op.TypeVoid) {
    const type = declarations.type(inst.type);
    inst.outputId = output.id(inst.id);
    words.unshift(type, inst.outputId);
  }
  output.check(SPIRV_LIMITS.operands, words.length);
  const isConstant = declaresConstant(template);
  if (isConstant && !inst.args.every((arg) => isDeclaration(output, arg))) {
    output.session.diagnostics.report(messages.variableConstant, inst.pos);
  }
  (isConstant ? output.declarations : output.code).op(set === null ? opcode : Op.ExtInst, words);
  return inst.outputId;
}

const declaresConstant = ({ set, opcode }: InstructionTemplate): boolean => set === null && CONSTANTS.includes(opcode);

function isDeclaration({ module }: ModuleOutput, value: Inst): boolean {
  if (value.op === Flow.Inline) return declaresConstant(module.templates[value.literals[0]]);
  return CONSTANTS.includes(value.op) || value.op === Op.Undef;
}

/** The source need not name the capability of an instruction that the compiler also makes by itself. */
function needKnown(features: Features, { opcode, operands }: InstructionTemplate, { args }: Inst): void {
  needOpcode(features, opcode);
  if (hasTrait(opcode, Trait.Atomic) && args.length > 0) needAtomic(features, args[0].type.element);
  if (!hasTrait(opcode, Trait.SubgroupArithmetic)) return;
  if (operands[1] === GroupOperation.ClusteredReduce) features.need(Capability.GroupNonUniformClustered);
  else features.need(Capability.GroupNonUniformArithmetic);
}
