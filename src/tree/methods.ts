// Operations on objects: the methods that the checker finds, and the primitives that lowering expands them into.
import { remember } from "../base/maps.js";
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { convertScalar } from "./build.js";
import { binary, intConstant, Kind, makeNode, type Node } from "./nodes.js";
import { INT, scalarType, type Type, UINT } from "./types.js";

/** The comments give the operands. Those with a `?` are there if the method has the Part of that name. */
export const enum MethodOp {
  /** [texture, sampler]. */
  Combine,
  /** [combined image, coordinate, compare?, level?, gradients?, offset?, bias?, clamp?, status?]. */
  Sample,
  /** [combined image, coordinate, compare?, offset?, offsets?, component?, status?]. */
  Gather,
  /** [image, coordinate, level?, sample?, offset?, status?]. Its type has four components, or is the element. */
  Load,
  /** As Load, for a subscript of a writable image, which is assignable. */
  Texel,
  /** [image, coordinate, sample?, value]. */
  Write,
  /** [subpass input, sample?]. */
  SubpassLoad,
  /** [image, level?]. The method's `code` says what is asked. */
  Query,
  /** [the two levels of detail, Constant index]. */
  Lane,
  /** [the unsized array of a buffer]. */
  ArrayLength,
  /** [structured buffer], which is not evaluated: the bytes between its elements. */
  Stride,
  /** [structured buffer]: its counter. */
  CounterOf,
  /** [ray query, ...values]: the instruction `code`. */
  RayQuery,
  /** The instruction `code` on the values of the operands. */
  Instruction,
  /** [], or [Constant stream number]. */
  EmitVertex,
  /** [], or [Constant stream number]. */
  EndPrimitive,

  // Lowering expands the rest.
  /** [image or buffer, level?, ...results]. */
  Dimensions,
  /** [multisampled texture, sample]. */
  SamplePosition,
  /** [sampler or buffer]: the same descriptor, as the node's type. */
  Reinterpret,
  /** [structured buffer]. */
  IncrementCounter,
  /** [structured buffer]. */
  DecrementCounter,
  /** [structured buffer, element]. */
  Append,
  /** [structured buffer]. */
  Consume,
  /** [byte-address buffer, address]. */
  LoadBytes,
  /** [byte-address buffer, address, value]. */
  StoreBytes,
  /** [index], or [] for the heap itself, which has the method's name. */
  Heap,
  /** [texture] for `.mips` or `.sample`, then [texture, index] after one subscript. */
  Slice,
  /** [stream, vertex]. */
  StreamAppend,
  /** [stream]. */
  RestartStrip,
}

/** The optional operands of an image operation, as bits. */
export const enum Part {
  None = 0,
  Compare = 1 << 0,
  Level = 1 << 1,
  /** Two operands. */
  Gradients = 1 << 2,
  Sample = 1 << 3,
  Offset = 1 << 4,
  /** An array of four. */
  Offsets = 1 << 5,
  Bias = 1 << 6,
  Component = 1 << 7,
  Clamp = 1 << 8,
  /** A place, for the residency code. */
  Status = 1 << 9,
  /** The coordinate's last component stands for the level, the bias, the comparison or else a divisor. */
  Packed = 1 << 10,
}

/** An operation on an object, or a primitive that lowering expands one into. */
export interface Method {
  readonly name: string;
  /** What the tree dump calls it. */
  readonly label: string;
  readonly hasEffects: boolean;
  readonly op: MethodOp;
  readonly parts: Part;
  readonly code: Op;
}

export function makeMethod(op: MethodOp, label: string, hasEffects = false, code = Op.Nop, parts = Part.None): Method {
  return { name: label, label, hasEffects, op, parts, code };
}

export const COMBINE: Method = makeMethod(MethodOp.Combine, "Construct combined texture-sampler");
export const REINTERPRET: Method = makeMethod(MethodOp.Reinterpret, "reinterpret");
export const EMIT_VERTEX: Method = makeMethod(MethodOp.EmitVertex, "EmitVertex", true);
export const END_PRIMITIVE: Method = makeMethod(MethodOp.EndPrimitive, "EndPrimitive", true);

const LOGICAL_SHIFT = makeMethod(MethodOp.Instruction, "right-shift", false, Op.ShiftRightLogical);
const TO_POINTER = makeMethod(MethodOp.Instruction, "Convert uint64_t to pointer", false, Op.ConvertUToPtr);
const TO_ADDRESS = makeMethod(MethodOp.Instruction, "Convert pointer to uint64_t", false, Op.ConvertPtrToU);

// A table of constants, filled on first use.
const imageMethods = new Map<number, Method>();

/** An operation from Sample to SubpassLoad. `writable` tells a storage image from a texture. */
export function imageMethod(op: MethodOp, parts: Part, writable = false): Method {
  const key = (parts * 16 + op) * 2 + (writable ? 1 : 0);
  const hasEffects = op === MethodOp.Write || (parts & Part.Status) !== 0;
  return (
    imageMethods.get(key) ??
    remember(imageMethods, key, makeMethod(op, imageLabel(op, parts, writable), hasEffects, Op.Nop, parts))
  );
}

function imageLabel(op: MethodOp, parts: Part, writable: boolean): string {
  if (op === MethodOp.Write) return "imageStore";
  if (op === MethodOp.SubpassLoad) return parts & Part.Sample ? "subpassLoadMS" : "subpassLoad";
  if (writable) return "imageLoad";
  const offset = parts & Part.Offsets ? "Offsets" : parts & Part.Offset ? "Offset" : "";
  if (op === MethodOp.Gather) return `textureGather${offset}`;
  if (op !== MethodOp.Sample) return `textureFetch${offset}`;
  return `texture${parts & Part.Level ? "Lod" : parts & Part.Gradients ? "Grad" : ""}${offset}`;
}

export function invoke(method: Method, type: Type, operands: readonly Node[], pos: Position): Node {
  return makeNode(Kind.Method, type, pos, operands, method);
}

export function reinterpret(object: Node, type: Type): Node {
  const original = object.data === REINTERPRET ? object.operands[0] : object;
  return original.type === type ? original : invoke(REINTERPRET, type, [original], object.pos);
}

/** The index of the word at a byte address. In glslang's text it is an `int`, whatever the address is. */
export function wordIndex(address: Node, raw: boolean, pos: Position): Node {
  const two = intConstant(2, pos);
  if (!raw) return binary(Operator.ShiftRight, UINT, convertScalar(address, Scalar.Uint), two, pos);
  if (address.type === INT) return binary(Operator.ShiftRight, INT, address, two, pos);
  return invoke(LOGICAL_SHIFT, INT, [address, two], pos);
}

/** Whether it is `image[coordinate]` of a writable image, before or after lowering. */
export const isTexel = (node: Node): boolean => node.kind === Kind.Method && node.data.op === MethodOp.Texel;

export const addressOf = (pointer: Node): Node => invoke(TO_ADDRESS, scalarType(Scalar.Uint64), [pointer], pointer.pos);

/** The buffer pointer of type `type` that holds an integer address. */
export function pointerAt(address: Node, type: Type, pos: Position): Node {
  return invoke(TO_POINTER, type, [convertScalar(address, Scalar.Uint64)], pos);
}
