// Atomics, barriers, printing, and the instructions that drive a pipeline.
import { MemorySemantics, Op, Scope, StorageClass } from "../../grammar/enums.generated.js";
import { Details, Flow, type Inst, NO_ARGS } from "../../ir/instruction.js";
import { Form } from "../../tree/intrinsics/intrinsic.js";
import { Kind, type Node, type NodeOf } from "../../tree/nodes.js";
import { VOID } from "../../tree/types.js";
import type { Generator } from "../generator.js";
import { bitcast } from "./math.js";

type Call = NodeOf<Kind.Intrinsic>;

function texelPointer(g: Generator, image: Inst, coordinate: Inst): Inst {
  const sample = g.constants.uint(0);
  const type = g.types.pointer(image.type.element.element, StorageClass.Image);
  return g.emit(Op.ImageTexelPointer, type, [image, coordinate, sample]);
}

export function atomic(g: Generator, node: Call): Inst {
  const place = g.pointer(node.operands[0]);
  const values = g.valuesOf(node.operands.slice(1));
  const coordinate = node.data.form === Form.ImageAtomic ? values.shift() : undefined;
  const pointer = coordinate ? texelPointer(g, place, coordinate) : place;
  const stored = pointer.type.element;
  const args = [pointer, g.constants.uint(Scope.Device)];
  // A comparison takes its semantics twice, and its new value before its comparand.
  for (const _ of values) args.push(g.constants.uint(MemorySemantics.Relaxed));
  for (const value of values.reverse()) args.push(bitcast(g, value, stored));
  return bitcast(g, g.emit(node.data.opcodeFor(node.type.scalar), stored, args), g.type(node.type));
}

export function barrier(g: Generator, codes: readonly number[]): Inst {
  const waits = codes.length > 2;
  const operands = waits ? [codes[2], codes[0], codes[1]] : codes;
  return g.effect(
    waits ? Op.ControlBarrier : Op.MemoryBarrier,
    operands.map((code) => g.constants.uint(code)),
  );
}

export function instruction(g: Generator, node: Call): Inst {
  const op = node.data.codes[0];
  const args = g.valuesOf(node.operands);
  return node.type === VOID ? g.effect(op, args) : g.emit(op, g.type(node.type), args);
}

export function transfer(g: Generator, node: Call): Inst {
  const last = node.operands.length - 1;
  const args = node.operands.map((operand, i) => (i === last ? g.pointer(operand) : g.value(operand)));
  return g.effect(node.data.codes[0], args);
}

export function terminator(g: Generator, node: Call): Inst {
  const inst = transfer(g, node);
  g.reachable = false;
  return inst;
}

/** `printf`, or `DebugBreak` if there is no format. */
export function print(g: Generator, operands: readonly Node[]): Inst {
  const format = operands.at(0);
  if (format?.kind !== Kind.Text) return g.emit(Flow.DebugBreak, g.types.void, NO_ARGS);
  const text = g.module.declare(Op.String, g.types.void, NO_ARGS);
  text.details = new Details(format.data);
  // A raw module's import of the instruction set takes the id after its first string.
  if (g.raw && g.module.declarations.find((each) => each.op === Op.String) === text) g.module.newId();
  return g.emit(Flow.Printf, g.types.void, [text, ...g.valuesOf(operands.slice(1))]);
}
