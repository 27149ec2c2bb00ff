// The semantics and `vk::builtin` names that stand for SPIR-V built-ins, and where each does.

import { isSigned, Scalar, storedAs } from "../../base/scalar.js";
import { STAGES, type Stage } from "../../base/stage.js";
import { closestWord } from "../../base/suggest.js";
import { BuiltIn } from "../../grammar/enums.generated.js";
import type { Semantic } from "../../tree/declarations.js";
import { innermost, isNumeric, scalarOrVector, type Type, TypeKind, type TypeTable } from "../../tree/types.js";

/** Sets of stages, with a bit for each of STAGES. */
const enum At {
  None = 0,
  Vertex = 1,
  Hull = 2,
  Domain = 4,
  Geometry = 8,
  Amplification = 16,
  Mesh = 32,
  Pixel = 64,
  Compute = 128,
  Groups = Amplification | Mesh | Compute,
  VertexReaders = Hull | Domain | Geometry,
  RasterizerFeeders = Vertex | Domain | Geometry | Mesh,
  VertexWriters = RasterizerFeeders | Hull,
  Graphics = VertexWriters | Pixel | Amplification,
}

export const enum Quality {
  None = 0,
  /** An array of `size` scalars. */
  Array = 1,
  /** It belongs to a vertex, so stages that see several vertices have an array of it. */
  OfVertex = 2,
  /** Where it is no built-in, it is passed on as ordinary data. */
  Passes = 4,
  Distance = Array | OfVertex | Passes,
}

export interface SystemValue {
  readonly builtIn: BuiltIn;
  /** Uint also stands for Int. */
  readonly scalar: Scalar;
  /** 0 for a distance, whose size is the sum of its parts. */
  readonly size: number;
  readonly inputs: At;
  readonly outputs: At;
  readonly qualities: Quality;
}

/** A name's meanings. The first that applies in a stage is the one. */
export type SystemValues = ReadonlyMap<string, readonly SystemValue[]>;

function row(
  builtIn: BuiltIn,
  scalar: Scalar,
  size: number,
  inputs: At,
  outputs = At.None,
  qualities = 0,
): SystemValue {
  return { builtIn, scalar, size, inputs, outputs, qualities };
}

const integer = (builtIn: BuiltIn, inputs: At, outputs = At.None, qualities = Quality.None): SystemValue[] => [
  row(builtIn, Scalar.Uint, 1, inputs, outputs, qualities),
];
const distance = (builtIn: BuiltIn): SystemValue[] => [
  row(builtIn, Scalar.Float, 0, At.VertexReaders | At.Pixel, At.VertexWriters, Quality.Distance),
];
const position = (): SystemValue[] => [
  row(BuiltIn.Position, Scalar.Float, 4, At.VertexReaders, At.VertexWriters, Quality.OfVertex | Quality.Passes),
  row(BuiltIn.FragCoord, Scalar.Float, 4, At.Pixel),
];
const pointSize = (): SystemValue[] => [
  row(BuiltIn.PointSize, Scalar.Float, 1, At.VertexReaders, At.VertexWriters, Quality.OfVertex | Quality.Passes),
];
const depth = (): SystemValue[] => [row(BuiltIn.FragDepth, Scalar.Float, 1, At.None, At.Pixel)];
const frontFace = (): SystemValue[] => [row(BuiltIn.FrontFacing, Scalar.Bool, 1, At.Pixel, At.None, Quality.Passes)];

let semantics: SystemValues | undefined;

/** By their documented spelling. `SV_Target` has no built-in. */
export function spelledSemantics(): Record<string, SystemValue[]> {
  return {
    SV_Position: position(),
    SV_Target: [],
    SV_ClipDistance: distance(BuiltIn.ClipDistance),
    SV_CullDistance: distance(BuiltIn.CullDistance),
    SV_VertexID: integer(BuiltIn.VertexIndex, At.Vertex, At.None, Quality.Passes),
    SV_InstanceID: integer(BuiltIn.InstanceIndex, At.Vertex, At.None, Quality.Passes),
    SV_StartVertexLocation: integer(BuiltIn.BaseVertex, At.Vertex),
    SV_StartInstanceLocation: integer(BuiltIn.BaseInstance, At.Vertex),
    SV_ViewID: integer(BuiltIn.ViewIndex, At.Graphics),
    SV_PrimitiveID: integer(BuiltIn.PrimitiveId, At.VertexReaders | At.Pixel, At.Geometry | At.Mesh, Quality.Passes),
    SV_RenderTargetArrayIndex: integer(BuiltIn.Layer, At.Pixel, At.RasterizerFeeders, Quality.Passes),
    SV_ViewportArrayIndex: integer(BuiltIn.ViewportIndex, At.Pixel, At.RasterizerFeeders, Quality.Passes),
    SV_ShadingRate: [
      ...integer(BuiltIn.PrimitiveShadingRateKHR, At.None, At.Vertex | At.Geometry | At.Mesh, Quality.Passes),
      ...integer(BuiltIn.ShadingRateKHR, At.Pixel),
    ],
    SV_CullPrimitive: [row(BuiltIn.CullPrimitiveEXT, Scalar.Bool, 1, At.None, At.Mesh)],
    SV_OutputControlPointID: integer(BuiltIn.InvocationId, At.Hull),
    SV_GSInstanceID: integer(BuiltIn.InvocationId, At.Geometry),
    SV_TessFactor: [row(BuiltIn.TessLevelOuter, Scalar.Float, 4, At.Domain, At.Hull, Quality.Array)],
    SV_InsideTessFactor: [row(BuiltIn.TessLevelInner, Scalar.Float, 2, At.Domain, At.Hull, Quality.Array)],
    SV_DomainLocation: [row(BuiltIn.TessCoord, Scalar.Float, 3, At.Domain)],
    SV_IsFrontFace: frontFace(),
    SV_SampleIndex: integer(BuiltIn.SampleId, At.Pixel),
    SV_Coverage: integer(BuiltIn.SampleMask, At.Pixel, At.Pixel, Quality.Array),
    SV_InnerCoverage: [row(BuiltIn.FullyCoveredEXT, Scalar.Bool, 1, At.Pixel)],
    SV_Barycentrics: [row(BuiltIn.BaryCoordKHR, Scalar.Float, 3, At.Pixel)],
    SV_Depth: depth(),
    SV_DepthGreaterEqual: depth(),
    SV_DepthLessEqual: depth(),
    SV_StencilRef: integer(BuiltIn.FragStencilRefEXT, At.None, At.Pixel),
    SV_DispatchThreadID: [row(BuiltIn.GlobalInvocationId, Scalar.Uint, 3, At.Groups)],
    SV_GroupID: [row(BuiltIn.WorkgroupId, Scalar.Uint, 3, At.Groups)],
    SV_GroupThreadID: [row(BuiltIn.LocalInvocationId, Scalar.Uint, 3, At.Groups)],
    SV_GroupIndex: integer(BuiltIn.LocalInvocationIndex, At.Groups),
  };
}

/** The system value that a semantic which starts with `SV` is likely a misspelling of, with its index. */
export function respellSemantic({ name, text }: Semantic): string | undefined {
  const spelling = name.startsWith("SV") ? closestWord(name, Object.keys(spelledSemantics())) : undefined;
  return spelling && spelling + text.slice(name.length);
}

/** In upper case: the `SV_` semantics, and those of Direct3D 9. */
export function systemSemantics(): SystemValues {
  semantics ??= new Map(
    Object.entries({
      ...spelledSemantics(),
      POSITION: position(),
      VPOS: position(),
      PSIZE: pointSize(),
      DEPTH: depth(),
      VFACE: frontFace(),
    }).map(([name, rows]) => [name.toUpperCase(), rows]),
  );
  return semantics;
}

/** What `[[vk::builtin("...")]]` may name. */
export function vulkanBuiltIns(): SystemValues {
  return new Map([
    ["PointSize", pointSize()],
    ["HelperInvocation", [row(BuiltIn.HelperInvocation, Scalar.Bool, 1, At.Pixel)]],
    ["BaseVertex", integer(BuiltIn.BaseVertex, At.Vertex)],
    ["BaseInstance", integer(BuiltIn.BaseInstance, At.Vertex)],
    ["DrawIndex", integer(BuiltIn.DrawIndex, At.Vertex | At.Amplification | At.Mesh)],
    ["DeviceIndex", integer(BuiltIn.DeviceIndex, At.Graphics | At.Compute)],
  ]);
}

export function meaningAt(meanings: readonly SystemValue[], stage: Stage, output: boolean): SystemValue | undefined {
  const bit = 1 << STAGES.indexOf(stage);
  for (const meaning of meanings) if ((output ? meaning.outputs : meaning.inputs) & bit) return meaning;
  return undefined;
}

/** The type that Vulkan wants. It keeps the declared sign and precision where those are allowed. */
export function builtInType(value: SystemValue, declared: Type, types: TypeTable): Type {
  const own = innermost(declared).scalar;
  const wanted = value.scalar === Scalar.Uint && isSigned(own) ? Scalar.Int : value.scalar;
  const scalar = storedAs(own) === wanted ? own : wanted;
  if (value.qualities & Quality.Array) return types.array(scalarOrVector(scalar, 1), value.size || 1);
  return scalarOrVector(scalar, value.size);
}

export function acceptsType(value: SystemValue, declared: Type, offset: number): boolean {
  if (!(value.qualities & Quality.Array)) return declared.kind === TypeKind.Scalar || declared.kind === TypeKind.Vector;
  return isNumeric(innermost(declared)) && (value.size === 0 || offset + declared.components <= value.size);
}
