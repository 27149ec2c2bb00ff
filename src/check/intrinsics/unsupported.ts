// Built-in functions of other compilers that get an error of their own, rather than "unknown function".
const INLINE_SPIRV = "inline SPIR-V is not implemented";
const COOPERATIVE = "cooperative matrices are not implemented";
const VENDOR = "vendor extensions are not implemented";
const NOT_IN_VULKAN = "Vulkan has no equivalent";
const EFFECT_ONLY = "only Direct3D's reference device and texture shaders had it";

export const UNSUPPORTED_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ["GetRemainingRecursionLevels", "work graphs are not implemented"],
  ["vk::ext_execution_mode", INLINE_SPIRV],
  ["vk::ext_execution_mode_id", INLINE_SPIRV],
  ["vk::khr::cooperativeMatrixMultiplyAdd", COOPERATIVE],
  ["vk::khr::cooperativeMatrixSaturatingMultiplyAdd", COOPERATIVE],
  ["dx::MaybeReorderThread", VENDOR],
  ["dx::IsDebuggerPresent", NOT_IN_VULKAN],
  ["GetRenderTargetSampleCount", NOT_IN_VULKAN],
  ["GetRenderTargetSamplePosition", NOT_IN_VULKAN],
  ["abort", EFFECT_ONLY],
  ["errorf", EFFECT_ONLY],
  ["noise", EFFECT_ONLY],
]);
