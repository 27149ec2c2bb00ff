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
  g: Generator,
  node: IntrinsicCall,
  { opcodes, group }: OperationOf<IntrinsicForm.WaveArithmetic>,
): Inst {
  const op = requiredOpcode(opcodes, node.type.scalar);
  return g.mapRows(node.type, g.valuesOf(node.operands), (type, rows) =>
    g.emit(op, type, [g.constants.uint(Scope.Subgroup), ...rows], [group]),
  );
}

export function exchangeLanes(
  g: Generator,
  node: IntrinsicCall,
  { opcode, direction }: OperationOf<IntrinsicForm.Wave | IntrinsicForm.Quad>,
): Inst {
  return g.mapRows(node.type, g.valuesOf(node.operands), (type, rows) => {
    const args = UNSCOPED.includes(opcode) ? [...rows] : [g.constants.uint(Scope.Subgroup), ...rows];
    if (direction !== undefined) args.push(g.constants.uint(direction));
    return g.emit(opcode, type, args);
  });
}
