// The methods of RayQuery.
import { Operator } from "../../base/operator.js";
import { Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { withSetup } from "../../tree/build.js";
import { intrinsicCall } from "../../tree/intrinsics/table.js";
import { type Method, MethodOp, makeMethod } from "../../tree/methods.js";
import { binary, constant, Kind, makeNode, member, type Node } from "../../tree/nodes.js";
import { objectOf } from "../../tree/objects.js";
import { BOOL, FLOAT, matrixType, type Type, UINT, VOID, vectorType } from "../../tree/types.js";
import { INVALID, isInvalid } from "../checker.js";
import { evaluateOnce } from "../temporaries.js";
import { everyObject, type MethodCall } from "./call.js";
import type { MethodRow } from "./methods.js";
import { namedType } from "./types.js";

/** Each has effects, since even what it only reads changes with every Proceed. */
const operation = (name: string, opcode: Op): Method => makeMethod(MethodOp.RayQuery, name, true, opcode);

export function rayQueryMethods(): MethodRow[] {
  const float3 = vectorType(Scalar.Float, 3);
  const float4x3 = matrixType(Scalar.Float, 4, 3);
  const ofHit = (name: string, opcode: Op, type: Type): MethodRow[] => [
    getter(`Candidate${name}`, opcode, type),
    getter(`Committed${name}`, opcode, type),
  ];
  return [
    ["TraceRayInline", everyObject, traceRayInline],
    ["CommitProceduralPrimitiveHit", everyObject, commitProcedural],
    getter("CandidateProceduralPrimitiveNonOpaque", Op.RayQueryGetIntersectionCandidateAABBOpaqueKHR, BOOL),
    getter("Proceed", Op.RayQueryProceedKHR, BOOL),
    getter("Abort", Op.RayQueryTerminateKHR, VOID),
    getter("CommitNonOpaqueTriangleHit", Op.RayQueryConfirmIntersectionKHR, VOID),
    getter("RayFlags", Op.RayQueryGetRayFlagsKHR, UINT),
    getter("RayTMin", Op.RayQueryGetRayTMinKHR, FLOAT),
    getter("WorldRayOrigin", Op.RayQueryGetWorldRayOriginKHR, float3),
    getter("WorldRayDirection", Op.RayQueryGetWorldRayDirectionKHR, float3),
    getter("CandidateType", Op.RayQueryGetIntersectionTypeKHR, UINT),
    getter("CommittedStatus", Op.RayQueryGetIntersectionTypeKHR, UINT),
    getter("CandidateTriangleRayT", Op.RayQueryGetIntersectionTKHR, FLOAT),
    getter("CommittedRayT", Op.RayQueryGetIntersectionTKHR, FLOAT),
    ...ofHit("InstanceIndex", Op.RayQueryGetIntersectionInstanceIdKHR, UINT),
    ...ofHit("InstanceID", Op.RayQueryGetIntersectionInstanceCustomIndexKHR, UINT),
    ...ofHit(
      "InstanceContributionToHitGroupIndex",
      Op.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
      UINT,
    ),
    ...ofHit("GeometryIndex", Op.RayQueryGetIntersectionGeometryIndexKHR, UINT),
    ...ofHit("PrimitiveIndex", Op.RayQueryGetIntersectionPrimitiveIndexKHR, UINT),
    ...ofHit("ObjectRayOrigin", Op.RayQueryGetIntersectionObjectRayOriginKHR, float3),
    ...ofHit("ObjectRayDirection", Op.RayQueryGetIntersectionObjectRayDirectionKHR, float3),
    ...ofHit("TriangleBarycentrics", Op.RayQueryGetIntersectionBarycentricsKHR, vectorType(Scalar.Float, 2)),
    ...ofHit("TriangleFrontFace", Op.RayQueryGetIntersectionFrontFaceKHR, BOOL),
    ...ofHit("ObjectToWorld4x3", Op.RayQueryGetIntersectionObjectToWorldKHR, float4x3),
    ...ofHit("ObjectToWorld3x4", Op.RayQueryGetIntersectionObjectToWorldKHR, float4x3),
    ...ofHit("WorldToObject4x3", Op.RayQueryGetIntersectionWorldToObjectKHR, float4x3),
    ...ofHit("WorldToObject3x4", Op.RayQueryGetIntersectionWorldToObjectKHR, float4x3),
  ];
}

/** A method without arguments. It asks about the candidate or the committed hit if its name says so. */
function getter(name: string, opcode: Op, type: Type): MethodRow {
  const check = (call: MethodCall): Node => {
    const { pos } = call;
    if (!call.expects(0)) return INVALID;
    const isNegated = name.endsWith("NonOpaque");
    const hit =
      !isNegated && /^(Candidate|Committed)/.test(name)
        ? [constant(UINT, [name.startsWith("Committed") ? 1 : 0], pos)]
        : [];
    const value = call.make(operation(name, opcode), type, [call.object, ...hit]);
    if (isNegated) return makeNode(Kind.Unary, BOOL, pos, [value], Operator.LogicalNot);
    return name.endsWith("3x4") ? intrinsicCall("transpose", matrixType(Scalar.Float, 3, 4), [value], pos) : value;
  };
  return [name, everyObject, check];
}

function traceRayInline(call: MethodCall): Node {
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
  return withSetup(setup, call.make(operation(call.name, Op.RayQueryInitializeKHR), VOID, operands));
}

function commitProcedural(call: MethodCall): Node {
  if (!call.expects(1)) return INVALID;
  return call.make(operation(call.name, Op.RayQueryGenerateIntersectionKHR), VOID, [call.object, call.floats(1)]);
}
