// Sends each primitive on objects to what generates it.
import { SCALARS } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { Flow, type Inst, InstFlag } from "../../ir/instruction.js";
import { MethodOp } from "../../tree/methods.js";
import type { Kind, NodeOf } from "../../tree/nodes.js";
import type { Generator } from "../generator.js";
import { instruction } from "../intrinsics/system.js";
import { generateGather, generateLoad, generateSample, generateWrite, imageOf } from "./images.js";

export function generateMethod(g: Generator, node: NodeOf<Kind.Method>): Inst {
  const { operands } = node;
  const { op, opcode } = node.data;
  switch (op) {
    case MethodOp.Combine: {
      const args = g.valuesOf(operands);
      return g.emit(Op.SampledImage, g.types.sampledImage(args[0].type), args);
    }
    case MethodOp.Sample:
      return withTexelPrecision(generateSample(g, node), node);
    case MethodOp.Gather:
      return withTexelPrecision(generateGather(g, node), node);
    case MethodOp.Load:
    case MethodOp.Texel:
    case MethodOp.SubpassLoad:
      return withTexelPrecision(generateLoad(g, node), node);
    case MethodOp.Write:
      return generateWrite(g, node);
    case MethodOp.Query:
      return instruction(g, opcode, node, [imageOf(g, operands[0]), ...g.valuesOf(operands.slice(1))]);
    case MethodOp.Lane:
      return g.extract(g.value(operands[0]), Number(g.value(operands[1]).value));
    case MethodOp.ArrayLength: {
      const block = g.pointer(operands[0].operands[0]);
      return g.emit(Op.ArrayLength, g.type(node.type), [block], [0]);
    }
    case MethodOp.Stride:
      return g.constants.uint(g.bindings.layouts.ofBuffer(operands[0].type)?.members[0].stride ?? 0);
    case MethodOp.Reinterpret:
      return g.emit(Op.Bitcast, g.type(node.type), g.valuesOf(operands));
    case MethodOp.CounterOf:
      return g.emit(Flow.CounterOf, g.type(node.type), g.valuesOf(operands));
    case MethodOp.RayQuery:
      return instruction(g, opcode, node, [g.pointer(operands[0]), ...g.valuesOf(operands.slice(1))]);
    case MethodOp.Instruction:
      return instruction(g, opcode, node);
    case MethodOp.EmitVertex:
      return g.effect(operands.length > 0 ? Op.EmitStreamVertex : Op.EmitVertex, g.valuesOf(operands));
    case MethodOp.EndPrimitive:
      return g.effect(operands.length > 0 ? Op.EndStreamPrimitive : Op.EndPrimitive, g.valuesOf(operands));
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
