export interface LanguageRules {
  /** 2016 to 2021, or 2029 for `202x`. */
  readonly year: number;
  /** `half` and the minimum-precision types are true 16-bit types. */
  readonly native16BitTypes: boolean;
  /** Matrices that do not say are `row_major` (`-Zpr`). */
  readonly rowMajor: boolean;
}

export const DXC_LANGUAGE: LanguageRules = { year: 2021, native16BitTypes: false, rowMajor: false };
export const GLSLANG_LANGUAGE: LanguageRules = { year: 2018, native16BitTypes: false, rowMajor: false };
