export interface CodeRules {
  /** Decorate with semantics, counter buffers and resource types (`-fhlsl_functionality1`, `-fspv-reflect`). */
  readonly reflectionDecorations: boolean;
}

export const DXC_CODE: CodeRules = { reflectionDecorations: false };
export const GLSLANG_CODE: CodeRules = { reflectionDecorations: false };
