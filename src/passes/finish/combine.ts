// The last step for SPIR-V: merges instructions with operands that nothing else uses. It needs a sweep's counts.
import { Glsl, Op } from "../../grammar/enums.generated.js";
import { indexLiteral } from "../../ir/builder.js";
import { isConstant } from "../../ir/constants.js";
import { BlockState, type Inst, InstFlag } from "../../ir/instruction.js";
import { isLanewise, movesParts } from "../../ir/opcodes.js";
import { type Draft, resolve } from "../draft/draft.js";
import { isVector, uniformValue } from "../draft/values.js";
import { fold } from "../simplify/fold.js";
import { groupLoads, mergeLoads } from "./loads.js";
import { dropSignCasts } from "./signs.js";
import { mergeStores } from "./stores.js";
import { replaceIfSmaller, rewrite } from "./uses.js";
import { combineLanes, isPrefix, narrowToLane, reduceLanes, widen } from "./vectorize.js";

export function combine(draft: Draft): void {
  // Nothing is shared in a closed block, so what is made from here on can be counted by itself.
  draft.body.state = BlockState.Closed;
  // Each step would hide likenesses from the one before it.
  mergeAccesses(draft);
  const hasReductions = revise(draft, reshape);
  if (hasReductions) revise(draft, reduce);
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
function revise(draft: Draft, step: (draft: Draft, inst: Inst) => void): boolean {
  const old = draft.insts;
  let hasReductions = false;
  draft.insts = [];
  for (let i = 0; i < old.length; i++) {
    const inst = old[i];
    if (!resolveOperands(inst) || inst.home === null) continue;
    draft.block = inst.home;
    draft.pos = inst.pos;
    draft.flags = inst.flags;
    step(draft, inst);
    draft.insts.push(inst);
    hasReductions ||= isReduction(inst.op) && !isVector(inst.type);
  }
  return hasReductions;
}

/** Tells whether the instruction is alive. */
function resolveOperands(inst: Inst): boolean {
  const { args } = inst;
  if (inst.mark === 0 || inst.op === Op.Nop) return false;
  for (let i = 0; i < args.length; i++) if (args[i].link !== null) args[i] = resolve(args[i]);
  return true;
}

function reshape(draft: Draft, inst: Inst): void {
  const { op } = inst;
  if (op === Op.CompositeExtract) {
    if (isVector(inst.args[0].type)) narrowToLane(draft, inst);
  } else if (isVector(inst.type)) {
    if (movesParts(op)) combineLanes(draft, inst);
    else if (isLanewise(op)) widen(draft, inst);
  } else if (op === Op.CompositeConstruct) insertDifferences(draft, inst);
  else if (isReduction(op) && inst.args[0].op === op && inst.args[0].uses === 1) inst.args[0].value = PARTIAL;
}

/** As its `value`, marks a sum or the like that is only the start of a longer one. */
const PARTIAL = 1;

const isReduction = (op: Inst["op"]): boolean => op === Op.FAdd || op === Op.LogicalAnd || op === Op.LogicalOr;

function reduce(draft: Draft, inst: Inst): void {
  if (isReduction(inst.op) && inst.value !== PARTIAL && !isVector(inst.type) && !draft.exact) reduceLanes(draft, inst);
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
      if (isLoose) fuseMultiplyAdd(draft, inst);
      break;
    case Glsl.Sqrt:
      if (isLoose && isSole(first, Op.Dot) && first.args[0] === first.args[1]) {
        rewrite(inst, Glsl.Length, [first.args[0]]);
        fuse(draft, inst);
      }
      break;
    case Glsl.Length:
      if (isLoose && isSole(first, Op.FSub)) rewrite(inst, Glsl.Distance, first.args.slice());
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
    case Op.CopyObject:
      // The copy only says that an index is non-uniform, which may harmlessly be said of the index itself.
      if (first.home !== null && first.op !== Op.Phi) replaceIfSmaller(inst, first);
      break;
    case Op.CompositeExtract:
      narrowExtraction(draft, inst);
      break;
    case Op.ImageSampleImplicitLod:
    case Op.ImageSampleExplicitLod:
    case Op.ImageSampleDrefImplicitLod:
    case Op.ImageSampleDrefExplicitLod:
      // A coordinate may have lanes to spare.
      if (isPrefix(inst.args[1])) rewrite(inst, inst.op, inst.args.with(1, inst.args[1].args[0]), inst.literals);
      break;
    default:
      dropSignCasts(inst);
  }
}

const isSole = (value: Inst, op: Inst["op"]): boolean =>
  value.op === op && value.uses === 1 && !(value.flags & InstFlag.Precise);

function fuseMultiplyAdd(draft: Draft, sum: Inst): void {
  const left = sum.args[0];
  const right = sum.args[1];
  const isSum = sum.op === Op.FAdd;
  const addend = isSole(left, Op.FMul) ? (isSum ? right : negated(draft, right)) : undefined;
  if (addend) rewrite(sum, Glsl.Fma, [left.args[0], left.args[1], addend]);
  else if (isSole(right, Op.FMul)) {
    const factor = isSum ? right.args[1] : negated(draft, right.args[1]);
    if (factor) rewrite(sum, Glsl.Fma, [right.args[0], factor, left]);
  }
}

function negated(draft: Draft, value: Inst): Inst | undefined {
  return isConstant(value) ? fold(draft.constants, Op.FNegate, value.type, [value]) : undefined;
}

/** A clamp is undefined if its bounds are the wrong way round, so they must be known. */
function fuseClamp(minimum: Inst, maximum: Glsl, clamp: Glsl): void {
  const inner = minimum.args[0];
  const high = minimum.args[1];
  if (!isSole(inner, maximum)) return;
  const least = uniformValue(inner.args[1]);
  const most = uniformValue(high);
  if (least !== undefined && most !== undefined && least <= most) rewrite(minimum, clamp, inner.args.concat(high));
}

function narrowExtraction(draft: Draft, inst: Inst): void {
  const whole = inst.args[0];
  if (whole.op === Op.CompositeExtract) rewrite(inst, inst.op, [whole.args[0]], whole.literals.concat(inst.literals));
  if (whole.op !== Op.Load || whole.uses !== 1 || whole.literals.length > 0) return;
  const chain = whole.args[0];
  if (chain.op !== Op.AccessChain || chain.uses !== 1) return;
  chain.args = chain.args.concat(draft.constants.int(inst.literals[0]));
  chain.type = draft.types.pointer(inst.type, chain.type.storage);
  whole.type = inst.type;
  replaceIfSmaller(inst, whole);
}
