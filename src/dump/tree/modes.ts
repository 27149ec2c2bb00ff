// The lines that open a tree: the entry point's execution modes.
import type { Stage } from "../../base/stage.js";
import { ExecutionMode } from "../../grammar/enums.generated.js";
import type { EntryPoint } from "../../tree/shader.js";

type Choices = Partial<Record<ExecutionMode, string>>;

const INPUT_PRIMITIVES: Choices = {
  [ExecutionMode.InputPoints]: "points",
  [ExecutionMode.InputLines]: "lines",
  [ExecutionMode.InputLinesAdjacency]: "lines_adjacency",
  [ExecutionMode.Triangles]: "triangles",
  [ExecutionMode.InputTrianglesAdjacency]: "triangles_adjacency",
  [ExecutionMode.Quads]: "quads",
  [ExecutionMode.Isolines]: "isolines",
};
const OUTPUT_PRIMITIVES: Choices = {
  [ExecutionMode.OutputPoints]: "points",
  [ExecutionMode.OutputLineStrip]: "line_strip",
  [ExecutionMode.OutputTriangleStrip]: "triangle_strip",
};
const SPACINGS: Choices = {
  [ExecutionMode.SpacingEqual]: "equal_spacing",
  [ExecutionMode.SpacingFractionalEven]: "fractional_even_spacing",
  [ExecutionMode.SpacingFractionalOdd]: "fractional_odd_spacing",
};
const ORDERS: Choices = { [ExecutionMode.VertexOrderCw]: "cw", [ExecutionMode.VertexOrderCcw]: "ccw" };
const DEPTHS: Choices = { [ExecutionMode.DepthGreater]: "depth_greater", [ExecutionMode.DepthLess]: "depth_less" };

export const STAGE_TITLES: Partial<Record<Stage, string>> = {
  hull: "tessellation control",
  domain: "tessellation evaluation",
  pixel: "fragment",
  amplification: "task",
};

export function modeLines({ stage, modes, wrapper }: EntryPoint, linked: boolean): string[] {
  const operands = (wanted: ExecutionMode): readonly unknown[] | undefined =>
    modes.find(({ mode }) => mode === wanted)?.operands;
  const chosen = (choices: Choices): string | undefined => modes.map(({ mode }) => choices[mode]).find(Boolean);
  const line = (start: string, value: string | undefined): string[] => (value === undefined ? [] : [start + value]);
  const using = (mode: ExecutionMode, text: string): string[] => line("using ", operands(mode) && text);
  const inputPrimitive = chosen(INPUT_PRIMITIVES);

  switch (stage) {
    case "pixel":
      return [
        "gl_FragCoord origin is upper left",
        ...using(ExecutionMode.EarlyFragmentTests, "early_fragment_tests"),
        ...line("using ", chosen(DEPTHS) ?? (operands(ExecutionMode.DepthReplacing) && "depth_any")),
      ];
    case "geometry": {
      const invocations = operands(ExecutionMode.Invocations)?.[0] ?? 1;
      const isStated = linked || invocations !== 1 || wrapper.traits.attributes.some(({ name }) => name === "instance");
      return [
        `invocations = ${isStated ? invocations : -1}`,
        `max_vertices = ${operands(ExecutionMode.OutputVertices)?.[0] ?? -1}`,
        `input primitive = ${inputPrimitive ?? "none"}`,
        `output primitive = ${chosen(OUTPUT_PRIMITIVES) ?? "none"}`,
      ];
    }
    case "hull":
      return [
        `vertices = ${operands(ExecutionMode.OutputVertices)?.[0] ?? -1}`,
        ...line("vertex spacing = ", chosen(SPACINGS)),
        ...line("triangle order = ", chosen(ORDERS)),
      ];
    case "domain":
      return [
        `input primitive = ${inputPrimitive ?? "none"}`,
        `vertex spacing = ${chosen(SPACINGS) ?? "none"}`,
        `triangle order = ${chosen(ORDERS) ?? "none"}`,
        ...using(ExecutionMode.PointMode, "point mode"),
      ];
    default:
      return line("local_size = ", operands(ExecutionMode.LocalSize)?.join(", ").replace(/.*/, "($&)"));
  }
}
