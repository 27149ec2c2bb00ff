// Decides which functions and variables stay as they are. Optimized code keeps only `[noinline]` functions. Code that
// is merely made legal, for a debugger's sake, keeps all that it can: it starts by keeping everything that involves no
// resource, and gives way function by function where the result is not legal.

import { keepsStructure, type Settings } from "../base/settings.js";
import { FunctionControl, Op, StorageClass } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrFunction, Module } from "../ir/module.js";
import type { IrType } from "../ir/types.js";
import { forEachInst } from "../ir/visit.js";
import { hasStageFault } from "./check-stages.js";
import { ConstantOperands, calleesBehind } from "./constant-operands.js";
import type { Draft } from "./draft/draft.js";
import { holdsRayQuery, leafCount } from "./draft/values.js";
import { faultOf } from "./finish/check.js";
import * as messages from "./messages.js";
import { isPrivate, type Survey } from "./rebuild/survey.js";

/** Each attempt is a walk of the whole module. After this many, nothing is kept. */
const MAX_ATTEMPTS = 24;

const enum Mode {
  /** Only what the source asks for stays. */
  AsAsked,
  /** Likewise, for one attempt that shows which operands of inline SPIR-V are constants. */
  Trial,
  /** All stays that can. */
  All,
  /** Only what the source asks for stays, since more was not legal. */
  GivenUp,
}

export class Keeping {
  private mode: Mode;
  private readonly promoted = new Set<IrFunction>();
  private readonly inlined = new Set<IrFunction>();
  private readonly operands = new ConstantOperands();
  private attempts = 0;

  constructor(
    private readonly module: Module,
    private readonly settings: Settings,
  ) {
    this.mode = !keepsStructure(settings) ? Mode.AsAsked : module.templates.length > 0 ? Mode.Trial : Mode.All;
  }

  /** Whether written statics stay in memory even if only one function is left. */
  get keepsStatics(): boolean {
    return this.mode === Mode.All;
  }

  /** Whether branches on constants go from the start. Code that is only made legal keeps them while it can. */
  get prunes(): boolean {
    return this.settings.optimization !== "legal" || this.mode === Mode.Trial || this.promoted.size > 0;
  }

  /** Whether the locals of a function, and of those inlined in it, stay in memory. */
  keepsVariables(func: IrFunction): boolean {
    return this.mode === Mode.All && !this.promoted.has(func);
  }

  /** Whether `[unroll]` is obeyed in a function. */
  unrolls(func: IrFunction): boolean {
    return this.mode === Mode.AsAsked ? this.settings.optimization === "speed" : !this.keepsVariables(func);
  }

  /** Tells the first round's survey which calls stay. Nothing that they take, give or share may be a resource. */
  keepCallees(survey: Survey): void {
    const wanted = survey.calls.filter((func) => this.isWanted(func) && hasPlainType(func));
    const sharing = wanted.length > 0 && survey.writes.some(isStaticResource) ? sharingResources(this.module) : null;
    for (const func of wanted) if (!sharing?.has(func)) survey.neverInline(func);
  }

  /**
   * Looks at the first round's swept drafts. Where one is illegal, it keeps less: first the function's variables
   * become values and its loops unroll as asked, and then the function is inlined. Tells whether the round must be run again.
   */
  givesWay(functions: readonly IrFunction[], drafts: readonly Draft[]): boolean {
    if (this.mode === Mode.Trial) {
      for (const draft of drafts) this.operands.learn(draft);
      this.mode = Mode.All;
      return true;
    }
    if (this.mode !== Mode.All) return false;
    const isFaulty = functions.map((func, i) => this.examine(func, drafts[i])).includes(true);
    if (isFaulty && ++this.attempts >= MAX_ATTEMPTS) this.mode = Mode.GivenUp;
    return isFaulty;
  }

  /** Tells whether the draft is illegal, and if so takes the next step. */
  private examine(func: IrFunction, draft: Draft): boolean {
    const unfolded = this.operands.unfoldedIn(draft, this.promoted.has(func));
    if (unfolded.length === 0 && !draft.insts.some((inst) => needsMoreKnowledge(inst, this.module))) return false;
    const callees = calleesBehind(unfolded, draft).filter((callee) => !isNeverInlined(callee));
    if (!this.promoted.has(func)) this.promoted.add(func);
    else if (callees.length > 0) for (const callee of callees) this.inlined.add(callee);
    else if (func.exported || this.module.entryPoints.some((entry) => entry.func === func)) this.mode = Mode.GivenUp;
    else this.inlined.add(func);
    return true;
  }

  private isWanted(func: IrFunction): boolean {
    return isNeverInlined(func) || (this.mode === Mode.All && !this.inlined.has(func));
  }
}

/** Whether it is illegal in a way that knowing more values may cure. A choice of resources has a repair of its own. */
function needsMoreKnowledge(inst: Inst, module: Module): boolean {
  const fault = inst.op === Op.CompositeConstruct ? undefined : faultOf(inst);
  return (fault !== undefined && fault !== messages.unresolvedResource) || hasStageFault(inst, module);
}

const isNeverInlined = ({ control }: IrFunction): boolean => (control & FunctionControl.DontInline) !== 0;

export const isStaticResource = (value: Inst): boolean => isPrivate(value) && value.type.element.opaque;

/** The functions that use a static which holds a resource, or that call one that does. */
function sharingResources({ functions }: Module): Set<IrFunction> {
  const sharing = new Set<IrFunction>();
  const callers = new Map<IrFunction, Set<IrFunction>>(functions.map((func) => [func, new Set()]));
  for (const func of functions) {
    forEachInst(func.body, ({ args, callee }) => {
      if (args.some(isStaticResource)) sharing.add(func);
      if (callee) callers.get(callee)?.add(func);
    });
  }
  for (const func of sharing) for (const caller of callers.get(func) ?? []) sharing.add(caller);
  return sharing;
}

const hasPlainType = ({ type }: IrFunction): boolean => !type.element.opaque && type.parameters.every(isPassable);

function isPassable(type: IrType): boolean {
  // Mesa's drivers fail on a parameter that is an empty struct.
  if (leafCount(type) === 0) return false;
  if (type.op !== Op.TypePointer || type.storage !== StorageClass.Function) return !type.opaque;
  return !type.element.opaque && !holdsRayQuery(type.element);
}
