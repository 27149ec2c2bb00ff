export interface PreprocessorRules {
  /** Whose macros are predefined. */
  readonly predefinedMacros: "dxc" | "glslang";
  /** `__clang__`, `__GNUC__` and their kin are predefined too, so a shared header takes the branch that it takes in DXC. */
  readonly clangMacros: boolean;
  /** Arguments are expanded before `##` joins them, as in FXC (`-flegacy-macro-expansion`). */
  readonly expandBeforePasting: boolean;
  /** `#line` changes neither diagnostics nor `__LINE__` (`-ignore-line-directives`). */
  readonly ignoreLineDirectives: boolean;
}

export const DXC_PREPROCESSOR: PreprocessorRules = {
  predefinedMacros: "dxc",
  clangMacros: true,
  expandBeforePasting: false,
  ignoreLineDirectives: false,
};
export const GLSLANG_PREPROCESSOR: PreprocessorRules = {
  predefinedMacros: "glslang",
  clangMacros: false,
  expandBeforePasting: true,
  ignoreLineDirectives: false,
};
