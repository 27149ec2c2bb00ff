// Replaces the built-in functions that have no instruction of their own, and notes what the others ask of a stage.
import { Operator } from "../../base/operator.js";
import { bitsOf, isFloat, Scalar } from "../../base/scalar.js";
import { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import { expandFormula } from "../../tree/intrinsics/formulas.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import { EMPTY, Kind, makeNode, NO_OPERANDS, type Node, withOperands } from "../../tree/nodes.js";
import { BOOL, TypeKind, VOID } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { lowerInterlocked } from "./atomics.js";
import * as messages from "./messages.js";
import { lowerFrexp, lowerModf, lowerSincos, lowerSplitDouble } from "./outputs.js";
import { lowerDispatchMesh, lowerHelperQuery, lowerReportHit, lowerSystemValue, lowerTransfer } from "./pipeline.js";
import { lowerTessFactors } from "./tessellation.js";
import { lowerAllEqual, lowerMatch, lowerQuad, lowerVoteCount } from "./waves.js";

/** Its operands are already lowered. */
export function lowerIntrinsic(lowering: Lowering, node: IntrinsicCall): Node {
  const intrinsic = node.data;
  if (intrinsic.isFoldable) return expandFormula(node, lowering) ?? node;
  if (intrinsic.stages) lowering.requireStage(intrinsic.name, intrinsic.stages, node.pos);
  if (intrinsic.form === IntrinsicForm.Derivative) lowering.uses.derivatives = true;
  const expand = BY_NAME[intrinsic.name] ?? BY_FORM[intrinsic.form];
  if (!expand) return node;
  const build = new FormulaBuilder(node.pos, lowering);
  return build.finish(expand(lowering, build, node));
}

type Expansion = (lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall) => Node;

const BY_NAME: Readonly<Record<string, Expansion>> = {
  clip: lowerClip,
  sincos: lowerSincos,
  modf: lowerModf,
  frexp: lowerFrexp,
  asuint: lowerSplitDouble,
  GetAttributeAtVertex: rejectAttributeAtVertex,
  IsHelperLane: lowerHelperQuery,
  WaveActiveAllEqual: lowerAllEqual,
  WaveMatch: lowerMatch,
  ReportHit: lowerReportHit,
  DispatchMesh: lowerDispatchMesh,
};

const BY_FORM: Readonly<Partial<Record<IntrinsicForm, Expansion>>> = {
  [IntrinsicForm.Interpolate]: lowerInterpolation,
  [IntrinsicForm.SystemValue]: lowerSystemValue,
  [IntrinsicForm.Quad]: lowerQuad,
  [IntrinsicForm.VoteCount]: lowerVoteCount,
  [IntrinsicForm.Interlocked]: lowerInterlocked,
  [IntrinsicForm.Transfer]: lowerTransfer,
  [IntrinsicForm.TessFactors]: lowerTessFactors,
};

/** Reports a call that is left over: the specializer has already replaced every valid one. */
function rejectAttributeAtVertex(lowering: Lowering, _: FormulaBuilder, node: IntrinsicCall): Node {
  lowering.session.diagnostics.report(messages.misplacedAttributeAtVertex, node.pos);
  return node.operands[0];
}

function lowerClip(_: Lowering, build: FormulaBuilder, { operands: [value] }: IntrinsicCall): Node {
  const below = build.operate(value, Operator.Less, build.filled(value.type, 0));
  const condition = value.type.kind === TypeKind.Scalar ? below : build.call("any", BOOL, below);
  return makeNode(
    Kind.If,
    VOID,
    build.pos,
    [condition, makeNode(Kind.Discard, VOID, build.pos, NO_OPERANDS, null), EMPTY],
    [],
  );
}

function lowerInterpolation(lowering: Lowering, build: FormulaBuilder, node: IntrinsicCall): Node {
  const { type, operands } = node;
  const { name } = node.data;
  // Integers are never interpolated, so they are the same at every position.
  if (!isFloat(type.scalar)) return operands[0];
  if (bitsOf(type.scalar) !== 32)
    lowering.session.diagnostics.report(messages.interpolatedWidth, node.pos, name, type.name);
  return name === "EvaluateAttributeSnapped"
    ? withOperands(node, [operands[0], snappedOffset(build, operands[1])])
    : node;
}

/** The low four bits of each coordinate are a signed number of sixteenths of a pixel. */
function snappedOffset(build: FormulaBuilder, offset: Node): Node {
  const sixteenths = build.operate(build.operate(offset, Operator.ShiftLeft, 28), Operator.ShiftRight, 28);
  return build.operate(build.convert(sixteenths, Scalar.Float), Operator.Multiply, 1 / 16);
}
