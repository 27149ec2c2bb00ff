// Wave and quad operations, a row at a time.
import { Op, Scope } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { type IntrinsicForm, type OperationOf, requiredOpcode } from "../../tree/intrinsics/operations.js";
import type { Generator } from "../generator.js";

const UNSCOPED: readonly Op[] = [
  Op.GroupNonUniformPartitionEXT,
  Op.GroupNonUniformQuadAllKHR,
  Op.GroupNonUniformQuadAnyKHR,
];

export function waveArithmetic(
  generator: Generator,
  node: IntrinsicCall,
  { opcodes, group }: OperationOf<IntrinsicForm.WaveArithmetic>,
): Inst {
  const op = requiredOpcode(opcodes, node.type.scalar);
  return generator.mapRows(node.type, generator.valuesOf(node.operands), (type, rows) =>
    generator.emit(op, type, [generator.constants.uint(Scope.Subgroup), ...rows], [group]),
  );
}

export function exchangeLanes(
  generator: Generator,
  node: IntrinsicCall,
  { opcode, direction }: OperationOf<IntrinsicForm.Wave | IntrinsicForm.Quad>,
): Inst {
  return generator.mapRows(node.type, generator.valuesOf(node.operands), (type, rows) => {
    const args = UNSCOPED.includes(opcode) ? [...rows] : [generator.constants.uint(Scope.Subgroup), ...rows];
    if (direction !== undefined) args.push(generator.constants.uint(direction));
    return generator.emit(opcode, type, args);
  });
}
