// Gives each resource a group and a binding that no other has. A resource keeps its Vulkan numbers if it is the first
// to ask for them and WebGPU allows them. Element n of an array then takes the binding n places on, as it takes the
// register n places on, if that is free. All else takes the lowest free bindings. Unused resources count too, so that
// all the entry points of a file agree.
import { samplerBeside } from "../base/dialect/register-blocks.js";
import { remember } from "../base/maps.js";
import type { ResourceOptions } from "../base/webgpu.js";
import type { DeclaredResources } from "./output.js";

/** A resource as the source declares it, and the bindings that it has been given. */
export interface ResourceSlots {
  readonly name: string;
  readonly set: number;
  readonly group: number;
  /** By element. */
  readonly bindings: number[];
  /** By element: the sampler half of a combined image sampler. */
  readonly samplerBindings: number[];
}

/** WebGPU's default `maxBindGroups` and `maxBindingsPerBindGroup`. */
const GROUPS = 4;
export const BINDINGS = 1000;

/** The longest array that is bound whole unless the user asks. WebGPU's higher limits let a stage sample 48 textures. */
export const MAX_ELEMENTS = 64;

/** The Vulkan binding that stands for that of the push constants. */
export const UNBOUND = -1;

const shared = new WeakMap<DeclaredResources, Slots>();

/** Linked stages have the same declarations, and so one numbering, even of the elements that are numbered as they are used. */
export function slotsOf(
  declarations: DeclaredResources,
  optionsOf: (name: string) => ResourceOptions,
  hasRegisterBlocks: boolean,
): Slots {
  const slots = shared.get(declarations) ?? new Slots(declarations, optionsOf, hasRegisterBlocks);
  shared.set(declarations, slots);
  return slots;
}

export class Slots {
  private readonly byBinding = new Map<number, ResourceSlots[]>();
  /** By group. */
  private readonly taken = Array.from({ length: GROUPS }, () => new Set<number>());
  private readonly lowestFree = new Array<number>(GROUPS).fill(0);

  constructor(
    { resources, pushConstants }: DeclaredResources,
    optionsOf: (name: string) => ResourceOptions,
    hasRegisterBlocks: boolean,
  ) {
    const all = resources.map(({ name, set, binding, count, kind }) => ({
      slots: this.find(set, binding, name),
      binding,
      count: optionsOf(name).count ?? (count > MAX_ELEMENTS ? 1 : count),
      isCombined: kind === "combinedImageSampler",
    }));
    for (const { slots, binding } of all) this.ask(slots, 0, binding);
    for (const { slots, binding, count } of all) {
      for (let element = 1; element < count; element++) this.ask(slots, element, binding + element);
    }
    for (const { slots, binding, count, isCombined } of all) {
      const sampler = isCombined && hasRegisterBlocks ? samplerBeside(binding) : undefined;
      if (sampler === undefined) continue;
      for (let element = 0; element < count; element++) this.ask(slots, element, sampler + element, true);
    }
    if (pushConstants.length > 0) this.bindingOf(this.find(0, UNBOUND, pushConstants[0].name), 0, false);
    for (const { slots, count, isCombined } of all) {
      for (let element = 0; element < count; element++) {
        this.bindingOf(slots, element, false);
        if (isCombined) this.bindingOf(slots, element, true);
      }
    }
    // Other entry points may have push constants of their own.
    for (const { name } of pushConstants) this.bindingOf(this.find(0, UNBOUND, name), 0, false);
  }

  /** The resource with these Vulkan numbers and this name. Given `typeName`, that will do too, or any sole one. */
  find(set: number, binding: number, name: string, typeName?: string): ResourceSlots {
    const all = this.byBinding.get(binding) ?? remember(this.byBinding, binding, []);
    const there = all.filter((slots) => slots.set === set);
    const isSole = typeName !== undefined && there.length === 1;
    let slots = there.find((each) => isSole || each.name === name || each.name === typeName);
    if (!slots) {
      slots = { name, set, group: Math.min(set, GROUPS - 1), bindings: [], samplerBindings: [] };
      all.push(slots);
    }
    return slots;
  }

  /** `isSampler` asks for the sampler half of a combined image sampler. */
  bindingOf(slots: ResourceSlots, element: number, isSampler: boolean): number {
    const bindings = isSampler ? slots.samplerBindings : slots.bindings;
    bindings[element] ??= this.takeLowest(slots.group);
    return bindings[element];
  }

  /** A binding that nothing else has. */
  takeLowest(group: number): number {
    while (this.taken[group].has(this.lowestFree[group])) this.lowestFree[group]++;
    return this.lowestFree[group]++;
  }

  private ask(slots: ResourceSlots, element: number, binding: number, isSampler = false): void {
    if (slots.set >= GROUPS || binding >= BINDINGS || this.taken[slots.group].has(binding)) return;
    const bindings = isSampler ? slots.samplerBindings : slots.bindings;
    if (bindings[element] !== undefined) return;
    this.taken[slots.group].add(binding);
    bindings[element] = binding;
  }
}
