// The built-in functions of the ray-tracing, tessellation and mesh stages.
import type { Stage } from "../../base/stage.js";
import { BuiltIn, Op } from "../../grammar/enums.generated.js";
import { Form } from "./intrinsic.js";
import { Domain } from "./signature.js";
import type { Section } from "./table.js";

const HIT: readonly Stage[] = ["intersection", "anyhit", "closesthit"];
const TRACING: readonly Stage[] = ["raygeneration", "closesthit", "miss"];

function raySections(): Section[] {
  const trace = "void(RaytracingAccelerationStructure, uint, uint, uint, uint, uint, RayDesc, out struct)";
  return [
    {
      form: Form.SystemValue,
      stages: ["raygeneration", ...HIT, "miss", "callable"],
      rows: [
        ["DispatchRaysIndex", "uint3()", Domain.Any, "@gl_LaunchID", BuiltIn.LaunchIdKHR],
        ["DispatchRaysDimensions", "uint3()", Domain.Any, "@gl_LaunchSize", BuiltIn.LaunchSizeKHR],
      ],
    },
    {
      form: Form.SystemValue,
      stages: [...HIT, "miss"],
      rows: [
        ["WorldRayOrigin", "float3()", Domain.Any, "@gl_WorldRayOrigin", BuiltIn.WorldRayOriginKHR],
        ["WorldRayDirection", "float3()", Domain.Any, "@gl_WorldRayDirection", BuiltIn.WorldRayDirectionKHR],
        ["RayTMin", "float()", Domain.Any, "@gl_RayTmin", BuiltIn.RayTminKHR],
        ["RayTCurrent", "float()", Domain.Any, "@gl_RayTmax", BuiltIn.RayTmaxKHR],
        ["RayFlags", "uint()", Domain.Any, "@gl_IncomingRayFlags", BuiltIn.IncomingRayFlagsKHR],
      ],
    },
    {
      form: Form.SystemValue,
      stages: HIT,
      rows: [
        ["InstanceID", "uint()", Domain.Any, "@gl_InstanceCustomIndex", BuiltIn.InstanceCustomIndexKHR],
        ["InstanceIndex", "uint()", Domain.Any, "@gl_InstanceID", BuiltIn.InstanceId],
        ["GeometryIndex", "uint()", Domain.Any, "@gl_GeometryIndex", BuiltIn.RayGeometryIndexKHR],
        ["PrimitiveIndex", "uint()", Domain.Any, "@gl_PrimitiveID", BuiltIn.PrimitiveId],
        ["ObjectRayOrigin", "float3()", Domain.Any, "@gl_ObjectRayOrigin", BuiltIn.ObjectRayOriginKHR],
        ["ObjectRayDirection", "float3()", Domain.Any, "@gl_ObjectRayDirection", BuiltIn.ObjectRayDirectionKHR],
        ["ObjectToWorld", "float3x4()", Domain.Any, "@gl_ObjectToWorld", BuiltIn.ObjectToWorldKHR],
        ["ObjectToWorld3x4", "float3x4()", Domain.Any, "@gl_ObjectToWorld", BuiltIn.ObjectToWorldKHR],
        ["ObjectToWorld4x3", "float4x3()", Domain.Any, "@gl_ObjectToWorld", BuiltIn.ObjectToWorldKHR],
        ["WorldToObject", "float3x4()", Domain.Any, "@gl_WorldToObject", BuiltIn.WorldToObjectKHR],
        ["WorldToObject3x4", "float3x4()", Domain.Any, "@gl_WorldToObject", BuiltIn.WorldToObjectKHR],
        ["WorldToObject4x3", "float4x3()", Domain.Any, "@gl_WorldToObject", BuiltIn.WorldToObjectKHR],
      ],
    },
    {
      form: Form.SystemValue,
      stages: ["anyhit", "closesthit"],
      rows: [["HitKind", "uint()", Domain.Any, "@gl_HitKind", BuiltIn.HitKindKHR]],
    },
    { form: Form.Transfer, stages: TRACING, rows: [["TraceRay", trace, Domain.Any, "traceRayKHR", Op.TraceRayKHR]] },
    {
      form: Form.Transfer,
      stages: [...TRACING, "callable"],
      rows: [["CallShader", "void(uint, out struct)", Domain.Any, "executeCallableKHR", Op.ExecuteCallableKHR]],
    },
    {
      form: Form.Instruction,
      stages: ["intersection"],
      rows: [["ReportHit", "bool(float, uint, struct)", Domain.Any, "reportIntersection", Op.ReportIntersectionKHR]],
    },
    {
      form: Form.Terminator,
      stages: ["anyhit"],
      rows: [
        ["IgnoreHit", "void()", Domain.Any, "ignoreIntersectionKHR", Op.IgnoreIntersectionKHR],
        ["AcceptHitAndEndSearch", "void()", Domain.Any, "terminateRayKHR", Op.TerminateRayKHR],
      ],
    },
  ];
}

function geometrySections(): Section[] {
  const reductions = (name: string, declaration: string): Section["rows"] =>
    ["Avg", "Max", "Min"].map((reduction) => [`Process${name}TessFactors${reduction}`, declaration, Domain.Any]);
  return [
    {
      form: Form.TessFactors,
      stages: ["hull"],
      rows: [
        ["ProcessIsolineTessFactors", "void(float, float, out float, out float)", Domain.Any],
        ...reductions("Tri", "void(float3, float, out float3, out float, out float)"),
        ...reductions("Quad", "void(float4, float, out float4, out float2, out float2)"),
        ...reductions("2DQuad", "void(float4, float2, out float4, out float2, out float2)"),
      ],
    },
    {
      form: Form.Terminator,
      stages: ["amplification"],
      rows: [["DispatchMesh", "void(uint, uint, uint, struct)", Domain.Any, "EmitMeshTasksEXT", Op.EmitMeshTasksEXT]],
    },
    {
      form: Form.Instruction,
      stages: ["mesh"],
      rows: [["SetMeshOutputCounts", "void(uint, uint)", Domain.Any, "SetMeshOutputsEXT", Op.SetMeshOutputsEXT]],
    },
  ];
}

export const pipelineSections = (): Section[] => [...raySections(), ...geometrySections()];
