// Conversions to and from objects.
import type { Position } from "../../base/position.js";
import { isInteger, Scalar, storedAs } from "../../base/scalar.js";
import { convertScalar } from "../../tree/build.js";
import { addressOf, pointerAt, reinterpret } from "../../tree/methods.js";
import { construct, type Node, withOperands } from "../../tree/nodes.js";
import { contents, Family, isDescriptor, isImage, type ObjectInfo, objectOf } from "../../tree/objects.js";
import { isNumeric, type Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { basePath, convert, toBase } from "../conversions.js";
import * as core from "../messages.js";
import { describeArguments } from "../overloads.js";
import { holdsStruct, isLegacySampler } from "./types.js";

/** The name of the type of `ResourceDescriptorHeap[i]`, which converts to any resource. */
export const HEAP_ELEMENT = "descriptor";

/** The struct in a ConstantBuffer or TextureBuffer. Anything else is left as it is. */
export function contentsOf(node: Node): Node {
  return node.type.object && holdsStruct(node.type.object) ? contents(node, node.pos) : node;
}

export function canConvertObject(from: Type, to: Type): boolean {
  const source = from.object;
  if (!source) return false;
  if (source.name === HEAP_ELEMENT) return to.object !== null && isDescriptor(to.object);
  if (holdsStruct(source)) return basePath(source.element, to) !== undefined;
  if (source.family === Family.BufferPointer) {
    return to.kind === TypeKind.Scalar && (to.scalar === Scalar.Uint64 || to.scalar === Scalar.Bool);
  }
  if (to.object && areSamplers(source, to.object)) return true;
  return isImage(source) && source.name === to.object?.name && differInPrecision(source.element, to.object.element);
}

/** A plain sampler may stand for one of Direct3D 9, and the other way round. */
function areSamplers(a: ObjectInfo, b: ObjectInfo): boolean {
  return (a.name === "SamplerState" && isLegacySampler(b)) || (b.name === "SamplerState" && isLegacySampler(a));
}

function differInPrecision(a: Type, b: Type): boolean {
  return isNumeric(a) && isNumeric(b) && a.components === b.components && storedAs(a.scalar) === storedAs(b.scalar);
}

export function convertObject(node: Node, to: Type): Node | undefined {
  if (!canConvertObject(node.type, to)) return undefined;
  if (to.kind === TypeKind.Struct) return toBase(contentsOf(node), to);
  if (to.kind === TypeKind.Scalar) return convertScalar(addressOf(node), to.scalar);
  return areSamplers(objectOf(node.type), objectOf(to)) ? reinterpret(node, to) : retype(node, to);
}

/** An element of a heap takes the type that is asked of it, also as an arm of a `?:`. */
function retype(node: Node, to: Type): Node {
  const operands = node.operands.map((operand) => (operand.type === node.type ? retype(operand, to) : operand));
  return withOperands(node, operands, to);
}

/** `type(args)`, or a cast to an object type. */
export function constructObject(checker: Checker, type: Type, args: readonly Node[], pos: Position): Node {
  const family = type.object?.family;
  if (family === Family.RayQuery && args.length === 0) return construct(type, args, pos);
  if (args.length !== 1) return checker.fail(core.noOverload, pos, type.name, describeArguments(args));
  const [value] = args;
  const isAddress = value.type.kind === TypeKind.Scalar && isInteger(value.type.scalar);
  return family === Family.BufferPointer && isAddress
    ? pointerAt(value, type, pos)
    : convert(checker, value, type, pos);
}
