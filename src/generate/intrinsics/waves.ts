// Wave and quad operations, a row at a time.
import { Op, Scope } from "../../grammar/enums.generated.js";
import { type Inst, NO_LITERALS } from "../../ir/instruction.js";
import { type Call, Form } from "../../tree/intrinsics/intrinsic.js";
import type { Generator } from "../generator.js";

const UNSCOPED = [Op.GroupNonUniformPartitionEXT, Op.GroupNonUniformQuadAllKHR, Op.GroupNonUniformQuadAnyKHR];

export function wave(g: Generator, node: Call): Inst {
  const { form, codes } = node.data;
  const isArithmetic = form === Form.WaveArithmetic;
  const op = isArithmetic ? node.data.opcodeFor(node.type.scalar) : codes[0];
  return g.mapRows(node.type, g.valuesOf(node.operands), (type, rows) => {
    const args = UNSCOPED.includes(op) ? [...rows] : [g.constants.uint(Scope.Subgroup), ...rows];
    if (!isArithmetic && codes.length > 1) args.push(g.constants.uint(codes[1]));
    return g.emit(op, type, args, isArithmetic ? [codes[3]] : NO_LITERALS);
  });
}
