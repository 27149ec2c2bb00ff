// The device features that no capability tells apart: they depend on an instruction's type, scope or kind of memory.
import { bitsOf, isFloat } from "../base/scalar.js";
import { Op, Scope, StorageClass } from "../grammar/enums.generated.js";
import type { Inst, Opcode } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";
import { forEachInst } from "../ir/visit.js";

const MEMORIES: Partial<Record<StorageClass, string>> = {
  [StorageClass.Workgroup]: "Shared",
  [StorageClass.TaskPayloadWorkgroupEXT]: "Shared",
  [StorageClass.Image]: "Image",
};

const ATOMIC_KINDS: ReadonlyMap<Opcode, string> = new Map([
  [Op.AtomicFAddEXT, "AtomicAdd"],
  [Op.AtomicFMinEXT, "AtomicMinMax"],
  [Op.AtomicFMaxEXT, "AtomicMinMax"],
]);

export function addOperandFeatures(module: Module, features: Set<string>): void {
  for (const { body } of module.functions) {
    forEachInst(body, (inst) => {
      const feature = featureOf(inst);
      if (feature) features.add(feature);
    });
  }
}

function featureOf(inst: Inst): string | undefined {
  const { op, args } = inst;
  if (hasTrait(op, Trait.Atomic)) return atomicFeature(inst);
  if (hasTrait(op, Trait.Subgroup)) return args.some(hasExtendedType) ? "shaderSubgroupExtendedTypes" : undefined;
  if (op === Op.ReadClockKHR) return args[0].value === Scope.Device ? "shaderDeviceClock" : "shaderSubgroupClock";
  return undefined;
}

function atomicFeature({ op, args: [pointer] }: Inst): string | undefined {
  const { scalar } = pointer.type.element;
  if (!isFloat(scalar) && bitsOf(scalar) !== 64) return undefined;
  const memory = MEMORIES[pointer.type.storage] ?? "Buffer";
  return `shader${memory}${isFloat(scalar) ? "Float" : "Int"}${bitsOf(scalar)}${ATOMIC_KINDS.get(op) ?? "Atomics"}`;
}

function hasExtendedType({ type: { scalar } }: Inst): boolean {
  return bitsOf(scalar) === 16 || (bitsOf(scalar) === 64 && !isFloat(scalar));
}
