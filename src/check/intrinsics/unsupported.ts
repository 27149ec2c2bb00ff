// Built-in functions of other compilers that get an error of their own, rather than "unknown function".
const NOT_IN_VULKAN = "Vulkan has no equivalent";
const EXTENSION = "its extension is not implemented";

export const UNSUPPORTED_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ["GetRemainingRecursionLevels", "work graphs are not implemented"],
  ["dx::MaybeReorderThread", EXTENSION],
  ["dx::IsDebuggerPresent", NOT_IN_VULKAN],
  ["GetRenderTargetSampleCount", NOT_IN_VULKAN],
  ["GetRenderTargetSamplePosition", NOT_IN_VULKAN],
  ["abort", NOT_IN_VULKAN],
  ["errorf", NOT_IN_VULKAN],
  ["noise", NOT_IN_VULKAN],
]);
