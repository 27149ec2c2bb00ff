// What the SPIR-V writer reports.
import { error } from "../base/diagnostics.js";

export const targetTooOld = error(
  "target-too-old",
  (feature: string, target: string) =>
    `the target lacks ${feature}; pass -fspv-target-env=${target} (or --target-env ${target})`,
);
export const extensionNotAllowed = error(
  "extension-not-allowed",
  (extension: string) => `this needs an extension that is not among those allowed; pass -fspv-extension=${extension}`,
);
export const exportsNeedLinkage = error(
  "exports-need-linkage",
  () => "Vulkan takes no module without an entry point; pass -fspv-target-env=universal1.5 to export functions",
);
export const severalPushConstants = error(
  "several-push-constants",
  (entry: string) => `'${entry}' uses a second block of push constants, but Vulkan allows only one`,
);
export const atomicFormat = error(
  "atomic-format",
  () => "an atomic operation needs an image whose format is one channel of 32 or 64 bits",
);
export const spirvLimit = error(
  "spirv-limit",
  (what: string, most: number) => `past SPIR-V's limit on ${what}, which is ${most}`,
);
export const variableConstant = error(
  "variable-constant",
  () => "an instruction that declares a constant can only take constants",
);
