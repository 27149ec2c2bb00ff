// `globallycoherent` on a local, parameter, member or result. SPIR-V can say that only of a global, so it is said of
// each global that the value turns out to come from.
import { Decoration, Op } from "../../grammar/enums.generated.js";
import { Flow, type Inst } from "../../ir/instruction.js";
import { resolve } from "../draft/draft.js";
import { compute } from "../simplify/compute.js";
import { isCoherent } from "../simplify/memory.js";
import type { Walker } from "./walker.js";

/** Walks a Flow.Coherent, whose operand is `resources`. */
export function requireCoherence({ draft, round }: Walker, resources: Inst): void {
  const sources = new Set([resolve(resources)]);
  for (const source of sources) {
    for (const arg of source.args) if (arg.type.opaque) sources.add(resolve(arg));
    // A loop's phi does not have all its values yet. The next round sees it as a choice of globals.
    if (source.op === Op.Phi) compute(draft, Flow.Coherent, draft.types.void, [source]);
    if (source.op !== Op.Variable || source.details === null || isCoherent(source)) continue;
    source.details.decorations.push({ decoration: Decoration.Coherent, operands: [] });
    // Loads of it that were drafted earlier may have been merged.
    round.plan.changed = true;
  }
}
