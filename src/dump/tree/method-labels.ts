// What glslang calls each operation on an object.
import { Op } from "../../grammar/enums.generated.js";
import { MethodOp, OptionalOperand } from "../../tree/methods.js";
import type { Kind, NodeOf } from "../../tree/nodes.js";

const INSTRUCTION_LABELS: ReadonlyMap<Op, string> = new Map([
  [Op.ShiftRightLogical, "right-shift"],
  [Op.ConvertUToPtr, "Convert uint64_t to pointer"],
  [Op.ConvertPtrToU, "Convert pointer to uint64_t"],
  [Op.ImageQueryLod, "textureQueryLod"],
  [Op.ImageQuerySamples, "imageQuerySamples"],
  [Op.ImageQueryLevels, "textureQueryLevels"],
  [Op.ImageQuerySizeLod, "textureSize"],
]);

export function methodLabel({ data, operands }: NodeOf<Kind.Method>): string {
  const { op, optionals, opcode, name } = data;
  const isWritable = operands[0]?.type.object?.writable ?? false;
  const offset = optionals & OptionalOperand.Offsets ? "Offsets" : optionals & OptionalOperand.Offset ? "Offset" : "";
  if (opcode === Op.ImageQuerySize) return isWritable ? "imageQuerySize" : "textureSize";
  switch (op) {
    case MethodOp.Combine:
      return "Construct combined texture-sampler";
    case MethodOp.Sample:
      return `texture${optionals & OptionalOperand.Level ? "Lod" : optionals & OptionalOperand.Gradients ? "Grad" : ""}${offset}`;
    case MethodOp.Gather:
      return `textureGather${offset}`;
    case MethodOp.Load:
    case MethodOp.Texel:
      return isWritable ? "imageLoad" : `textureFetch${offset}`;
    case MethodOp.Write:
      return "imageStore";
    case MethodOp.SubpassLoad:
      return optionals & OptionalOperand.Sample ? "subpassLoadMS" : "subpassLoad";
    case MethodOp.Lane:
      return "direct index";
    default:
      return INSTRUCTION_LABELS.get(opcode) ?? name;
  }
}
