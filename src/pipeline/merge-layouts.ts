// Joins the bind group layouts of a pipeline's stages into one that suits them all.
import type { ResourceOptions } from "../base/webgpu.js";
import type { BindingLayout, LayoutEntry, WgslBinding } from "../wgsl/output.js";

export interface MergedBindings {
  readonly bindings: WgslBinding[];
  /** The resources that two stages need in ways that no one binding gives. */
  readonly conflicts: string[];
  /** Options under which the stages, compiled again, would agree on some of those. */
  readonly remedies: Map<string, ResourceOptions>;
}

export function mergeBindings(all: readonly WgslBinding[]): MergedBindings {
  const merged = new Map<string, WgslBinding>();
  const conflicts = new Set<string>();
  const remedies = new Map<string, ResourceOptions>();
  for (const binding of all) {
    const key = `${binding.group} ${binding.binding}`;
    const known = merged.get(key);
    const layout = known?.name === binding.name ? commonLayout(known, binding) : undefined;
    if (!known) merged.set(key, binding);
    else if (layout) merged.set(key, { ...known, ...layout, visibility: known.visibility | binding.visibility });
    else {
      conflicts.add(binding.name);
      const isDepth = [known, binding].some(({ texture }) => texture?.sampleType === "depth");
      if (isDepth) remedies.set(binding.name, { sampleType: "depth" });
      // A vertex shader can have only read-only buffers.
      if (known.buffer && binding.buffer) remedies.set(binding.name, { readOnly: true });
    }
  }
  const bindings = [...merged.values()].sort((a, b) => a.group - b.group || a.binding - b.binding);
  return { bindings, conflicts: [...conflicts], remedies };
}

const layoutOf = ({ buffer, sampler, texture, storageTexture }: BindingLayout): string =>
  JSON.stringify({ buffer, sampler, texture, storageTexture });

function commonLayout(a: BindingLayout, b: BindingLayout): BindingLayout | undefined {
  if (layoutOf(a) === layoutOf(b)) return {};
  // A sampler that must not filter one texture may still sample the others.
  if (a.sampler && b.sampler) return { sampler: { type: "non-filtering" } };
  if (!a.texture || !b.texture || a.texture.viewDimension !== b.texture.viewDimension) return undefined;
  const areFloats = [a.texture, b.texture].every(({ sampleType }) => sampleType.endsWith("float"));
  return areFloats ? { texture: { ...a.texture, sampleType: "float" } } : undefined;
}

/** What `createBindGroupLayout` takes for each group, from 0 up to the last that is used. */
export function bindGroupLayoutsOf(bindings: readonly WgslBinding[]): { entries: LayoutEntry[] }[] {
  const layouts: { entries: LayoutEntry[] }[] = [];
  for (const each of bindings) {
    while (layouts.length <= each.group) layouts.push({ entries: [] });
    layouts[each.group].entries.push({
      binding: each.binding,
      visibility: each.visibility,
      ...JSON.parse(layoutOf(each)),
    });
  }
  return layouts;
}
