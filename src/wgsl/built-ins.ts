// WGSL's built-in inputs and outputs.
import { Scalar } from "../base/scalar.js";
import { BuiltIn } from "../grammar/enums.generated.js";
import type { Extension } from "./unit.js";

export interface BuiltInRow {
  readonly name: string;
  readonly scalar: Scalar;
  readonly count: number;
  readonly extension?: Extension;
}

export const BUILT_INS: ReadonlyMap<BuiltIn | undefined, BuiltInRow> = new Map<BuiltIn, BuiltInRow>([
  [BuiltIn.Position, { name: "position", scalar: Scalar.Float, count: 4 }],
  [BuiltIn.FragCoord, { name: "position", scalar: Scalar.Float, count: 4 }],
  [BuiltIn.VertexIndex, { name: "vertex_index", scalar: Scalar.Uint, count: 1 }],
  [BuiltIn.InstanceIndex, { name: "instance_index", scalar: Scalar.Uint, count: 1 }],
  [BuiltIn.FrontFacing, { name: "front_facing", scalar: Scalar.Bool, count: 1 }],
  [BuiltIn.FragDepth, { name: "frag_depth", scalar: Scalar.Float, count: 1 }],
  [BuiltIn.SampleId, { name: "sample_index", scalar: Scalar.Uint, count: 1 }],
  [BuiltIn.SampleMask, { name: "sample_mask", scalar: Scalar.Uint, count: 1 }],
  [BuiltIn.PrimitiveId, { name: "primitive_index", scalar: Scalar.Uint, count: 1, extension: "primitive_index" }],
  [BuiltIn.LocalInvocationId, { name: "local_invocation_id", scalar: Scalar.Uint, count: 3 }],
  [BuiltIn.LocalInvocationIndex, { name: "local_invocation_index", scalar: Scalar.Uint, count: 1 }],
  [BuiltIn.GlobalInvocationId, { name: "global_invocation_id", scalar: Scalar.Uint, count: 3 }],
  [BuiltIn.WorkgroupId, { name: "workgroup_id", scalar: Scalar.Uint, count: 3 }],
  [BuiltIn.NumWorkgroups, { name: "num_workgroups", scalar: Scalar.Uint, count: 3 }],
  [BuiltIn.SubgroupSize, { name: "subgroup_size", scalar: Scalar.Uint, count: 1, extension: "subgroups" }],
  [
    BuiltIn.SubgroupLocalInvocationId,
    { name: "subgroup_invocation_id", scalar: Scalar.Uint, count: 1, extension: "subgroups" },
  ],
]);

/** WebGPU draws one view, and shades every pixel. */
export const ZERO_INPUTS: ReadonlySet<BuiltIn> = new Set([BuiltIn.ViewIndex, BuiltIn.ShadingRateKHR]);

/** Each completes "WebGPU has no ...". */
export const IGNORED_OUTPUTS: ReadonlyMap<BuiltIn, string> = new Map([
  [BuiltIn.PointSize, "point size"],
  [BuiltIn.PrimitiveShadingRateKHR, "'SV_ShadingRate'"],
]);

/** The source's words for the built-ins that are most often refused. */
export const SEMANTICS: ReadonlyMap<BuiltIn, string> = new Map([
  [BuiltIn.Layer, "SV_RenderTargetArrayIndex"],
  [BuiltIn.ViewportIndex, "SV_ViewportArrayIndex"],
  [BuiltIn.ClipDistance, "SV_ClipDistance"],
  [BuiltIn.CullDistance, "SV_CullDistance"],
  [BuiltIn.BaryCoordKHR, "SV_Barycentrics"],
  [BuiltIn.BaryCoordNoPerspKHR, "SV_Barycentrics"],
  [BuiltIn.FragStencilRefEXT, "SV_StencilRef"],
  [BuiltIn.FullyCoveredEXT, "SV_InnerCoverage"],
  [BuiltIn.BaseVertex, "SV_StartVertexLocation"],
  [BuiltIn.BaseInstance, "SV_StartInstanceLocation"],
]);
