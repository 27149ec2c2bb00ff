// What a host must enable on its Vulkan device before it can use a module. The names are those of the specification's
// appendix "Vulkan Environment for SPIR-V".
import { needsScalarBlocks } from "../base/dialect/layout.js";
import type { Settings } from "../base/settings.js";
import { Capability, Decoration, Dim, Op } from "../grammar/enums.generated.js";
import { enumerantName } from "../grammar/names.js";
import { isUniformBuffer, withoutArrays } from "../ir/buffers.js";
import { findDecoration, type Inst } from "../ir/instruction.js";
import type { Module } from "../ir/module.js";
import { forEachInst } from "../ir/visit.js";
import { addOperandFeatures } from "./operand-features.js";

export interface DeviceNeeds {
  /** Members of `VkPhysicalDeviceFeatures` and the structs that extend it: `shaderInt64`. */
  readonly features: readonly string[];
  /** Device extensions that are not part of the target's version of Vulkan. */
  readonly extensions: readonly string[];
  /** The module's SPIR-V capabilities. They also tell which subgroup operations the device must support. */
  readonly capabilities: readonly string[];
}

const HEADER_WORDS = 5;

const FEATURES: Partial<Record<Capability, string>> = {
  [Capability.Geometry]: "geometryShader",
  [Capability.Tessellation]: "tessellationShader",
  [Capability.Float16]: "shaderFloat16",
  [Capability.Float64]: "shaderFloat64",
  [Capability.Int16]: "shaderInt16",
  [Capability.Int64]: "shaderInt64",
  [Capability.Int64ImageEXT]: "shaderImageInt64Atomics",
  [Capability.TessellationPointSize]: "shaderTessellationAndGeometryPointSize",
  [Capability.GeometryPointSize]: "shaderTessellationAndGeometryPointSize",
  [Capability.GeometryStreams]: "geometryStreams",
  [Capability.ClipDistance]: "shaderClipDistance",
  [Capability.CullDistance]: "shaderCullDistance",
  [Capability.MultiViewport]: "multiViewport",
  [Capability.MultiView]: "multiview",
  [Capability.ShaderLayer]: "shaderOutputLayer",
  [Capability.ShaderViewportIndex]: "shaderOutputViewportIndex",
  [Capability.DrawParameters]: "shaderDrawParameters",
  [Capability.SampleRateShading]: "sampleRateShading",
  [Capability.InterpolationFunction]: "sampleRateShading",
  [Capability.ImageGatherExtended]: "shaderImageGatherExtended",
  [Capability.ImageCubeArray]: "imageCubeArray",
  [Capability.SampledCubeArray]: "imageCubeArray",
  [Capability.ImageMSArray]: "shaderStorageImageMultisample",
  [Capability.StorageImageMultisample]: "shaderStorageImageMultisample",
  [Capability.StorageImageExtendedFormats]: "shaderStorageImageExtendedFormats",
  [Capability.StorageImageReadWithoutFormat]: "shaderStorageImageReadWithoutFormat",
  [Capability.StorageImageWriteWithoutFormat]: "shaderStorageImageWriteWithoutFormat",
  [Capability.SparseResidency]: "shaderResourceResidency",
  [Capability.MinLod]: "shaderResourceMinLod",
  [Capability.StorageBuffer16BitAccess]: "storageBuffer16BitAccess",
  [Capability.UniformAndStorageBuffer16BitAccess]: "uniformAndStorageBuffer16BitAccess",
  [Capability.StoragePushConstant16]: "storagePushConstant16",
  [Capability.StorageInputOutput16]: "storageInputOutput16",
  [Capability.RuntimeDescriptorArray]: "runtimeDescriptorArray",
  [Capability.UniformBufferArrayNonUniformIndexing]: "shaderUniformBufferArrayNonUniformIndexing",
  [Capability.SampledImageArrayNonUniformIndexing]: "shaderSampledImageArrayNonUniformIndexing",
  [Capability.StorageBufferArrayNonUniformIndexing]: "shaderStorageBufferArrayNonUniformIndexing",
  [Capability.StorageImageArrayNonUniformIndexing]: "shaderStorageImageArrayNonUniformIndexing",
  [Capability.InputAttachmentArrayNonUniformIndexing]: "shaderInputAttachmentArrayNonUniformIndexing",
  [Capability.UniformTexelBufferArrayNonUniformIndexing]: "shaderUniformTexelBufferArrayNonUniformIndexing",
  [Capability.StorageTexelBufferArrayNonUniformIndexing]: "shaderStorageTexelBufferArrayNonUniformIndexing",
  [Capability.PhysicalStorageBufferAddresses]: "bufferDeviceAddress",
  [Capability.DemoteToHelperInvocation]: "shaderDemoteToHelperInvocation",
  [Capability.DotProduct]: "shaderIntegerDotProduct",
  [Capability.FragmentShadingRateKHR]: "pipelineFragmentShadingRate",
  [Capability.FragmentBarycentricKHR]: "fragmentShaderBarycentric",
  [Capability.FragmentDensityEXT]: "fragmentDensityMap",
  [Capability.FragmentShaderSampleInterlockEXT]: "fragmentShaderSampleInterlock",
  [Capability.FragmentShaderPixelInterlockEXT]: "fragmentShaderPixelInterlock",
  [Capability.FragmentShaderShadingRateInterlockEXT]: "fragmentShaderShadingRateInterlock",
  [Capability.RayQueryKHR]: "rayQuery",
  [Capability.RayTracingKHR]: "rayTracingPipeline",
  [Capability.RayTracingPositionFetchKHR]: "rayTracingPositionFetch",
  [Capability.MeshShadingEXT]: "meshShader",
  [Capability.Int8]: "shaderInt8",
  [Capability.VulkanMemoryModel]: "vulkanMemoryModel",
  [Capability.VulkanMemoryModelDeviceScope]: "vulkanMemoryModelDeviceScope",
  [Capability.CooperativeMatrixKHR]: "cooperativeMatrix",
  [Capability.UntypedPointersKHR]: "shaderUntypedPointers",
  [Capability.DescriptorHeapEXT]: "descriptorHeap",
  [Capability.RayTraversalPrimitiveCullingKHR]: "rayTraversalPrimitiveCulling",
  [Capability.RayTracingOpacityMicromapKHR]: "micromap",
  [Capability.QuadControlKHR]: "shaderQuadControl",
  [Capability.ComputeDerivativeGroupQuadsKHR]: "computeDerivativeGroupQuads",
  [Capability.ComputeDerivativeGroupLinearKHR]: "computeDerivativeGroupLinear",
};

/**
 * By the SPIR-V extension's name, the device extension and the minor version of Vulkan that took it in. Any other has
 * the same name in Vulkan.
 */
const EXTENSIONS: Readonly<Record<string, readonly [name: string, core?: number]>> = {
  KHR_storage_buffer_storage_class: ["KHR_storage_buffer_storage_class", 1],
  KHR_16bit_storage: ["KHR_16bit_storage", 1],
  KHR_device_group: ["KHR_device_group", 1],
  KHR_multiview: ["KHR_multiview", 1],
  KHR_shader_draw_parameters: ["KHR_shader_draw_parameters", 1],
  KHR_8bit_storage: ["KHR_8bit_storage", 2],
  KHR_float_controls: ["KHR_shader_float_controls", 2],
  KHR_physical_storage_buffer: ["KHR_buffer_device_address", 2],
  KHR_vulkan_memory_model: ["KHR_vulkan_memory_model", 2],
  EXT_descriptor_indexing: ["EXT_descriptor_indexing", 2],
  EXT_shader_viewport_index_layer: ["EXT_shader_viewport_index_layer"],
  EXT_demote_to_helper_invocation: ["EXT_shader_demote_to_helper_invocation", 3],
  KHR_integer_dot_product: ["KHR_shader_integer_dot_product", 3],
  KHR_non_semantic_info: ["KHR_shader_non_semantic_info", 3],
  KHR_terminate_invocation: ["KHR_shader_terminate_invocation", 3],
  KHR_post_depth_coverage: ["EXT_post_depth_coverage"],
  KHR_untyped_pointers: ["KHR_shader_untyped_pointers"],
  KHR_ray_tracing: ["KHR_ray_tracing_pipeline"],
  KHR_quad_control: ["KHR_shader_quad_control"],
  KHR_maximal_reconvergence: ["KHR_shader_maximal_reconvergence"],
  EXT_shader_image_int64: ["EXT_shader_image_atomic_int64"],
  EXT_fragment_fully_covered: ["EXT_conservative_rasterization"],
  EXT_fragment_invocation_density: ["EXT_fragment_density_map"],
  EXT_shader_atomic_float_add: ["EXT_shader_atomic_float"],
  EXT_shader_atomic_float16_add: ["EXT_shader_atomic_float2"],
  EXT_shader_atomic_float_min_max: ["EXT_shader_atomic_float2"],
};

/** The features that came with an extension which no SPIR-V extension names. */
const EXTENSIONS_OF_FEATURES: Readonly<Record<string, readonly [name: string, core?: number]>> = {
  shaderFloat16: ["KHR_shader_float16_int8", 2],
  shaderBufferInt64Atomics: ["KHR_shader_atomic_int64", 2],
  shaderSharedInt64Atomics: ["KHR_shader_atomic_int64", 2],
  shaderSubgroupExtendedTypes: ["KHR_shader_subgroup_extended_types", 2],
  shaderBufferFloat32Atomics: ["EXT_shader_atomic_float"],
  shaderSharedFloat32Atomics: ["EXT_shader_atomic_float"],
  shaderImageFloat32Atomics: ["EXT_shader_atomic_float"],
  scalarBlockLayout: ["EXT_scalar_block_layout", 2],
  geometryStreams: ["EXT_transform_feedback"],
};

/** `words` is the module as written. `writesResources` tells whether it uses a writable resource. */
export function deviceNeeds(
  module: Module,
  words: Uint32Array,
  writesResources: boolean,
  settings: Settings,
): DeviceNeeds {
  const { capabilities, extensions } = readPreamble(words);
  const features = new Set(capabilities.flatMap((capability) => FEATURES[capability] ?? []));
  for (const { stage, variables } of module.entryPoints) {
    if (stage === "amplification") features.add("taskShader");
    if (writesResources && stage === "pixel") features.add("fragmentStoresAndAtomics");
    if (writesResources && VERTEX_STAGES.includes(stage)) features.add("vertexPipelineStoresAndAtomics");
    if (variables.some((each) => findDecoration(each, Decoration.Index)?.operands[0] === 1))
      features.add("dualSrcBlend");
  }
  if (needsScalarBlocks(settings.dialect.layout)) features.add("scalarBlockLayout");
  if (extensions.includes("KHR_maximal_reconvergence")) features.add("shaderMaximalReconvergence");
  addDynamicIndexing(module, features);
  addOperandFeatures(module, features);
  const rows = [
    ...extensions.map((name) => EXTENSIONS[name] ?? [name]),
    ...[...features].flatMap((feature) => (feature in EXTENSIONS_OF_FEATURES ? [EXTENSIONS_OF_FEATURES[feature]] : [])),
  ];
  const lacking = rows.filter(([, core]) => core === undefined || core > settings.target.vulkan);
  return {
    features: [...features].sort(),
    extensions: [...new Set(lacking.map(([name]) => `VK_${name}`))].sort(),
    capabilities: capabilities.map((capability) => enumerantName("Capability", capability)),
  };
}

const VERTEX_STAGES: readonly string[] = ["vertex", "hull", "domain", "geometry"];

/** The extensions are without `SPV_`. */
function readPreamble(words: Uint32Array): { capabilities: Capability[]; extensions: string[] } {
  const capabilities: Capability[] = [];
  const extensions: string[] = [];
  for (let at = HEADER_WORDS; ; at += words[at] >>> 16) {
    const op = words[at] & 0xffff;
    if (op === Op.Capability) capabilities.push(words[at + 1]);
    else if (op === Op.Extension) {
      const bytes = new Uint8Array(words.buffer, words.byteOffset + (at + 1) * 4);
      extensions.push(String.fromCharCode(...bytes.subarray("SPV_".length, bytes.indexOf(0))));
    } else return { capabilities, extensions };
  }
}

function addDynamicIndexing(module: Module, features: Set<string>): void {
  const isArrayOfDescriptors = (variable: Inst): boolean =>
    withoutArrays(variable.type.element) !== variable.type.element &&
    findDecoration(variable, Decoration.Binding) !== undefined;
  if (!module.globals.some(isArrayOfDescriptors)) return;
  for (const { body } of module.functions) {
    forEachInst(body, ({ op, args }) => {
      if (op !== Op.AccessChain || args.length < 2 || args[1].op === Op.Constant || !isArrayOfDescriptors(args[0]))
        return;
      const kind = descriptorName(args[0]);
      if (kind) features.add(`shader${kind}ArrayDynamicIndexing`);
    });
  }
}

function descriptorName({ type }: Inst): string | undefined {
  const { op, image } = withoutArrays(type.element);
  if (op === Op.TypeStruct) return isUniformBuffer(type) ? "UniformBuffer" : "StorageBuffer";
  if (!image) return op === Op.TypeAccelerationStructureKHR ? undefined : "SampledImage";
  if (image.dim === Dim.SubpassData) return "InputAttachment";
  if (image.dim === Dim.Buffer) return image.sampled === 2 ? "StorageTexelBuffer" : "UniformTexelBuffer";
  return image.sampled === 2 ? "StorageImage" : "SampledImage";
}
