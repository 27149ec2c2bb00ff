export interface LanguageRules {
  /** 2016 to 2021, or 2029 for `202x`. */
  readonly year: number;
  /** `half` and the minimum-precision types are true 16-bit types. */
  readonly native16BitTypes: boolean;
  /** Matrices that do not say are `row_major` (`-Zpr`). */
  readonly rowMajor: boolean;
  /** Before 202x, a literal without a suffix takes the type of the operand that it meets: `h * 2.0` is a half. */
  readonly adaptiveLiterals: boolean;
  /** Before 2021, a loop variable hides an outer variable of its name even after its `for`. */
  readonly loopVariablesOutlive: boolean;
  /** A global that is `const`, not `static`, and has an initialiser is a constant, not a uniform. */
  readonly constGlobalsAreStatic: boolean;
  /** Among overloads, filling a vector from a scalar is better than changing the kind of scalar. */
  readonly splatBeforeConversion: boolean;
  /**
   * What is left out is made up for: the end of an initialiser list, the cells that a
   * cast to a larger matrix lacks, a `return` on some path. Otherwise each is an error.
   */
  readonly toleratesOmissions: boolean;
  /**
   * What DXC does not check, and projects ship, gets only a warning: a variable that is an array of length 0, a constant
   * index out of range before a further `[]` or `.`, and a const argument to a method's `out` parameter.
   */
  readonly toleratesUncheckedCode: boolean;
  /** Legal code that is probably a mistake, such as a read of a variable that has no value, gets a warning. */
  readonly warnsOfSuspectCode: boolean;

  /** The name of the block of loose uniforms. */
  readonly globalBlockName: string;
}

export const DXC_LANGUAGE: LanguageRules = {
  year: 2021,
  native16BitTypes: false,
  rowMajor: false,
  adaptiveLiterals: true,
  loopVariablesOutlive: true,
  constGlobalsAreStatic: false,
  splatBeforeConversion: true,
  toleratesOmissions: false,
  toleratesUncheckedCode: true,
  warnsOfSuspectCode: false,

  globalBlockName: "$Globals",
};

export const GLSLANG_LANGUAGE: LanguageRules = {
  year: 2018,
  native16BitTypes: false,
  rowMajor: false,
  adaptiveLiterals: false,
  loopVariablesOutlive: false,
  constGlobalsAreStatic: true,
  splatBeforeConversion: false,
  toleratesOmissions: true,
  toleratesUncheckedCode: false,
  warnsOfSuspectCode: false,

  globalBlockName: "$Global",
};

/** As a spread would, but in the one shape that all such records have. The checker reads them at every turn. */
export function languageWith(base: LanguageRules, changes: Partial<LanguageRules>): LanguageRules {
  const rules = Object.assign({}, base, changes);
  return {
    year: rules.year,
    native16BitTypes: rules.native16BitTypes,
    rowMajor: rules.rowMajor,
    adaptiveLiterals: rules.adaptiveLiterals,
    loopVariablesOutlive: rules.loopVariablesOutlive,
    constGlobalsAreStatic: rules.constGlobalsAreStatic,
    splatBeforeConversion: rules.splatBeforeConversion,
    toleratesOmissions: rules.toleratesOmissions,
    toleratesUncheckedCode: rules.toleratesUncheckedCode,
    warnsOfSuspectCode: rules.warnsOfSuspectCode,
    globalBlockName: rules.globalBlockName,
  };
}
