export interface LayoutRules {
  /**
   * - `direct3d`: Direct3D's offsets, in types that need no feature of the device.
   * - `relaxed`: std140 and std430 with vectors aligned to their components, DXC's default.
   * - `glslang`: glslang's reading of the same.
   * - `gl`, `dx`, `scalar`: DXC's `-fvk-use-*-layout`.
   */
  readonly packing: "direct3d" | "relaxed" | "glslang" | "gl" | "dx" | "scalar";
  /** `register(c#)` places a member of a cbuffer, and not only a loose uniform. */
  readonly registersInBlocks: boolean;
}

export const DXC_LAYOUT: LayoutRules = { packing: "relaxed", registersInBlocks: false };
export const GLSLANG_LAYOUT: LayoutRules = { packing: "glslang", registersInBlocks: true };

/** Whether the packing takes Vulkan's scalarBlockLayout feature for granted. */
export const needsScalarBlocks = ({ packing }: LayoutRules): boolean => packing === "dx" || packing === "scalar";
