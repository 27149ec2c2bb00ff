export interface PreprocessorRules {
  /** Whose macros are predefined. */
  readonly predefinedMacros: "dxc" | "glslang";
  /** Arguments are expanded before `##` joins them, as in FXC (`-flegacy-macro-expansion`). */
  readonly expandBeforePasting: boolean;
}

export const DXC_PREPROCESSOR: PreprocessorRules = { predefinedMacros: "dxc", expandBeforePasting: false };
export const GLSLANG_PREPROCESSOR: PreprocessorRules = { predefinedMacros: "glslang", expandBeforePasting: true };
