// The lines that open a tree: the entry point's execution modes.

import type { Stage } from "../../base/stage.js";
import { ExecutionMode } from "../../grammar/enums.generated.js";
import { enumerantName } from "../../grammar/names.js";
import { findAttribute } from "../../tree/declarations.js";
import type { EntryPoint } from "../../tree/shader.js";

export const STAGE_TITLES: Partial<Record<Stage, string>> = {
  hull: "tessellation control",
  domain: "tessellation evaluation",
  pixel: "fragment",
  amplification: "task",
};

export function modeLines({ stage, modes, wrapper }: EntryPoint, linked: boolean): string[] {
  const operands = (wanted: ExecutionMode): readonly unknown[] | undefined =>
    modes.find(({ mode }) => mode === wanted)?.operands;
  // glslang's words are SPIR-V's in snake case, or a part of them: `lines_adjacency` for InputLinesAdjacency.
  const names = modes.map(({ mode }) =>
    enumerantName("ExecutionMode", mode)
      .replace(/\B[A-Z]/g, "_$&")
      .toLowerCase(),
  );
  const chosen = (pattern: RegExp): string | undefined => names.map((name) => pattern.exec(name)?.[1]).find(Boolean);
  const line = (start: string, value: string | undefined, fallback?: string): string[] =>
    (value ?? fallback) ? [start + (value ?? fallback)] : [];
  const vertices = `vertices = ${operands(ExecutionMode.OutputVertices)?.[0] ?? -1}`;
  const input = line("input primitive = ", chosen(/^(?:input_)?(points|lines.*|triangles.*|quads|isolines)/), "none");
  const tessellation = (fallback?: string): string[] => [
    ...line("vertex spacing = ", chosen(/^spacing_(.*)/)?.concat("_spacing"), fallback),
    ...line("triangle order = ", chosen(/^vertex_order_(.*)/), fallback),
  ];

  switch (stage) {
    case "pixel":
      return [
        "gl_FragCoord origin is upper left",
        ...line("using ", chosen(/(early_fragment_tests)/)),
        ...line("using ", chosen(/^(depth_[gl].*)/), operands(ExecutionMode.DepthReplacing) && "depth_any"),
      ];
    case "geometry": {
      const invocations = operands(ExecutionMode.Invocations)?.[0] ?? 1;
      const isStated = linked || invocations !== 1 || findAttribute(wrapper.traits.attributes, "instance");
      const output = line("output primitive = ", chosen(/^output_(points|.*strip)/), "none");
      return [`invocations = ${isStated ? invocations : -1}`, `max_${vertices}`, ...input, ...output];
    }
    case "hull":
      return [vertices, ...tessellation()];
    case "domain":
      return [...input, ...tessellation("none"), ...line("using ", operands(ExecutionMode.PointMode) && "point mode")];
    default:
      return line("local_size = ", operands(ExecutionMode.LocalSize)?.join(", ").replace(/.*/, "($&)"));
  }
}
