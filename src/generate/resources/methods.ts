// Sends each primitive on objects to what generates it.
import { SCALARS } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { Flow, type Inst, InstFlag } from "../../ir/instruction.js";
import { MethodOp } from "../../tree/methods.js";
import type { Kind, NodeOf } from "../../tree/nodes.js";
import type { Generator } from "../generator.js";
import { instruction } from "../intrinsics/system.js";
import { generateGather, generateLoad, generateSample, generateWrite, imageOf } from "./images.js";

export function generateMethod(generator: Generator, node: NodeOf<Kind.Method>): Inst {
  const { operands } = node;
  const { op, opcode } = node.data;
  switch (op) {
    case MethodOp.Combine: {
      const args = generator.valuesOf(operands);
      return generator.emit(Op.SampledImage, generator.types.sampledImage(args[0].type), args);
    }
    case MethodOp.Sample:
      return withTexelPrecision(generateSample(generator, node), node);
    case MethodOp.Gather:
      return withTexelPrecision(generateGather(generator, node), node);
    case MethodOp.Load:
    case MethodOp.Texel:
    case MethodOp.SubpassLoad:
      return withTexelPrecision(generateLoad(generator, node), node);
    case MethodOp.Write:
      return generateWrite(generator, node);
    case MethodOp.Query:
      return instruction(generator, opcode, node, [
        imageOf(generator, operands[0]),
        ...generator.valuesOf(operands.slice(1)),
      ]);
    case MethodOp.Lane:
      return generator.extract(generator.value(operands[0]), Number(generator.value(operands[1]).value));
    case MethodOp.ArrayLength: {
      const block = generator.pointer(operands[0].operands[0]);
      return generator.emit(Op.ArrayLength, generator.type(node.type), [block], [0]);
    }
    case MethodOp.Stride:
      return generator.constants.uint(generator.bindings.layouts.ofBuffer(operands[0].type)?.members[0].stride ?? 0);
    case MethodOp.Reinterpret:
      return generator.emit(Op.Bitcast, generator.type(node.type), generator.valuesOf(operands));
    case MethodOp.CounterOf:
      return generator.emit(Flow.CounterOf, generator.type(node.type), generator.valuesOf(operands));
    case MethodOp.RayQuery:
      return instruction(generator, opcode, node, [
        generator.pointer(operands[0]),
        ...generator.valuesOf(operands.slice(1)),
      ]);
    case MethodOp.Instruction:
      return instruction(generator, opcode, node);
    case MethodOp.EmitVertex:
      return generator.effect(operands.length > 0 ? Op.EmitStreamVertex : Op.EmitVertex, generator.valuesOf(operands));
    case MethodOp.EndPrimitive:
      return generator.effect(
        operands.length > 0 ? Op.EndStreamPrimitive : Op.EndPrimitive,
        generator.valuesOf(operands),
      );
    default:
      throw new Error(`the method ${node.data.name} was not lowered`);
  }
}

/** An instruction always reads four 32-bit components, so its own type does not tell that the texture is relaxed. */
function withTexelPrecision(texel: Inst, { operands }: NodeOf<Kind.Method>): Inst {
  const element = operands[0].type.object?.element;
  if (element && SCALARS[element.scalar].relaxed && texel.type.op !== Op.TypeStruct)
    texel.flags |= InstFlag.RelaxedPrecision;
  return texel;
}
