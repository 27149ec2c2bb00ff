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

export function generateIntrinsic(generator: Generator, node: IntrinsicCall): Inst {
  const { operands } = node;
  const { operation } = node.data;
  switch (operation.form) {
    case IntrinsicForm.Lanes:
      return lanes(generator, node, operation.opcodes);
    case IntrinsicForm.Whole:
      return whole(generator, node, operation.opcode);
    case IntrinsicForm.Reduce:
      return reduce(generator, node, operation);
    case IntrinsicForm.Dot:
      return dotProduct(generator, generator.value(operands[0]), generator.value(operands[1]));
    case IntrinsicForm.Product:
      return matrixProduct(generator, node);
    case IntrinsicForm.Transpose:
      return transpose(generator, node);
    case IntrinsicForm.Bitcast:
      return generator.mapRows(node.type, [generator.value(operands[0])], (type, rows) =>
        bitcast(generator, rows[0], type),
      );
    case IntrinsicForm.Frexp:
      return frexp(generator, node);
    case IntrinsicForm.Derivative:
      return derivative(generator, node, operation.opcode);
    case IntrinsicForm.Interpolate:
      return eachRow(generator, node, operation.opcode);
    case IntrinsicForm.WaveArithmetic:
      return waveArithmetic(generator, node, operation);
    case IntrinsicForm.Wave:
    case IntrinsicForm.Quad:
      return exchangeLanes(generator, node, operation);
    case IntrinsicForm.NonUniform:
      return nonUniform(generator, generator.value(operands[0]));
    case IntrinsicForm.MemoryAtomic:
    case IntrinsicForm.ImageAtomic:
      return atomic(generator, node, operation.opcodes);
    case IntrinsicForm.Barrier:
      return barrier(generator, operation);
    case IntrinsicForm.Instruction:
      return instruction(generator, operation.opcode, node);
    case IntrinsicForm.Transfer:
      return transfer(generator, node, operation.opcode);
    case IntrinsicForm.Terminator:
      return terminator(generator, node, operation.opcode);
    case IntrinsicForm.Print:
      return print(generator, operands);
    default:
      throw new Error(`${node.data.name} was not lowered`);
  }
}

function nonUniform(generator: Generator, index: Inst): Inst {
  const copy = generator.emit(Op.CopyObject, index.type, [index]);
  copy.flags |= InstFlag.NonUniform;
  return copy;
}
