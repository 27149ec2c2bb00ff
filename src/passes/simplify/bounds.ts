// `clamp` and `smoothstep`. Direct3D takes their bounds either way round, and Vulkan leaves the result undefined unless
// they are in order. So the instruction stays only where that is known. Each function gives undefined if it stays.
import { Glsl, Op } from "../../grammar/enums.generated.js";
import type { Inst, Opcode } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";
import type { Draft } from "../draft/draft.js";
import { equals, splatOf } from "../draft/values.js";
import { compute } from "./compute.js";

const MAXIMUM_AND_MINIMUM = {
  [Glsl.FClamp]: [Glsl.FMax, Glsl.FMin],
  [Glsl.NClamp]: [Glsl.NMax, Glsl.NMin],
  [Glsl.SClamp]: [Glsl.SMax, Glsl.SMin],
  [Glsl.UClamp]: [Glsl.UMax, Glsl.UMin],
} satisfies Partial<Record<Opcode, Opcode[]>>;

type Clamp = keyof typeof MAXIMUM_AND_MINIMUM;

/** Whether both are constants, and `low` is the lesser in every lane. */
function isBelow(low: Inst, high: Inst): boolean {
  if (low.op === Op.Constant && high.op === Op.Constant) return low.value < high.value;
  if (low.op !== Op.ConstantComposite || high.op !== Op.ConstantComposite) return false;
  return low.args.every((lane, i) => isBelow(lane, high.args[i]));
}

const isSaturation = ({ op, args }: Inst): boolean => op === Glsl.NClamp && equals(args[1], 0) && equals(args[2], 1);

export function simplifyClamp(draft: Draft, op: Clamp, type: IrType, args: readonly Inst[]): Inst | undefined {
  const [value, low, high] = args;
  if (isBelow(low, high)) return value.op === op && value.args[1] === low && value.args[2] === high ? value : undefined;
  const [maximum, minimum] = MAXIMUM_AND_MINIMUM[op];
  const raised = compute(draft, maximum, type, [value, low]);
  // A GPU saturates any result for nothing, so this is one operation and not two.
  if (op === Glsl.NClamp && isSaturation(low) && equals(high, 1))
    return draft.pure(op, type, [raised, low.args[1], high]);
  return compute(draft, minimum, type, [raised, high]);
}

export function simplifySmoothStep(draft: Draft, type: IrType, args: readonly Inst[]): Inst | undefined {
  const [low, high, value] = args;
  if (isBelow(low, high)) return undefined;
  const distance = compute(draft, Op.FSub, type, [value, low]);
  const share = compute(draft, Op.FDiv, type, [distance, compute(draft, Op.FSub, type, [high, low])]);
  const { constants } = draft;
  return compute(draft, Glsl.SmoothStep, type, [splatOf(constants, type, 0), splatOf(constants, type, 1), share]);
}
