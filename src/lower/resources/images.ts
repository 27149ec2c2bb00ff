// Sampling, gathering and loading: which variable an image is read through, packed coordinates and residency codes.
import { Operator } from "../../base/operator.js";
import { Op } from "../../grammar/enums.generated.js";
import { convertScalar, swizzle, withSetup } from "../../tree/build.js";
import { imageMethod, invoke, MethodOp, makeMethod, OptionalOperand } from "../../tree/methods.js";
import { binary, construct, type Kind, type Node, type NodeOf, withOperands } from "../../tree/nodes.js";
import { combinedType, coordinateSize, Family, globalOf, isBuffer, objectOf } from "../../tree/objects.js";
import { scalarOrVector, UINT } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { partOf } from "./flatten.js";
import * as messages from "./messages.js";
import { storeToPlace } from "./texels.js";
import { isMarkedCombined } from "./variables.js";

const IMAGE_OF = makeMethod(MethodOp.Instruction, "image of", false, Op.Image);

export function lowerCombine(lowering: Lowering, node: Node): Node {
  const { resources, session } = lowering;
  const [texture, sampler] = node.operands;
  if (objectOf(texture.type).family === Family.CombinedImage) {
    resources.retractUse(sampler);
    return texture;
  }
  // WGSL cannot have two variables on a binding, and finds its depth textures from their uses.
  const { dialect, emit } = session.settings;
  if (!dialect.resources.shadowTextures || emit === "wgsl" || !objectOf(sampler.type).comparison) return node;
  const shadow = resources.view(texture, { comparison: true });
  return shadow ? withOperands(node, [shadow, sampler], combinedType(lowering.types, shadow.type)) : node;
}

/** A lowered object, which if it is a texture marked `vk::combinedImageSampler` comes from a combined variable. */
export function throughCombined(lowering: Lowering, object: Node): Node {
  if (object.type.object?.family !== Family.Image || !isMarkedCombined(globalOf(object))) return object;
  const combined = lowering.resources.view(object, { family: Family.CombinedImage });
  return combined ? invoke(IMAGE_OF, object.type, [combined], object.pos) : object;
}

/** A method works on the combined variable itself. */
export function withCombinedTexture<N extends Node>(node: N): N {
  const texture = node.operands[0];
  return texture?.data === IMAGE_OF ? (withOperands(node, node.operands.with(0, texture.operands[0])) as N) : node;
}

export function lowerReinterpret(lowering: Lowering, node: Node): Node {
  const [object] = node.operands;
  const info = objectOf(node.type);
  const view = object.type === node.type ? object : lowering.resources.view(object, info);
  if (!view && isBuffer(info) && lowering.leavesViewsToLegalization()) return node;
  const message = isBuffer(info) ? messages.indirectAtomic : messages.untypedSampler;
  if (!view) lowering.session.diagnostics.report(message, node.pos);
  return view ?? node;
}

export function lowerImageRead(lowering: Lowering, node: NodeOf<Kind.Method>): Node {
  const { op, optionals } = node.data;
  if (op === MethodOp.Sample && !(optionals & (OptionalOperand.Level | OptionalOperand.Gradients))) {
    lowering.uses.derivatives ||= lowering.session.settings.dialect.resources.computeDerivatives;
  }
  if (!(optionals & (OptionalOperand.Packed | OptionalOperand.Status))) return node;

  const steps: Node[] = [];
  const operands = node.operands.slice();
  if (optionals & OptionalOperand.Packed) unpackCoordinate(lowering, node, operands, steps);
  const method = imageMethod(op, optionals & ~OptionalOperand.Packed);
  const read = invoke(method, node.type, operands, node.pos);
  if (!(optionals & OptionalOperand.Status)) return withSetup(steps, read);

  const status = operands[operands.length - 1];
  const code = lowering.temporary("@status", UINT, status.pos);
  operands[operands.length - 1] = code;
  const texel = lowering.hold(read, steps);
  steps.push(storeToPlace(lowering, status, convertScalar(code, status.type.scalar), status.pos));
  return withSetup(steps, texel);
}

/** Takes the level, bias or divisor out of the last component of `operands[1]`. */
function unpackCoordinate(lowering: Lowering, node: NodeOf<Kind.Method>, operands: Node[], steps: Node[]): void {
  const packed = lowering.forComponents(operands[1], steps);
  const { pos, type } = packed;
  const size = coordinateSize(objectOf(operands[0].type));
  const last = partOf(packed, type.columns - 1, pos);
  const coordinate =
    node.data.op === MethodOp.Load
      ? swizzle(packed, [0, 1, 2].slice(0, size), pos)
      : construct(scalarOrVector(type.scalar, size), [packed], pos);
  if (node.data.optionals & (OptionalOperand.Level | OptionalOperand.Bias)) operands.splice(1, 1, coordinate, last);
  else operands[1] = binary(Operator.Divide, coordinate.type, coordinate, last, pos);
}
