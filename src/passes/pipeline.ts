// Legalizes and optimizes a module, in rounds. A round rebuilds each function in one forward walk and sweeps away what
// is dead. What the walk cannot settle by itself is then repaired, and another round cleans up. Most shaders need one
// round. docs/architecture.md has a worked example.
//
// Needs: a module that verifies, without recursion.
// Guarantees: a legal module (see ir/instruction.ts), or an error. Every call is inlined, but for those that keep.ts
// chooses.

import { LIMITS, limitExceeded } from "../base/limits.js";
import { mapList } from "../base/lists.js";
import type { Session } from "../base/session.js";
import { hasDemotion, keepsStructure } from "../base/settings.js";
import { Op } from "../grammar/enums.generated.js";
import { Flow, type Inst, NO_ARGS } from "../ir/instruction.js";
import type { IrFunction, Module } from "../ir/module.js";
import { giveAtomicFormats } from "./atomic-formats.js";
import { legalizeOffsets } from "./buffers/legalize-offsets.js";
import { hasStageFault } from "./check-stages.js";
import { DebugRound } from "./debug/recorder.js";
import { FunctionRecords } from "./debug/records.js";
import { killUnlessHelpersAreUsed } from "./discards.js";
import { Draft } from "./draft/draft.js";
import { assemble, restoreLoopTests } from "./finish/assemble.js";
import { checkLegal, faultOf } from "./finish/check.js";
import { combine } from "./finish/combine.js";
import { keepUnused, sweep } from "./finish/liveness.js";
import { placeInterlocks } from "./interlock.js";
import { isStaticResource, Keeping } from "./keep.js";
import { chooseKeptFunctions } from "./keep-functions.js";
import { markNonUniform, NonUniformMarks } from "./non-uniform.js";
import { enterFunction } from "./rebuild/calls.js";
import { Plan } from "./rebuild/plan.js";
import { Inlining, isLocalPointer, isPrivate, Survey } from "./rebuild/survey.js";
import { type Round, Walker } from "./rebuild/walker.js";
import { expandCopies, needsExpanding } from "./repair/copies.js";
import { removeRegions } from "./repair/exits.js";
import { numberHandles } from "./repair/handles.js";
import { mergeReturns } from "./repair/returns.js";
import { schedule } from "./schedule/schedule.js";

/** Lets tests see the code after each step. */
export interface Observer {
  afterStep(step: "walk" | "sweep" | "combine" | "schedule", draft: Draft): void;
  afterRound(module: Module): void;
}

export function optimize(module: Module, session: Session, observer?: Observer): void {
  module.isLegalized = true;
  const { dialect, target } = session.settings;
  if (dialect.code.discardKeepsHelpers && !hasDemotion(target)) killUnlessHelpersAreUsed(module, session);
  placeInterlocks(module);
  if (session.settings.emit === "wgsl") chooseKeptFunctions(module);
  else if (session.settings.optimization !== "legal" && !module.debug) mergeReturns(module);
  const state = new State(module, session);
  for (let count = 0, isDone = false; !isDone; count++) {
    checkPassCount(session, count);
    isDone = runRound(module, session, state, observer);
    observer?.afterRound(module);
  }
  const { plan } = state;
  if (session.diagnostics.errorCount > 0) return;
  if (plan.nonUniformMarks !== NonUniformMarks.None) markNonUniform(module, plan.nonUniformMarks);
  if (session.settings.emit !== "spirv") return;
  legalizeOffsets(module, session);
  giveAtomicFormats(module);
  for (const records of state.records) records.repair();
}

/** What one round leaves for the next. */
class State {
  plan: Plan;
  readonly keeping: Keeping;
  /** Whether the functions are still as generated. */
  isFirst = true;
  /** For a debugger, the records of each function. */
  records: FunctionRecords[] = [];

  constructor(module: Module, { settings }: Session) {
    this.keeping = new Keeping(module, settings);
    this.plan = new Plan(this.keeping.prunes);
  }
}

/** Every repeated pass has learnt or repaired something, so the passes do end. The limit makes sure that it is soon. */
function checkPassCount({ diagnostics }: Session, count: number): void {
  if (count >= LIMITS.optimizerPasses.max)
    diagnostics.abort(limitExceeded, diagnostics.current, LIMITS.optimizerPasses);
}

/** Tells whether the module is finished. */
function runRound(module: Module, session: Session, state: State, observer?: Observer): boolean {
  const { settings, diagnostics } = session;
  const survey = new Survey(module.functions);
  const { plan, keeping, isFirst } = state;
  if (isFirst) keeping.keepCallees(survey);
  else for (const callee of survey.calls) survey.neverInline(callee);
  const isLinked = (func: IrFunction): boolean => func.exported || survey.inliningOf(func) === Inlining.Never;
  const functions = module.functions.filter((func) => isLinked(func) || isEntryPoint(module, func));
  const hasGlobals = keeping.keepsStatics || functions.some(isLinked);
  const shared = hasGlobals
    ? new Set(survey.writes.filter((root) => isPrivate(root) && !isStaticResource(root)))
    : null;
  for (const records of state.records) records.repair();
  const debug = module.debug && new DebugRound(module.debug, session.sources, module.functions, isFirst);
  const round: Round = { survey, plan, diagnostics, shared, isFirst, keeping, debug };
  state.records = [];
  const drafts = mapList(functions, (func) => {
    const { draft, recorder } = rebuild(module, session, round, func);
    const records = debug && recorder && new FunctionRecords(debug.debug, func, draft, plan, recorder.records);
    if (records) state.records.push(records);
    observer?.afterStep("walk", draft);
    sweep(draft);
    records?.noteUnusedLanes(draft);
    observer?.afterStep("sweep", draft);
    return draft;
  });
  if (isFirst && keeping.givesWay(functions, drafts)) {
    // What the walks have learnt may not hold once less is kept.
    state.plan = new Plan(keeping.prunes);
    state.records = [];
    return false;
  }
  state.isFirst = false;
  const mayDrop = isFirst && shared && (keepsStructure(settings) || hasUncalled(module, functions, drafts));
  let repairs = mayDrop ? Repair.Rebuild : Repair.None;
  for (let i = 0; i < drafts.length; i++) repairs |= repairsFor(drafts[i], isFirst);
  module.functions = functions;
  for (let i = 0; i < functions.length; i++) {
    const draft = drafts[i];
    plan.nonUniformMarks |= draft.nonUniformMarks;
    if (repairs === Repair.None) {
      checkLegal(draft, diagnostics);
      if (settings.optimization !== "legal" && settings.emit === "spirv") combine(draft);
      observer?.afterStep("combine", draft);
      if (settings.optimization === "speed" && settings.emit === "spirv") schedule(draft);
      observer?.afterStep("schedule", draft);
    }
    const loops = assemble(draft, functions[i]);
    state.records[i]?.attach();
    if (repairs & Repair.Regions) removeRegions(module, functions[i]);
    for (let j = 0; j < loops.length; j++) restoreLoopTests(loops[j]);
  }
  if (repairs & Repair.Copies) expandCopies(module, settings);
  return repairs === Repair.None;
}

const isEntryPoint = (module: Module, func: IrFunction): boolean =>
  module.entryPoints.some((entry) => entry.func === func);

/** The only call of a function that stays may have been pruned. */
function hasUncalled(module: Module, functions: readonly IrFunction[], drafts: readonly Draft[]): boolean {
  const called = new Set<IrFunction>();
  for (const { roots } of drafts) for (const { callee } of roots) if (callee !== null) called.add(callee);
  return functions.some((func) => !called.has(func) && !func.exported && !isEntryPoint(module, func));
}

const enum Repair {
  None = 0,
  /** Nothing but another round. */
  Rebuild = 1,
  Regions = 2,
  Copies = 4,
}

function repairsFor(draft: Draft, isFirst: boolean): Repair {
  let repairs = numberHandles(draft) || (isFirst && draft.hasRedundantPhis) ? Repair.Rebuild : Repair.None;
  for (let i = 0; i < draft.insts.length; i++) {
    const inst = draft.insts[i];
    if (inst.op === Flow.Region) repairs |= Repair.Regions;
    else if (needsExpanding(inst, draft.settings)) repairs |= Repair.Copies;
  }
  return repairs;
}

/** Walks the function again and again, until a walk leaves the plan as it was. */
function rebuild(module: Module, session: Session, round: Round, func: IrFunction): Walker {
  const { plan } = round;
  for (plan.failures = 0; ; plan.failures++) {
    checkPassCount(session, plan.failures);
    const draft = new Draft(module, session.settings, plan.tables);
    const walker = new Walker(draft, round, func);
    plan.changed = false;
    if (func.params.length > 0) draft.params = mapList(func.params, (param) => passParameter(walker, param));
    enterFunction(walker, func, NO_ARGS);
    walker.finish(walker.run(func.body));
    if (!plan.prunes && hasFault(draft)) plan.prunes = plan.changed = true;
    if (plan.changed) continue;
    if (walker.unused !== null) keepUnused(draft, walker.unused);
    return walker;
  }
}

const hasFault = ({ insts, module }: Draft): boolean =>
  insts.some((inst) => faultOf(inst) || hasStageFault(inst, module));

function passParameter(walker: Walker, old: Inst): Inst {
  const param = walker.draft.create(Op.FunctionParameter, old.type, old.args);
  param.details = old.details;
  param.flags = old.flags;
  param.pos = old.pos;
  old.replacement = isLocalPointer(old) ? null : param;
  if (isLocalPointer(old)) walker.locals.adopt(old, param);
  return param;
}
