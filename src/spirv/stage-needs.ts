// The execution model of each stage, and the capabilities that stages, their modes and their built-ins need.
import { SpirvVersion } from "../base/settings.js";
import type { Stage } from "../base/stage.js";
import { systemValueOf } from "../base/system-values.js";
import { BuiltIn, Capability, ExecutionMode, ExecutionModel } from "../grammar/enums.generated.js";
import type { Features } from "./features.js";

export const EXECUTION_MODELS: Record<Stage, ExecutionModel> = {
  vertex: ExecutionModel.Vertex,
  hull: ExecutionModel.TessellationControl,
  domain: ExecutionModel.TessellationEvaluation,
  geometry: ExecutionModel.Geometry,
  amplification: ExecutionModel.TaskEXT,
  mesh: ExecutionModel.MeshEXT,
  pixel: ExecutionModel.Fragment,
  compute: ExecutionModel.GLCompute,
  raygeneration: ExecutionModel.RayGenerationKHR,
  intersection: ExecutionModel.IntersectionKHR,
  anyhit: ExecutionModel.AnyHitKHR,
  closesthit: ExecutionModel.ClosestHitKHR,
  miss: ExecutionModel.MissKHR,
  callable: ExecutionModel.CallableKHR,
};

const RAY_STAGES: readonly Stage[] = ["raygeneration", "intersection", "anyhit", "closesthit", "miss", "callable"];
const isRayStage = (stage: Stage): boolean => RAY_STAGES.includes(stage);

export function needStage(features: Features, stage: Stage): void {
  // Geometry and Tessellation imply Shader.
  if (stage === "geometry") features.need(Capability.Geometry);
  else if (stage === "hull" || stage === "domain") features.need(Capability.Tessellation);
  else features.need(Capability.Shader);
  if (stage === "mesh" || stage === "amplification") features.need(Capability.MeshShadingEXT);
  if (!isRayStage(stage)) return;
  // The older extension has the same stages and built-ins.
  const onlyOlder = !features.allows("KHR_ray_tracing") && features.allows("NV_ray_tracing");
  features.need(onlyOlder ? Capability.RayTracingNV : Capability.RayTracingKHR);
}

const MODE_CAPABILITIES: ReadonlyMap<ExecutionMode, Capability> = new Map([
  [ExecutionMode.PostDepthCoverage, Capability.SampleMaskPostDepthCoverage],
  [ExecutionMode.DenormPreserve, Capability.DenormPreserve],
  [ExecutionMode.DenormFlushToZero, Capability.DenormFlushToZero],
  [ExecutionMode.SignedZeroInfNanPreserve, Capability.SignedZeroInfNanPreserve],
  [ExecutionMode.StencilRefReplacingEXT, Capability.StencilExportEXT],
  [ExecutionMode.RequireFullQuadsKHR, Capability.QuadControlKHR],
  [ExecutionMode.DerivativeGroupQuadsKHR, Capability.ComputeDerivativeGroupQuadsKHR],
  [ExecutionMode.DerivativeGroupLinearKHR, Capability.ComputeDerivativeGroupLinearKHR],
  [ExecutionMode.PixelInterlockOrderedEXT, Capability.FragmentShaderPixelInterlockEXT],
  [ExecutionMode.SampleInterlockOrderedEXT, Capability.FragmentShaderSampleInterlockEXT],
  [ExecutionMode.ShadingRateInterlockOrderedEXT, Capability.FragmentShaderShadingRateInterlockEXT],
]);

const STENCIL_TEST_MODES: readonly ExecutionMode[] = [
  ExecutionMode.StencilRefUnchangedFrontAMD,
  ExecutionMode.StencilRefGreaterFrontAMD,
  ExecutionMode.StencilRefLessFrontAMD,
  ExecutionMode.StencilRefUnchangedBackAMD,
  ExecutionMode.StencilRefGreaterBackAMD,
  ExecutionMode.StencilRefLessBackAMD,
];

export function needMode(features: Features, mode: ExecutionMode): void {
  const capability = MODE_CAPABILITIES.get(mode);
  if (capability !== undefined) features.need(capability);
  if (mode === ExecutionMode.MaximallyReconvergesKHR) features.needExtension("KHR_maximal_reconvergence");
  const isStencilTest = STENCIL_TEST_MODES.includes(mode);
  if (isStencilTest) features.need(Capability.StencilExportEXT);
  if (isStencilTest || mode === ExecutionMode.EarlyAndLateFragmentTestsAMD) {
    features.needExtension("AMD_shader_early_and_late_fragment_tests");
  }
}

/** Of the built-ins that are no system values. */
const BUILT_IN_CAPABILITIES: ReadonlyMap<BuiltIn, Capability> = new Map([
  [BuiltIn.SamplePosition, Capability.SampleRateShading],
  [BuiltIn.SubgroupSize, Capability.GroupNonUniform],
  [BuiltIn.NumSubgroups, Capability.GroupNonUniform],
  [BuiltIn.SubgroupId, Capability.GroupNonUniform],
  [BuiltIn.SubgroupLocalInvocationId, Capability.GroupNonUniform],
  [BuiltIn.SubgroupEqMask, Capability.GroupNonUniformBallot],
  [BuiltIn.SubgroupGeMask, Capability.GroupNonUniformBallot],
  [BuiltIn.SubgroupGtMask, Capability.GroupNonUniformBallot],
  [BuiltIn.SubgroupLeMask, Capability.GroupNonUniformBallot],
  [BuiltIn.SubgroupLtMask, Capability.GroupNonUniformBallot],
  [BuiltIn.BaryCoordNoPerspKHR, Capability.FragmentBarycentricKHR],
  [BuiltIn.FragSizeEXT, Capability.FragmentDensityEXT],
  [BuiltIn.FragInvocationCountEXT, Capability.FragmentDensityEXT],
  [BuiltIn.HitTriangleVertexPositionsKHR, Capability.RayTracingPositionFetchKHR],
  [BuiltIn.RayGeometryIndexKHR, Capability.RayTracingKHR],
]);

export function needBuiltIn(features: Features, builtIn: BuiltIn, stage: Stage): void {
  const listed = systemValueOf(builtIn)?.capability ?? BUILT_IN_CAPABILITIES.get(builtIn);
  const capability = listed === "by stage" ? stageCapability(builtIn, stage, features.target.spirv) : listed;
  if (capability !== undefined && capability !== "none") features.need(capability);
}

function stageCapability(builtIn: BuiltIn, stage: Stage, version: SpirvVersion): Capability | undefined {
  const isLayer = builtIn === BuiltIn.Layer;
  if (builtIn === BuiltIn.PrimitiveId) return stage === "pixel" ? Capability.Geometry : undefined;
  if (builtIn === BuiltIn.PointSize) {
    if (stage === "geometry") return Capability.GeometryPointSize;
    return stage === "hull" || stage === "domain" ? Capability.TessellationPointSize : undefined;
  }
  if ((!isLayer && builtIn !== BuiltIn.ViewportIndex) || stage === "mesh") return undefined;
  if (stage === "pixel" || stage === "geometry") return isLayer ? Capability.Geometry : Capability.MultiViewport;
  if (version < SpirvVersion.V1_5) return Capability.ShaderViewportIndexLayerEXT;
  return isLayer ? Capability.ShaderLayer : Capability.ShaderViewportIndex;
}

/** Whether the built-in may change while the shader runs, which a module must declare. */
export function isVolatileBuiltIn(builtIn: BuiltIn, stage: Stage, version: SpirvVersion): boolean {
  if (builtIn === BuiltIn.HelperInvocation) return version >= SpirvVersion.V1_6;
  if (builtIn === BuiltIn.RayTmaxKHR) return stage === "intersection";
  const capability = BUILT_IN_CAPABILITIES.get(builtIn);
  const ofWave = capability === Capability.GroupNonUniform || capability === Capability.GroupNonUniformBallot;
  return ofWave && isRayStage(stage) && stage !== "anyhit";
}
