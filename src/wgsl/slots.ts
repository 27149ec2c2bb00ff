// Gives each resource a group and a binding that no other has. A resource keeps its Vulkan numbers if it is the first
// to claim them and WebGPU allows them. The rest, and what WebGPU adds, take the lowest free bindings. Unused resources
// count too, so that all the entry points of a file agree.
import type { Declarations } from "./output.js";
import { MOST_ELEMENTS } from "./passes/resource-arrays.js";

export interface Slot {
  readonly group: number;
  readonly binding: number;
}

export type Declaration = Declarations["resources"][number];

/** WebGPU's default `maxBindGroups` and `maxBindingsPerBindGroup`. */
const GROUPS = 4;
const BINDINGS = 1000;

export class Slots {
  private readonly byNumbers = new Map<string, Declaration[]>();
  private readonly slots = new Map<string, Slot>();
  private readonly taken = Array.from({ length: GROUPS }, () => new Set<number>());
  private readonly lowestFree = new Array<number>(GROUPS).fill(0);
  readonly pushConstants: Declaration;

  constructor({ resources, pushConstants }: Declarations) {
    this.pushConstants = { name: pushConstants[0]?.name ?? "", kind: "pushConstants", set: 0, binding: -1, count: 1 };
    for (const resource of resources) {
      const { set: group, binding } = resource;
      this.byNumbers.set(`${group} ${binding}`, [...this.at(group, binding), resource]);
      if (group >= GROUPS || binding >= BINDINGS || this.taken[group].has(binding)) continue;
      this.taken[group].add(binding);
      this.slots.set(keyOf(resource, 0, false), { group, binding });
    }
    if (pushConstants.length > 0) this.of(this.pushConstants, 0, false);
    for (const resource of resources) {
      for (let element = 0; element < resource.count && resource.count <= MOST_ELEMENTS; element++) {
        this.of(resource, element, false);
        if (resource.kind === "combinedImageSampler") this.of(resource, element, true);
      }
    }
  }

  /** The declaration with these Vulkan numbers. Where several have them, the one with one of these names. */
  find(set: number, binding: number, names: readonly string[]): Declaration {
    const there = this.at(set, binding);
    const named = there.length === 1 ? there[0] : there.find((each) => names.includes(each.name));
    return named ?? { name: names[0], kind: "", set, binding, count: 1 };
  }

  /** `isSampler` asks for the sampler half of a combined image sampler. */
  of(resource: Declaration, element: number, isSampler: boolean): Slot {
    const key = keyOf(resource, element, isSampler);
    let slot = this.slots.get(key);
    if (slot === undefined) {
      const group = Math.min(resource.set, GROUPS - 1);
      while (this.taken[group].has(this.lowestFree[group])) this.lowestFree[group]++;
      slot = { group, binding: this.lowestFree[group]++ };
      this.slots.set(key, slot);
    }
    return slot;
  }

  private at(set: number, binding: number): readonly Declaration[] {
    return this.byNumbers.get(`${set} ${binding}`) ?? [];
  }
}

function keyOf({ name, set, binding }: Declaration, element: number, isSampler: boolean): string {
  return `${set} ${binding} ${element} ${isSampler} ${name}`;
}
