// Every system value, with all that any phase knows of it. To add one, add its row.

import { BuiltIn, Capability } from "../grammar/enums.generated.js";
import { Scalar } from "./scalar.js";
import type { Stage } from "./stage.js";

/** A set of stages, as bits. */
export const enum Stages {
  None = 0,
  Vertex = 1,
  Hull = 2,
  Domain = 4,
  Geometry = 8,
  Amplification = 16,
  Mesh = 32,
  Pixel = 64,
  Compute = 128,
  Groups = Amplification | Mesh | Compute,
  VertexReaders = Hull | Domain | Geometry,
  RasterizerFeeders = Vertex | Domain | Geometry | Mesh,
  VertexWriters = RasterizerFeeders | Hull,
  Graphics = VertexWriters | Pixel | Amplification,
}

/** The ray-tracing stages have no system values in their signatures. */
export const STAGE_BITS: Readonly<Partial<Record<Stage, Stages>>> = {
  vertex: Stages.Vertex,
  hull: Stages.Hull,
  domain: Stages.Domain,
  geometry: Stages.Geometry,
  amplification: Stages.Amplification,
  mesh: Stages.Mesh,
  pixel: Stages.Pixel,
  compute: Stages.Compute,
};

export const enum SystemValueFlag {
  None = 0,
  /** An array of `size` scalars. */
  Array = 1,
  /** It belongs to a vertex, so stages that see several vertices have an array of it. */
  OfVertex = 2,
  /** Where it is no built-in, it is passed on as ordinary data. */
  Passes = 4,
  Distance = Array | OfVertex | Passes,
}

/** What a system value is in the stages where it is read or written. */
export interface SystemValue {
  readonly builtIn: BuiltIn;
  /** Uint also stands for Int. */
  readonly scalar: Scalar;
  /** 0 for a distance, whose size is the sum of its parts. */
  readonly size: number;
  readonly inputs: Stages;
  readonly outputs: Stages;
  readonly qualities: SystemValueFlag;
  /** What SPIR-V needs for it. spirv/stage-needs.ts has those that depend on the stage. */
  readonly capability: Capability | "none" | "by stage";
  /** WGSL's built-in. Where there is none, an input reads as zero, an output is ignored with a warning, or it is an error. */
  readonly wgsl: { readonly name: string; readonly extension?: "primitive_index" } | "zero" | "ignored" | "refused";
}

export interface SystemValueRow {
  /** What an editor says of it. */
  readonly about: string;
  /** The first that applies in a stage is the one. `SV_Target` has none. */
  readonly meanings: readonly SystemValue[];
}

/** By their documented spelling. */
// biome-ignore format: a table
export const SYSTEM_VALUES: Readonly<Record<string, SystemValueRow>> = {
  SV_Position: {
    about: "The vertex's position in clip space. A pixel shader reads the pixel's position in the render target.",
    meanings: [
      { builtIn: BuiltIn.Position, scalar: Scalar.Float, size: 4, inputs: Stages.VertexReaders, outputs: Stages.VertexWriters,
        qualities: SystemValueFlag.OfVertex | SystemValueFlag.Passes, capability: "none", wgsl: { name: "position" } },
      { builtIn: BuiltIn.FragCoord, scalar: Scalar.Float, size: 4, inputs: Stages.Pixel, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "position" } },
    ],
  },
  SV_Target: {
    about: "The colour that is written to the render target with this index.",
    meanings: [],
  },
  SV_ClipDistance: {
    about: "Distances to clip planes. The part of a primitive where one is negative is cut away.",
    meanings: [
      { builtIn: BuiltIn.ClipDistance, scalar: Scalar.Float, size: 0, inputs: Stages.VertexReaders | Stages.Pixel, outputs: Stages.VertexWriters,
        qualities: SystemValueFlag.Distance, capability: Capability.ClipDistance, wgsl: "refused" },
    ],
  },
  SV_CullDistance: {
    about: "Distances to cull planes. A primitive is dropped if one is negative at all its vertices.",
    meanings: [
      { builtIn: BuiltIn.CullDistance, scalar: Scalar.Float, size: 0, inputs: Stages.VertexReaders | Stages.Pixel, outputs: Stages.VertexWriters,
        qualities: SystemValueFlag.Distance, capability: Capability.CullDistance, wgsl: "refused" },
    ],
  },
  SV_VertexID: {
    about: "The index of the vertex.",
    meanings: [
      { builtIn: BuiltIn.VertexIndex, scalar: Scalar.Uint, size: 1, inputs: Stages.Vertex, outputs: Stages.None,
        qualities: SystemValueFlag.Passes, capability: "none", wgsl: { name: "vertex_index" } },
    ],
  },
  SV_InstanceID: {
    about: "The index of the instance.",
    meanings: [
      { builtIn: BuiltIn.InstanceIndex, scalar: Scalar.Uint, size: 1, inputs: Stages.Vertex, outputs: Stages.None,
        qualities: SystemValueFlag.Passes, capability: "none", wgsl: { name: "instance_index" } },
    ],
  },
  SV_StartVertexLocation: {
    about: "The draw's first vertex, or the base vertex of an indexed draw.",
    meanings: [
      { builtIn: BuiltIn.BaseVertex, scalar: Scalar.Uint, size: 1, inputs: Stages.Vertex, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.DrawParameters, wgsl: "refused" },
    ],
  },
  SV_StartInstanceLocation: {
    about: "The draw's first instance.",
    meanings: [
      { builtIn: BuiltIn.BaseInstance, scalar: Scalar.Uint, size: 1, inputs: Stages.Vertex, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.DrawParameters, wgsl: "refused" },
    ],
  },
  SV_ViewID: {
    about: "The index of the view in multiview rendering.",
    meanings: [
      { builtIn: BuiltIn.ViewIndex, scalar: Scalar.Uint, size: 1, inputs: Stages.Graphics, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.MultiView, wgsl: "zero" },
    ],
  },
  SV_PrimitiveID: {
    about: "The index of the primitive in the draw.",
    meanings: [
      { builtIn: BuiltIn.PrimitiveId, scalar: Scalar.Uint, size: 1, inputs: Stages.VertexReaders | Stages.Pixel, outputs: Stages.Geometry | Stages.Mesh,
        qualities: SystemValueFlag.Passes, capability: "by stage", wgsl: { name: "primitive_index", extension: "primitive_index" } },
    ],
  },
  SV_RenderTargetArrayIndex: {
    about: "The layer of the render target that the primitive is drawn to.",
    meanings: [
      { builtIn: BuiltIn.Layer, scalar: Scalar.Uint, size: 1, inputs: Stages.Pixel, outputs: Stages.RasterizerFeeders,
        qualities: SystemValueFlag.Passes, capability: "by stage", wgsl: "refused" },
    ],
  },
  SV_ViewportArrayIndex: {
    about: "The viewport that the primitive is drawn in.",
    meanings: [
      { builtIn: BuiltIn.ViewportIndex, scalar: Scalar.Uint, size: 1, inputs: Stages.Pixel, outputs: Stages.RasterizerFeeders,
        qualities: SystemValueFlag.Passes, capability: "by stage", wgsl: "refused" },
    ],
  },
  SV_ShadingRate: {
    about: "How many pixels one run of the pixel shader covers.",
    meanings: [
      { builtIn: BuiltIn.PrimitiveShadingRateKHR, scalar: Scalar.Uint, size: 1, inputs: Stages.None, outputs: Stages.Vertex | Stages.Geometry | Stages.Mesh,
        qualities: SystemValueFlag.Passes, capability: Capability.FragmentShadingRateKHR, wgsl: "ignored" },
      { builtIn: BuiltIn.ShadingRateKHR, scalar: Scalar.Uint, size: 1, inputs: Stages.Pixel, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.FragmentShadingRateKHR, wgsl: "zero" },
    ],
  },
  SV_CullPrimitive: {
    about: "Whether the mesh shader drops this primitive.",
    meanings: [
      { builtIn: BuiltIn.CullPrimitiveEXT, scalar: Scalar.Bool, size: 1, inputs: Stages.None, outputs: Stages.Mesh,
        qualities: SystemValueFlag.None, capability: "none", wgsl: "refused" },
    ],
  },
  SV_OutputControlPointID: {
    about: "The index of the control point that this run of the hull shader writes.",
    meanings: [
      { builtIn: BuiltIn.InvocationId, scalar: Scalar.Uint, size: 1, inputs: Stages.Hull, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: "refused" },
    ],
  },
  SV_GSInstanceID: {
    about: "The index of this instance of the geometry shader.",
    meanings: [
      { builtIn: BuiltIn.InvocationId, scalar: Scalar.Uint, size: 1, inputs: Stages.Geometry, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: "refused" },
    ],
  },
  SV_TessFactor: {
    about: "How finely each edge of the patch is divided.",
    meanings: [
      { builtIn: BuiltIn.TessLevelOuter, scalar: Scalar.Float, size: 4, inputs: Stages.Domain, outputs: Stages.Hull,
        qualities: SystemValueFlag.Array, capability: "none", wgsl: "refused" },
    ],
  },
  SV_InsideTessFactor: {
    about: "How finely the inside of the patch is divided.",
    meanings: [
      { builtIn: BuiltIn.TessLevelInner, scalar: Scalar.Float, size: 2, inputs: Stages.Domain, outputs: Stages.Hull,
        qualities: SystemValueFlag.Array, capability: "none", wgsl: "refused" },
    ],
  },
  SV_DomainLocation: {
    about: "Where in the patch the new vertex lies.",
    meanings: [
      { builtIn: BuiltIn.TessCoord, scalar: Scalar.Float, size: 3, inputs: Stages.Domain, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: "refused" },
    ],
  },
  SV_IsFrontFace: {
    about: "Whether the triangle faces the viewer.",
    meanings: [
      { builtIn: BuiltIn.FrontFacing, scalar: Scalar.Bool, size: 1, inputs: Stages.Pixel, outputs: Stages.None,
        qualities: SystemValueFlag.Passes, capability: "none", wgsl: { name: "front_facing" } },
    ],
  },
  SV_SampleIndex: {
    about: "The index of the sample. Reading it runs the pixel shader once for each sample.",
    meanings: [
      { builtIn: BuiltIn.SampleId, scalar: Scalar.Uint, size: 1, inputs: Stages.Pixel, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.SampleRateShading, wgsl: { name: "sample_index" } },
    ],
  },
  SV_Coverage: {
    about: "A bit for each sample that the primitive covers, or that the shader keeps.",
    meanings: [
      { builtIn: BuiltIn.SampleMask, scalar: Scalar.Uint, size: 1, inputs: Stages.Pixel, outputs: Stages.Pixel,
        qualities: SystemValueFlag.Array, capability: "none", wgsl: { name: "sample_mask" } },
    ],
  },
  SV_InnerCoverage: {
    about: "Whether the primitive covers the whole pixel, under conservative rasterization.",
    meanings: [
      { builtIn: BuiltIn.FullyCoveredEXT, scalar: Scalar.Bool, size: 1, inputs: Stages.Pixel, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.FragmentFullyCoveredEXT, wgsl: "refused" },
    ],
  },
  SV_Barycentrics: {
    about: "The weights of the triangle's three vertices at this pixel.",
    meanings: [
      { builtIn: BuiltIn.BaryCoordKHR, scalar: Scalar.Float, size: 3, inputs: Stages.Pixel, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.FragmentBarycentricKHR, wgsl: "refused" },
    ],
  },
  SV_Depth: {
    about: "The depth that is tested and written in place of the rasterizer's.",
    meanings: [
      { builtIn: BuiltIn.FragDepth, scalar: Scalar.Float, size: 1, inputs: Stages.None, outputs: Stages.Pixel,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "frag_depth" } },
    ],
  },
  SV_DepthGreaterEqual: {
    about: "As SV_Depth, with the promise that it is no less than the rasterizer's.",
    meanings: [
      { builtIn: BuiltIn.FragDepth, scalar: Scalar.Float, size: 1, inputs: Stages.None, outputs: Stages.Pixel,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "frag_depth" } },
    ],
  },
  SV_DepthLessEqual: {
    about: "As SV_Depth, with the promise that it is no greater than the rasterizer's.",
    meanings: [
      { builtIn: BuiltIn.FragDepth, scalar: Scalar.Float, size: 1, inputs: Stages.None, outputs: Stages.Pixel,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "frag_depth" } },
    ],
  },
  SV_StencilRef: {
    about: "The reference value of this pixel's stencil test.",
    meanings: [
      { builtIn: BuiltIn.FragStencilRefEXT, scalar: Scalar.Uint, size: 1, inputs: Stages.None, outputs: Stages.Pixel,
        qualities: SystemValueFlag.None, capability: Capability.StencilExportEXT, wgsl: "refused" },
    ],
  },
  SV_DispatchThreadID: {
    about: "The thread's coordinates in the whole dispatch.",
    meanings: [
      { builtIn: BuiltIn.GlobalInvocationId, scalar: Scalar.Uint, size: 3, inputs: Stages.Groups, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "global_invocation_id" } },
    ],
  },
  SV_GroupID: {
    about: "The coordinates of the thread's group in the dispatch.",
    meanings: [
      { builtIn: BuiltIn.WorkgroupId, scalar: Scalar.Uint, size: 3, inputs: Stages.Groups, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "workgroup_id" } },
    ],
  },
  SV_GroupThreadID: {
    about: "The thread's coordinates in its group.",
    meanings: [
      { builtIn: BuiltIn.LocalInvocationId, scalar: Scalar.Uint, size: 3, inputs: Stages.Groups, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "local_invocation_id" } },
    ],
  },
  SV_GroupIndex: {
    about: "The thread's place in its group, as one number.",
    meanings: [
      { builtIn: BuiltIn.LocalInvocationIndex, scalar: Scalar.Uint, size: 1, inputs: Stages.Groups, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: { name: "local_invocation_index" } },
    ],
  },
  // No semantic names these, and `[[vk::builtin]]` does.
  PointSize: {
    about: "The size of a point, in pixels.",
    meanings: [
      { builtIn: BuiltIn.PointSize, scalar: Scalar.Float, size: 1, inputs: Stages.VertexReaders, outputs: Stages.VertexWriters,
        qualities: SystemValueFlag.OfVertex | SystemValueFlag.Passes, capability: "by stage", wgsl: "ignored" },
    ],
  },
  HelperInvocation: {
    about: "Whether the pixel runs only for its neighbours' derivatives.",
    meanings: [
      { builtIn: BuiltIn.HelperInvocation, scalar: Scalar.Bool, size: 1, inputs: Stages.Pixel, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: "none", wgsl: "refused" },
    ],
  },
  DrawIndex: {
    about: "The index of the draw among those of one command.",
    meanings: [
      { builtIn: BuiltIn.DrawIndex, scalar: Scalar.Uint, size: 1, inputs: Stages.Vertex | Stages.Amplification | Stages.Mesh, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.DrawParameters, wgsl: "refused" },
    ],
  },
  DeviceIndex: {
    about: "The index of the device in its group.",
    meanings: [
      { builtIn: BuiltIn.DeviceIndex, scalar: Scalar.Uint, size: 1, inputs: Stages.Graphics | Stages.Compute, outputs: Stages.None,
        qualities: SystemValueFlag.None, capability: Capability.DeviceGroup, wgsl: "refused" },
    ],
  },
};

let byBuiltIn: ReadonlyMap<BuiltIn | undefined, SystemValue & { readonly name: string }> | undefined;

/** Undefined for a built-in that only functions read. */
export function systemValueOf(builtIn: BuiltIn | undefined): (SystemValue & { readonly name: string }) | undefined {
  byBuiltIn ??= new Map(
    Object.entries(SYSTEM_VALUES).flatMap(([name, { meanings }]) =>
      meanings.map((each) => [each.builtIn, { ...each, name }] as const),
    ),
  );
  return byBuiltIn.get(builtIn);
}
