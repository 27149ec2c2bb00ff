// In Direct3D a discarded pixel goes on helping with its neighbours' derivatives, so `discard` is generated as a
// demotion. Before Vulkan 1.3 that needs an extension. This pass turns the demotions into kills when nothing that can
// run after one could tell the difference.
// Needs: the module as generated. Guarantees: either every demotion is left, or none is.
import { error } from "../base/diagnostics.js";
import { remember } from "../base/maps.js";
import type { Session } from "../base/session.js";
import { Op } from "../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../ir/instruction.js";
import type { IrFunction, Module } from "../ir/module.js";
import { Trait } from "../ir/opcode-table.js";
import { hasTrait } from "../ir/opcodes.js";

/** What a piece of code may do. */
const enum Does {
  Nothing = 0,
  Demote = 1,
  UseHelpers = 2,
  UseHelpersAfterDemoting = 4,
}

const forbiddenDemotion = error(
  "discard-needs-extension",
  () =>
    "derivatives after 'discard' need an extension that is not among those allowed; pass -fspv-extension=SPV_EXT_demote_to_helper_invocation",
);

export function killUnlessHelpersAreUsed(module: Module, { settings, diagnostics }: Session): void {
  const finder = new Finder();
  let does = Does.Nothing;
  for (const { stage, func } of module.entryPoints) if (stage === "pixel") does |= finder.inFunction(func);
  const isForbidden = settings.target.extensions !== undefined && settings.emit === "spirv";
  for (const { insts } of finder.demoting) {
    const at = insts.findIndex(({ op }) => op === Op.DemoteToHelperInvocation);
    if (does & Does.UseHelpersAfterDemoting) {
      if (isForbidden) diagnostics.abort(forbiddenDemotion, insts[at].pos);
      return;
    }
    insts[at].op = Op.Kill;
    insts.length = at + 1;
  }
}

const inSequence = (first: Does, second: Does): Does =>
  first | second | (first & Does.Demote && second & Does.UseHelpers ? Does.UseHelpersAfterDemoting : Does.Nothing);

class Finder {
  /** The blocks that hold a demotion directly. */
  readonly demoting = new Set<Block>();
  private readonly functions = new Map<IrFunction, Does>();

  inFunction(func: IrFunction): Does {
    return this.functions.get(func) ?? remember(this.functions, func, this.inBlock(func.body));
  }

  private inBlock(block: Block): Does {
    let does = Does.Nothing;
    for (const inst of block.insts) {
      if (inst.op === Op.DemoteToHelperInvocation) this.demoting.add(block);
      does = inSequence(does, this.inInstruction(inst));
    }
    return does;
  }

  private inInstruction({ op, callee, blocks }: Inst): Does {
    if (callee) return this.inFunction(callee);
    if (op === Op.DemoteToHelperInvocation) return Does.Demote;
    if (
      op === Op.IsHelperInvocationEXT ||
      hasTrait(op, Trait.Derivative | Trait.ImplicitDerivatives | Trait.Subgroup)
    ) {
      return Does.UseHelpers;
    }
    // The two sides of a branch count as a sequence too: a pixel in one may be the neighbour of a pixel in the other.
    let does = Does.Nothing;
    for (let i = 0; i < blocks.length; i++) does = inSequence(does, this.inBlock(blocks[i]));
    return op === Flow.Loop ? inSequence(does, does) : does;
  }
}
