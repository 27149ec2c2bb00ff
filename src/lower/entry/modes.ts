// The execution modes that an entry point's attributes and parameters declare.

import { Modifier } from "../../base/modifier.js";
import { hasWorkgroup } from "../../base/stage.js";
import { ExecutionMode } from "../../grammar/enums.generated.js";
import type { AttributeName } from "../../tree/attributes.js";
import { type Attribute, type Func, findAttribute, Variable } from "../../tree/declarations.js";
import { MAX_CONTROL_POINTS } from "../../tree/objects.js";
import type { Mode } from "../../tree/shader.js";
import { LARGEST_ARGUMENT, numberArgument, wordArgument } from "./attributes.js";
import * as messages from "./messages.js";
import { hasModifier, isStream } from "./parameters.js";
import type { StageSignature } from "./signature.js";

/** An attribute's words, and the mode that each stands for. */
type Choices = Readonly<Record<string, ExecutionMode | undefined>>;

const DOMAINS: Choices = { tri: ExecutionMode.Triangles, quad: ExecutionMode.Quads, isoline: ExecutionMode.Isolines };

const PARTITIONINGS: Choices = {
  integer: ExecutionMode.SpacingEqual,
  // Direct3D's tessellator does not round to powers of two either: the Process*TessFactors functions do.
  pow2: ExecutionMode.SpacingEqual,
  fractional_even: ExecutionMode.SpacingFractionalEven,
  fractional_odd: ExecutionMode.SpacingFractionalOdd,
};

const TESSELLATED_TOPOLOGIES: Choices = {
  point: ExecutionMode.PointMode,
  line: undefined,
  triangle_cw: ExecutionMode.VertexOrderCw,
  triangle_ccw: ExecutionMode.VertexOrderCcw,
};

const MESH_TOPOLOGIES: Choices = {
  point: ExecutionMode.OutputPoints,
  line: ExecutionMode.OutputLinesEXT,
  triangle: ExecutionMode.OutputTrianglesEXT,
};

const MESH_CORNERS: Readonly<Record<string, number>> = { point: 1, line: 2, triangle: 3 };
const STREAM_TOPOLOGIES: Choices = {
  PointStream: ExecutionMode.OutputPoints,
  LineStream: ExecutionMode.OutputLineStrip,
  TriangleStream: ExecutionMode.OutputTriangleStrip,
};

const INPUT_PRIMITIVES: readonly (readonly [modifier: Modifier, mode: ExecutionMode, vertices: number])[] = [
  [Modifier.Point, ExecutionMode.InputPoints, 1],
  [Modifier.Line, ExecutionMode.InputLines, 2],
  [Modifier.Triangle, ExecutionMode.Triangles, 3],
  [Modifier.LineAdjacency, ExecutionMode.InputLinesAdjacency, 4],
  [Modifier.TriangleAdjacency, ExecutionMode.InputTrianglesAdjacency, 6],
];

const PIXEL_ATTRIBUTES: readonly (readonly [name: AttributeName, mode: ExecutionMode])[] = [
  ["earlydepthstencil", ExecutionMode.EarlyFragmentTests],
  ["vk::post_depth_coverage", ExecutionMode.PostDepthCoverage],
  ["vk::early_and_late_tests", ExecutionMode.EarlyAndLateFragmentTestsAMD],
  ["vk::depth_unchanged", ExecutionMode.DepthUnchanged],
  ["vk::stencil_ref_unchanged_front", ExecutionMode.StencilRefUnchangedFrontAMD],
  ["vk::stencil_ref_greater_equal_front", ExecutionMode.StencilRefGreaterFrontAMD],
  ["vk::stencil_ref_less_equal_front", ExecutionMode.StencilRefLessFrontAMD],
  ["vk::stencil_ref_unchanged_back", ExecutionMode.StencilRefUnchangedBackAMD],
  ["vk::stencil_ref_greater_equal_back", ExecutionMode.StencilRefGreaterBackAMD],
  ["vk::stencil_ref_less_equal_back", ExecutionMode.StencilRefLessBackAMD],
  ["waveopsincludehelperlanes", ExecutionMode.MaximallyReconvergesKHR],
  ["waveopsincludehelperlanes", ExecutionMode.RequireFullQuadsKHR],
];

export class DeclaredModes {
  readonly modes: Mode[] = [];
  /** How many control points a hull shader writes. */
  controlPoints = 0;
  /** How many vertices a mesh shader's primitives have. */
  corners = 3;

  constructor(
    private readonly func: Func,
    private readonly signature: StageSignature,
  ) {
    const { stage } = signature;
    if (stage === "pixel") this.pixel();
    else if (stage === "geometry") this.geometry();
    else if (stage === "hull" || stage === "domain") this.tessellation();
    else if (hasWorkgroup(stage)) this.workgroup();
    if (stage === "mesh") this.mesh();
  }

  private add(mode: ExecutionMode | undefined, ...operands: (number | Variable)[]): void {
    if (mode !== undefined) this.modes.push({ mode, operands });
  }

  private find(name: AttributeName): Attribute | undefined {
    return findAttribute(this.func.traits.attributes, name);
  }

  private lacks(what: string): void {
    this.signature.diagnostics.report(messages.stageNeeds, this.func.pos, this.signature.stage, what);
  }

  private require(name: AttributeName): Attribute | undefined {
    const attribute = this.find(name);
    if (!attribute) this.lacks(`[${name}]`);
    return attribute;
  }

  private count(attribute: Attribute | undefined, most: number = LARGEST_ARGUMENT): number {
    return attribute ? numberArgument(this.signature.diagnostics, attribute, 1, most) : 1;
  }

  /** Adds the mode that the attribute picks, and gives its word. */
  private choose(attribute: Attribute | undefined, choices: Choices): string | undefined {
    if (!attribute) return undefined;

    const word = wordArgument(this.signature.diagnostics, attribute, Object.keys(choices));
    if (word === undefined) return undefined;
    this.add(choices[word]);
    return word;
  }

  private pixel(): void {
    this.add(ExecutionMode.OriginUpperLeft);
    if (this.func.traits.attributes.length === 0) return;
    for (const [name, mode] of PIXEL_ATTRIBUTES) if (this.find(name)) this.add(mode);
  }

  private geometry(): void {
    const { parameters } = this.func;
    const [modifier = Modifier.None, mode, vertices = 0] =
      INPUT_PRIMITIVES.find(([marked]) => parameters.some((each) => hasModifier(each, marked))) ?? [];
    if (!modifier) this.lacks("an input marked 'point', 'line', 'triangle', 'lineadj' or 'triangleadj'");
    for (const parameter of parameters) {
      const { name, type, pos } = parameter;
      if (hasModifier(parameter, modifier) && type.length > 0 && type.length !== vertices) {
        this.signature.diagnostics.report(messages.primitiveSize, pos, name, type.length, vertices);
      }
    }
    this.add(mode);
    this.add(ExecutionMode.Invocations, this.count(this.find("instance")));
    const topologies = parameters.filter(isStream).map((stream) => STREAM_TOPOLOGIES[stream.type.object?.name ?? ""]);
    if (topologies.length > 1 && topologies.some((each) => each !== ExecutionMode.OutputPoints)) {
      this.lacks("every stream to be a PointStream when it has several");
    }
    this.add(topologies[0] ?? ExecutionMode.OutputPoints);
    this.add(ExecutionMode.OutputVertices, this.count(this.require("maxvertexcount")));
  }

  private tessellation(): void {
    const isHull = this.signature.stage === "hull";
    if (isHull) {
      this.controlPoints = this.count(this.require("outputcontrolpoints"), MAX_CONTROL_POINTS);
      this.add(ExecutionMode.OutputVertices, this.controlPoints);
    }
    this.choose(this.find("domain"), DOMAINS);
    this.choose(this.find("partitioning"), PARTITIONINGS);
    this.choose(this.find("outputtopology"), TESSELLATED_TOPOLOGIES);
  }

  private workgroup(): void {
    const { diagnostics, rules } = this.signature;
    const threads = rules.strictSignatures ? this.require("numthreads") : this.find("numthreads");
    const size: (number | Variable)[] = [1, 1, 1];
    for (let axis = 0; threads && axis < Math.min(threads.args.length, size.length); axis++) {
      const given = threads.args[axis];
      size[axis] = given instanceof Variable ? given : numberArgument(diagnostics, threads, 1, LARGEST_ARGUMENT, axis);
    }
    this.add(ExecutionMode.LocalSize, ...size);
    const waveSize = this.find("wavesize");
    if (waveSize) diagnostics.report(messages.waveSizeIgnored, waveSize.pos);
  }

  private mesh(): void {
    const lengthOf = (modifier: Modifier): number | undefined =>
      this.func.parameters.find((each) => hasModifier(each, modifier))?.type.length;
    if (this.func.parameters.filter((each) => hasModifier(each, Modifier.Indices)).length > 1)
      this.lacks("at most one 'indices' output");
    this.corners = MESH_CORNERS[this.choose(this.require("outputtopology"), MESH_TOPOLOGIES) ?? "triangle"];
    const primitives = lengthOf(Modifier.Indices) ?? lengthOf(Modifier.Primitives) ?? 1;
    if ((lengthOf(Modifier.Primitives) ?? primitives) !== primitives) this.lacks("as many 'primitives' as 'indices'");
    this.add(ExecutionMode.OutputVertices, lengthOf(Modifier.Vertices) ?? 1);
    this.add(ExecutionMode.OutputPrimitivesEXT, primitives);
  }
}
