export interface StageIoRules {
  /** Locations follow declaration order, or the semantics' alphabetical order (`-fvk-stage-io-order`). */
  readonly order: "declaration" | "alphabetical";
  /** In a module with entry points of several stages, a semantic has the same location in all of them. */
  readonly matchesWithinModule: boolean;
  /** Small variables share locations, and arrays and matrices are split into rows (`-pack-optimized`). */
  readonly packsSignatures: boolean;
  /** Negate the y of an output position. */
  readonly invertY: boolean;
  /** A pixel shader's `SV_Position.w` is w, as in Direct3D, not 1/w. */
  readonly reciprocalW: boolean;
  /** `SV_InstanceID` leaves out the base instance. */
  readonly subtractBaseInstance: boolean;
  /** `SV_VertexID` leaves out the base vertex. */
  readonly subtractBaseVertex: boolean;
  /** POSITION, COLOR, DEPTH, VPOS and PSIZE mean what they did in Direct3D 9 (`--hlsl-dx9-compatible`). */
  readonly dx9Semantics: boolean;
  /** Missing, repeated, unknown and misplaced semantics are errors, as is a missing `[numthreads]`. */
  readonly strictSignatures: boolean;
  /** A semantic on a struct overrides those of its members. */
  readonly outerSemanticWins: boolean;
  /** Variables are named like `in.var.TEXCOORD0`, not like `input.uv`. */
  readonly namesFromSemantics: boolean;
  /** Each element of an array inside a struct is a variable of its own. */
  readonly splitMemberArrays: boolean;
  /** Hull outputs and domain inputs are always in alphabetical order. */
  readonly sortTessellation: boolean;
  /** `SV_DomainLocation` is decorated as a patch input. */
  readonly patchDomainLocation: boolean;
  /** A clip or cull distance does not straddle two groups of four. */
  readonly alignDistances: boolean;
  /** Interpolation goes on vertex and mesh outputs only, where integers get Flat, not on every output as declared. */
  readonly rasterizerInterpolation: boolean;
}

export const DXC_STAGE_IO: StageIoRules = {
  order: "declaration",
  matchesWithinModule: false,
  packsSignatures: false,
  invertY: false,
  reciprocalW: false,
  subtractBaseInstance: false,
  subtractBaseVertex: false,
  dx9Semantics: false,
  strictSignatures: true,
  outerSemanticWins: true,
  namesFromSemantics: true,
  splitMemberArrays: false,
  sortTessellation: true,
  patchDomainLocation: false,
  alignDistances: false,
  rasterizerInterpolation: true,
};

export const GLSLANG_STAGE_IO: StageIoRules = {
  ...DXC_STAGE_IO,
  strictSignatures: false,
  outerSemanticWins: false,
  namesFromSemantics: false,
  splitMemberArrays: true,
  sortTessellation: false,
  patchDomainLocation: true,
  alignDistances: true,
  rasterizerInterpolation: false,
};
