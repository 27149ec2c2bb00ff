// Collects the capabilities and extensions that a module needs, and reports those that its target lacks.

import type { Diagnostics } from "../base/diagnostics.js";
import { mapList } from "../base/lists.js";
import { NO_POSITION, type Position } from "../base/position.js";
import { SpirvVersion, type Target } from "../base/settings.js";
import { Capability } from "../grammar/enums.generated.js";
import * as messages from "./messages.js";

const PREFIX = "SPV_";
const NEVER_CORE = Number.POSITIVE_INFINITY;

/** Extensions, without `SPV_`, that became part of SPIR-V. */
const CORE_SINCE: ReadonlyMap<string, SpirvVersion> = new Map([
  ["KHR_16bit_storage", SpirvVersion.V1_3],
  ["KHR_device_group", SpirvVersion.V1_3],
  ["KHR_multiview", SpirvVersion.V1_3],
  ["KHR_shader_draw_parameters", SpirvVersion.V1_3],
  ["KHR_storage_buffer_storage_class", SpirvVersion.V1_3],
  ["KHR_float_controls", SpirvVersion.V1_4],
  ["EXT_descriptor_indexing", SpirvVersion.V1_5],
  ["KHR_physical_storage_buffer", SpirvVersion.V1_5],
  ["KHR_vulkan_memory_model", SpirvVersion.V1_5],
  ["EXT_demote_to_helper_invocation", SpirvVersion.V1_6],
  ["KHR_integer_dot_product", SpirvVersion.V1_6],
  ["KHR_non_semantic_info", SpirvVersion.V1_6],
  ["KHR_terminate_invocation", SpirvVersion.V1_6],
]);

/** Each extension with the capabilities that it brings. Of two that bring one, the first allowed is used. */
const EXTENSIONS: readonly (readonly [string, ...Capability[]])[] = [
  [
    "KHR_16bit_storage",
    Capability.StorageBuffer16BitAccess,
    Capability.UniformAndStorageBuffer16BitAccess,
    Capability.StoragePushConstant16,
    Capability.StorageInputOutput16,
  ],
  ["KHR_device_group", Capability.DeviceGroup],
  ["KHR_multiview", Capability.MultiView],
  ["KHR_shader_draw_parameters", Capability.DrawParameters],
  ["KHR_float_controls", Capability.DenormPreserve, Capability.DenormFlushToZero, Capability.SignedZeroInfNanPreserve],
  [
    "EXT_descriptor_indexing",
    Capability.ShaderNonUniform,
    Capability.RuntimeDescriptorArray,
    Capability.UniformBufferArrayNonUniformIndexing,
    Capability.SampledImageArrayNonUniformIndexing,
    Capability.StorageBufferArrayNonUniformIndexing,
    Capability.StorageImageArrayNonUniformIndexing,
    Capability.InputAttachmentArrayNonUniformIndexing,
    Capability.UniformTexelBufferArrayNonUniformIndexing,
    Capability.StorageTexelBufferArrayNonUniformIndexing,
  ],
  ["KHR_physical_storage_buffer", Capability.PhysicalStorageBufferAddresses],
  ["EXT_demote_to_helper_invocation", Capability.DemoteToHelperInvocation],
  [
    "KHR_integer_dot_product",
    Capability.DotProduct,
    Capability.DotProductInput4x8BitPacked,
    Capability.DotProductInputAll,
  ],
  ["KHR_fragment_shading_rate", Capability.FragmentShadingRateKHR],
  ["KHR_fragment_shader_barycentric", Capability.FragmentBarycentricKHR],
  ["KHR_post_depth_coverage", Capability.SampleMaskPostDepthCoverage],
  ["KHR_ray_query", Capability.RayQueryKHR],
  ["KHR_ray_tracing", Capability.RayTracingKHR],
  ["NV_ray_tracing", Capability.RayTracingNV],
  ["KHR_ray_tracing_position_fetch", Capability.RayTracingPositionFetchKHR],
  ["EXT_opacity_micromap", Capability.RayTracingOpacityMicromapKHR],
  ["KHR_shader_clock", Capability.ShaderClockKHR],
  ["KHR_quad_control", Capability.QuadControlKHR],
  [
    "KHR_compute_shader_derivatives",
    Capability.ComputeDerivativeGroupQuadsKHR,
    Capability.ComputeDerivativeGroupLinearKHR,
  ],
  [
    "NV_compute_shader_derivatives",
    Capability.ComputeDerivativeGroupQuadsKHR,
    Capability.ComputeDerivativeGroupLinearKHR,
  ],
  ["NV_shader_subgroup_partitioned", Capability.GroupNonUniformPartitionedEXT],
  ["KHR_vulkan_memory_model", Capability.VulkanMemoryModel, Capability.VulkanMemoryModelDeviceScope],
  ["KHR_untyped_pointers", Capability.UntypedPointersKHR],
  ["EXT_descriptor_heap", Capability.DescriptorHeapEXT],
  ["EXT_mesh_shader", Capability.MeshShadingEXT],
  ["EXT_shader_stencil_export", Capability.StencilExportEXT],
  ["EXT_shader_image_int64", Capability.Int64ImageEXT],
  ["EXT_shader_viewport_index_layer", Capability.ShaderViewportIndexLayerEXT],
  ["EXT_fragment_fully_covered", Capability.FragmentFullyCoveredEXT],
  ["EXT_fragment_invocation_density", Capability.FragmentDensityEXT],
  [
    "EXT_fragment_shader_interlock",
    Capability.FragmentShaderSampleInterlockEXT,
    Capability.FragmentShaderPixelInterlockEXT,
    Capability.FragmentShaderShadingRateInterlockEXT,
  ],
  ["EXT_shader_atomic_float_add", Capability.AtomicFloat32AddEXT, Capability.AtomicFloat64AddEXT],
  ["EXT_shader_atomic_float16_add", Capability.AtomicFloat16AddEXT],
  [
    "EXT_shader_atomic_float_min_max",
    Capability.AtomicFloat16MinMaxEXT,
    Capability.AtomicFloat32MinMaxEXT,
    Capability.AtomicFloat64MinMaxEXT,
  ],
];

/** Only a flag, an attribute or a call that asks for one of these leads to it, so it is always allowed. */
const ASKED_FOR = [
  "EXT_demote_to_helper_invocation",
  "GOOGLE_hlsl_functionality1",
  "GOOGLE_user_type",
  "KHR_ray_tracing_position_fetch",
  "KHR_vulkan_memory_model",
  "KHR_untyped_pointers",
  "EXT_descriptor_heap",
];

const FIRST_EXTENSION_CAPABILITY = 4096;

const SUBGROUP_CAPABILITIES: readonly Capability[] = [
  Capability.GroupNonUniform,
  Capability.GroupNonUniformVote,
  Capability.GroupNonUniformArithmetic,
  Capability.GroupNonUniformBallot,
  Capability.GroupNonUniformShuffle,
  Capability.GroupNonUniformQuad,
];

export class Features {
  readonly capabilities: Capability[] = [];
  /** Without `SPV_`. */
  readonly extensions: string[] = [];
  /** Those whose names, from inline SPIR-V, do not start with `SPV_`. */
  private readonly foreignExtensions: string[] = [];
  /** The source of what is being written. */
  pos: Position = NO_POSITION;
  hasNarrowTypes = false;
  private readonly lacking: string[] = [];

  constructor(
    readonly target: Target,
    readonly diagnostics: Diagnostics,
  ) {}

  has(capability: Capability): boolean {
    return this.capabilities.includes(capability);
  }

  need(capability: Capability): void {
    if (this.has(capability)) return;
    this.capabilities.push(capability);
    if (isWaveCapability(capability)) this.needVersion(SpirvVersion.V1_3, "wave operations");
    else if (capability === Capability.RayTracingKHR) this.needVersion(SpirvVersion.V1_4, "ray tracing");
    else if (capability === Capability.MeshShadingEXT)
      this.needVersion(SpirvVersion.V1_4, "SPV_EXT_mesh_shader, and NVIDIA's older mesh extension is not supported");
    else if (capability === Capability.VulkanMemoryModel)
      this.needVersion(SpirvVersion.V1_3, "the Vulkan memory model");
    else if (capability === Capability.DescriptorHeapEXT)
      this.needVersion(SpirvVersion.V1_3, "SPV_EXT_descriptor_heap");
    if (capability < FIRST_EXTENSION_CAPABILITY) return;
    const choices = EXTENSIONS.filter((row) => row.includes(capability));
    // Inline SPIR-V may name a capability that this table lacks, and then names its extension too.
    if (choices.length > 0) this.needExtension((choices.find((row) => this.allows(row[0])) ?? choices[0])[0]);
  }

  needExtension(name: string): void {
    if (this.isCore(name) || this.extensions.includes(name)) return;
    this.extensions.push(name);
    if (!this.allows(name)) this.diagnostics.report(messages.extensionNotAllowed, this.pos, `SPV_${name}`);
  }

  /** Needs an extension even if it is not among those allowed. */
  insistOnExtension(name: string): void {
    if (!this.isCore(name)) this.declareExtension(PREFIX + name);
  }

  /** Takes a whole name from the source, which no list of allowed extensions overrules. */
  declareExtension(name: string): void {
    const list = name.startsWith(PREFIX) ? this.extensions : this.foreignExtensions;
    const short = name.startsWith(PREFIX) ? name.slice(PREFIX.length) : name;
    if (!list.includes(short)) list.push(short);
  }

  /** Every extension's whole name. */
  extensionNames(): string[] {
    return [...mapList(this.extensions.sort(), (name) => PREFIX + name), ...this.foreignExtensions];
  }

  allows(name: string): boolean {
    const allowed = this.target.extensions;
    if (!allowed || ASKED_FOR.includes(name)) return true;
    return allowed.includes(`SPV_${name}`) || (name.startsWith("KHR_") && allowed.includes("KHR"));
  }

  private isCore(name: string): boolean {
    return this.target.spirv >= (CORE_SINCE.get(name) ?? NEVER_CORE);
  }

  private needVersion(version: SpirvVersion.V1_3 | SpirvVersion.V1_4, feature: string): void {
    if (this.target.spirv >= version || this.lacking.includes(feature)) return;
    this.lacking.push(feature);
    const target = version === SpirvVersion.V1_3 ? "vulkan1.1" : "vulkan1.2";
    this.diagnostics.report(messages.targetTooOld, this.pos, feature, target);
  }
}

function isWaveCapability(capability: Capability): boolean {
  return SUBGROUP_CAPABILITIES.includes(capability);
}
