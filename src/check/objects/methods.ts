// What may follow an object: a method call, a subscript or a member.
import type { Position } from "../../base/position.js";
import { closestWord } from "../../base/suggest.js";
import { index } from "../../tree/build.js";
import { imageMethod, invoke, MethodOp, makeMethod, OptionalOperand } from "../../tree/methods.js";
import { constant, intConstant, Kind, NO_OPERANDS, type Node, withOperands } from "../../tree/nodes.js";
import {
  bufferData,
  contents,
  coordinateSize,
  Family,
  hasMipLevels,
  internObject,
  isPatch,
  type ObjectInfo,
  objectOf,
  objectWith,
  PLAIN_OBJECT,
} from "../../tree/objects.js";
import { type Type, UINT, VOID } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid, type TemplateArgument } from "../checker.js";
import * as core from "../messages.js";
import { appendTo, byteAddressBufferMethods, structuredBufferMethods, withoutArguments } from "./buffers.js";
import { everyObject, MethodCall, toIndex } from "./call.js";
import { HEAP_ELEMENT } from "./conversions.js";
import * as messages from "./messages.js";
import { rayQueryMethods } from "./ray-query.js";
import { extentOf, hasTexels, textureMethods } from "./textures.js";

/** A method's name, which objects of the family have it, and what checks a call of it. */
export type MethodRow = readonly [
  name: string,
  applies: (info: ObjectInfo) => boolean,
  check: (call: MethodCall) => Node,
];

const SLICE = makeMethod(MethodOp.Slice, "slice");

// A table of constants, filled on first use: each family's methods by name.
const methodTables: (Map<string, MethodRow> | undefined)[] = [];

function methodsOf(family: Family): Map<string, MethodRow> {
  methodTables[family] ??= new Map(methodRows(family).map((row) => [row[0], row]));
  return methodTables[family];
}

function methodRows(family: Family): MethodRow[] {
  switch (family) {
    case Family.Image:
    case Family.CombinedImage:
      return textureMethods();
    case Family.StructuredBuffer:
      return structuredBufferMethods();
    case Family.ByteAddressBuffer:
      return byteAddressBufferMethods();
    case Family.RayQuery:
      return rayQueryMethods();
    case Family.BufferPointer:
      return [["Get", everyObject, (call) => (call.expects(0) ? contents(call.object, call.pos) : INVALID)]];
    case Family.Stream:
      return [
        ["Append", everyObject, (call) => appendTo(call, MethodOp.StreamAppend)],
        ["RestartStrip", everyObject, (call) => withoutArguments(call, MethodOp.RestartStrip, VOID)],
      ];
    default:
      return [];
  }
}

/** Its methods, and what `checkObjectMember` takes. */
export function objectMemberNames(type: Type): string[] {
  const info = objectOf(type);
  const names = [...methodsOf(info.family).values()].filter(([, applies]) => applies(info)).map(([name]) => name);
  if (isPatch(info)) names.push("Length");
  if (hasTexels(info) && (info.multisampled || hasMipLevels(info))) names.push(info.multisampled ? "sample" : "mips");
  return names;
}

export function checkMethodCall(
  checker: Checker,
  object: Node,
  name: string,
  templateArgs: readonly TemplateArgument[],
  args: readonly Node[],
  pos: Position,
): Node {
  const info = objectOf(object.type);
  const [, applies, check] = methodsOf(info.family).get(name) ?? [];
  if (check && applies?.(info)) {
    const isTemplate = info.family === Family.ByteAddressBuffer && (name === "Load" || name === "Store");
    if (templateArgs.length > 0 && !isTemplate) return checker.fail(core.notTemplate, pos, name);
    return check(new MethodCall(checker, object, name, templateArgs, args, pos));
  }
  checker
    .report(messages.unknownMethod, pos, object.type.name, name)
    .suggest(closestWord(name, objectMemberNames(object.type)));
  return INVALID;
}

export function checkObjectSubscript(checker: Checker, object: Node, subscript: Node, pos: Position): Node {
  const info = objectOf(object.type);
  const step = object.kind === Kind.Method && info.family === Family.Transient ? object.data.op : undefined;
  if (hasTexels(info)) return texel(checker, object, subscript, undefined, pos);
  if (step === MethodOp.Slice && object.operands.length === 2) {
    return texel(checker, object.operands[0], subscript, object.operands[1], pos);
  }
  const isHeap = step === MethodOp.Heap && object.operands.length === 0;
  if (info.family !== Family.StructuredBuffer && !isPatch(info) && step !== MethodOp.Slice && !isHeap) {
    return checker.fail(core.notIndexable, pos, object.type.name);
  }

  const at = toIndex(checker, subscript, 1);
  if (isInvalid(at)) return at;
  if (isHeap) return withOperands(object, [at], transientType(checker, HEAP_ELEMENT));
  if (step === MethodOp.Slice) return withOperands(object, [object.operands[0], at]);
  if (!isPatch(info)) return index(bufferData(object, pos), at, pos);
  if (at.kind === Kind.Constant && at.data[0] >= info.count) {
    return checker.fail(core.indexOutOfRange, at.pos, String(at.data[0]), object.type.name);
  }
  return index(object, at, pos);
}

/** `slice` is the level or the sample, if the source names one. */
function texel(checker: Checker, image: Node, subscript: Node, slice: Node | undefined, pos: Position): Node {
  const info = objectOf(image.type);
  const coordinate = toIndex(checker, subscript, coordinateSize(info));
  if (isInvalid(coordinate)) return coordinate;
  const part = info.multisampled
    ? OptionalOperand.Sample
    : hasMipLevels(info)
      ? OptionalOperand.Level
      : OptionalOperand.None;
  const operands =
    part === OptionalOperand.None ? [image, coordinate] : [image, coordinate, slice ?? intConstant(0, pos)];
  return invoke(imageMethod(info.writable ? MethodOp.Texel : MethodOp.Load, part), info.element, operands, pos);
}

export function checkObjectMember(checker: Checker, object: Node, name: string, pos: Position): Node {
  const info = objectOf(object.type);
  if (isPatch(info) && name === "Length") return constant(UINT, [info.count], pos);
  if (hasTexels(info) && name === "Length") return extentOf(checker, object, pos);
  const slices = info.multisampled ? name === "sample" : name === "mips" && hasMipLevels(info);
  if (hasTexels(info) && slices) {
    return invoke(SLICE, transientType(checker, `${object.type.name}.${name}`), [object], pos);
  }
  return checker.fail(core.unknownMember, pos, object.type.name, name);
}

/** A descriptor heap. */
export function builtinObject(checker: Checker, name: string, pos: Position): Node | undefined {
  if (name !== "ResourceDescriptorHeap" && name !== "SamplerDescriptorHeap") return undefined;
  return invoke(makeMethod(MethodOp.Heap, name), transientType(checker, name), NO_OPERANDS, pos);
}

const transientType = (checker: Checker, name: string): Type =>
  internObject(checker.types, objectWith(PLAIN_OBJECT, { name }));
