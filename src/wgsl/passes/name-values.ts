// Gives each parameter of a block, and result of a construct, the source's name for a value that is passed to it. That
// value then gives the name up, so that `i = i + 1` is written as it was.
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import { isLiteral } from "../literals.js";

/** Needs `uses`. */
export function nameParameters(root: Block): void {
  const passes: [param: Inst, value: Inst][] = [];
  findPasses(root, undefined, passes);
  // A name may have to travel against the order of the code, from a loop's end to the result of its first test.
  for (const [param, value] of [...passes, ...passes]) param.details ??= value.details;
  for (const [param, value] of passes) {
    if (value.uses === 1 && value.args.length > 0 && value.details?.name === param.details?.name) {
      value.details = null;
    }
  }
}

function findPasses(block: Block, next: Block | undefined, passes: [Inst, Inst][]): void {
  for (const inst of block.insts) {
    inst.blocks.forEach((inner, i) => void findPasses(inner, inst.blocks[i + 1], passes));
    if (inst.target === null) continue;
    const first = inst.op === Flow.ExitUnless ? 1 : 0;
    receiversOf(inst, inst.target, next).forEach((param, i) => {
      if (!isLiteral(inst.args[first + i])) passes.push([param, inst.args[first + i]]);
    });
  }
}

/** What a jump's values are passed to. `next` is the block after the one that it ends. */
export function receiversOf({ op }: Inst, target: Inst, next: Block | undefined): readonly Inst[] {
  if (op === Flow.Fallthrough) return next?.params ?? [];
  if (op === Flow.Continue || op === Flow.Repeat) return target.blocks[op === Flow.Continue ? 1 : 0].params;
  return target.results;
}
