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
        ["DispatchRaysIndex", "uint3()", Domain.Any, BuiltIn.LaunchIdKHR],
        ["DispatchRaysDimensions", "uint3()", Domain.Any, BuiltIn.LaunchSizeKHR],
      ],
    },
    {
      form: Form.SystemValue,
      stages: [...HIT, "miss"],
      rows: [
        ["WorldRayOrigin", "float3()", Domain.Any, BuiltIn.WorldRayOriginKHR],
        ["WorldRayDirection", "float3()", Domain.Any, BuiltIn.WorldRayDirectionKHR],
        ["RayTMin", "float()", Domain.Any, BuiltIn.RayTminKHR],
        ["RayTCurrent", "float()", Domain.Any, BuiltIn.RayTmaxKHR],
        ["RayFlags", "uint()", Domain.Any, BuiltIn.IncomingRayFlagsKHR],
      ],
    },
    {
      form: Form.SystemValue,
      stages: HIT,
      rows: [
        ["InstanceID", "uint()", Domain.Any, BuiltIn.InstanceCustomIndexKHR],
        ["InstanceIndex", "uint()", Domain.Any, BuiltIn.InstanceId],
        ["GeometryIndex", "uint()", Domain.Any, BuiltIn.RayGeometryIndexKHR],
        ["PrimitiveIndex", "uint()", Domain.Any, BuiltIn.PrimitiveId],
        ["ObjectRayOrigin", "float3()", Domain.Any, BuiltIn.ObjectRayOriginKHR],
        ["ObjectRayDirection", "float3()", Domain.Any, BuiltIn.ObjectRayDirectionKHR],
        ["ObjectToWorld", "float3x4()", Domain.Any, BuiltIn.ObjectToWorldKHR],
        ["ObjectToWorld3x4", "float3x4()", Domain.Any, BuiltIn.ObjectToWorldKHR],
        ["ObjectToWorld4x3", "float4x3()", Domain.Any, BuiltIn.ObjectToWorldKHR],
        ["WorldToObject", "float3x4()", Domain.Any, BuiltIn.WorldToObjectKHR],
        ["WorldToObject3x4", "float3x4()", Domain.Any, BuiltIn.WorldToObjectKHR],
        ["WorldToObject4x3", "float4x3()", Domain.Any, BuiltIn.WorldToObjectKHR],
      ],
    },
    {
      form: Form.SystemValue,
      stages: ["anyhit", "closesthit"],
      rows: [["HitKind", "uint()", Domain.Any, BuiltIn.HitKindKHR]],
    },
    { form: Form.Transfer, stages: TRACING, rows: [["TraceRay", trace, Domain.Any, Op.TraceRayKHR]] },
    {
      form: Form.Transfer,
      stages: [...TRACING, "callable"],
      rows: [["CallShader", "void(uint, out struct)", Domain.Any, Op.ExecuteCallableKHR]],
    },
    {
      form: Form.Instruction,
      stages: ["intersection"],
      rows: [["ReportHit", "bool(float, uint, struct)", Domain.Any, Op.ReportIntersectionKHR]],
    },
    {
      form: Form.Terminator,
      stages: ["anyhit"],
      rows: [
        ["IgnoreHit", "void()", Domain.Any, Op.IgnoreIntersectionKHR],
        ["AcceptHitAndEndSearch", "void()", Domain.Any, Op.TerminateRayKHR],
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
      rows: [["DispatchMesh", "void(uint, uint, uint, struct)", Domain.Any, Op.EmitMeshTasksEXT]],
    },
    {
      form: Form.Instruction,
      stages: ["mesh"],
      rows: [["SetMeshOutputCounts", "void(uint, uint)", Domain.Any, Op.SetMeshOutputsEXT]],
    },
  ];
}

export const pipelineSections = (): Section[] => [...raySections(), ...geometrySections()];
