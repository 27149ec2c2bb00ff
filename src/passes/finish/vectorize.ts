// Does lanewise arithmetic at the width that needs the fewest swizzles: on whole vectors where the source works lane
// by lane or on the first lanes, and on fewer lanes where it throws some away. Each change is tried and measured.

import { mapList } from "../../base/lists.js";
import { Op } from "../../grammar/enums.generated.js";
import { type Inst, InstFlag, type Opcode } from "../../ir/instruction.js";
import { isLanewise, movesParts } from "../../ir/opcodes.js";
import type { Draft } from "../draft/draft.js";
import { isVector, splatOf } from "../draft/values.js";
import { compute } from "../simplify/compute.js";
import { FROM_SCALAR, Lanes } from "../simplify/vectors.js";
import { replaceIfSmaller } from "./uses.js";

const MAX_LEVELS = 6;
const MAX_LANES = 4;
/** Merged lanes are computed side by side. If the source had them further apart, all their operands would live at once. */
const FARTHEST_MERGED = 30;

const plainOp = ({ op }: Inst): Opcode => (op === Op.VectorTimesScalar ? Op.FMul : op);

/** For a swizzle, insertion or constructor of a vector. */
export function combineLanes(draft: Draft, inst: Inst): void {
  const { count } = inst.type;
  const all = (1 << count) - 1;
  const needed = inst.liveLanes & all;
  if (needed === all && !mayCombine(draft, inst)) return;
  const lanes = new Lanes(draft);
  for (let i = 0; i < count; i++) lanes.add(inst, i);
  const first = lanes.sources.findIndex((source, i) => needed & (1 << i) && isAbsorbable(draft, source));
  const alike = first < 0 ? 0 : lanesLike(draft, lanes, first) & needed;
  if (alike & (alike - 1) && isPromising(draft, lanes, first, alike)) {
    const merged = vectorize(draft, lanes.keeping(alike), 0);
    const result = new Lanes(draft);
    for (let i = 0; i < count; i++) {
      if (alike & (1 << i) || !(needed & (1 << i))) result.add(merged, i);
      else result.add(inst, i);
    }
    if (replaceIfSmaller(inst, result.build(inst.type))) return;
  }
  if (needed !== 0 && (needed !== all || inst.args.some(isSingleUseSwizzle)))
    replaceIfSmaller(inst, lanes.keeping(needed).build(inst.type));
}

/** Whether any operand is itself a rearrangement, or is arithmetic that could be merged into it. */
function mayCombine(draft: Draft, { args }: Inst): boolean {
  for (let i = 0; i < args.length; i++) if (movesParts(args[i].op) || isAbsorbable(draft, args[i])) return true;
  return false;
}

/** Changing the width of a single vector operation pays only if that does away with a swizzle of an operand. */
function isPromising(draft: Draft, { sources }: Lanes, first: number, alike: number): boolean {
  for (let i = first; i < sources.length; i++) if (alike & (1 << i) && sources[i] !== sources[first]) return true;
  return swizzleCount(draft, sources[first], 0) > 0;
}

/** For an extraction of a lane. */
export function narrowToLane(draft: Draft, inst: Inst): void {
  if (!isAbsorbable(draft, inst.args[0]) || swizzleCount(draft, inst.args[0], 0) === 0) return;
  const lanes = new Lanes(draft);
  lanes.addAll(inst);
  replaceIfSmaller(inst, vectorize(draft, lanes, 0));
}

/** For lanewise arithmetic on a vector. If an operand is the start of a wider one, all may work at that width. */
export function widen(draft: Draft, inst: Inst): void {
  const narrowed = inst.args.find(isSingleUsePrefix);
  if (narrowed === undefined || swizzleCount(draft, inst, 0) < 2) return;
  const lanes = new Lanes(draft);
  lanes.addAll(inst);
  while (lanes.sources.length < narrowed.args[0].type.count) lanes.add(inst, 0);
  const wide = applyToOperands(draft, lanes.keeping((1 << inst.type.count) - 1), 0);
  replaceIfSmaller(inst, compute(draft, Op.VectorShuffle, inst.type, [wide, wide], narrowed.literals));
}

export function isPrefix(value: Inst): boolean {
  if (value.op !== Op.VectorShuffle || value.type.count >= value.args[0].type.count) return false;
  return value.literals.every((index, i) => index === i);
}

const isSingleUsePrefix = (value: Inst): boolean => value.uses === 1 && isPrefix(value);
const isSingleUseSwizzle = (value: Inst): boolean => value.uses === 1 && isVector(value.type) && movesParts(value.op);

function swizzleCount(draft: Draft, inst: Inst, level: number): number {
  let count = 0;
  for (let i = 0; i < inst.args.length; i++) {
    const arg = inst.args[i];
    if (isSingleUseSwizzle(arg)) count++;
    else if (level < MAX_LEVELS && isAbsorbable(draft, arg)) count += swizzleCount(draft, arg, level + 1);
  }
  return count;
}

/** For a scalar sum, conjunction or disjunction: over the lanes of vectors, it is one instruction. */
export function reduceLanes(draft: Draft, inst: Inst): void {
  if (!readsLane(inst.args[1])) return;
  const terms: Inst[] = [];
  if (!collectTerms(draft, inst, terms) || !terms.every(readsLane)) return;
  const lanes = new Lanes(draft);
  if (inst.op !== Op.FAdd) {
    for (const term of terms) lanes.addAll(term);
    const vector = vectorize(draft, lanes, 0);
    replaceIfSmaller(inst, compute(draft, inst.op === Op.LogicalAnd ? Op.All : Op.Any, inst.type, [vector]));
    return;
  }
  const weights = new Lanes(draft);
  let products = 0;
  for (const term of terms) {
    const isProduct = term.op === Op.FMul && isAbsorbable(draft, term) && !(term.flags & InstFlag.Precise);
    lanes.addAll(isProduct ? term.args[0] : term);
    weights.addAll(isProduct ? term.args[1] : splatOf(draft.constants, inst.type, 1));
    if (isProduct) products++;
  }
  const dot = compute(draft, Op.Dot, inst.type, [vectorize(draft, lanes, 0), vectorize(draft, weights, 0)]);
  // The driver would have fused the products anyway.
  replaceIfSmaller(inst, dot, Math.min(products, terms.length - 1));
}

const isLane = (value: Inst): boolean => value.op === Op.CompositeExtract && isVector(value.args[0].type);
const readsLane = (term: Inst): boolean => isLane(term) || (isLanewise(term.op) && term.args.some(isLane));

function collectTerms(draft: Draft, inst: Inst, terms: Inst[]): boolean {
  if (inst.flags & InstFlag.Precise) return false;
  // The operands of a commutative instruction are sorted by id, so the earlier terms are on the left.
  const left = inst.args[0];
  terms.unshift(inst.args[1]);
  if (left.op === inst.op && isAbsorbable(draft, left))
    return terms.length < MAX_LANES - 1 && collectTerms(draft, left, terms);
  terms.unshift(left);
  return true;
}

/** Whether it is arithmetic in this block with so few uses that redoing it at another width may make it dead. */
function isAbsorbable(draft: Draft, value: Inst): boolean {
  return value.home === draft.block && isLanewise(value.op) && value.uses <= (isVector(value.type) ? 2 : 1);
}

/** The lanes that come from the same kind of operation as lane `model`, as a mask. */
function lanesLike(draft: Draft, lanes: Lanes, model: number): number {
  const first = lanes.sources[model];
  let mask = 0;
  for (let i = 0; i < lanes.sources.length; i++) {
    const source = lanes.sources[i];
    if (plainOp(source) !== plainOp(first) || source.flags !== first.flags || !isAbsorbable(draft, source)) continue;
    if (Math.abs(source.id - first.id) > FARTHEST_MERGED && draft.settings.optimization === "speed") continue;
    if (source.args.every((arg, j) => arg.type.scalar === first.args[j].type.scalar)) mask |= 1 << i;
  }
  return mask;
}

function vectorize(draft: Draft, lanes: Lanes, level: number): Inst {
  const { sources } = lanes;
  const count = sources.length;
  const all = (1 << count) - 1;
  if (level < MAX_LEVELS && !lanes.isWhole(0, count) && lanesLike(draft, lanes, 0) === all) {
    return applyToOperands(draft, lanes, level);
  }
  return count === 1 ? lanes.scalar(0) : lanes.build(draft.types.vector(sources[0].type.element, count));
}

function applyToOperands(draft: Draft, lanes: Lanes, level: number): Inst {
  const { sources, indices } = lanes;
  const model = sources[0];
  const { flags } = draft;
  draft.flags = model.flags;
  const operands = mapList(model.args, (_, j) => {
    const operand = new Lanes(draft);
    for (let i = 0; i < sources.length; i++) {
      const arg = sources[i].args[j];
      if (indices[i] !== FROM_SCALAR && isVector(arg.type)) operand.add(arg, indices[i]);
      else operand.addAll(arg);
    }
    return vectorize(draft, operand.keeping(lanes.needed), level + 1);
  });
  const result = compute(draft, plainOp(model), draft.types.vector(model.type.element, sources.length), operands);
  draft.flags = flags;
  return result;
}
