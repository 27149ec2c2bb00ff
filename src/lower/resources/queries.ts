// GetDimensions and GetSamplePosition.
import { Operator } from "../../base/operator.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { convertScalar, index } from "../../tree/build.js";
import { invoke, MethodOp, makeMethod, OptionalOperand } from "../../tree/methods.js";
import { binary, constant, intConstant, Kind, makeNode, type Node, type NodeOf, sequence } from "../../tree/nodes.js";
import { bufferData, extentSize, Family, hasMipLevels, isBuffer, objectOf } from "../../tree/objects.js";
import { BOOL, scalarOrVector, type Type, UINT, vectorType } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { partOf } from "./flatten.js";
import { storeToPlace } from "./texels.js";

const ARRAY_LENGTH = makeMethod(MethodOp.ArrayLength, "array length");
const STRIDE = makeMethod(MethodOp.Stride, "stride");

const query = (opcode: Op, type: Type, operands: readonly Node[], pos: Position): Node =>
  invoke(makeMethod(MethodOp.Query, "GetDimensions", false, opcode), type, operands, pos);

const sampleCount = (image: Node, pos: Position): Node => query(Op.ImageQuerySamples, UINT, [image], pos);

export function lowerDimensions(lowering: Lowering, node: NodeOf<Kind.Method>): Node {
  const { pos, operands } = node;
  const steps: Node[] = [];
  const object = lowering.stablePlace(operands[0], steps);
  const level = node.data.optionals & OptionalOperand.Level ? operands[1] : undefined;
  const values = isBuffer(objectOf(object.type))
    ? bufferDimensions(lowering, object, pos)
    : imageDimensions(lowering, object, level, steps, pos);
  operands.slice(level ? 2 : 1).forEach((result, i) => {
    steps.push(storeToPlace(lowering, result, convertScalar(values[i], result.type.scalar), pos));
  });
  return sequence(steps, pos);
}

function bufferDimensions(lowering: Lowering, buffer: Node, pos: Position): Node[] {
  lowering.resources.noteConsumed(buffer);
  const length = invoke(ARRAY_LENGTH, UINT, [bufferData(buffer, pos)], pos);
  if (objectOf(buffer.type).family === Family.StructuredBuffer) return [length, invoke(STRIDE, UINT, [buffer], pos)];
  return [binary(Operator.Multiply, UINT, length, constant(UINT, [4], pos), pos)];
}

/** Gives the extents, then the number of samples or levels. */
function imageDimensions(
  lowering: Lowering,
  image: Node,
  level: Node | undefined,
  steps: Node[],
  pos: Position,
): Node[] {
  const info = objectOf(image.type);
  const type = scalarOrVector(Scalar.Uint, extentSize(info));
  const asked = hasMipLevels(info)
    ? query(Op.ImageQuerySizeLod, type, [image, level ?? intConstant(0, pos)], pos)
    : query(Op.ImageQuerySize, type, [image], pos);
  const size = lowering.hold(asked, steps, "sizeQueryTemp");
  const extents = type === UINT ? [size] : Array.from({ length: type.columns }, (_, i) => partOf(size, i, pos));
  return [...extents, info.multisampled ? sampleCount(image, pos) : query(Op.ImageQueryLevels, UINT, [image], pos)];
}

/** The standard patterns for 16, 8, 4 and 2 samples: each x and y, in sixteenths of a pixel from its centre. */
const SAMPLE_PATTERNS: readonly (readonly number[])[] = [
  [1, 1, -1, -3, -3, 2, 4, -1, -5, -2, 2, 5, 5, 3, 3, -5, -2, 6, 0, -7, -4, -6, -6, 4, -8, 0, 7, -4, 6, 7, -7, -8],
  [1, -3, -1, 3, 5, 1, -3, -5, -5, 5, -7, -1, 3, 7, 7, -7],
  [-2, -6, 6, -2, -6, 2, 2, 6],
  [4, 4, -4, -4],
];

export function lowerSamplePosition(lowering: Lowering, node: Node): Node {
  const { pos } = node;
  const float2 = vectorType(Scalar.Float, 2);
  const steps: Node[] = [];
  const count = lowering.hold(sampleCount(node.operands[0], pos), steps, "@sampleCount");
  const sample = lowering.once(node.operands[1], steps);
  let position = constant(float2, [0, 0], NO_POSITION);
  for (const pattern of SAMPLE_PATTERNS) {
    const samples = pattern.length / 2;
    const values = pattern.map((value) => value / 16);
    const table = constant(lowering.types.array(float2, samples), values, NO_POSITION);
    const matches = binary(Operator.Equal, BOOL, count, intConstant(samples, pos), pos);
    position = makeNode(Kind.Select, float2, pos, [matches, index(table, sample, pos), position], { lazy: true });
  }
  return sequence([...steps, position], pos, float2);
}
