// The methods of RayQuery.
import { Operator } from "../../base/operator.js";
import { Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { after } from "../../tree/build.js";
import { intrinsicCall } from "../../tree/intrinsics/table.js";
import { type Method, MethodOp, makeMethod } from "../../tree/methods.js";
import { binary, constant, Kind, makeNode, member, type Node } from "../../tree/nodes.js";
import { objectOf } from "../../tree/objects.js";
import { BOOL, FLOAT, matrixType, type Type, UINT, VOID, vectorType } from "../../tree/types.js";
import { INVALID, isInvalid } from "../checker.js";
import { evaluateOnce } from "../temporaries.js";
import { withoutArguments } from "./buffers.js";
import { type Call, everyObject } from "./call.js";
import type { MethodRow } from "./methods.js";
import { namedType } from "./types.js";

/** Each has effects, since even what it only reads changes with every Proceed. */
const operation = (name: string, code: Op): Method => makeMethod(MethodOp.RayQuery, name, true, code);

export function rayQueryMethods(): MethodRow[] {
  const float3 = vectorType(Scalar.Float, 3);
  const float4x3 = matrixType(Scalar.Float, 4, 3);
  const ofQuery: [string, Op, Type][] = [
    ["Proceed", Op.RayQueryProceedKHR, BOOL],
    ["Abort", Op.RayQueryTerminateKHR, VOID],
    ["CommitNonOpaqueTriangleHit", Op.RayQueryConfirmIntersectionKHR, VOID],
    ["RayFlags", Op.RayQueryGetRayFlagsKHR, UINT],
    ["RayTMin", Op.RayQueryGetRayTMinKHR, FLOAT],
    ["WorldRayOrigin", Op.RayQueryGetWorldRayOriginKHR, float3],
    ["WorldRayDirection", Op.RayQueryGetWorldRayDirectionKHR, float3],
  ];
  const ofHit: [string, Op, Type][] = [
    ["InstanceIndex", Op.RayQueryGetIntersectionInstanceIdKHR, UINT],
    ["InstanceID", Op.RayQueryGetIntersectionInstanceCustomIndexKHR, UINT],
    ["InstanceContributionToHitGroupIndex", Op.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, UINT],
    ["GeometryIndex", Op.RayQueryGetIntersectionGeometryIndexKHR, UINT],
    ["PrimitiveIndex", Op.RayQueryGetIntersectionPrimitiveIndexKHR, UINT],
    ["ObjectRayOrigin", Op.RayQueryGetIntersectionObjectRayOriginKHR, float3],
    ["ObjectRayDirection", Op.RayQueryGetIntersectionObjectRayDirectionKHR, float3],
    ["TriangleBarycentrics", Op.RayQueryGetIntersectionBarycentricsKHR, vectorType(Scalar.Float, 2)],
    ["TriangleFrontFace", Op.RayQueryGetIntersectionFrontFaceKHR, BOOL],
    ["ObjectToWorld4x3", Op.RayQueryGetIntersectionObjectToWorldKHR, float4x3],
    ["ObjectToWorld3x4", Op.RayQueryGetIntersectionObjectToWorldKHR, float4x3],
    ["WorldToObject4x3", Op.RayQueryGetIntersectionWorldToObjectKHR, float4x3],
    ["WorldToObject3x4", Op.RayQueryGetIntersectionWorldToObjectKHR, float4x3],
  ];
  return [
    ["TraceRayInline", everyObject, traceRayInline],
    ["CommitProceduralPrimitiveHit", everyObject, commitProcedural],
    ["CandidateProceduralPrimitiveNonOpaque", everyObject, isNonOpaque],
    hitRow("CandidateType", Op.RayQueryGetIntersectionTypeKHR, UINT),
    hitRow("CommittedStatus", Op.RayQueryGetIntersectionTypeKHR, UINT),
    hitRow("CandidateTriangleRayT", Op.RayQueryGetIntersectionTKHR, FLOAT),
    hitRow("CommittedRayT", Op.RayQueryGetIntersectionTKHR, FLOAT),
    ...ofQuery.map(
      ([name, code, type]): MethodRow => [
        name,
        everyObject,
        (call) => withoutArguments(call, operation(name, code), type),
      ],
    ),
    ...ofHit.map(([name, code, type]) => hitRow(`Candidate${name}`, code, type)),
    ...ofHit.map(([name, code, type]) => hitRow(`Committed${name}`, code, type)),
  ];
}

/** A method that asks about the candidate or the committed hit, as its name says. */
function hitRow(name: string, code: Op, type: Type): MethodRow {
  const check = (call: Call): Node => {
    if (!call.expects(0)) return INVALID;
    const hit = constant(UINT, [name.startsWith("Committed") ? 1 : 0], call.pos);
    const value = call.make(operation(name, code), type, [call.object, hit]);
    return name.endsWith("3x4") ? intrinsicCall("transpose", matrixType(Scalar.Float, 3, 4), [value], call.pos) : value;
  };
  return [name, everyObject, check];
}

function traceRayInline(call: Call): Node {
  const { checker, object, pos } = call;
  if (!call.expects(4)) return INVALID;
  const scene = call.take(namedType(checker, "RaytracingAccelerationStructure"));
  const flags = binary(Operator.BitOr, UINT, call.take(UINT), constant(UINT, [objectOf(object.type).count], pos), pos);
  const mask = call.take(UINT);
  const given = call.take(namedType(checker, "RayDesc"));
  if (isInvalid(given)) return given;
  const setup: Node[] = [];
  const ray = evaluateOnce(checker, given, setup);
  const operands = [object, scene, flags, mask, ...ray.type.fields.map((_, i) => member(ray, i, pos))];
  return after(setup, call.make(operation(call.name, Op.RayQueryInitializeKHR), VOID, operands));
}

function commitProcedural(call: Call): Node {
  if (!call.expects(1)) return INVALID;
  return call.make(operation(call.name, Op.RayQueryGenerateIntersectionKHR), VOID, [call.object, call.floats(1)]);
}

function isNonOpaque(call: Call): Node {
  const opaque = withoutArguments(call, operation(call.name, Op.RayQueryGetIntersectionCandidateAABBOpaqueKHR), BOOL);
  return isInvalid(opaque) ? opaque : makeNode(Kind.Unary, BOOL, call.pos, [opaque], Operator.LogicalNot);
}
