// Turns a lowered call of a built-in function into instructions, by its form.
import { Op } from "../../grammar/enums.generated.js";
import { type Inst, InstFlag } from "../../ir/instruction.js";
import { type Call, Form } from "../../tree/intrinsics/intrinsic.js";
import type { Generator } from "../generator.js";
import { bitcast, derivative, eachRow, frexp, lanes, reduce, whole } from "./math.js";
import { dotProduct, matrixProduct, transpose } from "./products.js";
import { atomic, barrier, instruction, print, terminator, transfer } from "./system.js";
import { wave } from "./waves.js";

export function generateIntrinsic(g: Generator, node: Call): Inst {
  const operands = node.operands;
  switch (node.data.form) {
    case Form.Lanes:
      return lanes(g, node);
    case Form.Whole:
      return whole(g, node);
    case Form.Reduce:
      return reduce(g, node);
    case Form.Dot:
      return dotProduct(g, g.value(operands[0]), g.value(operands[1]));
    case Form.Product:
      return matrixProduct(g, node);
    case Form.Transpose:
      return transpose(g, node);
    case Form.Bitcast:
      return g.mapRows(node.type, [g.value(operands[0])], (type, rows) => bitcast(g, rows[0], type));
    case Form.Frexp:
      return frexp(g, node);
    case Form.Derivative:
      return derivative(g, node);
    case Form.Interpolate:
      return eachRow(g, node, node.data.codes[0]);
    case Form.WaveArithmetic:
    case Form.Wave:
    case Form.Quad:
      return wave(g, node);
    case Form.NonUniform:
      return nonUniform(g, g.value(operands[0]));
    case Form.MemoryAtomic:
    case Form.ImageAtomic:
      return atomic(g, node);
    case Form.Barrier:
      return barrier(g, node.data.codes);
    case Form.Instruction:
      return instruction(g, node.data.codes[0], node);
    case Form.Transfer:
      return transfer(g, node);
    case Form.Terminator:
      return terminator(g, node);
    case Form.Print:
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
