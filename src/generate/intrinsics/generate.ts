// Turns a lowered call of a built-in function into instructions, by its form.
import { Op } from "../../grammar/enums.generated.js";
import { type Inst, InstFlag } from "../../ir/instruction.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { IntrinsicForm } from "../../tree/intrinsics/operations.js";
import type { Generator } from "../generator.js";
import { bitcast, derivative, eachRow, frexp, lanes, reduce, whole } from "./math.js";
import { dotProduct, matrixProduct, transpose } from "./products.js";
import { atomic, barrier, instruction, print, terminator, transfer } from "./system.js";
import { exchangeLanes, waveArithmetic } from "./waves.js";

export function generateIntrinsic(g: Generator, node: IntrinsicCall): Inst {
  const { operands } = node;
  const { operation } = node.data;
  switch (operation.form) {
    case IntrinsicForm.Lanes:
      return lanes(g, node, operation.opcodes);
    case IntrinsicForm.Whole:
      return whole(g, node, operation.opcode);
    case IntrinsicForm.Reduce:
      return reduce(g, node, operation);
    case IntrinsicForm.Dot:
      return dotProduct(g, g.value(operands[0]), g.value(operands[1]));
    case IntrinsicForm.Product:
      return matrixProduct(g, node);
    case IntrinsicForm.Transpose:
      return transpose(g, node);
    case IntrinsicForm.Bitcast:
      return g.mapRows(node.type, [g.value(operands[0])], (type, rows) => bitcast(g, rows[0], type));
    case IntrinsicForm.Frexp:
      return frexp(g, node);
    case IntrinsicForm.Derivative:
      return derivative(g, node, operation.opcode);
    case IntrinsicForm.Interpolate:
      return eachRow(g, node, operation.opcode);
    case IntrinsicForm.WaveArithmetic:
      return waveArithmetic(g, node, operation);
    case IntrinsicForm.Wave:
    case IntrinsicForm.Quad:
      return exchangeLanes(g, node, operation);
    case IntrinsicForm.NonUniform:
      return nonUniform(g, g.value(operands[0]));
    case IntrinsicForm.MemoryAtomic:
    case IntrinsicForm.ImageAtomic:
      return atomic(g, node, operation.opcodes);
    case IntrinsicForm.Barrier:
      return barrier(g, operation);
    case IntrinsicForm.Instruction:
      return instruction(g, operation.opcode, node);
    case IntrinsicForm.Transfer:
      return transfer(g, node, operation.opcode);
    case IntrinsicForm.Terminator:
      return terminator(g, node, operation.opcode);
    case IntrinsicForm.Print:
      return print(g, operands);
    default:
      throw new Error(`${node.data.name} was not lowered`);
  }
}

function nonUniform(g: Generator, index: Inst): Inst {
  const copy = g.emit(Op.CopyObject, index.type, [index]);
  copy.flags |= InstFlag.NonUniform;
  return copy;
}
