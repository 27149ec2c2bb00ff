// The specialization constant that gives an array's length.
import { Op } from "../grammar/enums.generated.js";
import { Block, type Inst } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import { type SpecializedLength, type Type, UNSIZED } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { specializedLengthInWgsl } from "./inline/messages.js";

/** The IR's type for the array `type`, with these elements. */
export function arrayType(generator: Generator, type: Type, element: IrType, stride = 0): IrType {
  const { types } = generator;
  if (type.specialized && generator.settings.emit === "wgsl") {
    generator.session.diagnostics.abort(specializedLengthInWgsl, type.specialized.expression.pos, type.name);
  }
  if (type.specialized) return types.specializedArray(element, lengthConstant(generator, type.specialized), stride);
  return type.length === UNSIZED ? types.runtimeArray(element, stride) : types.array(element, type.length, stride);
}

/** Generates the expression as code, and then declares each of its instructions as a constant. */
function lengthConstant(generator: Generator, { expression, key }: SpecializedLength): Inst {
  const { module, constants, block, specializedLengths } = generator;
  const known = specializedLengths.get(key);
  if (known) return known;
  generator.block = new Block(0);
  const value = generator.value(expression);
  const declared = new Map<Inst, Inst>();
  for (const inst of generator.block.insts) {
    const args = inst.args.map((arg) => declared.get(arg) ?? arg);
    // A shader may not bitcast a specialization constant, but adding zero changes its sign as well.
    if (inst.op === Op.Bitcast) args.push(constants.scalar(inst.type, 0));
    declared.set(inst, module.specialized(inst.op === Op.Bitcast ? Op.IAdd : (inst.op as Op), inst.type, args));
  }
  generator.block = block;
  const length = declared.get(value) ?? value;
  specializedLengths.set(key, length);
  return length;
}
