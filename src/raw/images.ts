// glslang's image instructions take their operands as the source gives them, even where Vulkan forbids that.
import type { Generator } from "../generate/generator.js";
import {
  gather,
  ImageAccess,
  readTexel,
  sampleAccess,
  sampleAndCompare,
  writeTexel,
} from "../generate/resources/images.js";
import type { Inst } from "../ir/instruction.js";
import { MethodOp, OptionalOperand } from "../tree/methods.js";
import type { Kind, NodeOf } from "../tree/nodes.js";

/** Undefined for a method that glslang generates as we do. */
export function generateRawImageAccess(generator: Generator, node: NodeOf<Kind.Method>): Inst | undefined {
  const { type, operands, data } = node;
  switch (data.op) {
    case MethodOp.Sample:
      // A comparison gives the call's type, whatever the image holds.
      return data.optionals & OptionalOperand.Compare
        ? sampleAndCompare(sampleAccess(generator, node), generator.type(type))
        : undefined;
    case MethodOp.Gather:
      return gather(generator, new ImageAccess(generator, node), type);
    case MethodOp.Load:
    case MethodOp.Texel:
      return readTexel(new ImageAccess(generator, node));
    case MethodOp.Write:
      return writeTexel(generator, new ImageAccess(generator, node), generator.value(operands[operands.length - 1]));
    default:
      return undefined;
  }
}
