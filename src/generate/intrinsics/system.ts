// Atomics, barriers, printing, and the instructions that drive a pipeline.
import { mapList } from "../../base/lists.js";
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
function texelPointer(generator: Generator, image: Inst, address: readonly Inst[]): Inst {
  const sample = address.at(1) ?? generator.constants.uint(0);
  const imageType = image.type.op === Op.TypePointer ? image.type.element : image.type;
  return generator.emit(Op.ImageTexelPointer, generator.types.pointer(imageType.element, StorageClass.Image), [
    image,
    address[0],
    sample,
  ]);
}

export function atomic(generator: Generator, node: IntrinsicCall, opcodes: OpcodesByKind): Inst {
  const op = requiredOpcode(opcodes, node.type.scalar);
  const isImage = node.data.form === IntrinsicForm.ImageAtomic;
  const [target] = node.operands;
  // An image that is not a global is given by value, and legalization finds its variable.
  const place = isImage && !globalOf(target) ? generator.value(target) : generator.pointer(target);
  const address = generator.valuesOf(node.operands.slice(1));
  const values = address.splice(op === Op.AtomicCompareExchange ? -2 : -1);
  const pointer = isImage ? texelPointer(generator, place, address) : place;
  if (generator.isThreadLocal(pointer)) {
    generator.session.diagnostics.report(messages.privateAtomic, node.pos);
  }
  const stored = pointer.type.element;
  if (isFloat(stored.scalar) && !isFloat(node.type.scalar))
    generator.session.diagnostics.report(messages.matrixAtomic, node.pos);
  const args = [pointer, generator.constants.uint(Scope.Device)];
  // A comparison takes its semantics twice, and its new value before its comparand.
  for (const _ of values) args.push(generator.constants.uint(MemorySemantics.Relaxed));
  for (const value of values.reverse()) args.push(bitcast(generator, value, stored));
  return bitcast(generator, generator.emit(op, stored, args), generator.type(node.type));
}

export function barrier(generator: Generator, { scope, memory, waitsFor }: OperationOf<IntrinsicForm.Barrier>): Inst {
  const waits = waitsFor !== undefined;
  const operands = waits ? [waitsFor, scope, memory] : [scope, memory];
  return generator.effect(
    waits ? Op.ControlBarrier : Op.MemoryBarrier,
    mapList(operands, (operand) => generator.constants.uint(operand)),
  );
}

export function instruction(
  generator: Generator,
  op: Op,
  node: Node,
  args: Inst[] = generator.valuesOf(node.operands),
): Inst {
  return node.type === VOID ? generator.effect(op, args) : generator.emit(op, generator.type(node.type), args);
}

export function transfer(generator: Generator, node: IntrinsicCall, op: Op): Inst {
  const last = node.operands.length - 1;
  const args = mapList(node.operands, (operand, i) =>
    i === last ? generator.pointer(operand) : generator.value(operand),
  );
  return generator.effect(op, args);
}

export function terminator(generator: Generator, node: IntrinsicCall, op: Op): Inst {
  const inst = transfer(generator, node, op);
  generator.leaveBlock();
  return inst;
}

/** `printf`, or `DebugBreak` if there is no format. */
export function print(generator: Generator, operands: readonly Node[]): Inst {
  if (operands.length === 0) return generator.emit(Flow.DebugBreak, generator.types.void, NO_ARGS);
  const text = generator.value(operands[0]);
  return generator.emit(Flow.Printf, generator.types.void, [text, ...generator.valuesOf(operands.slice(1))]);
}
