// Replaces the built-in functions that have no instruction of their own, and notes what the others ask of a stage.
import { Operator } from "../../base/operator.js";
import { bitsOf, isFloat, Scalar } from "../../base/scalar.js";
import { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import { expandFormula } from "../../tree/intrinsics/formulas.js";
import { type Call, Form, isFoldable } from "../../tree/intrinsics/intrinsic.js";
import { EMPTY, Kind, makeNode, NO_OPERANDS, type Node, withOperands } from "../../tree/nodes.js";
import { BOOL, TypeKind, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { lowerInterlocked } from "./atomics.js";
import { messages } from "./messages.js";
import { lowerFrexp, lowerModf, lowerSincos, lowerSplitDouble } from "./outputs.js";
import { lowerDispatchMesh, lowerHelperQuery, lowerReportHit, lowerSystemValue, lowerTransfer } from "./pipeline.js";
import { lowerTessFactors } from "./tessellation.js";
import { lowerAllEqual, lowerMatch, lowerQuad, lowerVoteCount } from "./waves.js";

/** Its operands are already lowered. */
export function lowerIntrinsic(lowering: Lowering, node: Call): Node {
  const intrinsic = node.data;
  if (isFoldable(intrinsic)) return expandFormula(node, lowering) ?? node;
  if (intrinsic.stages) lowering.requireStage(intrinsic.name, intrinsic.stages, node.pos);
  const f = new FormulaBuilder(node.pos, lowering);
  return f.finish(lowerByName(lowering, f, node) ?? lowerByForm(lowering, f, node));
}

function lowerByName(lowering: Lowering, f: FormulaBuilder, node: Call): Node | undefined {
  switch (node.data.name) {
    case "clip":
      return lowerClip(f, node.operands[0]);
    case "sincos":
      return lowerSincos(lowering, f, node);
    case "modf":
      return lowerModf(lowering, f, node);
    case "frexp":
      return lowerFrexp(lowering, f, node);
    case "asuint":
      return lowerSplitDouble(lowering, f, node);
    case "GetAttributeAtVertex":
      lowering.session.diagnostics.report(messages.notPerVertex, node.pos);
      return node.operands[0];
    case "IsHelperLane":
      return lowerHelperQuery(lowering, f);
    case "WaveActiveAllEqual":
      return lowerAllEqual(f, node);
    case "WaveMatch":
      return lowerMatch(f, node);
    case "ReportHit":
      return lowerReportHit(lowering, f, node);
    case "DispatchMesh":
      return lowerDispatchMesh(lowering, f, node);
    default:
      return undefined;
  }
}

function lowerByForm(lowering: Lowering, f: FormulaBuilder, node: Call): Node {
  switch (node.data.form) {
    case Form.Derivative:
      lowering.uses.derivatives = true;
      return node;
    case Form.Interpolate:
      return lowerInterpolation(lowering, f, node);
    case Form.SystemValue:
      return lowerSystemValue(lowering, f, node);
    case Form.Quad:
      return lowerQuad(lowering, f, node);
    case Form.VoteCount:
      return lowerVoteCount(f, node);
    case Form.Interlocked:
      return lowerInterlocked(lowering, f, node);
    case Form.Transfer:
      return lowerTransfer(lowering, f, node);
    case Form.TessFactors:
      return lowerTessFactors(lowering, f, node);
    default:
      return node;
  }
}

function lowerClip(f: FormulaBuilder, value: Node): Node {
  const below = f.operate(value, Operator.Less, f.filled(value.type, 0));
  const condition = value.type.kind === TypeKind.Scalar ? below : f.call("any", BOOL, below);
  return makeNode(Kind.If, VOID, f.pos, [condition, makeNode(Kind.Discard, VOID, f.pos, NO_OPERANDS, null), EMPTY], []);
}

function lowerInterpolation(lowering: Lowering, f: FormulaBuilder, node: Call): Node {
  const { type, operands } = node;
  const { name } = node.data;
  // Integers are never interpolated, so they are the same at every position.
  if (!isFloat(type.scalar)) return operands[0];
  if (bitsOf(type.scalar) !== 32)
    lowering.session.diagnostics.report(messages.interpolatedWidth, node.pos, name, type.name);
  return name === "EvaluateAttributeSnapped" ? withOperands(node, [operands[0], snappedOffset(f, operands[1])]) : node;
}

/** The low four bits of each coordinate are a signed number of sixteenths of a pixel. */
function snappedOffset(f: FormulaBuilder, offset: Node): Node {
  const sixteenths = f.operate(f.operate(offset, Operator.ShiftLeft, 28), Operator.ShiftRight, 28);
  return f.operate(f.convert(sixteenths, Scalar.Float), Operator.Multiply, 1 / 16);
}
