// Instruction combining, the last step for SPIR-V. It merges instructions with operands that nothing else uses.
//
// Needs: a swept draft, which no further round will walk: an extraction may now have several indices, and an integer
// operand the other sign.
// Guarantees: the same control flow, with right use counts. Dead instructions stay in the list, with no live lanes.

import { Glsl, Op } from "../../grammar/enums.generated.js";
import { indexLiteral } from "../../ir/builder.js";
import { isConstant } from "../../ir/constants.js";
import { BlockState, type Inst, InstFlag } from "../../ir/instruction.js";
import { isLanewise, movesParts } from "../../ir/opcodes.js";
import { type Draft, resolve } from "../draft/draft.js";
import { isVector, uniformValue } from "../draft/values.js";
import { foldInst } from "../simplify/fold.js";
import { groupLoads, mergeLoads } from "./loads.js";
import { groupScalarFactors } from "./products.js";
import { dropSignCasts } from "./signs.js";
import { mergeStores } from "./stores.js";
import { redefine, replaceIfSmaller } from "./uses.js";
import { combineLanes, isPrefix, narrowToLane, reduceLanes, widen } from "./vectorize.js";

/** The sums, conjunctions and disjunctions that are only the start of a longer one. */
type PartialReductions = Set<Inst>;
type Step = (draft: Draft, inst: Inst, partial: PartialReductions) => void;

export function combine(draft: Draft): void {
  // Closing the body turns value numbering off, so that each new instruction starts with no uses.
  draft.body.state = BlockState.Closed;
  // The order matters: each step destroys patterns that the steps before it look for.
  mergeAccesses(draft);
  const partial = new Set<Inst>();
  const hasReductions = applyToAll(draft, partial, reshape);
  if (hasReductions) applyToAll(draft, partial, reduce);
  const { insts } = draft;
  for (let i = 0; i < insts.length; i++) if (resolveOperands(insts[i])) fuse(draft, insts[i]);
}

function mergeAccesses(draft: Draft): void {
  const groups = groupLoads(draft);
  const run: Inst[] = [];
  const old = draft.insts;
  draft.insts = [];
  for (let i = 0, next = 0; i < old.length; i++) {
    const inst = old[i];
    if (next < groups.length && groups[next].loads[0] === inst) mergeLoads(draft, groups[next++]);
    mergeStores(draft, run, inst);
    draft.insts.push(inst);
  }
}

/**
 * Applies `step` to each live instruction. What that adds goes before the instruction. Tells whether it met anything
 * that `reduce` may act on.
 */
function applyToAll(draft: Draft, partial: PartialReductions, step: Step): boolean {
  const old = draft.insts;
  let hasReductions = false;
  draft.insts = [];
  for (let i = 0; i < old.length; i++) {
    const inst = old[i];
    if (!resolveOperands(inst) || inst.home === null) continue;
    draft.block = inst.home;
    draft.pos = inst.pos;
    draft.flags = inst.flags;
    step(draft, inst, partial);
    draft.insts.push(inst);
    hasReductions ||= isReduction(inst.op) && !isVector(inst.type);
  }
  return hasReductions;
}

/** Tells whether the instruction is alive. */
function resolveOperands(inst: Inst): boolean {
  const { args } = inst;
  if (inst.liveLanes === 0 || inst.op === Op.Nop) return false;
  for (let i = 0; i < args.length; i++) if (args[i].replacement !== null) args[i] = resolve(args[i]);
  return true;
}

function reshape(draft: Draft, inst: Inst, partial: PartialReductions): void {
  const { op } = inst;
  if (op === Op.CompositeExtract) {
    if (isVector(inst.args[0].type)) narrowToLane(draft, inst);
  } else if (isVector(inst.type)) {
    if (movesParts(op)) combineLanes(draft, inst);
    else if (isLanewise(op)) {
      if (draft.settings.optimization === "speed") groupScalarFactors(draft, inst);
      widen(draft, inst);
    }
  } else if (op === Op.CompositeConstruct) insertDifferences(draft, inst);
  else if (isReduction(op) && inst.args[0].op === op && inst.args[0].uses === 1) partial.add(inst.args[0]);
}

const isReduction = (op: Inst["op"]): boolean => op === Op.FAdd || op === Op.LogicalAnd || op === Op.LogicalOr;

function reduce(draft: Draft, inst: Inst, partial: PartialReductions): void {
  if (isReduction(inst.op) && !partial.has(inst) && !isVector(inst.type) && !draft.exact) reduceLanes(draft, inst);
}

/** An aggregate that is mostly another's parts is that other with some parts replaced. */
function insertDifferences(draft: Draft, inst: Inst): void {
  const isOwnPart = (part: Inst, i: number): boolean =>
    part.op === Op.CompositeExtract && part.literals[0] === i && part.args[0].type === inst.type;
  const base = inst.args.find(isOwnPart)?.args[0];
  if (base === undefined) return;
  let result = base;
  for (const [i, part] of inst.args.entries()) {
    if (isOwnPart(part, i) && part.args[0] === base) continue;
    result = draft.add(Op.CompositeInsert, inst.type, [part, result], indexLiteral(i));
  }
  replaceIfSmaller(inst, result);
}

function fuse(draft: Draft, inst: Inst): void {
  if (inst.args.length === 0) return;
  const first = inst.args[0];
  const isLoose = !(inst.flags & InstFlag.Precise) && !draft.settings.strictFloats;
  switch (inst.op) {
    case Op.FAdd:
    case Op.FSub:
      // A driver fuses by itself, and does it better: it first shares products and regroups sums.
      if (isLoose && draft.settings.optimization === "size") fuseMultiplyAdd(draft, inst);
      break;
    case Glsl.Sqrt:
      if (isLoose && isSingleUse(first, Op.Dot) && first.args[0] === first.args[1]) {
        redefine(inst, Glsl.Length, [first.args[0]]);
        fuse(draft, inst);
      }
      break;
    case Glsl.Length:
      if (isLoose && isSingleUse(first, Op.FSub)) redefine(inst, Glsl.Distance, first.args.slice());
      break;
    case Glsl.FMin:
      fuseClamp(inst, Glsl.FMax, Glsl.FClamp);
      break;
    case Glsl.UMin:
      fuseClamp(inst, Glsl.UMax, Glsl.UClamp);
      break;
    case Glsl.SMin:
      fuseClamp(inst, Glsl.SMax, Glsl.SClamp);
      break;
    case Glsl.NMin:
      fuseClamp(inst, Glsl.NMax, Glsl.NClamp);
      break;
    case Op.CompositeExtract:
      narrowExtraction(draft, inst);
      break;
    case Op.ImageSampleImplicitLod:
    case Op.ImageSampleExplicitLod:
    case Op.ImageSampleDrefImplicitLod:
    case Op.ImageSampleDrefExplicitLod:
      // A coordinate may have lanes to spare.
      if (isPrefix(inst.args[1])) redefine(inst, inst.op, inst.args.with(1, inst.args[1].args[0]), inst.literals);
      break;
    default:
      dropSignCasts(inst);
  }
}

const isSingleUse = (value: Inst, op: Inst["op"]): boolean =>
  value.op === op && value.uses === 1 && !(value.flags & InstFlag.Precise);

function fuseMultiplyAdd(draft: Draft, sum: Inst): void {
  const left = sum.args[0];
  const right = sum.args[1];
  const isSum = sum.op === Op.FAdd;
  const addend = isSingleUse(left, Op.FMul) ? (isSum ? right : negated(draft, right)) : undefined;
  if (addend) redefine(sum, Glsl.Fma, [left.args[0], left.args[1], addend]);
  else if (isSingleUse(right, Op.FMul)) {
    const factor = isSum ? right.args[1] : negated(draft, right.args[1]);
    if (factor) redefine(sum, Glsl.Fma, [right.args[0], factor, left]);
  }
}

function negated(draft: Draft, value: Inst): Inst | undefined {
  return isConstant(value) ? foldInst(draft.constants, Op.FNegate, value.type, [value]) : undefined;
}

/** A clamp is undefined if its bounds are the wrong way round, so they must be known. */
function fuseClamp(minimum: Inst, maximum: Glsl, clamp: Glsl): void {
  const inner = minimum.args[0];
  const high = minimum.args[1];
  if (!isSingleUse(inner, maximum)) return;
  const least = uniformValue(inner.args[1]);
  const most = uniformValue(high);
  if (least !== undefined && most !== undefined && least <= most)
    redefine(minimum, clamp, [inner.args[0], inner.args[1], high]);
}

function narrowExtraction(draft: Draft, inst: Inst): void {
  const whole = inst.args[0];
  if (whole.op === Op.CompositeExtract) redefine(inst, inst.op, [whole.args[0]], whole.literals.concat(inst.literals));
  if (whole.op !== Op.Load || whole.uses !== 1 || whole.literals.length > 0) return;
  const chain = whole.args[0];
  if (chain.op !== Op.AccessChain || chain.uses !== 1) return;
  chain.args = [...chain.args, draft.constants.int(inst.literals[0])];
  chain.type = draft.types.pointer(inst.type, chain.type.storage);
  whole.type = inst.type;
  replaceIfSmaller(inst, whole);
}
