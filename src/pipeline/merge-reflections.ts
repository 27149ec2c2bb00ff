// Joins the reflections of a pipeline's stages.
import type { DataMember, DataType, ReflectedBlock, ShaderReflection } from "../bind/reflection-types.js";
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
  const constants = stages.flatMap(({ specializationConstants }) => specializationConstants);
  return {
    entryPoints: stages.flatMap(({ entryPoints }) => entryPoints),
    resources: [...resources.values()],
    pushConstants: mergeBlocks(stages.flatMap(({ pushConstants }) => pushConstants)),
    shaderRecords: mergeBlocks(stages.flatMap(({ shaderRecords }) => shaderRecords)),
    specializationConstants: [...new Map(constants.map((each) => [`${each.id} ${each.name}`, each])).values()],
  };
}

/** The buffers that no one host struct can fill, because two stages have a member of one name in different places. */
export function mismatchedBuffers(stages: readonly ShaderReflection[]): Set<string> {
  const buffers = stages.flatMap(({ resources, pushConstants }, i) =>
    [...resources, ...pushConstants].flatMap(({ name, dataType }) =>
      dataType ? [{ name: nameInPipeline(name, stages, i), dataType }] : [],
    ),
  );
  const firstOf = new Map(buffers.toReversed().map(({ name, dataType }) => [name, dataType]));
  const mismatched = buffers.filter(({ name, dataType }) => !agree(dataType, firstOf.get(name) ?? dataType));
  return new Set(mismatched.map(({ name }) => name));
}

function agree(a: DataType, b: DataType): boolean {
  if (a.kind === "array" && b.kind === "array") return a.stride === b.stride && agree(a.element, b.element);
  if (a.kind !== "struct" || b.kind !== "struct") return true;
  const others = new Map(b.members.map((member) => [member.name, member]));
  return a.members.every(({ name, offset, type }) => {
    const other = others.get(name);
    return !other || (other.offset === offset && agree(type, other.type));
  });
}

/** Stages from different files may each have loose uniforms of their own. The later ones are then `$Globals@pixel`. */
export function nameInPipeline(name: string, stages: readonly ShaderReflection[], at: number): string {
  const slots = stages.map(({ resources }) => resources.find((each) => each.name === name));
  const first = slots.find((each) => each !== undefined);
  const isApart = slots[at] && (slots[at].binding !== first?.binding || slots[at].set !== first.set);
  return isApart ? `${name}@${stages[at].entryPoints[0].stage}` : name;
}

/** Stages may each declare their own part of a block, such as the push constants from `[[vk::offset(64)]]` on. */
function mergeBlocks(blocks: readonly ReflectedBlock[]): ReflectedBlock[] {
  const merged = new Map<string, ReflectedBlock>();
  for (const block of blocks) {
    const known = merged.get(block.name);
    merged.set(block.name, known ? joinBlocks(known, block) : block);
  }
  return [...merged.values()];
}

function joinBlocks(a: ReflectedBlock, b: ReflectedBlock): ReflectedBlock {
  const [larger, smaller] = a.size >= b.size ? [a, b] : [b, a];
  if (larger.dataType.kind !== "struct" || smaller.dataType.kind !== "struct") return larger;
  const [own, others] = [larger.dataType.members, smaller.dataType.members];
  const extra = others.filter((other) => !own.some((each) => each.name === other.name || overlap(each, other)));
  const isExtra = ({ name }: { readonly name: string }): boolean => extra.some((each) => each.name === name);
  return {
    ...larger,
    members: [...larger.members, ...smaller.members.filter(isExtra)].sort(byOffset),
    dataType: { ...larger.dataType, members: [...own, ...extra].sort(byOffset) },
  };
}

const byOffset = (a: { readonly offset: number }, b: { readonly offset: number }): number => a.offset - b.offset;

const overlap = (a: DataMember, b: DataMember): boolean =>
  a.offset < b.offset + b.type.size && b.offset < a.offset + a.type.size;
