// The names that stages go by in flags and file names.
import { basename } from "node:path";
import type { Stage } from "../api/index.js";

/** glslang's name first, then the others. The two-letter one is DXC's profile. */
const SPELLINGS: Readonly<Record<Stage | "library", readonly string[]>> = {
  vertex: ["vert", "vs", "vsh"],
  hull: ["tesc", "tesscontrol", "hs", "hsh"],
  domain: ["tese", "tesseval", "ds", "dsh"],
  geometry: ["geom", "gs", "gsh"],
  amplification: ["task", "as", "ash"],
  mesh: ["mesh", "ms", "msh"],
  pixel: ["frag", "fragment", "ps", "psh"],
  compute: ["comp", "cs", "csh"],
  raygeneration: ["rgen", "raygen"],
  intersection: ["rint"],
  anyhit: ["rahit"],
  closesthit: ["rchit"],
  miss: ["rmiss"],
  callable: ["rcall"],
  library: ["lib"],
};

export const STAGE_NAMES: Readonly<Record<string, Stage | "library">> = Object.fromEntries(
  Object.entries(SPELLINGS).flatMap(([stage, names]) => [...names, stage].map((name) => [name, stage as Stage])),
);

export function stageNamed(name: string | undefined): Stage | "library" | undefined {
  return name !== undefined && Object.hasOwn(STAGE_NAMES, name) ? STAGE_NAMES[name] : undefined;
}

export function shortStageName(stage: Stage | "library"): string {
  return SPELLINGS[stage][0];
}

/** From `blur.comp` or `blur.comp.hlsl`. */
export function stageOfFile(path: string): Stage | "library" | undefined {
  const parts = basename(path).split(".").slice(1);
  return stageNamed(parts.at(parts.at(-1) === "hlsl" ? -2 : -1));
}
