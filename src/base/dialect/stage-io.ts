export interface StageIoRules {
  /** Locations follow declaration order, or the semantics' alphabetical order (`-fvk-stage-io-order`). */
  readonly order: "declaration" | "alphabetical";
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
}

export const DXC_STAGE_IO: StageIoRules = {
  order: "declaration",
  invertY: false,
  reciprocalW: false,
  subtractBaseInstance: false,
  subtractBaseVertex: false,
  dx9Semantics: false,
};

export const GLSLANG_STAGE_IO: StageIoRules = { ...DXC_STAGE_IO };
