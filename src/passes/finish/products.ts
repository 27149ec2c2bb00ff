// Regroups a product of vectors and scalars so that the scalars are multiplied first: `v * a * b` takes one multiplication
// for each lane, and not two. A driver sees only scalars by then, and does not regroup them.
import { Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Inst, InstFlag } from "../../ir/instruction.js";
import type { Draft } from "../draft/draft.js";
import { splatted } from "../draft/values.js";
import { compute } from "../simplify/compute.js";
import { redefine } from "./uses.js";

const MAX_FACTORS = 8;

/** A product of vectors, or a vector that is multiplied or divided by a scalar. */
function isProduct({ op, args }: Inst): boolean {
  return op === Op.FMul || op === Op.VectorTimesScalar || (op === Op.FDiv && splatted(args[1]) !== undefined);
}

/** Halves are left alone, since their range is so small that another order may overflow. */
const mayRegroup = (inst: Inst): boolean =>
  isProduct(inst) && inst.type.scalar === Scalar.Float && inst.flags === InstFlag.None;

const isPartOf = (product: Inst, factor: Inst): boolean =>
  factor.type === product.type && factor.uses === 1 && factor.home === product.home && mayRegroup(factor);

/** `inst` is any vector. */
export function groupScalarFactors(draft: Draft, inst: Inst): void {
  if (!mayRegroup(inst) || draft.exact || !(isPartOf(inst, inst.args[0]) || isPartOf(inst, inst.args[1]))) return;
  const vectors: Inst[] = [];
  const scalars: Inst[] = [];
  const divisors: Inst[] = [];
  const products = [inst];
  for (const { op, args } of products) {
    for (const [i, factor] of args.entries()) {
      const scalar = factor.type === inst.type ? splatted(factor) : factor;
      if (scalar) (op === Op.FDiv && i === 1 ? divisors : scalars).push(scalar);
      else if (products.length < MAX_FACTORS && isPartOf(inst, factor)) products.push(factor);
      else vectors.push(factor);
    }
  }
  if (scalars.length === 0 || scalars.length + divisors.length < 2 || vectors.length === 0) return;
  const multiply = (left: Inst, right: Inst): Inst => compute(draft, Op.FMul, left.type, [left, right]);
  const divide = (left: Inst, right: Inst): Inst => compute(draft, Op.FDiv, left.type, [left, right]);
  redefine(inst, Op.VectorTimesScalar, [vectors.reduce(multiply), divisors.reduce(divide, scalars.reduce(multiply))]);
}
