// Calls: nearly all are inlined. Those that return only at their end are followed by the walker itself.
import { mapList } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Inst, NO_ARGS } from "../../ir/instruction.js";
import type { IrFunction } from "../../ir/module.js";
import { compute } from "../simplify/compute.js";
import { load, store } from "../simplify/memory.js";
import { closeRegion, openRegion } from "./branches.js";
import { Inlining, isLocalPointer } from "./survey.js";
import { newValue, newValues, type Walker } from "./walker.js";

export function enterFunction(walker: Walker, func: IrFunction, args: readonly Inst[]): void {
  const { params, variables } = func;
  for (let i = 0; i < args.length; i++) params[i].replacement = newValue(args[i]);
  walker.recorder?.enter(func);
  for (let i = 0; i < variables.length; i++) {
    const variable = variables[i];
    if (walker.round.survey.localOf(variable).firstStore === null)
      walker.locals.declare(variable, variable.args.length > 0 ? variable.args[0] : undefined);
  }
}

export function walkCall(walker: Walker, call: Inst, callee: IrFunction): boolean {
  if (walker.round.survey.inliningOf(callee) === Inlining.Never) {
    keepCall(walker, call, callee);
    return true;
  }
  const hasResult = call.type.op !== Op.TypeVoid;
  const outer = walker.returns;
  const join = openRegion(walker);
  walker.returns = join;
  enterFunction(walker, callee, call.args);
  walker.finish(walker.run(callee.body));
  walker.returns = outer;
  walker.locate(call);
  return closeRegion(walker, join, hasResult ? [call] : NO_ARGS);
}

/** A pointer argument must be a whole variable, so any other is copied in and out of one of its own. */
function keepCall(walker: Walker, call: Inst, callee: IrFunction): void {
  const { draft, locals } = walker;
  const values = newValues(call.args);
  const copied: number[] = [];
  const args = mapList(values, (value, i) => {
    if (!isLocalPointer(value)) return value;
    const memory = value.op === Op.AccessChain ? null : locals.slotOf(value).memory;
    if (memory?.type === value.type) return memory;
    copied.push(i);
    const copy = draft.variable(value.type.element, null);
    walker.round.plan.demote(copy, []);
    store(draft, copy, locals.load(value));
    return copy;
  });
  call.replacement = compute(draft, Op.FunctionCall, call.type, args);
  call.replacement.callee = callee;
  for (const i of copied) locals.store(values[i], load(draft, args[i]));
}
