// The methods of textures, typed buffers and subpass inputs.

import { NO_POSITION, type Position } from "../../base/position.js";
import { Scalar } from "../../base/scalar.js";
import { Dim, Op } from "../../grammar/enums.generated.js";
import { convertScalar, swizzle, withSetup } from "../../tree/build.js";
import { isScalarOrVectorType } from "../../tree/categories.js";
import { COMBINE, imageMethod, invoke, MethodOp, makeMethod, OptionalOperand } from "../../tree/methods.js";
import { constant, construct, intConstant, Kind, type Node, reference } from "../../tree/nodes.js";
import {
  combinedType,
  coordinateSize,
  extentSize,
  Family,
  hasMipLevels,
  isImage,
  type ObjectInfo,
  objectOf,
  spatialSize,
} from "../../tree/objects.js";
import { texelType } from "../../tree/texels.js";
import { FLOAT, scalarOrVector, TypeKind, UINT, VOID, vectorType, withScalar } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import * as core from "../messages.js";
import type { MethodCall } from "./call.js";
import { convertObject } from "./conversions.js";
import type { MethodRow } from "./methods.js";
import { isLegacySampler, namedType } from "./types.js";

const QUERY_LOD = makeMethod(MethodOp.Instruction, "CalculateLevelOfDetail", false, Op.ImageQueryLod);
const LANE = makeMethod(MethodOp.Lane, "lane");
const SAMPLE_POSITION = makeMethod(MethodOp.SamplePosition, "GetSamplePosition");
export const DIMENSIONS = makeMethod(MethodOp.Dimensions, "GetDimensions", true);
const LEVEL_DIMENSIONS = makeMethod(MethodOp.Dimensions, "GetDimensions", true, Op.Nop, OptionalOperand.Level);

const isSampled = (info: ObjectInfo): boolean => hasMipLevels(info) && !isLegacySampler(info);
const isGathered = (info: ObjectInfo): boolean => isSampled(info) && (info.dim === Dim.Dim2D || info.dim === Dim.Cube);
const isCompared = (info: ObjectInfo): boolean => isSampled(info) && info.dim !== Dim.Dim3D;
const isTexture = (info: ObjectInfo): boolean => info.dim !== Dim.SubpassData && !isLegacySampler(info);
export const hasTexels = (info: ObjectInfo): boolean => isImage(info) && isTexture(info) && info.dim !== Dim.Cube;

/** The ways to choose a level of detail. */
const LEVELS: readonly (readonly [string, OptionalOperand])[] = [
  ["", OptionalOperand.None],
  ["Bias", OptionalOperand.Bias],
  ["Level", OptionalOperand.Level],
  ["Grad", OptionalOperand.Gradients],
];

export function textureMethods(): MethodRow[] {
  const rows: MethodRow[] = [
    ["SampleCmpLevelZero", isCompared, (call) => sample(call, OptionalOperand.Compare | OptionalOperand.Level, true)],
    ["Gather", isGathered, (call) => gather(call, OptionalOperand.None, 0)],
    ["GatherCmp", isGathered, (call) => gather(call, OptionalOperand.Compare, 0)],
    ["GatherRaw", isGathered, unavailable],
    ["CalculateLevelOfDetail", isSampled, (call) => levelOfDetail(call, 0)],
    ["CalculateLevelOfDetailUnclamped", isSampled, (call) => levelOfDetail(call, 1)],
    ["Load", hasTexels, load],
    ["GetDimensions", isTexture, dimensions],
    ["GetSamplePosition", (info) => isTexture(info) && info.multisampled, samplePosition],
    ["SubpassLoad", (info) => info.dim === Dim.SubpassData, subpassLoad],
  ];
  for (const [suffix, optionals] of LEVELS) {
    rows.push([`Sample${suffix}`, isSampled, (call) => sample(call, optionals)]);
    rows.push([`SampleCmp${suffix}`, isCompared, (call) => sample(call, OptionalOperand.Compare | optionals)]);
  }
  ["Red", "Green", "Blue", "Alpha"].forEach((colour, component) => {
    rows.push([`Gather${colour}`, isGathered, (call) => gather(call, OptionalOperand.Component, component)]);
    rows.push([
      `GatherCmp${colour}`,
      isGathered,
      component === 0 ? (call) => gather(call, OptionalOperand.Compare, 0) : unavailable,
    ]);
  });
  return rows;
}

function unavailable(call: MethodCall): Node {
  return call.checker.fail(core.unsupportedFeature, call.pos, `'${call.name}', which Vulkan lacks, is`);
}

/** 1 if the method's first argument is a sampler. */
const samplerCount = (info: ObjectInfo): number => (info.name.startsWith("vk::") ? 0 : 1);

/** The texture with its sampler. */
function combined(call: MethodCall, compares: boolean): Node {
  const { checker, object, pos } = call;
  if (samplerCount(call.info) === 0) return object;
  const given = call.unconverted();
  const info = given.type.object;
  // A comparison sampler may also sample without comparing.
  const suits = info?.family === Family.Sampler && (info.comparison || !compares);
  const wanted = compares ? "SamplerComparisonState" : "SamplerState";
  const sampler = suits ? given : convertObject(given, namedType(checker, wanted));
  if (!sampler) return call.reject(given, `a '${wanted}'`);
  return invoke(COMBINE, combinedType(checker.types, object.type), [object, sampler], pos);
}

/** The texture with its sampler, the coordinate, and the value to compare with if there is one. */
function leadingOperands(call: MethodCall, optionals: OptionalOperand): Node[] {
  const operands = [
    combined(call, (optionals & OptionalOperand.Compare) !== 0),
    call.floats(coordinateSize(call.info)),
  ];
  if (optionals & OptionalOperand.Compare) operands.push(call.floats(1));
  return operands;
}

function sample(call: MethodCall, given: OptionalOperand, atLevelZero = false): Node {
  const info = call.info;
  const size = spatialSize(info);
  const takesOffset = info.dim !== Dim.Cube;
  const takesClamp = !(given & OptionalOperand.Level);
  const levelArguments =
    given & OptionalOperand.Gradients
      ? 2
      : given & (OptionalOperand.Level | OptionalOperand.Bias) && !atLevelZero
        ? 1
        : 0;
  const least = samplerCount(info) + (given & OptionalOperand.Compare ? 2 : 1) + levelArguments;
  if (!call.expects(least, least + Number(takesOffset) + Number(takesClamp) + 1)) return INVALID;

  let optionals = given;
  const operands = leadingOperands(call, given);
  if (given & OptionalOperand.Level) operands.push(atLevelZero ? constant(FLOAT, [0], call.pos) : call.floats(1));
  if (given & OptionalOperand.Gradients) operands.push(call.floats(size), call.floats(size));
  const bias = given & OptionalOperand.Bias ? call.floats(1) : null;
  if (takesOffset) optionals |= optional(call, operands, OptionalOperand.Offset, size);
  if (bias) operands.push(bias);
  if (takesClamp) optionals |= optional(call, operands, OptionalOperand.Clamp);
  optionals |= optional(call, operands, OptionalOperand.Status);
  if (given & OptionalOperand.Compare) return call.make(imageMethod(MethodOp.Sample, optionals), FLOAT, operands);
  return readElement(call, MethodOp.Sample, optionals, operands);
}

/** Appends the next argument, if one remains, and tells that by giving `part`. `size` is an offset's. */
function optional(call: MethodCall, operands: Node[], part: OptionalOperand, size = 1): OptionalOperand {
  if (call.remaining === 0) return OptionalOperand.None;
  operands.push(
    part === OptionalOperand.Status ? call.result() : part === OptionalOperand.Clamp ? call.floats(1) : call.ints(size),
  );
  return part;
}

/** Reads four components, and makes the object's element of them. */
function readElement(call: MethodCall, op: MethodOp, optionals: OptionalOperand, operands: Node[]): Node {
  const { element } = call.info;
  const method = imageMethod(op, optionals);
  if (element.kind !== TypeKind.Scalar && element.kind !== TypeKind.Vector) return call.make(method, element, operands);
  const type = texelType(element);
  const isWhole = element.columns === 4;
  // A read that is narrowed stands where the narrowing does.
  const texel = call.make(method, type, operands, isWhole || op === MethodOp.SubpassLoad ? call.pos : NO_POSITION);
  if (isInvalid(texel)) return texel;
  return convertScalar(
    isWhole ? texel : construct(withScalar(element, type.scalar), [texel], call.pos),
    element.scalar,
  );
}

function gather(call: MethodCall, given: OptionalOperand, component: number): Node {
  const info = call.info;
  const least = samplerCount(info) + (given & OptionalOperand.Compare ? 2 : 1);
  const extra = call.args.length - least;
  const takesOffset = info.dim !== Dim.Cube;
  const hasFourOffsets = takesOffset && (extra === 4 || extra === 5);
  if (!hasFourOffsets && !call.expects(least, least + (takesOffset ? 2 : 1))) return INVALID;

  let optionals = given;
  const operands = leadingOperands(call, given);
  if (hasFourOffsets) {
    operands.push(fourOffsets(call));
    optionals |= OptionalOperand.Offsets;
  } else if (takesOffset) optionals |= optional(call, operands, OptionalOperand.Offset, 2);
  if (given & OptionalOperand.Component) operands.push(intConstant(component, call.pos));
  optionals |= optional(call, operands, OptionalOperand.Status);
  const texels = call.make(imageMethod(MethodOp.Gather, optionals), texelType(info.element), operands);
  return isInvalid(texels) || !isScalarOrVectorType(info.element) ? texels : convertScalar(texels, info.element.scalar);
}

function fourOffsets(call: MethodCall): Node {
  const offsets = [call.ints(2), call.ints(2), call.ints(2), call.ints(2)];
  const type = call.checker.types.array(vectorType(Scalar.Int, 2), 4);
  const values = offsets.flatMap((offset) => (offset.kind === Kind.Constant ? offset.data : []));
  return values.length === type.components ? constant(type, values, call.pos) : construct(type, offsets, call.pos);
}

function levelOfDetail(call: MethodCall, lane: number): Node {
  const info = call.info;
  if (!call.expects(samplerCount(info) + 1)) return INVALID;
  const operands = [combined(call, false), call.floats(spatialSize(info))];
  const levels = call.make(QUERY_LOD, vectorType(Scalar.Float, 2), operands, NO_POSITION);
  return call.make(LANE, FLOAT, [levels, intConstant(lane, call.pos)]);
}

function load(call: MethodCall): Node {
  const info = call.info;
  const least = info.multisampled ? 2 : 1;
  const takesOffset = !info.writable && info.dim !== Dim.Buffer;
  if (!call.expects(least, least + (takesOffset ? 2 : 1))) return INVALID;
  let optionals = hasMipLevels(info) ? OptionalOperand.Level | OptionalOperand.Packed : OptionalOperand.None;
  const operands = [call.object, call.ints(coordinateSize(info) + (hasMipLevels(info) ? 1 : 0))];
  if (info.multisampled) optionals |= optional(call, operands, OptionalOperand.Sample);
  if (takesOffset) optionals |= optional(call, operands, OptionalOperand.Offset, spatialSize(info));
  optionals |= optional(call, operands, OptionalOperand.Status);
  return readElement(call, MethodOp.Load, optionals, operands);
}

function dimensions(call: MethodCall): Node {
  const info = call.info;
  const count = extentSize(info) + (info.multisampled ? 1 : 0);
  const hasLevel = hasMipLevels(info) && call.args.length === count + 2;
  if (!hasLevel && call.args.length !== count) {
    call.miscounted(hasMipLevels(info) ? `${count} or ${count + 2}` : `${count}`);
    return INVALID;
  }
  const operands = call.results(hasLevel ? [call.object, call.take(UINT)] : [call.object]);
  return call.make(hasLevel ? LEVEL_DIMENSIONS : DIMENSIONS, VOID, operands);
}

/** FXC's `Length`: the size of the top level. */
export function extentOf(checker: Checker, image: Node, pos: Position): Node {
  const count = extentSize(objectOf(image.type));
  const size = reference(checker.temporary("size", scalarOrVector(Scalar.Uint, count), pos), pos);
  const lanes = Array.from({ length: count }, (_, i) => swizzle(size, [i], pos));
  return withSetup([invoke(DIMENSIONS, VOID, [image, ...lanes], pos)], size);
}

function samplePosition(call: MethodCall): Node {
  if (!call.expects(1)) return INVALID;
  return call.make(SAMPLE_POSITION, vectorType(Scalar.Float, 2), [call.object, call.ints(1)]);
}

function subpassLoad(call: MethodCall): Node {
  if (!call.expects(Number(call.info.multisampled))) return INVALID;
  const operands = [call.object];
  return readElement(call, MethodOp.SubpassLoad, optional(call, operands, OptionalOperand.Sample), operands);
}
