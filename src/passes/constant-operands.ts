// Any integer operand of inline SPIR-V may have to be a constant, as a scope or a cluster size must, and nothing says
// which. So a draft that keeps functions and variables must fold every such operand that a fully inlined one folds.

import { isFloat } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import { isConstant } from "../ir/constants.js";
import { Flow, type Inst } from "../ir/instruction.js";
import type { IrFunction } from "../ir/module.js";
import { isRepeatable } from "../ir/opcodes.js";
import { rootOf } from "../ir/visit.js";
import type { Draft } from "./draft/draft.js";

export class ConstantOperands {
  /** The operands that vary even in fully inlined code, each as its template and its place. */
  private readonly varying = new Set<string>();

  /** `draft` has every call inlined. */
  learn(draft: Draft): void {
    const open = findOpenValues(draft);
    forEachOperand(draft, (key, operand) => {
      if (open.has(operand)) this.varying.add(key);
    });
  }

  /** The operands that should be constants, and will not be. `isUnrolled` tells whether the draft's loops were. */
  unfoldedIn(draft: Draft, isUnrolled: boolean): Inst[] {
    const operands: Inst[] = [];
    forEachOperand(draft, (key, operand) => {
      if (!this.varying.has(key)) operands.push(operand);
    });
    if (operands.length === 0 || !isUnrolled) return operands;
    const open = findOpenValues(draft);
    return operands.filter((operand) => open.has(operand));
  }
}

/** Visits each integer operand of inline SPIR-V that is not yet a constant. */
function forEachOperand({ insts }: Draft, visit: (key: string, operand: Inst) => void): void {
  for (const { op, args, literals } of insts) {
    if (op !== Flow.Inline && op !== Flow.InlineValue) continue;
    for (const [i, arg] of args.entries()) {
      const isDeclared = arg.home === null && arg.op !== Op.FunctionParameter;
      if (!isDeclared && isScalar(arg.type) && !isFloat(arg.type.scalar)) visit(`${literals[0]} ${i}`, arg);
    }
  }
}

/**
 * The values that depend on a parameter, a call or memory. The others are made of constants and phis alone, and a later
 * round folds those of them that are constant.
 */
function findOpenValues({ insts, params, phiGroups }: Draft): Set<Inst> {
  const open = new Set([...params, ...insts.filter(({ op }) => !isRepeatable(op))]);
  const users = new Map<Inst, Inst[]>();
  for (const user of [...insts, ...phiGroups.flatMap(({ phis }) => phis)]) {
    const choosesConstant = user.op === Op.Phi && new Set(user.args.filter(isConstant)).size > 1;
    for (const operand of choosesConstant ? user.args.concat(user.target?.args ?? []) : user.args) {
      if (!users.get(operand)?.push(user)) users.set(operand, [user]);
    }
  }
  for (const value of open) for (const user of users.get(value) ?? []) open.add(user);
  return open;
}

/** The functions whose results, or whose output arguments, `values` are computed from. */
export function calleesBehind(values: readonly Inst[], { insts }: Draft): IrFunction[] {
  const reached = new Set(values);
  for (const { op, args } of reached) {
    if (op === Op.Load) reached.add(rootOf(args[0]));
    else if (op === Op.Phi || isRepeatable(op)) for (const arg of args) reached.add(arg);
  }
  const writesReached = ({ args }: Inst): boolean => args.some((arg) => arg.op === Op.Variable && reached.has(arg));
  return insts.flatMap((inst) => (inst.callee && (reached.has(inst) || writesReached(inst)) ? [inst.callee] : []));
}
