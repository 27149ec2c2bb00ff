// Gives each input that reads only the first components of the previous stage's output the width of that output. Direct3D
// lets the two differ; WebGPU does not, nor does Vulkan without `maintenance4`.
// Needs: legal IR, in which an input is only indexed, loaded and interpolated.
import { Decoration, Op, StorageClass } from "../grammar/enums.generated.js";
import type { Builder } from "../ir/builder.js";
import { isScalarOrVector } from "../ir/copy.js";
import { findDecoration, type Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import type { IrType, Types } from "../ir/types.js";
import { rewrite } from "../ir/visit.js";

/** `widths` has the components that each of the inputs must have, by its location. */
export function widenInputs(module: Module, widths: ReadonlyMap<number, number>): void {
  const { types } = module;
  const widened = new Set<Inst>();
  for (const variable of module.globals) {
    const { storage, element } = variable.type;
    const width = widths.get(Number(findDecoration(variable, Decoration.Location)?.operands[0]));
    if (storage !== StorageClass.Input || width === undefined) continue;
    variable.type = types.pointer(withWidth(types, element, width), storage);
    widened.add(variable);
  }
  rewrite(module, (inst, builder) => {
    const { op, type, args, literals } = inst;
    if (!widened.has(args[0])) return inst;
    if (op !== Op.AccessChain) return narrowed(builder, builder.emit(op, args[0].type.element, args, literals), type);
    const chain = builder.accessChain(args);
    if (chain.type !== type) widened.add(chain);
    return chain;
  });
}

function withWidth(types: Types, type: IrType, width: number): IrType {
  if (isScalarOrVector(type)) return types.vector(types.scalar(type.scalar), width);
  const element = withWidth(types, type.element, width);
  return type.op === Op.TypeMatrix ? types.matrix(element, type.count) : types.array(element, type.count);
}

function narrowed(builder: Builder, value: Inst, type: IrType): Inst {
  const indices = Array.from({ length: type.count }, (_, i) => i);
  if (isScalarOrVector(type)) return builder.shuffle(value, indices);
  return builder.construct(
    type,
    indices.map((i) => narrowed(builder, builder.extract(value, i), type.element)),
  );
}
