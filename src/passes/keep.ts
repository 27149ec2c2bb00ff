// Decides which functions and variables stay as they are. Optimized code keeps only `[noinline]` functions. Code that
// is merely made legal, for a debugger's sake, keeps all that it can: it starts by keeping everything that involves no
// resource, and gives way function by function where the result is not legal.
import { isFloat } from "../base/scalar.js";
import { keepsStructure, type Settings } from "../base/settings.js";
import { FunctionControl, Op, StorageClass } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import { Flow, type Inst } from "../ir/instruction.js";
import type { IrFunction, Module } from "../ir/module.js";
import { isRepeatable } from "../ir/opcodes.js";
import type { IrType } from "../ir/types.js";
import { forEachInst } from "../ir/visit.js";
import { hasStageFault } from "./check-stages.js";
import type { Draft } from "./draft/draft.js";
import { holdsRayQuery } from "./draft/values.js";
import { faultOf } from "./finish/check.js";
import * as messages from "./messages.js";
import { isLocalPointer, isPrivate, type Survey } from "./rebuild/survey.js";

/** Each attempt is a walk of the whole module. After this many, nothing is kept. */
const MOST_ATTEMPTS = 16;
const MOST_TRACED_DEPTH = 4;

export class Keeping {
  /** Whether functions and variables stay though the source does not ask. */
  private keepsAll: boolean;
  private readonly promoted = new Set<IrFunction>();
  private readonly inlined = new Set<IrFunction>();
  private attempts = 0;

  constructor(
    private readonly module: Module,
    settings: Settings,
  ) {
    this.keepsAll = keepsStructure(settings);
  }

  /** Whether written statics stay in memory even if only one function is left. */
  get keepsStatics(): boolean {
    return this.keepsAll;
  }

  /** Whether the locals of a function, and of those inlined in it, stay in memory. */
  keepsVariables(func: IrFunction): boolean {
    return this.keepsAll && !this.promoted.has(func);
  }

  /** Tells the first round's survey which calls stay. Nothing that they take, give or share may be a resource. */
  keepCallees(survey: Survey): void {
    const wanted = survey.calls.filter((func) => this.isWanted(func) && hasPlainType(func));
    const sharing = wanted.length > 0 && survey.writes.some(isStaticResource) ? sharingResources(this.module) : null;
    for (const func of wanted) if (!sharing?.has(func)) survey.neverInline(func);
  }

  /**
   * Looks at the first round's swept drafts. Where one is illegal, it keeps less: first the function's variables
   * become values, and then the function is inlined. Tells whether the round must be run again.
   */
  givesWay(functions: readonly IrFunction[], drafts: readonly Draft[]): boolean {
    if (!this.keepsAll) return false;
    const faulty = functions.filter((_, i) => drafts[i].insts.some((inst) => this.isFaulty(inst, functions[i])));
    for (const func of faulty) {
      const isRoot = func.exported || this.module.entryPoints.some((entry) => entry.func === func);
      if (!this.promoted.has(func)) this.promoted.add(func);
      else if (isRoot) this.keepsAll = false;
      else this.inlined.add(func);
    }
    if (faulty.length > 0 && ++this.attempts >= MOST_ATTEMPTS) this.keepsAll = false;
    return faulty.length > 0;
  }

  /** Whether it is illegal in a way that knowing more values may cure. A choice of resources has a repair of its own. */
  private isFaulty(inst: Inst, func: IrFunction): boolean {
    const { op, args } = inst;
    if (op === Flow.Inline || op === Flow.InlineValue) {
      const isHidden = (value: Inst): boolean => mayHideConstant(value, !this.promoted.has(func), MOST_TRACED_DEPTH);
      if (args.some((arg) => isScalar(arg.type) && !isFloat(arg.type.scalar) && isHidden(arg))) return true;
    }
    const fault = op === Op.CompositeConstruct ? undefined : faultOf(inst);
    return (fault !== undefined && fault !== messages.unresolvedResource) || hasStageFault(inst, this.module);
  }

  private isWanted(func: IrFunction): boolean {
    return (func.control & FunctionControl.DontInline) !== 0 || (this.keepsAll && !this.inlined.has(func));
  }
}

/** Any integer operand of inline SPIR-V may have to be a constant, such as a scope. Keeping must not be what hides one. */
function mayHideConstant({ op, args }: Inst, keepsVariables: boolean, depth: number): boolean {
  if (op === Op.FunctionParameter) return true;
  if (op === Op.Load) return keepsVariables && isLocalPointer(args[0]);
  return depth > 0 && isRepeatable(op) && args.some((arg) => mayHideConstant(arg, keepsVariables, depth - 1));
}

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
  if (type.op !== Op.TypePointer || type.storage !== StorageClass.Function) return !type.opaque;
  return !type.element.opaque && !holdsRayQuery(type.element);
}
