export interface CodeRules {
  /** Decorate with semantics and counter buffers (`-fhlsl_functionality1`, `-fspv-reflect`). */
  readonly reflectionDecorations: boolean;
  /** The reflection decorations also give each resource's HLSL type. */
  readonly userTypeDecorations: boolean;
  /** The semantics in those decorations are in upper case. */
  readonly upperCaseSemantics: boolean;
  /** Resources and their types have DXC's names, such as `type.NAME`. Else only the type of a cbuffer is named. */
  readonly namedBlockVariables: boolean;
  /** `discard` ends the invocation even where it could be kept as a helper (`--discard-is-terminate`). */
  readonly discardTerminates: boolean;
  /** Where derivatives or wave operations can follow, `discard` keeps a helper even if that takes an extension. */
  readonly discardKeepsHelpers: boolean;
}

export const DXC_CODE: CodeRules = {
  reflectionDecorations: false,
  userTypeDecorations: true,
  upperCaseSemantics: false,
  namedBlockVariables: true,
  discardTerminates: false,
  discardKeepsHelpers: false,
};

export const GLSLANG_CODE: CodeRules = {
  ...DXC_CODE,
  userTypeDecorations: false,
  upperCaseSemantics: true,
  namedBlockVariables: false,
};
