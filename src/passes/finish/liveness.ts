// Dead code elimination. It drops all that the roots do not need: values, phis, whole constructs, and lanes of vectors.
//
// Needs: a draft in which every `liveLanes` and `uses` is 0.
// Guarantees: a swept draft. Its operands are resolved, and its `liveLanes` and `uses` are right.
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import { isLanewise, movesParts } from "../../ir/opcodes.js";
import { type Draft, resolve, resolveBlock } from "../draft/draft.js";
import { hasRuntimeArray, isAggregateIrType, isVector } from "../draft/values.js";
import * as messages from "../messages.js";
import { faultOf } from "./check.js";

export const ALL_LANES = 15;

const HARMLESS_WHEN_DEAD = [messages.unassignedResource, messages.variableOffset, messages.offsetRange];

/** Makes roots of values that nothing may use, except those that can be legal only by being dead. */
export function keepUnused(draft: Draft, values: readonly Inst[]): void {
  const illegal = new Set<Inst>();
  const isIllegal = (value: Inst): boolean => illegal.has(value);
  for (const inst of draft.insts) {
    const fault = inst.op === Op.CompositeConstruct ? undefined : faultOf(inst);
    const isIllegalItself = fault !== undefined && HARMLESS_WHEN_DEAD.includes(fault);
    if (isIllegalItself || (illegal.size > 0 && inst.args.some(isIllegal))) illegal.add(inst);
  }
  for (const value of values) {
    if (isIllegal(value)) continue;
    const { type, op } = value;
    const isWhole = op === Op.Load || op === Op.AccessChain;
    if (type.opaque ? isWhole && !isAggregateIrType(type) : op !== Op.CopyLogical && !hasRuntimeArray(type))
      draft.roots.push(resolve(value));
  }
}

export function sweep(draft: Draft): void {
  const work: Inst[] = [];
  for (let i = 0; i < draft.roots.length; i++) need(work, draft.roots[i], ALL_LANES);
  for (let inst = work.pop(); inst !== undefined; inst = work.pop()) visit(draft, work, inst);
  const { insts } = draft;
  let count = 0;
  for (let i = 0; i < insts.length; i++) {
    const inst = insts[i];
    if (inst.op === Op.Unreachable && inst.home !== null)
      inst.liveLanes = resolveBlock(inst.home).owner?.liveLanes ?? ALL_LANES;
    if (inst.liveLanes === 0 || inst.op === Op.Nop) continue;
    countUses(draft, inst);
    insts[count++] = inst;
  }
  draft.insts = insts.slice(0, count);
  for (const group of draft.phiGroups) {
    if (!group.phis.every(isLive)) group.phis = group.phis.filter(isLive);
    for (const phi of group.phis) countUses(draft, phi);
  }
}

const isLive = (inst: Inst): boolean => inst.liveLanes !== 0;

function need(work: Inst[], inst: Inst, lanes: number): void {
  if (inst.home === null || (lanes & ~inst.liveLanes) === 0) return;
  inst.liveLanes |= lanes;
  work.push(inst);
}

function visit(draft: Draft, work: Inst[], inst: Inst): void {
  const { args, op, liveLanes } = inst;
  if (op === Op.Nop || inst.home === null) return;
  inst.home = resolveBlock(inst.home);
  if (inst.home.owner !== null) need(work, inst.home.owner, ALL_LANES);
  if (op === Op.Phi && inst.target !== null) need(work, inst.target, ALL_LANES);
  if (op === Op.Variable || inst.blocks.length > 0) {
    const dependents = draft.dependentsOf(inst);
    for (let i = 0; i < dependents.length; i++) need(work, dependents[i], ALL_LANES);
  }
  for (let i = 0; i < args.length; i++) if (args[i].replacement !== null) args[i] = resolve(args[i]);
  if (op === Op.CompositeExtract && isVector(args[0].type)) need(work, args[0], 1 << inst.literals[0]);
  else if (isVector(inst.type) && movesParts(op)) visitLanes(work, inst);
  else {
    const lanes =
      liveLanes !== ALL_LANES && isVector(inst.type) && (op === Op.Phi || isLanewise(op)) ? liveLanes : ALL_LANES;
    for (let i = 0; i < args.length; i++) need(work, args[i], isVector(args[i].type) ? lanes : ALL_LANES);
  }
}

function visitLanes(work: Inst[], inst: Inst): void {
  const { args, literals } = inst;
  const lanes = inst.liveLanes & ((1 << inst.type.count) - 1);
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
  const isRedundant =
    inst.op === Op.CompositeInsert && isVector(inst.type) && !(inst.liveLanes & (1 << inst.literals[0]));
  for (let i = 0; i < args.length; i++) {
    const arg = resolve(args[i]);
    args[i] = arg;
    if (arg.home === null) continue;
    if (arg.liveLanes === 0) args[i] = draft.constants.undef(arg.type);
    else if (!isRedundant) arg.uses++;
  }
  if (isRedundant) {
    inst.replacement = args[1];
    inst.op = Op.Nop;
  }
}
