// Gives each buffer a type that the target accepts. No byte moves, so the host's data stays right. Splitting members
// keeps their names, and is tried first; an array of words is the last resort.
import { needsScalarBlocks } from "../../base/dialect/layout.js";
import type { Session } from "../../base/session.js";
import type { Settings } from "../../base/settings.js";
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { blockOf, isUniformBuffer } from "../../ir/buffers.js";
import { Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType, Types } from "../../ir/types.js";
import { hasLegalOffsets, type OffsetRules } from "./offset-rules.js";
import { rewriteSplitAccesses } from "./split-access.js";
import { type Split, type Stored, TypeSplitter } from "./split-types.js";
import { isBufferPointer, View, viewAsWords } from "./word-view.js";

export function legalizeOffsets(module: Module, session: Session): void {
  const { types } = module;
  const { settings } = session;
  /** By variable, or by the type of a device address. */
  const splits = new Map<Inst | IrType, Split>();
  const views = new Map<Inst, View>();
  for (const variable of module.globals) {
    const { type } = variable;
    if (!isBufferPointer(type)) continue;
    const rules = rulesFor(type, settings);
    if (hasLegalOffsets(blockOf(type), rules)) continue;
    const block = new TypeSplitter(types, rules).block(blockOf(type));
    if (block) {
      const stored = inArrays(types, type.element, block);
      variable.type = types.pointer(stored.type, type.storage);
      splits.set(variable, stored.split);
    } else views.set(variable, rules.isUniform ? View.Rows : View.Words);
  }
  if (types.hasAddresses) splitPointees(module, settings, splits);
  if (splits.size > 0) rewriteSplitAccesses(module, session, (root) => splits.get(root) ?? splits.get(root.type));
  if (views.size > 0) viewAsWords(module, session, (variable) => views.get(variable) ?? View.None);
}

/** The relaxed layout is part of Vulkan 1.1. The peers' packings take it for granted in 1.0 too. */
function rulesFor(pointer: IrType, { dialect, target }: Settings): OffsetRules {
  const isDirect3d = dialect.layout.packing === "direct3d";
  const layout = needsScalarBlocks(dialect.layout)
    ? "scalar"
    : isDirect3d && target.vulkan === 0
      ? "strict"
      : "relaxed";
  return { layout, isUniform: isUniformBuffer(pointer), padsMatrices: isDirect3d };
}

/** `type` is a block, or an array of buffers. */
function inArrays(types: Types, type: IrType, block: Stored): Stored {
  if (type.op === Op.TypeStruct) return block;
  const element = inArrays(types, type.element, block);
  return {
    type: type.op === Op.TypeArray ? types.array(element.type, type.count) : types.runtimeArray(element.type),
    split: { kind: "array", element: element.split },
  };
}

/** An address is a value that buffers and other pointees hold, so its type is changed in place. */
function splitPointees(module: Module, settings: Settings, splits: Map<Inst | IrType, Split>): void {
  for (const pointer of module.declarations.slice()) {
    if (pointer instanceof Inst || pointer.storage !== StorageClass.PhysicalStorageBuffer) continue;
    const pointee = pointer.element;
    const rules = rulesFor(pointer, settings);
    if (pointee.op !== Op.TypeStruct || hasLegalOffsets(pointee, rules)) continue;
    const stored = new TypeSplitter(module.types, rules).block(pointee);
    if (!stored) continue;
    pointee.derived = pointee.derived.filter((each) => each !== pointer);
    module.types.completePointer(pointer, stored.type);
    splits.set(pointer, stored.split);
  }
}
