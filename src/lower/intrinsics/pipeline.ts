// Functions that talk to the pipeline through global variables: system values, ray payloads and the mesh payload.

import { Scalar } from "../../base/scalar.js";
import { SpirvVersion } from "../../base/settings.js";
import { BuiltIn, Op } from "../../grammar/enums.generated.js";
import { type Func, Storage, Variable } from "../../tree/declarations.js";
import { fold } from "../../tree/evaluate.js";
import type { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import { findIntrinsicCall } from "../../tree/intrinsics/find.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import { assign, EMPTY, Kind, member, type Node, withOperands } from "../../tree/nodes.js";
import { BOOL, matrixType, type Type, TypeKind, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import * as messages from "./messages.js";

export function lowerSystemValue(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  // A transform's variable has a row for each axis and one for the origin.
  const type = node.type.kind === TypeKind.Matrix ? matrixType(Scalar.Float, 4, 3) : node.type;
  const { builtIn, variable = node.data.name } = node.data.operationAs(IntrinsicForm.SystemValue);
  const value = lowering.builtInInput(builtIn, variable, type, build.pos);
  return type === node.type ? value : build.call("transpose", node.type, value);
}

export function lowerHelperQuery(lowering: Lowering, build: FormulaBuilder): Node {
  const { stage, target } = lowering.session.settings;
  if (stage !== undefined && stage !== "library" && stage !== "pixel") return build.filled(BOOL, 0);
  lowering.requireStage("IsHelperLane", ["pixel"], build.pos);
  if (target.spirv < SpirvVersion.V1_6) return build.call("@isHelper", BOOL);
  return lowering.builtInInput(BuiltIn.HelperInvocation, "@gl_HelperInvocation", BOOL, build.pos);
}

/** The one variable through which values of `type` go out. */
function outgoingVariable(lowering: Lowering, build: FormulaBuilder, name: string, storage: Storage, type: Type): Node {
  const matches = (each: Variable | Func): each is Variable =>
    each instanceof Variable && each.name === name && each.storage === storage && each.type === type;
  return lowering.use(
    lowering.added.find(matches) ?? lowering.add(new Variable(name, type, storage, build.pos)),
    build.pos,
  );
}

/** TraceRay and CallShader copy their last argument to a variable that the called shader shares, and back. */
export function lowerTransfer(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const isTrace = node.data.operationAs(IntrinsicForm.Transfer).opcode === Op.TraceRayKHR;
  const inputs = node.operands.slice(0, -1).map((operand) => (operand.type.hasObjects ? operand : build.once(operand)));
  const payload = lowering.stablePlace(node.operands[inputs.length], build.steps);
  if (isTrace) {
    const ray = inputs.splice(-1)[0];
    inputs.push(...ray.type.fields.map((_, i) => fold(member(ray, i, build.pos))));
  }
  const shared = isTrace
    ? outgoingVariable(lowering, build, "@payload", Storage.RayPayload, payload.type)
    : outgoingVariable(lowering, build, "@callableData", Storage.CallableData, payload.type);
  build.steps.push(
    assign(shared, payload, build.pos),
    withOperands(node, [...inputs, shared]),
    assign(payload, shared, build.pos),
  );
  return EMPTY;
}

export function lowerReportHit(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const inputs = node.operands.slice(0, 2).map((operand) => build.once(operand));
  const attributes = node.operands[2];
  build.steps.push(
    assign(
      outgoingVariable(lowering, build, "@hitAttributes", Storage.HitAttribute, attributes.type),
      attributes,
      build.pos,
    ),
  );
  return withOperands(node, inputs);
}

/** Makes the groupshared variable that `entry` gives to DispatchMesh the payload itself, which saves copying it. */
export function bindTaskPayload(lowering: Lowering, entry: Func): void {
  const payload = findIntrinsicCall(entry, "DispatchMesh")?.operands[3];
  if (payload?.kind !== Kind.Variable || payload.data.storage !== Storage.GroupShared) return;
  const { name, type, pos, traits } = payload.data;
  if (lowering.replacements.has(payload.data)) return;
  lowering.replacements.set(payload.data, lowering.add(new Variable(name, type, Storage.TaskPayload, pos, traits)));
}

export function lowerDispatchMesh(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const counts = node.operands.slice(0, 3).map((operand) => build.once(operand));
  let payload = node.operands[3];
  build.steps.push(build.call("GroupMemoryBarrierWithGroupSync", VOID));
  if (payload.kind !== Kind.Variable || payload.data.storage !== Storage.TaskPayload) {
    const shared = outgoingVariable(lowering, build, "@taskPayload", Storage.TaskPayload, payload.type);
    build.steps.push(assign(shared, payload, build.pos));
    payload = shared;
  }
  return withOperands(node, [...counts, payload]);
}

/** `variables` are all that one entry point reaches. */
export function checkPayloads(lowering: Lowering, variables: Iterable<Variable>): void {
  let seen = false;
  for (const { storage, pos } of variables) {
    if (storage !== Storage.HitAttribute && storage !== Storage.TaskPayload) continue;
    const what = storage === Storage.TaskPayload ? "mesh payload" : "type of hit attributes";
    if (seen) lowering.session.diagnostics.report(messages.secondPayload, pos, what);
    seen = true;
  }
}
