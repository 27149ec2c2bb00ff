// A dialect is a record of named switches. Code asks for a switch, never for which peer is being followed.
import { type BindingRules, DXC_BINDINGS, GLSLANG_BINDINGS } from "./bindings.js";
import { type CodeRules, DXC_CODE, GLSLANG_CODE } from "./code.js";
import { DXC_INTRINSICS, GLSLANG_INTRINSICS, type IntrinsicRules } from "./intrinsics.js";
import { DXC_LANGUAGE, GLSLANG_LANGUAGE, type LanguageRules, languageWith } from "./language.js";
import { DXC_LAYOUT, GLSLANG_LAYOUT, type LayoutRules } from "./layout.js";
import { DXC_PREPROCESSOR, GLSLANG_PREPROCESSOR, type PreprocessorRules } from "./preprocessor.js";
import { DXC_RESOURCES, GLSLANG_RESOURCES, type ResourceRules } from "./resources.js";
import { DXC_STAGE_IO, GLSLANG_STAGE_IO, type StageIoRules } from "./stage-io.js";

export interface Dialect {
  readonly preprocessor: PreprocessorRules;
  readonly language: LanguageRules;
  readonly intrinsics: IntrinsicRules;
  readonly resources: ResourceRules;
  readonly stageIo: StageIoRules;
  readonly layout: LayoutRules;
  readonly bindings: BindingRules;
  readonly code: CodeRules;
}

export const DXC: Dialect = {
  preprocessor: DXC_PREPROCESSOR,
  language: DXC_LANGUAGE,
  intrinsics: DXC_INTRINSICS,
  resources: DXC_RESOURCES,
  stageIo: DXC_STAGE_IO,
  layout: DXC_LAYOUT,
  bindings: DXC_BINDINGS,
  code: DXC_CODE,
};

export const GLSLANG: Dialect = {
  preprocessor: GLSLANG_PREPROCESSOR,
  language: GLSLANG_LANGUAGE,
  intrinsics: GLSLANG_INTRINSICS,
  resources: GLSLANG_RESOURCES,
  stageIo: GLSLANG_STAGE_IO,
  layout: GLSLANG_LAYOUT,
  bindings: GLSLANG_BINDINGS,
  code: GLSLANG_CODE,
};

/** The default: HLSL means what it means in Direct3D. What Direct3D leaves open is as in DXC. */
export const DIRECT3D: Dialect = {
  ...DXC,
  preprocessor: { ...DXC_PREPROCESSOR, clangMacros: false },
  language: languageWith(DXC_LANGUAGE, { toleratesUncheckedCode: false, warnsOfSuspectCode: true }),
  resources: { ...DXC_RESOURCES, unknownImageFormats: true },
  stageIo: {
    ...DXC_STAGE_IO,
    matchesWithinModule: true,
    reciprocalW: true,
    subtractBaseInstance: true,
    subtractBaseVertex: true,
  },
  layout: { ...DXC_LAYOUT, packing: "direct3d" },
  bindings: { ...DXC_BINDINGS, registerBlocks: true, toleratesSharedIds: false, keepsUnusedUnoptimized: false },
  code: { ...DXC_CODE, discardKeepsHelpers: true },
};

export const DIALECTS = { direct3d: DIRECT3D, dxc: DXC, glslang: GLSLANG } as const;

export type DialectName = keyof typeof DIALECTS;
