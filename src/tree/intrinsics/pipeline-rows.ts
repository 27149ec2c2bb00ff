// The built-in functions that talk to the pipeline: those of the pixel, ray-tracing, tessellation and mesh stages.
import type { Stage } from "../../base/stage.js";
import { BuiltIn, Glsl, Op } from "../../grammar/enums.generated.js";
import type { IntrinsicRow } from "./intrinsic.js";
import { IntrinsicForm, type IntrinsicOperation } from "./operations.js";
import { Domain } from "./signature.js";

const PIXEL: readonly Stage[] = ["pixel"];
const HIT: readonly Stage[] = ["intersection", "anyhit", "closesthit"];
const HIT_OR_MISS: readonly Stage[] = [...HIT, "miss"];
const TRACING: readonly Stage[] = ["raygeneration", "closesthit", "miss"];
const RAY_STAGES: readonly Stage[] = ["raygeneration", ...HIT_OR_MISS, "callable"];

export function systemValue(builtIn: BuiltIn, variable?: string): IntrinsicOperation {
  return { form: IntrinsicForm.SystemValue, builtIn, variable };
}

const derivative = (opcode: Op): IntrinsicOperation => ({ form: IntrinsicForm.Derivative, opcode });
const interpolate = (opcode: Glsl): IntrinsicOperation => ({ form: IntrinsicForm.Interpolate, opcode });
const instruction = (opcode: Op): IntrinsicOperation => ({ form: IntrinsicForm.Instruction, opcode });
const transfer = (opcode: Op): IntrinsicOperation => ({ form: IntrinsicForm.Transfer, opcode });
const terminator = (opcode: Op): IntrinsicOperation => ({ form: IntrinsicForm.Terminator, opcode });

const TRACE_RAY = "void(RaytracingAccelerationStructure, uint, uint, uint, uint, uint, RayDesc, out struct)";

function tessFactors(name: string, declaration: string): IntrinsicRow {
  return [name, declaration, Domain.Any, { form: IntrinsicForm.TessFactors }, ["hull"]];
}

/** One function for each way of reducing the edges' factors to those of the inside. */
function reducedTessFactors(patch: string, declaration: string): IntrinsicRow[] {
  return ["Avg", "Max", "Min"].map((reduction) => tessFactors(`Process${patch}TessFactors${reduction}`, declaration));
}

export const pipelineRows = (): IntrinsicRow[] => [
  ["ddx", "TN(TN)", Domain.Single, derivative(Op.DPdx)],
  ["ddx_coarse", "TN(TN)", Domain.Single, derivative(Op.DPdxCoarse)],
  ["ddx_fine", "TN(TN)", Domain.Single, derivative(Op.DPdxFine)],
  ["ddy", "TN(TN)", Domain.Single, derivative(Op.DPdy)],
  ["ddy_coarse", "TN(TN)", Domain.Single, derivative(Op.DPdyCoarse)],
  ["ddy_fine", "TN(TN)", Domain.Single, derivative(Op.DPdyFine)],
  ["fwidth", "TN(TN)", Domain.Single, derivative(Op.Fwidth)],
  ["EvaluateAttributeCentroid", "TN(TN)", Domain.Any, interpolate(Glsl.InterpolateAtCentroid), PIXEL],
  ["EvaluateAttributeAtCentroid", "TN(TN)", Domain.Any, interpolate(Glsl.InterpolateAtCentroid), PIXEL],
  ["EvaluateAttributeAtSample", "TN(TN, uint)", Domain.Any, interpolate(Glsl.InterpolateAtSample), PIXEL],
  ["EvaluateAttributeSnapped", "TN(TN, int2)", Domain.Any, interpolate(Glsl.InterpolateAtOffset), PIXEL],
  ["GetAttributeAtVertex", "TN(TN, uint)", Domain.Any, { form: IntrinsicForm.Query }, PIXEL],
  ["clip", "void(TN)", Domain.Number, { form: IntrinsicForm.Command }],
  ["IsHelperLane", "bool()", Domain.Any, { form: IntrinsicForm.Command }],
  ["@isHelper", "bool()", Domain.Any, instruction(Op.IsHelperInvocationEXT)],

  ["DispatchRaysIndex", "uint3()", Domain.Any, systemValue(BuiltIn.LaunchIdKHR), RAY_STAGES],
  ["DispatchRaysDimensions", "uint3()", Domain.Any, systemValue(BuiltIn.LaunchSizeKHR), RAY_STAGES],
  ["WorldRayOrigin", "float3()", Domain.Any, systemValue(BuiltIn.WorldRayOriginKHR), HIT_OR_MISS],
  ["WorldRayDirection", "float3()", Domain.Any, systemValue(BuiltIn.WorldRayDirectionKHR), HIT_OR_MISS],
  ["RayTMin", "float()", Domain.Any, systemValue(BuiltIn.RayTminKHR), HIT_OR_MISS],
  ["RayTCurrent", "float()", Domain.Any, systemValue(BuiltIn.RayTmaxKHR), HIT_OR_MISS],
  ["RayFlags", "uint()", Domain.Any, systemValue(BuiltIn.IncomingRayFlagsKHR), HIT_OR_MISS],
  ["InstanceID", "uint()", Domain.Any, systemValue(BuiltIn.InstanceCustomIndexKHR), HIT],
  ["InstanceIndex", "uint()", Domain.Any, systemValue(BuiltIn.InstanceId), HIT],
  ["GeometryIndex", "uint()", Domain.Any, systemValue(BuiltIn.RayGeometryIndexKHR), HIT],
  ["PrimitiveIndex", "uint()", Domain.Any, systemValue(BuiltIn.PrimitiveId), HIT],
  ["ObjectRayOrigin", "float3()", Domain.Any, systemValue(BuiltIn.ObjectRayOriginKHR), HIT],
  ["ObjectRayDirection", "float3()", Domain.Any, systemValue(BuiltIn.ObjectRayDirectionKHR), HIT],
  ["ObjectToWorld", "float3x4()", Domain.Any, systemValue(BuiltIn.ObjectToWorldKHR), HIT],
  ["ObjectToWorld3x4", "float3x4()", Domain.Any, systemValue(BuiltIn.ObjectToWorldKHR), HIT],
  ["ObjectToWorld4x3", "float4x3()", Domain.Any, systemValue(BuiltIn.ObjectToWorldKHR), HIT],
  ["WorldToObject", "float3x4()", Domain.Any, systemValue(BuiltIn.WorldToObjectKHR), HIT],
  ["WorldToObject3x4", "float3x4()", Domain.Any, systemValue(BuiltIn.WorldToObjectKHR), HIT],
  ["WorldToObject4x3", "float4x3()", Domain.Any, systemValue(BuiltIn.WorldToObjectKHR), HIT],
  ["HitKind", "uint()", Domain.Any, systemValue(BuiltIn.HitKindKHR), ["anyhit", "closesthit"]],
  ["TraceRay", TRACE_RAY, Domain.Any, transfer(Op.TraceRayKHR), TRACING],
  ["CallShader", "void(uint, out struct)", Domain.Any, transfer(Op.ExecuteCallableKHR), [...TRACING, "callable"]],
  ["ReportHit", "bool(float, uint, struct)", Domain.Any, instruction(Op.ReportIntersectionKHR), ["intersection"]],
  ["IgnoreHit", "void()", Domain.Any, terminator(Op.IgnoreIntersectionKHR), ["anyhit"]],
  ["AcceptHitAndEndSearch", "void()", Domain.Any, terminator(Op.TerminateRayKHR), ["anyhit"]],

  tessFactors("ProcessIsolineTessFactors", "void(float, float, out float, out float)"),
  ...reducedTessFactors("Tri", "void(float3, float, out float3, out float, out float)"),
  ...reducedTessFactors("Quad", "void(float4, float, out float4, out float2, out float2)"),
  ...reducedTessFactors("2DQuad", "void(float4, float2, out float4, out float2, out float2)"),

  ["DispatchMesh", "void(uint, uint, uint, struct)", Domain.Any, terminator(Op.EmitMeshTasksEXT), ["amplification"]],
  ["SetMeshOutputCounts", "void(uint, uint)", Domain.Any, instruction(Op.SetMeshOutputsEXT), ["mesh"]],

  ["NonUniformResourceIndex", "TN(TN)", Domain.Any, { form: IntrinsicForm.NonUniform }],
  ["vk::ReadClock", "uint64_t(uint)", Domain.Any, instruction(Op.ReadClockKHR)],
  ["printf", "void(string)", Domain.Any, { form: IntrinsicForm.Print }],
  ["DebugBreak", "void()", Domain.Any, { form: IntrinsicForm.Print }],
];
