// WGSL's built-in inputs and outputs.
import { Scalar } from "../base/scalar.js";
import { BuiltIn } from "../grammar/enums.generated.js";
import type { Extension } from "./unit.js";

export type BuiltInRow = readonly [name: string, scalar: Scalar, count: number, extension?: Extension];

export const BUILT_INS: ReadonlyMap<BuiltIn | undefined, BuiltInRow> = new Map<BuiltIn, BuiltInRow>([
  [BuiltIn.Position, ["position", Scalar.Float, 4]],
  [BuiltIn.FragCoord, ["position", Scalar.Float, 4]],
  [BuiltIn.VertexIndex, ["vertex_index", Scalar.Uint, 1]],
  [BuiltIn.InstanceIndex, ["instance_index", Scalar.Uint, 1]],
  [BuiltIn.FrontFacing, ["front_facing", Scalar.Bool, 1]],
  [BuiltIn.FragDepth, ["frag_depth", Scalar.Float, 1]],
  [BuiltIn.SampleId, ["sample_index", Scalar.Uint, 1]],
  [BuiltIn.SampleMask, ["sample_mask", Scalar.Uint, 1]],
  [BuiltIn.PrimitiveId, ["primitive_index", Scalar.Uint, 1, "primitive_index"]],
  [BuiltIn.LocalInvocationId, ["local_invocation_id", Scalar.Uint, 3]],
  [BuiltIn.LocalInvocationIndex, ["local_invocation_index", Scalar.Uint, 1]],
  [BuiltIn.GlobalInvocationId, ["global_invocation_id", Scalar.Uint, 3]],
  [BuiltIn.WorkgroupId, ["workgroup_id", Scalar.Uint, 3]],
  [BuiltIn.NumWorkgroups, ["num_workgroups", Scalar.Uint, 3]],
  [BuiltIn.SubgroupSize, ["subgroup_size", Scalar.Uint, 1, "subgroups"]],
  [BuiltIn.SubgroupLocalInvocationId, ["subgroup_invocation_id", Scalar.Uint, 1, "subgroups"]],
]);

/** The source's words for the built-ins that are most often refused. */
export const SEMANTICS: ReadonlyMap<BuiltIn, string> = new Map([
  [BuiltIn.Layer, "SV_RenderTargetArrayIndex"],
  [BuiltIn.ViewportIndex, "SV_ViewportArrayIndex"],
  [BuiltIn.ViewIndex, "SV_ViewID"],
  [BuiltIn.ClipDistance, "SV_ClipDistance"],
  [BuiltIn.CullDistance, "SV_CullDistance"],
  [BuiltIn.ShadingRateKHR, "SV_ShadingRate"],
  [BuiltIn.PrimitiveShadingRateKHR, "SV_ShadingRate"],
  [BuiltIn.BaryCoordKHR, "SV_Barycentrics"],
  [BuiltIn.BaryCoordNoPerspKHR, "SV_Barycentrics"],
  [BuiltIn.FragStencilRefEXT, "SV_StencilRef"],
  [BuiltIn.FullyCoveredEXT, "SV_InnerCoverage"],
  [BuiltIn.BaseVertex, "SV_StartVertexLocation"],
  [BuiltIn.BaseInstance, "SV_StartInstanceLocation"],
]);
