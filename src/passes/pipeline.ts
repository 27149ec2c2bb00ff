// Legalizes and optimizes a module. A round rebuilds each function in one forward walk and sweeps away what is
// dead. What the walk cannot settle by itself is then repaired, and another round cleans up. Most small shaders
// need only one.

import { mapList } from "../base/lists.js";
import type { Session } from "../base/session.js";
import { FunctionControl, Op, StorageClass } from "../grammar/enums.generated.js";
import { Flow, type Inst, NO_ARGS } from "../ir/instruction.js";
import type { IrFunction, Module } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { hasStageFault } from "./check-stages.js";
import { Draft } from "./draft/draft.js";
import { holdsRayQuery } from "./draft/values.js";
import { assemble, restoreLoopTests } from "./finish/assemble.js";
import { checkLegal, faultOf } from "./finish/check.js";
import { combine } from "./finish/combine.js";
import { keepUnused, sweep } from "./finish/liveness.js";
import { placeInterlocks } from "./interlock.js";
import { viewIllegalOffsets } from "./raw-view.js";
import { enterFunction } from "./rebuild/calls.js";
import { Plan } from "./rebuild/plan.js";
import { Inlining, isLocalPointer, isPrivate, Survey } from "./rebuild/survey.js";
import { type Round, Walker } from "./rebuild/walker.js";
import { expandCopies, needsExpanding } from "./repair/copies.js";
import { removeRegions } from "./repair/exits.js";
import { numberHandles } from "./repair/handles.js";

export function optimize(module: Module, session: Session): void {
  module.raw = false;
  placeInterlocks(module);
  const plan = new Plan();
  plan.prunes = session.settings.optimization !== "legal";
  for (let isFirst = true, isDone = false; !isDone; isFirst = false) isDone = runRound(module, session, plan, isFirst);
  if (session.settings.emit === "spirv" && session.diagnostics.errorCount === 0) viewIllegalOffsets(module, session);
}

/** Tells whether the module is finished. */
function runRound(module: Module, session: Session, plan: Plan, isFirst: boolean): boolean {
  const { settings, diagnostics } = session;
  const survey = new Survey(module.functions);
  keepCallees(session, survey);
  const functions = module.functions.filter((func) => isLinked(func) || isEntryPoint(module, func));
  const shared = functions.some(isLinked) ? new Set(survey.writes.filter(isPrivate)) : null;
  const round: Round = { survey, plan, diagnostics, shared, isFirst };
  const drafts = mapList(functions, (func) => rebuild(module, session, round, func));
  // The only call of a function that stays may have been pruned.
  let repairs = isFirst && shared ? Repair.Rebuild : Repair.None;
  for (let i = 0; i < drafts.length; i++) repairs |= repairsFor(drafts[i], isFirst);
  module.functions = functions;
  for (let i = 0; i < functions.length; i++) {
    const draft = drafts[i];
    if (repairs === Repair.None) {
      checkLegal(draft, diagnostics);
      if (settings.optimization !== "legal" && settings.emit === "spirv") combine(draft);
    }
    const loops = assemble(draft, functions[i]);
    if (repairs & Repair.Regions) removeRegions(module, functions[i]);
    for (let j = 0; j < loops.length; j++) restoreLoopTests(loops[j]);
  }
  if (repairs & Repair.Copies) expandCopies(module, settings);
  return repairs === Repair.None;
}

/** Whether it stays a function that others call. */
const isLinked = (func: IrFunction): boolean => func.exported || func.mark === Inlining.Never;

const isEntryPoint = (module: Module, func: IrFunction): boolean =>
  module.entryPoints.some((entry) => entry.func === func);

const enum Repair {
  None = 0,
  /** Nothing but another round. */
  Rebuild = 1,
  Regions = 2,
  Copies = 4,
}

function repairsFor(draft: Draft, isFirst: boolean): Repair {
  let repairs = numberHandles(draft) || (isFirst && draft.hasHindsight) ? Repair.Rebuild : Repair.None;
  for (let i = 0; i < draft.insts.length; i++) {
    const inst = draft.insts[i];
    if (inst.op === Flow.Region) repairs |= Repair.Regions;
    else if (needsExpanding(inst, draft.settings)) repairs |= Repair.Copies;
  }
  return repairs;
}

function rebuild(module: Module, session: Session, round: Round, func: IrFunction): Draft {
  const { plan } = round;
  for (plan.failures = 0; ; plan.failures++) {
    const draft = new Draft(module, session.settings);
    const walker = new Walker(draft, round);
    plan.changed = false;
    if (func.params.length > 0) draft.params = mapList(func.params, (param) => passParameter(walker, param));
    enterFunction(walker, func, NO_ARGS);
    walker.finish(walker.run(func.body));
    if (!plan.prunes && hasFault(draft)) plan.prunes = plan.changed = true;
    if (plan.changed) continue;
    if (walker.unused !== null) keepUnused(draft, walker.unused);
    sweep(draft);
    return draft;
  }
}

const hasFault = ({ insts, module }: Draft): boolean =>
  insts.some((inst) => faultOf(inst) || hasStageFault(inst, module));

function passParameter(walker: Walker, old: Inst): Inst {
  const param = walker.draft.create(Op.FunctionParameter, old.type, old.args);
  param.details = old.details;
  param.flags = old.flags;
  param.pos = old.pos;
  old.link = isLocalPointer(old) ? null : param;
  if (isLocalPointer(old)) walker.locals.adopt(old, param);
  return param;
}

/** Marks the `[noinline]` functions that can stay: nothing that they take or share may be a resource. */
function keepCallees(session: Session, { calls, writes }: Survey): void {
  const asked = calls.filter(asksToStay);
  if (asked.length === 0 || session.settings.emit !== "spirv") return;
  if (writes.some((root) => isPrivate(root) && root.type.element.opaque)) return;
  for (const func of asked) func.mark = Inlining.Never;
}

const asksToStay = ({ control, type }: IrFunction): boolean =>
  (control & FunctionControl.DontInline) !== 0 && !type.element.opaque && type.parameters.every(isPassable);

function isPassable(type: IrType): boolean {
  if (type.op !== Op.TypePointer || type.storage !== StorageClass.Function) return !type.opaque;
  return !type.element.opaque && !holdsRayQuery(type.element);
}
