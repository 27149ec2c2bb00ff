// What the passes that move code need to know of a draft's blocks and instructions.
import { Op, StorageClass } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import { Trait } from "../../ir/opcode-table.js";
import { hasTrait, isRepeatable } from "../../ir/opcodes.js";
import { rootOf } from "../../ir/visit.js";
import { type Draft, resolveBlock } from "../draft/draft.js";
import { isReadOnlyLoad } from "../simplify/memory.js";

/** A value for each instruction or block of one draft, whose ids follow that of its body. */
export class DraftTable<T> {
  private readonly values: (T | undefined)[];
  private readonly firstId: number;

  constructor(
    { body, module }: Draft,
    private readonly initial: T,
  ) {
    this.firstId = body.id;
    this.values = new Array(module.nextId - body.id);
  }

  get({ id }: Inst | Block): T {
    return this.values[id - this.firstId] ?? this.initial;
  }

  set({ id }: Inst | Block, value: T): void {
    this.values[id - this.firstId] = value;
  }
}

export const parentOf = ({ parent }: Block): Block | null => parent && resolveBlock(parent);

/** A loop's header, body or continuing block. */
export const isOfLoop = ({ owner }: Block): boolean => owner?.op === Flow.Loop;

export const needsWholeQuad = ({ op }: Inst): boolean =>
  hasTrait(op, Trait.Derivative | Trait.ImplicitDerivatives | Trait.Interpolation);

/** In a varying branch a lookup would wait for the condition, and could no longer overlap with the lookups around it. */
export const shunsVaryingBranch = (inst: Inst): boolean => needsWholeQuad(inst) || hasTrait(inst.op, Trait.ImageLookup);

/** Whether it gives the same result anywhere that its operands dominate. */
export function isMovable(inst: Inst): boolean {
  if (!isReadOnlyLoad(inst)) return isRepeatable(inst.op);
  // A local that holds a spilled value is read-only only after the store to it.
  return inst.op === Op.Load && rootOf(inst.args[0]).type.storage !== StorageClass.Function;
}
