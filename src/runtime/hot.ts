// Hot replacement: an edited shader takes over the pipelines that were made from its earlier versions.
import type { Pipeline } from "../pipeline/types.js";
import type { ShaderState } from "./pipelines.js";
import { bufferTypes, states } from "./shader.js";

/** What the bundler keeps for a module from one version to the next. */
export interface HotData {
  /** The shaders of each version so far. The program may hold any of them. */
  versions?: ShaderState[][];
}

/** False if the program must start again, because it has made no pipeline or relies on something that has changed. */
export function replaceShaders(data: HotData, shaders: readonly object[]): boolean {
  const latest = shaders.flatMap((shader) => states.get(shader) ?? []);
  const earlier = data.versions ?? [];
  const canReplace =
    earlier.flat().some(({ hasPipelines }) => hasPipelines) &&
    earlier.every(
      (version) => version.length === latest.length && version.every((state, i) => accepts(state, latest[i].code)),
    );
  data.versions = canReplace ? [...earlier, latest] : [latest];
  if (!canReplace) return earlier.length === 0;
  for (const version of earlier) for (const [i, state] of version.entries()) state.code = latest[i].code;
  return true;
}

function accepts({ code, hasBindGroups, alwaysBound }: ShaderState, next: Pipeline): boolean {
  const { bindings, features } = next.reflection.webgpu;
  const before = code.reflection.webgpu;
  if (hostView(code) !== hostView(next) || features.some((feature) => !before.features.includes(feature))) return false;
  if (JSON.stringify(before.bindings) === JSON.stringify(bindings)) return true;
  return !hasBindGroups && bindings.every(({ name }) => alwaysBound?.has(name) ?? true);
}

/** What the program may have copied out of a shader or built on. */
function hostView(code: Pipeline): string {
  const { constants, enums, entryPoints, resources } = code.reflection;
  const sizes = entryPoints.map(({ stage, workgroupSize }) => [stage, workgroupSize]);
  return JSON.stringify([bufferTypes(code), constants, enums, sizes, resources.map(({ name, type }) => [name, type])]);
}
