// Makes bind groups from resources that are given by name.
import type { WgslBinding } from "../wgsl/output.js";
import { valueNamed } from "./named.js";
import type { BufferResource, CombinedResource, Resource, TextureResource } from "./types.js";

export type Resources = Readonly<Record<string, Resource>>;

export function bindGroupEntry(binding: WgslBinding, resources: Resources): GPUBindGroupEntry {
  const { name, element, buffer, sampler, texture, storageTexture } = binding;
  const given = valueNamed(resources, name);
  const resource = element !== undefined && Array.isArray(given) ? given[element] : given;
  if (!resource) throw new TypeError(`the shader needs '${name}${element === undefined ? "" : `[${element}]`}'`);
  if (buffer) return { binding: binding.binding, resource: bufferBinding(resource) };
  const half = "sampler" in resource ? (resource as CombinedResource)[sampler ? "sampler" : "texture"] : resource;
  const dimension = (texture ?? storageTexture)?.viewDimension;
  return { binding: binding.binding, resource: dimension ? viewOf(half, dimension, binding) : half };
}

export function bufferBinding(resource: BufferResource | { readonly gpu: GPUBuffer }): GPUBufferBinding {
  if ("gpu" in resource) return { buffer: resource.gpu };
  return "buffer" in resource ? resource : { buffer: resource };
}

function viewOf(
  resource: TextureResource,
  dimension: GPUTextureViewDimension,
  { storageTexture }: WgslBinding,
): GPUTextureView {
  if (!("createView" in resource)) return resource;
  const aspect = resource.format.startsWith("depth") ? "depth-only" : "all";
  // A shader writes to one level.
  return resource.createView({ dimension, aspect, mipLevelCount: storageTexture && 1 });
}
