// Operations on objects: the methods that the checker finds, and the primitives that lowering expands them into.
import { Kind, type Node } from "./nodes.js";

export const enum MethodOp {
  /** [image, coordinate]. A subscript of a writable image, which is assignable. It reads the texel. */
  Texel,
  /** [stream, vertex]. */
  StreamAppend,
  /** [stream]. */
  RestartStrip,
  /** [], or [Constant stream number]. */
  EmitVertex,
  /** [], or [Constant stream number]. */
  EndPrimitive,
}

/** An operation on an object, or a primitive that lowering expands one into. */
export interface Method {
  readonly name: string;
  /** What the tree dump calls it. */
  readonly label: string;
  readonly hasEffects: boolean;
  readonly op: MethodOp;
}

export const EMIT_VERTEX: Method = { name: "Append", label: "EmitVertex", hasEffects: true, op: MethodOp.EmitVertex };
export const END_PRIMITIVE: Method = {
  name: "RestartStrip",
  label: "EndPrimitive",
  hasEffects: true,
  op: MethodOp.EndPrimitive,
};

/** Whether it is `image[coordinate]` of a writable image, before or after lowering. */
export const isTexel = (node: Node): boolean => node.kind === Kind.Method && node.data.op === MethodOp.Texel;
