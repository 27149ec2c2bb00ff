// Regroups a product of vectors and scalars so that the scalars are multiplied first: `v * a * b` takes one multiplication
// for each lane, and not two. A driver sees only scalars by then, and does not regroup them.
import { Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Inst, InstFlag } from "../../ir/instruction.js";
import type { Draft } from "../draft/draft.js";
import { splatted } from "../draft/values.js";
import { compute } from "../simplify/compute.js";
import { redefine } from "./uses.js";

const MOST_FACTORS = 8;

const isProduct = ({ op }: Inst): boolean => op === Op.FMul || op === Op.VectorTimesScalar;

/** `inst` is any vector. Halves are left alone, since their range is so small that another order may overflow. */
export function groupScalarFactors(draft: Draft, inst: Inst): void {
  if (!isProduct(inst) || draft.exact || inst.type.scalar !== Scalar.Float || inst.flags !== InstFlag.None) return;
  const isInner = (factor: Inst): boolean =>
    isProduct(factor) &&
    factor.type === inst.type &&
    factor.uses === 1 &&
    factor.home === inst.home &&
    factor.flags === InstFlag.None;
  if (!inst.args.some(isInner)) return;
  const factors = inst.args.slice();
  for (let i = 0; i < factors.length; ) {
    if (isInner(factors[i]) && factors.length < MOST_FACTORS) factors.splice(i, 1, ...factors[i].args);
    else i++;
  }
  const scalars: Inst[] = [];
  const vectors: Inst[] = [];
  for (const factor of factors) {
    const scalar = factor.type === inst.type ? splatted(factor) : factor;
    (scalar ? scalars : vectors).push(scalar ?? factor);
  }
  if (scalars.length < 2 || vectors.length === 0) return;
  const multiply = (left: Inst, right: Inst): Inst => compute(draft, Op.FMul, left.type, [left, right]);
  redefine(inst, Op.VectorTimesScalar, [vectors.reduce(multiply), scalars.reduce(multiply)]);
}
