// Atomics, barriers, printing, and the instructions that drive a pipeline.
import { isFloat } from "../../base/scalar.js";
import { MemorySemantics, Op, Scope, StorageClass } from "../../grammar/enums.generated.js";
import { Flow, type Inst, NO_ARGS } from "../../ir/instruction.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import {
  IntrinsicForm,
  type OpcodesByKind,
  type OperationOf,
  requiredOpcode,
} from "../../tree/intrinsics/operations.js";
import type { Node } from "../../tree/nodes.js";
import { globalOf } from "../../tree/objects.js";
import { VOID } from "../../tree/types.js";
import type { Generator } from "../generator.js";
import { bitcast } from "./math.js";
import * as messages from "./messages.js";

/** `address` is a coordinate, and a sample if the image has several. */
function texelPointer(g: Generator, image: Inst, address: readonly Inst[]): Inst {
  const sample = address.at(1) ?? g.constants.uint(0);
  const imageType = image.type.op === Op.TypePointer ? image.type.element : image.type;
  return g.emit(Op.ImageTexelPointer, g.types.pointer(imageType.element, StorageClass.Image), [
    image,
    address[0],
    sample,
  ]);
}

export function atomic(g: Generator, node: IntrinsicCall, opcodes: OpcodesByKind): Inst {
  const op = requiredOpcode(opcodes, node.type.scalar);
  const isImage = node.data.form === IntrinsicForm.ImageAtomic;
  const [target] = node.operands;
  // An image that is not a global is given by value, and legalization finds its variable.
  const place = isImage && !globalOf(target) ? g.value(target) : g.pointer(target);
  const address = g.valuesOf(node.operands.slice(1));
  const values = address.splice(op === Op.AtomicCompareExchange ? -2 : -1);
  const pointer = isImage ? texelPointer(g, place, address) : place;
  if (g.isThreadLocal(pointer)) {
    g.session.diagnostics.report(messages.privateAtomic, node.pos);
  }
  const stored = pointer.type.element;
  if (isFloat(stored.scalar) && !isFloat(node.type.scalar))
    g.session.diagnostics.report(messages.matrixAtomic, node.pos);
  const args = [pointer, g.constants.uint(Scope.Device)];
  // A comparison takes its semantics twice, and its new value before its comparand.
  for (const _ of values) args.push(g.constants.uint(MemorySemantics.Relaxed));
  for (const value of values.reverse()) args.push(bitcast(g, value, stored));
  return bitcast(g, g.emit(op, stored, args), g.type(node.type));
}

export function barrier(g: Generator, { scope, memory, waitsFor }: OperationOf<IntrinsicForm.Barrier>): Inst {
  const waits = waitsFor !== undefined;
  const operands = waits ? [waitsFor, scope, memory] : [scope, memory];
  return g.effect(
    waits ? Op.ControlBarrier : Op.MemoryBarrier,
    operands.map((operand) => g.constants.uint(operand)),
  );
}

export function instruction(g: Generator, op: Op, node: Node, args: Inst[] = g.valuesOf(node.operands)): Inst {
  return node.type === VOID ? g.effect(op, args) : g.emit(op, g.type(node.type), args);
}

export function transfer(g: Generator, node: IntrinsicCall, op: Op): Inst {
  const last = node.operands.length - 1;
  const args = node.operands.map((operand, i) => (i === last ? g.pointer(operand) : g.value(operand)));
  return g.effect(op, args);
}

export function terminator(g: Generator, node: IntrinsicCall, op: Op): Inst {
  const inst = transfer(g, node, op);
  g.leaveBlock();
  return inst;
}

/** `printf`, or `DebugBreak` if there is no format. */
export function print(g: Generator, operands: readonly Node[]): Inst {
  if (operands.length === 0) return g.emit(Flow.DebugBreak, g.types.void, NO_ARGS);
  const text = g.value(operands[0]);
  return g.emit(Flow.Printf, g.types.void, [text, ...g.valuesOf(operands.slice(1))]);
}
