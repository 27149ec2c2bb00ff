// Joins the reflections of a pipeline's stages.
import type { ShaderReflection } from "../bind/reflection-types.js";
import type { PipelineResource } from "./types.js";

export interface MergedReflection extends ShaderReflection {
  readonly resources: readonly PipelineResource[];
}

/** What a library uses counts as used by all its stages. */
export function mergeReflections(stages: readonly ShaderReflection[]): MergedReflection {
  const resources = new Map<string, PipelineResource>();
  for (const [i, { entryPoints, resources: own }] of stages.entries()) {
    for (const resource of own) {
      const name = nameInPipeline(resource.name, stages, i);
      const known = resources.get(name);
      // A stage may declare only the first members of a buffer.
      const fuller = known && (known.size ?? 0) >= (resource.size ?? 0) ? known : resource;
      const users = [...(known?.stages ?? []), ...new Set(resource.used ? entryPoints.map(({ stage }) => stage) : [])];
      resources.set(name, { ...fuller, name, used: users.length > 0, stages: users });
    }
  }
  return {
    entryPoints: stages.flatMap(({ entryPoints }) => entryPoints),
    resources: [...resources.values()],
    pushConstants: onceEach(stages.flatMap(({ pushConstants }) => pushConstants)),
    shaderRecords: onceEach(stages.flatMap(({ shaderRecords }) => shaderRecords)),
    specializationConstants: onceEach(stages.flatMap(({ specializationConstants }) => specializationConstants)),
  };
}

/** Stages from different files may each have loose uniforms of their own. The later ones are then `$Globals@pixel`. */
export function nameInPipeline(name: string, stages: readonly ShaderReflection[], at: number): string {
  const slots = stages.map(({ resources }) => resources.find((each) => each.name === name));
  const first = slots.find((each) => each !== undefined);
  const isApart = slots[at] && (slots[at].binding !== first?.binding || slots[at].set !== first.set);
  return isApart ? `${name}@${stages[at].entryPoints[0].stage}` : name;
}

function onceEach<Item extends { readonly name: string }>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [item.name, item])).values()];
}
