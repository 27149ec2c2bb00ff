// Turns a sample that takes its own derivatives into one that is given them, so that it may run in divergent control
// flow.
import { Dim, Glsl, ImageOperands, Op } from "../../grammar/enums.generated.js";
import { Inst, type Opcode } from "../../ir/instruction.js";
import type { Draft } from "../draft/draft.js";
import { isVector } from "../draft/values.js";
import { compute } from "../simplify/compute.js";
import { extractLane, shuffle, splat } from "../simplify/vectors.js";

interface ExplicitForm {
  readonly op: Op;
  /** How many operands come before the optional ones. */
  readonly fixedArgs: number;
}

const EXPLICIT_FORMS: Partial<Record<Opcode, ExplicitForm>> = {
  [Op.ImageSampleImplicitLod]: { op: Op.ImageSampleExplicitLod, fixedArgs: 2 },
  [Op.ImageSampleDrefImplicitLod]: { op: Op.ImageSampleDrefExplicitLod, fixedArgs: 3 },
  [Op.ImageSparseSampleImplicitLod]: { op: Op.ImageSparseSampleExplicitLod, fixedArgs: 2 },
  [Op.ImageSparseSampleDrefImplicitLod]: { op: Op.ImageSparseSampleDrefExplicitLod, fixedArgs: 3 },
};

/**
 * Drafts the derivatives, and returns the sample that uses them, which is not placed. `args` are the new operands of
 * `old`. Returns undefined if the instruction has no such form.
 */
export function withGradients(draft: Draft, old: Inst, args: readonly Inst[]): Inst | undefined {
  const form = EXPLICIT_FORMS[old.op];
  if (form === undefined) return undefined;
  const mask = old.literals.length > 0 ? old.literals[0] : ImageOperands.None;
  const optional = args.slice(form.fixedArgs);
  const bias = mask & ImageOperands.Bias ? optional.shift() : undefined;
  const position = positionOf(draft, args[1], args[0].type.element.image?.dim);
  const { type } = position;
  // Doubling the gradients adds one to the level of detail.
  const scale = bias && splat(draft, compute(draft, Glsl.Exp2, bias.type, [bias]), type.count);
  const gradients = [Op.DPdx, Op.DPdy].map((op) => {
    const gradient = compute(draft, op, type, [position]);
    return scale ? compute(draft, Op.FMul, type, [gradient, scale]) : gradient;
  });
  const sample = new Inst(form.op, old.type, args.slice(0, form.fixedArgs).concat(gradients, optional), 0);
  sample.literals = [(mask & ~ImageOperands.Bias) | ImageOperands.Grad];
  return sample;
}

/** A coordinate without its array layer. */
function positionOf(draft: Draft, coordinate: Inst, dim: Dim | undefined): Inst {
  if (!isVector(coordinate.type)) return coordinate;
  if (dim === Dim.Dim1D) return extractLane(draft, coordinate, 0);
  const lanes = dim === Dim.Dim3D || dim === Dim.Cube ? [0, 1, 2] : [0, 1];
  return shuffle(draft, draft.types.vector(coordinate.type.element, lanes.length), coordinate, coordinate, lanes);
}
