// Expands the copies between layouts that are still needed whole, unless the target has an instruction for them.
//
// Needs: assembled functions.
// Guarantees: only such copies as the target can do. It may add local variables, which the next round promotes.
import { type Settings, SpirvVersion } from "../../base/settings.js";
import { Op } from "../../grammar/enums.generated.js";
import { expandCopy } from "../../ir/copy.js";
import type { Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";
import { rewrite } from "../../ir/visit.js";

export function needsExpanding(inst: Inst, settings: Settings): boolean {
  if (inst.op !== Op.CopyLogical) return false;
  const hasInstruction = settings.emit === "spirv" && settings.target.spirv >= SpirvVersion.V1_4;
  return !hasInstruction || !differsInLayoutAlone(inst.type, inst.args[0].type);
}

function differsInLayoutAlone(first: IrType, second: IrType): boolean {
  if (first === second) return true;
  if (first.op !== second.op) return false;
  if (first.op === Op.TypeArray) return differsInLayoutAlone(first.element, second.element);
  return (
    first.op === Op.TypeStruct &&
    first.members.every(({ type }, i) => differsInLayoutAlone(type, second.members[i].type))
  );
}

export function expandCopies(module: Module, settings: Settings): void {
  rewrite(module, (inst, builder) =>
    needsExpanding(inst, settings) ? expandCopy(builder, inst.args[0], inst.type) : inst,
  );
}
