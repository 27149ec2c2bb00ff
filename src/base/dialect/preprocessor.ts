export interface PreprocessorRules {
  /** Whose macros are predefined. */
  readonly predefinedMacros: "dxc" | "glslang";
}

export const DXC_PREPROCESSOR: PreprocessorRules = { predefinedMacros: "dxc" };
export const GLSLANG_PREPROCESSOR: PreprocessorRules = { predefinedMacros: "glslang" };
