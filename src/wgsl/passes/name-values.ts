// Gives each parameter of a block, and result of a construct, the source's name for a value that is passed to it. That
// value then gives the name up, so that `i = i + 1` is written as it was.
// Needs: the counts in `uses`.
// Guarantees: only names change.
import { remember } from "../../base/maps.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import { isWrittenAsLiteral } from "../literals.js";

/** Gives the jumps to each construct, which it finds on the way. */
export function nameParameters(root: Block): Map<Inst, Inst[]> {
  const jumps = new Map<Inst, Inst[]>();
  const passes: [param: Inst, value: Inst][] = [];
  const visit = (block: Block, next?: Block): void => {
    for (const inst of block.insts) {
      const { blocks, target, args } = inst;
      for (let i = 0; i < blocks.length; i++) visit(blocks[i], blocks[i + 1]);
      if (!target) continue;
      (jumps.get(target) ?? remember(jumps, target, [])).push(inst);
      receiversOf(inst, target, next).forEach((param, i) => {
        const value = args[inst.op === Flow.ExitUnless ? i + 1 : i];
        if (!isWrittenAsLiteral(value)) passes.push([param, value]);
      });
    }
  };
  visit(root);
  // A name may have to travel against the order of the code, from a loop's end to the result of its first test.
  for (const [param, value] of [...passes, ...passes]) param.details ??= value.details;
  for (const [param, value] of passes) {
    if (value.uses === 1 && value.args.length > 0 && value.details?.name === param.details?.name) {
      value.details = null;
    }
  }
  return jumps;
}

/** What a jump's values are passed to. `next` is the block after the one that it ends. */
export function receiversOf({ op }: Inst, target: Inst, next: Block | undefined): readonly Inst[] {
  if (op === Flow.Fallthrough) return next?.params ?? [];
  if (op === Flow.Continue || op === Flow.Repeat) return target.blocks[op === Flow.Continue ? 1 : 0].params;
  return target.results;
}
