// Evaluating an input at another position. SPIR-V wants the input variable; HLSL gives a value copied from it.
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { isScalarOrVector } from "../../ir/copy.js";
import type { Inst, Opcode } from "../../ir/instruction.js";
import { movesParts } from "../../ir/opcodes.js";
import type { Draft } from "../draft/draft.js";
import { isVector } from "../draft/values.js";
import { constructComposite, extract } from "./composites.js";
import { sourceAddressOf } from "./indexing.js";
import { accessChain, loadReadOnly } from "./memory.js";

/** `args[0]` is the value or a pointer to it. Undefined if it is not made of inputs alone. */
export function interpolate(draft: Draft, op: Opcode, args: readonly Inst[]): Inst | undefined {
  const value = args[0].type.op === Op.TypePointer ? loadReadOnly(draft, args[0]) : args[0];
  const { type } = value;
  if (value.op === Op.Constant) return value;
  if (value.op === Op.CompositeExtract && isVector(value.args[0].type)) {
    const vector = interpolate(draft, op, args.with(0, value.args[0]));
    return vector && extract(draft, vector, value.literals[0]);
  }
  const address = isScalarOrVector(type) ? sourceAddressOf(draft, value) : undefined;
  if (address?.[0].type.storage === StorageClass.Input) {
    return draft.reuseOrPlace(draft.create(op, type, args.with(0, accessChain(draft, address))), false);
  }
  const isRearranged = movesParts(value.op) && isVector(type);
  if (isScalarOrVector(type) && (!isRearranged || value.op === Op.CompositeExtract)) return undefined;
  const parts: Inst[] = [];
  for (let i = 0; i < type.count; i++) {
    const part = interpolate(draft, op, args.with(0, extract(draft, value, i)));
    if (part === undefined) return undefined;
    parts.push(part);
  }
  return constructComposite(draft, type, parts);
}
