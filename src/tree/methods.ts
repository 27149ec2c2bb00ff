// Operations on objects: the methods that the checker finds, and the primitives that lowering expands them into.
import { remember } from "../base/maps.js";
import type { Position } from "../base/position.js";
import { Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { convertScalar } from "./build.js";
import { Kind, makeNode, type Node } from "./nodes.js";
import { scalarType, type Type, UINT } from "./types.js";

/** The comments give the operands. Those with a `?` are there if the method has the OptionalOperand of that name. */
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
  /** [image, level?]. The method's `opcode` says what is asked. */
  Query,
  /** [the two levels of detail, Constant index]. */
  Lane,
  /** [the unsized array of a buffer]. */
  ArrayLength,
  /** [structured buffer], which is not evaluated: the bytes between its elements. */
  Stride,
  /** [structured buffer]: its counter. */
  CounterOf,
  /** [ray query, ...values]: the instruction `opcode`. */
  RayQuery,
  /** The instruction `opcode` on the values of the operands. */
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
  /** [byte address]: the index of its word in a byte-address buffer. */
  WordIndex,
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
export const enum OptionalOperand {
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
  readonly hasEffects: boolean;
  readonly op: MethodOp;
  readonly optionals: OptionalOperand;
  readonly opcode: Op;
}

export function makeMethod(
  op: MethodOp,
  name: string,
  hasEffects = false,
  opcode = Op.Nop,
  optionals = OptionalOperand.None,
): Method {
  return { name, hasEffects, op, optionals, opcode };
}

export const COMBINE: Method = makeMethod(MethodOp.Combine, "combine");
export const REINTERPRET: Method = makeMethod(MethodOp.Reinterpret, "reinterpret");
export const EMIT_VERTEX: Method = makeMethod(MethodOp.EmitVertex, "EmitVertex", true);
export const END_PRIMITIVE: Method = makeMethod(MethodOp.EndPrimitive, "EndPrimitive", true);

const WORD_INDEX = makeMethod(MethodOp.WordIndex, "word index");
const TO_POINTER = makeMethod(MethodOp.Instruction, "pointer at", false, Op.ConvertUToPtr);
const TO_ADDRESS = makeMethod(MethodOp.Instruction, "address of", false, Op.ConvertPtrToU);

/** By operation, then by optional operands. It is filled on first use, and its entries never change. */
const imageMethods = new Map<MethodOp, Map<OptionalOperand, Method>>();

/** An operation that samples, gathers, loads or writes. */
export function imageMethod(op: MethodOp, optionals: OptionalOperand): Method {
  const byParts = imageMethods.get(op) ?? remember(imageMethods, op, new Map());
  const hasEffects = op === MethodOp.Write || (optionals & OptionalOperand.Status) !== 0;
  return (
    byParts.get(optionals) ??
    remember(byParts, optionals, makeMethod(op, "image access", hasEffects, Op.Nop, optionals))
  );
}

export function invoke(method: Method, type: Type, operands: readonly Node[], pos: Position): Node {
  return makeNode(Kind.Method, type, pos, operands, method);
}

export function reinterpret(object: Node, type: Type): Node {
  const original = object.data === REINTERPRET ? object.operands[0] : object;
  return original.type === type ? original : invoke(REINTERPRET, type, [original], object.pos);
}

export const wordIndex = (address: Node, pos: Position): Node => invoke(WORD_INDEX, UINT, [address], pos);

/** Whether it is `image[coordinate]` of a writable image, before or after lowering. */
export const isTexel = (node: Node): boolean => node.kind === Kind.Method && node.data.op === MethodOp.Texel;

export const addressOf = (pointer: Node): Node => invoke(TO_ADDRESS, scalarType(Scalar.Uint64), [pointer], pointer.pos);

/** The buffer pointer of type `type` that holds an integer address. */
export function pointerAt(address: Node, type: Type, pos: Position): Node {
  return invoke(TO_POINTER, type, [convertScalar(address, Scalar.Uint64)], pos);
}
