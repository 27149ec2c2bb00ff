// Gives each resource a group and a binding that no other has. A resource keeps its Vulkan numbers if it is the first
// to claim them and WebGPU allows them. The rest, and what WebGPU adds, take the lowest free bindings. Unused resources
// count too, so that all the entry points of a file agree.
import { remember } from "../base/maps.js";
import type { Declarations } from "./output.js";
import { MOST_ELEMENTS } from "./passes/resource-arrays.js";

/** A resource as the source declares it. */
export interface Claim {
  readonly name: string;
  readonly set: number;
  readonly group: number;
  /** Two for each element: its own, and that of its sampler if it is combined with one. */
  readonly bindings: number[];
}

/** WebGPU's default `maxBindGroups` and `maxBindingsPerBindGroup`. */
const GROUPS = 4;
const BINDINGS = 1000;

/** The Vulkan binding that stands for that of the push constants. */
export const UNBOUND = -1;

export class Slots {
  private readonly byBinding = new Map<number, Claim[]>();
  /** Holds `binding * GROUPS + group`. */
  private readonly taken = new Set<number>();
  private readonly lowestFree = [0, 0, 0, 0];

  constructor({ resources, pushConstants }: Declarations) {
    const claims = resources.map(({ name, set, binding }) => {
      const claim = this.find(set, binding, name);
      const slot = binding * GROUPS + set;
      if (set < GROUPS && binding < BINDINGS && !this.taken.has(slot)) {
        this.taken.add(slot);
        claim.bindings[0] = binding;
      }
      return claim;
    });
    if (pushConstants.length > 0) this.bindingOf(this.find(0, UNBOUND, pushConstants[0].name), 0, false);
    resources.forEach(({ count, kind }, i) => {
      for (let element = 0; element < count && count <= MOST_ELEMENTS; element++) {
        this.bindingOf(claims[i], element, false);
        if (kind === "combinedImageSampler") this.bindingOf(claims[i], element, true);
      }
    });
  }

  /** The claim with these Vulkan numbers and this name. Given `typeName`, that will do too, or any sole claim. */
  find(set: number, binding: number, name: string, typeName?: string): Claim {
    const all = this.byBinding.get(binding) ?? remember(this.byBinding, binding, []);
    const there = all.filter((claim) => claim.set === set);
    const isSole = typeName && there.length === 1;
    let claim = there.find((each) => isSole || each.name === name || each.name === typeName);
    if (!claim) {
      claim = { name, set, group: Math.min(set, GROUPS - 1), bindings: [] };
      all.push(claim);
    }
    return claim;
  }

  /** `isSampler` asks for the sampler half of a combined image sampler. */
  bindingOf({ group, bindings }: Claim, element: number, isSampler: boolean): number {
    const at = element * 2 + Number(isSampler);
    while (this.taken.has(this.lowestFree[group] * GROUPS + group)) this.lowestFree[group]++;
    bindings[at] ??= this.lowestFree[group]++;
    return bindings[at];
  }
}
