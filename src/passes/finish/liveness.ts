// Drops all that the roots do not need: values, phis, whole constructs, and lanes of vectors. Afterwards each
// instruction's `mark` holds the lanes that are needed, and `uses` how often it is an operand.
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import { isLanewise, movesParts } from "../../ir/opcodes.js";
import { type Draft, resolve, settled } from "../draft/draft.js";
import { hasRuntimeArray, isAggregate, isVector } from "../draft/values.js";
import * as messages from "../messages.js";
import { faultOf } from "./check.js";

export const ALL_LANES = 15;

/** Makes roots of values that nothing may use, except those that can be legal only by being dead. */
export function keepUnused(draft: Draft, values: readonly Inst[]): void {
  const illegal = new Set<Inst>();
  const isIllegal = (value: Inst): boolean => illegal.has(value);
  for (const inst of draft.insts) {
    const fault = inst.op === Op.CompositeConstruct ? undefined : faultOf(inst);
    const isHopeless = fault === messages.unassignedResource || fault === messages.variableOffset;
    if (isHopeless || (illegal.size > 0 && inst.args.some(isIllegal))) illegal.add(inst);
  }
  for (const value of values) {
    if (isIllegal(value)) continue;
    const { type, op } = value;
    const isWhole = op === Op.Load || op === Op.AccessChain;
    if (type.opaque ? isWhole && !isAggregate(type) : op !== Op.CopyLogical && !hasRuntimeArray(type))
      draft.roots.push(resolve(value));
  }
}

export function sweep(draft: Draft): void {
  const work: Inst[] = [];
  for (let i = 0; i < draft.roots.length; i++) need(work, draft.roots[i], ALL_LANES);
  for (let inst = work.pop(); inst !== undefined; inst = work.pop()) visit(work, inst);
  const { insts } = draft;
  let count = 0;
  for (let i = 0; i < insts.length; i++) {
    const inst = insts[i];
    if (inst.op === Op.Unreachable && inst.home !== null) inst.mark = settled(inst.home).owner?.mark ?? ALL_LANES;
    if (inst.mark === 0 || inst.op === Op.Nop) continue;
    countUses(draft, inst);
    insts[count++] = inst;
  }
  insts.length = count;
  for (const meeting of draft.meetings) {
    if (!meeting.phis.every(isLive)) meeting.phis = meeting.phis.filter(isLive);
    for (const phi of meeting.phis) countUses(draft, phi);
  }
}

const isLive = (inst: Inst): boolean => inst.mark !== 0;

function need(work: Inst[], inst: Inst, lanes: number): void {
  if (inst.home === null || (lanes & ~inst.mark) === 0) return;
  inst.mark |= lanes;
  work.push(inst);
}

function visit(work: Inst[], inst: Inst): void {
  const { args, op, mark } = inst;
  if (op === Op.Nop || inst.home === null) return;
  inst.home = settled(inst.home);
  if (inst.home.owner !== null) need(work, inst.home.owner, ALL_LANES);
  if (op === Op.Phi && inst.target !== null) need(work, inst.target, ALL_LANES);
  if (op === Op.Variable) for (const store of inst.results) need(work, store, ALL_LANES);
  for (let i = 0; i < args.length; i++) if (args[i].link !== null) args[i] = resolve(args[i]);
  if (op === Op.CompositeExtract && isVector(args[0].type)) need(work, args[0], 1 << inst.literals[0]);
  else if (isVector(inst.type) && movesParts(op)) visitLanes(work, inst);
  else {
    const lanes = mark !== ALL_LANES && isVector(inst.type) && (op === Op.Phi || isLanewise(op)) ? mark : ALL_LANES;
    for (let i = 0; i < args.length; i++) need(work, args[i], isVector(args[i].type) ? lanes : ALL_LANES);
  }
}

function visitLanes(work: Inst[], inst: Inst): void {
  const { args, literals } = inst;
  const lanes = inst.mark & ((1 << inst.type.count) - 1);
  switch (inst.op) {
    case Op.VectorShuffle:
      for (let i = 0, split = args[0].type.count; i < literals.length; i++) {
        if (!(lanes & (1 << i))) continue;
        if (literals[i] < split) need(work, args[0], 1 << literals[i]);
        else need(work, args[1], 1 << (literals[i] - split));
      }
      break;
    case Op.CompositeInsert:
      if (lanes & (1 << literals[0])) need(work, args[0], ALL_LANES);
      need(work, args[1], lanes & ~(1 << literals[0]));
      break;
    case Op.CompositeConstruct:
      for (let i = 0, at = 0; i < args.length; at += args[i++].type.count) {
        const own = (lanes >> at) & ((1 << args[i].type.count) - 1);
        need(work, args[i], own !== 0 && !isVector(args[i].type) ? ALL_LANES : own);
      }
      break;
    default:
      need(work, args[0], ALL_LANES);
  }
}

function countUses(draft: Draft, inst: Inst): void {
  const { args } = inst;
  // An insertion into a lane that nothing reads is its vector.
  const isIdle = inst.op === Op.CompositeInsert && isVector(inst.type) && !(inst.mark & (1 << inst.literals[0]));
  for (let i = 0; i < args.length; i++) {
    const arg = resolve(args[i]);
    args[i] = arg;
    if (arg.home === null) continue;
    if (arg.mark === 0) args[i] = draft.constants.undef(arg.type);
    else if (!isIdle) arg.uses++;
  }
  if (isIdle) {
    inst.link = args[1];
    inst.op = Op.Nop;
  }
}
